package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func commandsThrough(r *recording.Recording, tick nova.Tick) (records []command.Record) {
	for record := range r.Commands() {
		if record.TargetTick() > tick {
			break
		}
		records = append(records, record)
	}
	return records
}

// affectedEntities lists the entities that a cause or a difference is about, the origin first.
func (r *Result) affectedEntities() (indices []int) {
	add := func(index *int) {
		if index != nil && *index >= 0 && !slices.Contains(indices, *index) {
			indices = append(indices, *index)
		}
	}
	var differences []state.Difference
	for _, c := range r.Suspects() {
		for _, cause := range c.Causes {
			add(cause.Entity(r.Window))
		}
		differences = append(differences, c.Differences...)
	}
	for _, d := range differences {
		add(&d.Field().Entity)
	}
	return indices
}

// An Order is a command with its result in the clean run. The result is nil if it ran before the window.
type Order struct {
	Record command.Record
	Result *command.Result
}

// Orders lists the window's orders for the affected units, after the one that the first of them had at its start.
// There are none unless the clean run holds, since it gives the units their ids and the orders their results.
func (r *Result) Orders() (orders []Order) {
	affected := r.affectedEntities()
	if len(affected) == 0 || !r.CleanRunHolds() {
		return nil
	}
	if standing := r.lastOrder(affected[0], r.Window.First); standing != nil {
		orders = append(orders, Order{Record: *standing})
	}
	isAffected := func(id nova.EntityID) bool { return id != 0 && slices.Contains(affected, id.Index()) }
	var p command.Payload
	for i, record := range r.Window.Commands {
		record.Decode(&p)
		if isAffected(p.Target) || slices.ContainsFunc(p.Actors, isAffected) {
			orders = append(orders, Order{record, &r.Window.Results[i]})
		}
	}
	return orders
}

// lastOrder returns the latest command through a tick that addressed an entity, or nil.
func (r *Result) lastOrder(entity int, through nova.Tick) *command.Record {
	e := r.Window.At(min(through, r.Window.Last)).Entities.At(entity)
	if e == nil {
		return nil
	}
	var p command.Payload
	for _, record := range slices.Backward(r.Commands) {
		record.Decode(&p)
		if record.TargetTick() <= through && slices.Contains(p.Actors, e.ID()) {
			return &record
		}
	}
	return nil
}

// A CommandMismatch is the first command that differs between a client's list and the relay's.
// It is nil in a list that lacks it.
type CommandMismatch struct {
	Slot              nova.Slot
	OfRelay, OfClient *command.Record
}

// CommandMismatches checks what each client says it ran against what the relay forwarded.
func (r *Result) CommandMismatches() (mismatches []CommandMismatch) {
	if r.Recording == nil || r.DesyncTick == nil {
		return nil
	}
	through := min(*r.DesyncTick, r.Recording.Recording.LastTick)
	relayed := commandsThrough(r.Recording.Recording, through)
	for _, c := range r.clientsWhere((*Client).listsAllCommands) {
		ofRelay, ofClient := search.FirstMismatch(relayed, commandsThrough(c.File.Recording, through))
		if ofRelay != nil || ofClient != nil {
			mismatches = append(mismatches, CommandMismatch{c.Slot, ofRelay, ofClient})
		}
	}
	return mismatches
}
