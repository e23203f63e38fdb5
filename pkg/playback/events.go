package playback

import (
	"slices"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// An Event is one thing that happened in a tick. Its names are those of "novarec events".
type Event struct {
	Tick nova.Tick
	// System is the part of the game that acted, such as "combat".
	System string
	// Kind is "order", "spawned", "removed", "health", "credits", "finished", "power_lost",
	// "power_regained", "exhausted", "stalled" or "decided". More may be added.
	Kind string
	// Slot owns the entity or the credits, gave the order, or won. It is 255 for a draw.
	Slot nova.Slot
	// Entity is the index of whom it happened to, and Other of who did it, or -1. For an order they
	// are its first actor and its target. A generation tells apart the entities that have held one index.
	Entity, Generation     int
	Other, OtherGeneration int
	// Amount is the signed change of "health" and "credits", and otherwise 0.
	Amount int64
	// Reason is a word such as "killed" or "decay". For a refused order it is the failed check, with its values.
	Reason string
	// Text is a sentence for people, and its wording may change.
	Text string
}

// Events lists what happened in the tick that ran last, in order. It is empty without [Options.Events].
func (p *Player) Events() []Event {
	var list []Event
	var record events.Record
	k := p.lastTick()
	for i := range k.Events() {
		record.Read(k, &k.Events()[i])
		amount, _ := record.Change()
		list = append(list, Event{
			Tick: k.Tick(), System: record.System.String(), Kind: events.KindNames[record.Kind], Slot: record.Slot,
			Entity: int(record.Entity.Index), Generation: int(record.Entity.Generation),
			Other: int(record.Other.Index), OtherGeneration: int(record.Other.Generation),
			Amount: amount, Reason: record.Why(), Text: record.Text(),
		})
	}
	return list
}

// Commands lists those of the tick that ran last, in the order of execution, and the result of each.
func (p *Player) Commands() ([]command.Record, []command.Result) {
	records, results := p.lastTick().Executed()
	return slices.Clone(records), slices.Clone(results)
}

// lastTick returns the kernel, which has itself run the present tick.
func (p *Player) lastTick() *sim.Kernel {
	if p.lacksLastTick {
		tick := p.Tick()
		p.rewind(tick)
		_ = p.inner.PlayTo(tick) // SeekTo has reported what is wrong up to here
		p.lacksLastTick = false
	}
	return &p.inner.Kernel
}
