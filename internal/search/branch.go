package search

import (
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
)

// A branch plays the window with a fault put in. Each worker has its own, and reuses its memory.
type branch struct {
	*Window
	target *Target

	kernel  sim.Kernel
	encoder state.Encoder
	// outcome is the state at the desync of the last play that got there.
	outcome state.State
	// watch, if set, sees the state with the fault just put in, and then that after every tick.
	watch func(*state.State)
}

// play reports whether the branch got to the desync. It does not if the fault is impossible or the game throws.
func (b *branch) play(p Proof) bool {
	b.outcome.CopyFrom(b.At(p.After))
	if fault, ok := p.Hypothesis.(stateFault); ok && !fault.change(&b.outcome, &b.encoder) {
		return false
	}
	batch := admit
	if fault, ok := p.Hypothesis.(commandFault); ok {
		batch = fault.batch
	}
	b.kernel.Load(b.Host, &b.outcome)
	outside, isOutside := p.Hypothesis.(kernelFault)
	if isOutside {
		outside.act(&b.kernel, true)
	}
	b.show()
	for tick := p.After; tick < b.Last; tick++ {
		throw := b.kernel.RunWith(batch(&b.kernel, CommandsOf(b.Commands, tick+1)))
		if throw != nil {
			return false
		}
		if isOutside {
			outside.act(&b.kernel, false)
		}
		b.show()
	}
	b.outcome.CopyFrom(b.kernel.State())
	return true
}

func (b *branch) show() {
	if b.watch != nil {
		b.watch(b.kernel.State())
	}
}

// hasTargetHash reports whether the outcome is the client's state.
func (b *branch) hasTargetHash() bool {
	if b.target.State != nil {
		CopyBookkeeping(&b.outcome, b.target.State)
	}
	return b.encoder.Hash(&b.outcome) == b.target.Hash
}

// CopyBookkeeping gives a state the commands in flight of a client's. They are no part of any fault.
func CopyBookkeeping(to, client *state.State) {
	for slot, in := range client.Kernel.Ingress {
		own := &to.Kernel.Ingress[slot]
		own.NextSequence = in.NextSequence
		own.Pending = append(own.Pending[:0], in.Pending...)
	}
}

// agreesWithLog plays a proof again, and reports whether it has every hash that the client logged on the way.
func (b *branch) agreesWithLog(p Proof) bool {
	if b.target.Logged == nil {
		return true
	}
	agrees := true
	b.watch = func(s *state.State) {
		// The client logged the tick before the fault either with the fault or without it.
		loggedBefore := s.Kernel.Tick == p.After && b.target.Logged(b.At(p.After))
		agrees = agrees && (loggedBefore || b.target.Logged(s))
	}
	b.play(p)
	b.watch = nil
	return agrees
}
