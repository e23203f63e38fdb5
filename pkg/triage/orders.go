package triage

import (
	"slices"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// listOrders gives the orders of the affected units in the window, after the one that the first of them had at its start.
func (q *inquiry) listOrders() {
	var affected []int
	for _, cause := range slices.Concat(q.Causes, q.Leads) {
		if cause.Entity != nil {
			affected = append(affected, *cause.Entity)
		}
	}
	for _, d := range q.Differences {
		if d.Entity != nil && !slices.Contains(affected, *d.Entity) {
			affected = append(affected, *d.Entity)
		}
	}
	if len(affected) == 0 {
		return
	}
	if standing := q.lastOrder(affected[0], q.window.first); standing != nil {
		q.Orders = append(q.Orders, Order{Command: *nameCommand(*standing)})
	}
	var p command.Payload
	for i, record := range q.window.commands {
		record.Decode(&p)
		if slices.ContainsFunc(append(p.Actors, p.Target), func(id nova.EntityID) bool { return id != 0 && slices.Contains(affected, id.Index()) }) {
			q.Orders = append(q.Orders, Order{*nameCommand(record), &q.window.results[i]})
		}
	}
}

// lastOrder returns the latest command through a tick that addressed an entity, or nil.
func (q *inquiry) lastOrder(entity int, through nova.Tick) *command.Record {
	e := q.window.at(min(through, q.window.last)).Entities.At(entity)
	var p command.Payload
	for _, record := range slices.Backward(q.commands) {
		if record.Decode(&p); e != nil && record.TargetTick() <= through && slices.Contains(p.Actors, e.ID()) {
			return &record
		}
	}
	return nil
}

// compareCommandLists checks what each client says it applied against what the relay forwarded.
func (q *inquiry) compareCommandLists() {
	if q.timeline == nil {
		return
	}
	through := min(*q.DesyncTick, q.timeline.Recording.LastTick)
	relayed := commandsThrough(q.timeline.Recording, through)
	for _, c := range q.clients {
		if c.file == nil || c.file.Recording.Damage != nil {
			continue
		}
		if relays, own := firstMismatch(relayed, commandsThrough(c.file.Recording, through)); relays != nil && own != nil {
			q.say("Slot %d applied %s for tick %d with other content than the relay recorded.", c.slot, own, own.TargetTick())
		} else if relays != nil {
			q.say("Slot %d did not apply %s, which the relay recorded for tick %d.", c.slot, relays, relays.TargetTick())
		} else if own != nil {
			q.say("Slot %d applied %s at tick %d, where the relay recorded no such command.", c.slot, own, own.TargetTick())
		}
	}
}

// firstMismatch returns the first record that one list lacks, or both versions of one that differs.
func firstMismatch(a, b []command.Record) (inA, inB *command.Record) {
	for len(a) > 0 && len(b) > 0 && a[0].Equal(b[0]) {
		a, b = a[1:], b[1:]
	}
	if len(a) > 0 && (len(b) == 0 || command.Compare(a[0], b[0]) <= 0) {
		inA = &a[0]
	}
	if len(b) > 0 && (len(a) == 0 || command.Compare(b[0], a[0]) <= 0) {
		inB = &b[0]
	}
	return inA, inB
}
