// Package events turns what the kernel reports into records with names and sentences.
package events

import (
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// KindNames has the name of each [sim.EventKind]. Scripts rely on these.
var KindNames = []string{
	sim.Ordered: "order", sim.Spawned: "spawned", sim.Removed: "removed", sim.HealthChanged: "health",
	sim.CreditsChanged: "credits", sim.Finished: "finished", sim.PowerLost: "power_lost",
	sim.PowerRegained: "power_regained", sim.FieldExhausted: "exhausted", sim.Stalled: "stalled",
	sim.Decided: "decided",
}

// ReasonNames has the name of each [sim.Reason]. Scripts rely on these.
var ReasonNames = []string{
	sim.NoReason: "", sim.Placed: "placed", sim.Produced: "produced", sim.Granted: "granted",
	sim.Killed: "killed", sim.Sold: "sold", sim.Cancelled: "cancelled",
	sim.Hit: "hit", sim.Completed: "completed", sim.Repaired: "repair",
	sim.Delivered: "delivery", sim.Bought: "cost", sim.Decayed: "decay",
	sim.NoBuilder: "no_builder", sim.BuilderOutOfReach: "builder_out_of_reach",
	sim.FieldOutOfReach: "field_out_of_reach", sim.RefineryOutOfReach: "refinery_out_of_reach",
	sim.NoRefinery: "no_refinery", sim.NoFreeCell: "no_free_cell", sim.EntityStoreFull: "entity_store_full",
	sim.CannotPay: "cannot_pay",
}

// Refund is the reason of the credits that come back for what was sold or cancelled.
const Refund = "refund"

// A Record is one event of the tick that a kernel has just run, and is valid until the next.
type Record struct {
	*sim.Event
	// Entity is whom it happened to, and Other who did it. For an order they are
	// its first actor and its target, living or not. Either may be [state.NoHandle].
	Entity, Other state.Handle
	// Order is the command that was executing, or nil. Payload is set only for the order's own event.
	Order   *command.Record
	Payload command.Payload
	refusal string
}

// Read makes r the record of one of k's events, reusing its memory.
func (r *Record) Read(k *sim.Kernel, event *sim.Event) {
	r.Event, r.Order, r.refusal = event, nil, ""
	r.Entity, r.Other = event.Entity.Handle, event.Other.Handle
	if event.Command >= 0 {
		executed, _ := k.Executed()
		r.Order = &executed[event.Command]
	}
	if event.Kind != sim.Ordered {
		return
	}
	r.Order.Decode(&r.Payload)
	if r.Result() != command.Applied {
		r.refusal = Refusal(k.Checks(event.Command))
	}
	r.Entity, r.Other = state.NoHandle, HandleOf(r.Payload.Target)
	if len(r.Payload.Actors) > 0 {
		r.Entity = HandleOf(r.Payload.Actors[0])
	}
}

// HandleOf unpacks an id. The id 0 gives [state.NoHandle].
func HandleOf(id nova.EntityID) state.Handle {
	if id == 0 {
		return state.NoHandle
	}
	return state.Handle{Index: int32(id.Index()), Generation: uint16(id.Generation())}
}

// Result is that of an order, and 0 for any other kind.
func (r *Record) Result() command.Result {
	if r.Kind != sim.Ordered {
		return 0
	}
	return command.Result(r.Amount)
}

// Change is the signed change of health or credits. No other kind has one.
func (r *Record) Change() (amount int64, has bool) {
	if r.Kind != sim.HealthChanged && r.Kind != sim.CreditsChanged {
		return 0, false
	}
	return r.Amount, true
}

// Why is one of [ReasonNames] or [Refund], or the [Refusal] of an order. It may be empty.
func (r *Record) Why() string {
	switch {
	case r.Kind == sim.Ordered:
		return r.refusal
	case r.Kind == sim.CreditsChanged && (r.Reason == sim.Sold || r.Reason == sim.Cancelled):
		return Refund
	}
	return ReasonNames[r.Reason]
}

// Text is the event's [Sentence].
func (r *Record) Text() string { return string(r.AppendText(nil)) }

// AppendText adds the event's [Sentence], which is printable ASCII with no quotes.
func (r *Record) AppendText(out []byte) []byte {
	if r.Kind == sim.Ordered {
		return appendOrder(out, *r.Order, &r.Payload, r.Result(), r.Why())
	}
	return appendEvent(out, r.Event)
}
