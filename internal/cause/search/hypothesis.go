package search

import (
	"fmt"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Hypothesis is one thing that may have gone wrong on a client. Each is a plain value that prints in full.
type Hypothesis interface {
	fmt.Stringer
	// Subject is the same for hypotheses that differ only in their amount.
	Subject() string
}

// A stateFault is a hypothesis that changes the state between two ticks.
type stateFault interface {
	// change reports false if the fault is impossible in this state, or would change nothing.
	change(s *state.State, scratch *state.Encoder) bool
}

// A commandFault is a hypothesis that changes which commands a client runs.
type commandFault interface {
	// hooks change what reaches the ingress, or what runs.
	hooks() player.Hooks
	// tick is the first tick in which the client runs something other than the relay sent.
	tick() nova.Tick
}

// A Proof is a hypothesis that gives the client's state hash when it is put in after a tick.
type Proof struct {
	Hypothesis
	After nova.Tick
}

func (p Proof) String() string { return fmt.Sprintf("after tick %d: %s", p.After, p.Hypothesis) }

func hooksOf(h Hypothesis) player.Hooks {
	if fault, ok := h.(commandFault); ok {
		return fault.hooks()
	}
	return player.Hooks{}
}

// Rule returns the changed rule, or the zero value for any other hypothesis.
func (p Proof) Rule() ChangedRule {
	changed, _ := p.Hypothesis.(ChangedRule)
	return changed
}

// Field returns the field that the fault changes, the first if there are several, or nil.
func (p Proof) Field() *state.Field {
	switch h := p.Hypothesis.(type) {
	case WrongField:
		return h.Field
	case WrongRow:
		return h[0].Field
	}
	return nil
}

// Command returns the command that the fault is about, or nil.
func (p Proof) Command() *command.Record {
	switch h := p.Hypothesis.(type) {
	case WrongCommand:
		return &h.Record
	case AcceptedCommand:
		return &h.Record
	case OwnCommands:
		return &h.First
	}
	return nil
}

// Entity returns the index of the entity that the fault touches, or nil.
func (p Proof) Entity(w *Window) *int {
	if f := p.Field(); f != nil && f.Entity >= 0 {
		return new(f.Entity)
	}
	if record := p.Command(); record != nil {
		var payload command.Payload
		record.Decode(&payload)
		if len(payload.Actors) > 0 {
			return new(payload.Actors[0].Index())
		}
	}
	switch h := p.Hypothesis.(type) {
	case MissingEntity:
		return &h.Index
	case UngivenOrder:
		return &h.Units[0].Index
	case ExtraEntity:
		return new(NextIndex(w.At(p.After)))
	}
	return nil
}
