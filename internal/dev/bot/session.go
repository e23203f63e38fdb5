package bot

import (
	"math"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

const maxQueuedActions = 64

// A Session is a live player's side of the ingress. Playback has none.
type Session struct {
	Kernel *sim.Kernel
	Slot   nova.Slot
	Delay  nova.Tick
	// InputClosed holds from a network client's first attempt at a tick until it has run.
	InputClosed bool
}

// Issue gives an order as the session's player. The record is meaningful only
// if it was accepted and is no session action.
func (s *Session) Issue(payload command.Payload) (command.Record, sim.Admission) {
	block := &s.Kernel.Peek().Kernel // no index of the kernel depends on what is written here
	next := &block.Ingress[s.Slot].NextSequence
	header := command.Header{EnqueueTick: block.Tick, TargetTick: block.Tick + s.Delay, Slot: s.Slot, Sequence: *next}
	record := command.New(header, payload)
	switch action := payload.Kind.IsSessionAction(); {
	case s.InputClosed:
		return record, sim.Admission{Reason: command.TransportNotReady}
	case action && len(block.Actions) >= maxQueuedActions:
		return record, sim.Admission{Reason: command.PendingQueueFull}
	case action:
		block.Actions = append(block.Actions, state.Action{EnqueueTick: block.Tick, Kind: payload.Kind})
		return record, sim.Admission{}
	case record.Validate() != 0:
		return record, sim.Admission{Reason: record.Validate()}
	case *next == 0:
		return record, sim.Admission{Reason: command.SequenceOverflow}
	}
	// Quirk: the sequence is used up even if the intake refuses the record. No
	// file shows that, but it is in the issuer's state hash.
	*next++
	return record, s.Receive(record.Bytes())
}

// Receive is the live intake, for the player's own records and those from the network.
func (s *Session) Receive(data []byte) sim.Admission {
	record, reason := command.Parse(data)
	if reason == 0 {
		reason = s.Kernel.Screen(record)
	}
	if reason != 0 {
		return sim.Admission{Reason: reason}
	}
	enqueued, target := record.EnqueueTick(), record.TargetTick()
	if enqueued > math.MaxUint32-s.Delay || enqueued+s.Delay != target || target <= s.Kernel.Tick() {
		return sim.Admission{Reason: command.TickWindowViolation}
	}
	return s.Kernel.Admit(record)
}
