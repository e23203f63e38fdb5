package viewer

import (
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// An event is one line of the page's log.
type event struct {
	Tick nova.Tick `json:"tick"`
	// Kind is one of [events.KindNames], or "hit".
	Kind    string   `json:"kind"`
	Mark    MarkKind `json:"mark,omitempty"`
	Notable bool     `json:"notable,omitempty"`
	// Refused marks an order that had no effect.
	Refused bool      `json:"refused,omitempty"`
	Slot    nova.Slot `json:"slot"`
	Text    string    `json:"text"`
	// About has the index and generation of each entity whose log lists the event: its subject, and then who acted.
	About []handle `json:"about,omitempty"`
	// Target is that of an order.
	Target *handle `json:"target,omitempty"`
	// At is the raw position of the subject of a removal or a deadly hit, which no frame has.
	At *place `json:"at,omitempty"`
}

// A handle is an entity's index and generation.
type handle [2]int

func handleOf(id nova.EntityID) handle { return handle{id.Index(), int(id.Generation())} }

// A place is an x and a y on the map.
type place [2]nova.Fixed

// isNotable holds for the events that tell the story of a match. No page leaves them out.
func isNotable(kind sim.EventKind) bool {
	return kind != sim.Ordered && kind != sim.HealthChanged && kind != sim.CreditsChanged && kind != sim.Stalled
}

// newEvent describes an event of the tick that k has just run.
func newEvent(k *sim.Kernel, e *sim.Event) *event {
	var record events.Record
	record.Read(k, e)
	line := &event{
		Tick: k.Tick(), Kind: events.KindNames[e.Kind], Notable: isNotable(e.Kind), Slot: e.Slot, Text: record.Text(),
	}
	for _, subject := range [...]sim.Subject{e.Entity, e.Other} {
		if subject.Index >= 0 {
			line.About = append(line.About, handle{int(subject.Index), int(subject.Generation)})
		}
	}
	switch e.Kind {
	case sim.Ordered:
		line.About, line.Refused = nil, record.Result() != command.Applied
		for _, id := range record.Payload.Actors {
			line.About = append(line.About, handleOf(id))
		}
		if id := record.Payload.Target; id != 0 {
			line.Target = new(handleOf(id))
		}
	case sim.Removed:
		line.At = lastPosition(k.Peek(), e.Entity)
		if e.Entity.Role.IsBuilding() && e.Reason == sim.Killed {
			line.Mark = lostMark
		}
	case sim.HealthChanged:
		if e.Reason == sim.Hit {
			line.Kind, line.At = "hit", lastPosition(k.Peek(), e.Entity)
		}
	case sim.Finished:
		line.Mark = builtMark
	case sim.Decided:
		line.Mark = decidedMark
	default:
	}
	return line
}

// lastPosition reads what a dead entity left in the store. It is nil while the index is in use.
func lastPosition(s *state.State, subject sim.Subject) *place {
	if subject.Index < 0 || s.Entities.Slots[subject.Index].Active {
		return nil
	}
	left := &s.Entities.Slots[subject.Index]
	return &place{left.X, left.Y}
}
