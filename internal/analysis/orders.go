package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/search"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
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

// AffectedEntities lists the entities that a cause, a difference or the crash is about, the origin first.
func (r *Result) AffectedEntities() (indices []int) {
	add := func(index *int) {
		if index != nil && *index >= 0 && !slices.Contains(indices, *index) {
			indices = append(indices, *index)
		}
	}
	differences := slices.Clone(r.BetweenClients)
	for _, c := range r.Suspects() {
		for _, cause := range c.Causes {
			add(cause.Entity(r.Window))
		}
		differences = append(differences, c.Differences...)
	}
	for _, d := range differences {
		add(&d.Field().Entity)
	}
	if r.Crash != nil {
		add(r.Crash.Entity)
	}
	return indices
}

// An Order is a command with its result in the clean run. The result is nil if it ran before the window.
type Order struct {
	Record command.Record
	Result *command.Result
}

// Orders lists the window's orders for the affected units, after the one that the first of them had at its start.
func (r *Result) Orders() (orders []Order) {
	affected := r.AffectedEntities()
	if len(affected) == 0 || r.Window == nil || r.Crash != nil {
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
	for _, c := range r.Clients {
		if !c.listsAllCommands() {
			continue
		}
		ofRelay, ofClient := search.FirstMismatch(relayed, commandsThrough(c.File.Recording, through))
		if ofRelay != nil || ofClient != nil {
			mismatches = append(mismatches, CommandMismatch{c.Slot, ofRelay, ofClient})
		}
	}
	return mismatches
}

// A Flight is a command that had been given, and not yet run, at the desync.
type Flight struct {
	Record command.Record
	// Held says for slots 0 and 1 whether the command was in that client's hash, or is nil if that is unknown.
	Held [2]*bool
}

// IsOneSided reports whether the command is known to be in one client's hash and not in the other's.
func (f Flight) IsOneSided() bool {
	return f.Held[0] != nil && f.Held[1] != nil && *f.Held[0] != *f.Held[1]
}

// Flights lists the commands that either client held when it took its hash.
func (r *Result) Flights() (flights []Flight) {
	if r.Crash != nil {
		return nil
	}
	var held [2][]command.Record
	for slot, c := range r.Clients {
		if c.State != nil {
			held[slot] = c.State.Kernel.Pending()
		}
	}
	all := slices.Concat(held[0], held[1])
	slices.SortStableFunc(all, command.Compare)
	for _, record := range slices.CompactFunc(all, command.Record.Equal) {
		flight := Flight{Record: record}
		for slot, c := range r.Clients {
			if c.State != nil {
				flight.Held[slot] = new(slices.ContainsFunc(held[slot], record.Equal))
			}
		}
		flights = append(flights, flight)
	}
	return flights
}

// A SequenceGap is a client's counter of one slot's commands that the commands themselves do not account for.
type SequenceGap struct {
	Client, Of       nova.Slot
	Expected, Actual nova.Sequence
}

// IsRefusedOrder reports whether the gap is as a client leaves it when its own game refuses an order.
func (g SequenceGap) IsRefusedOrder() bool { return g.Client == g.Of && g.Actual > g.Expected }

// SequenceGaps lists the gaps of both clients.
func (r *Result) SequenceGaps() (gaps []SequenceGap) {
	for slot, c := range r.Clients {
		if c.State == nil {
			continue
		}
		var expected state.KernelBlock
		expected.CopyFrom(&c.State.Kernel)
		for i := range expected.Ingress {
			expected.Ingress[i] = state.Ingress{NextSequence: expected.Ingress[i].Watermark + 1}
		}
		sim.HoldInFlight(&expected, c.State.Kernel.Pending())
		for of, in := range c.State.Kernel.Ingress {
			if want := expected.Ingress[of].NextSequence; in.NextSequence != want {
				gaps = append(gaps, SequenceGap{nova.Slot(slot), nova.Slot(of), want, in.NextSequence})
			}
		}
	}
	return gaps
}

// A Comparison is the differences of one client's state from the clean run, or of slot 1's from slot 0's.
type Comparison struct {
	Slot             nova.Slot
	Expected, Actual *state.State
	Differences      []state.Difference
}

// Comparisons lists the differences that bear on the verdict.
func (r *Result) Comparisons() (comparisons []Comparison) {
	if r.BetweenClients != nil {
		return []Comparison{{1, r.Clients[0].State, r.Clients[1].State, r.BetweenClients}}
	}
	for _, c := range r.Clients {
		switch {
		case r.Verdict == Timing:
			comparisons = append(comparisons, Comparison{c.Slot, r.Window.End(), c.State, state.Compare(r.Window.End(), c.State)})
		case r.Obstacle == nil && c.Differs() && (r.Verdict == Diverged || r.Likely == Diverged):
			comparisons = append(comparisons, Comparison{c.Slot, r.Window.End(), c.State, c.Differences})
		}
	}
	return comparisons
}
