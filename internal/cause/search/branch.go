package search

import (
	"slices"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A branch plays the window with a fault put in. Each worker has its own, and reuses its memory.
type branch struct {
	*Window
	target *Target

	// tick is the one that was played last.
	tick    nova.Tick
	kernel  sim.Kernel
	encoder state.Encoder
	// outcome is the state at the desync of the last play that got there.
	outcome state.State
	// watch, if set, sees the state after every tick from the fault's on, and again if the fault then changes it.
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
	b.tick = p.After
	b.interfere(p)
	for b.tick < b.Last {
		b.tick++
		throw := b.kernel.RunWith(batch(&b.kernel, CommandsOf(b.Commands, b.tick)))
		if throw != nil {
			return false
		}
		b.interfere(p)
	}
	b.outcome.CopyFrom(b.kernel.State())
	return true
}

// interfere gives a fault that acts between ticks its turn, and shows the state before and after that.
func (b *branch) interfere(p Proof) {
	b.show()
	if fault, ok := p.Hypothesis.(kernelFault); ok {
		fault.act(&b.kernel, b.At(b.tick), b.tick == p.After)
		b.show()
	}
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
	// The client may have logged a tick before the fault struck, or after.
	agrees := make([]bool, b.Last-p.After+1)
	agrees[0] = b.target.Logged(b.At(p.After))
	b.watch = func(s *state.State) {
		if b.target.Logged(s) {
			agrees[b.tick-p.After] = true
		}
	}
	b.play(p)
	b.watch = nil
	return !slices.Contains(agrees, false)
}
