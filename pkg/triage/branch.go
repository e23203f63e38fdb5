package triage

import (
	"bytes"
	"slices"

	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A fault is one thing that may have gone wrong on a client.
type fault interface {
	// start changes the state from which a branch sets out, and reports whether it could.
	start(b *branch, s *state.State) bool
	// execute returns what the client runs in a tick, given what the relay sent for it.
	execute(k *sim.Kernel, tick nova.Tick, sent []command.Record) []command.Record
	// describe gives the cause as it is when put in after a tick of the clean run.
	describe(w *window, after nova.Tick) Cause
	// subject is the same for faults that differ only in their amount.
	subject() string
}

// faithful is the execute method of a fault that leaves the commands alone.
type faithful struct{}

func (faithful) execute(k *sim.Kernel, tick nova.Tick, sent []command.Record) []command.Record {
	for _, record := range sent {
		k.Admit(record)
	}
	return k.Seal(tick)
}

// A branch plays what-ifs. Each worker has its own, and reuses it.
type branch struct {
	*window
	suspect *client

	kernel  sim.Kernel
	encoder state.Encoder
	// outcome is the state at the desync of the last what-if that got there.
	outcome state.State
	// watch, if set, sees every tick.
	watch func(*state.State)
}

// play runs the window with a fault put in after a tick. It reports whether the
// branch got to the desync, and whether it then has the client's state hash.
func (b *branch) play(f fault, after nova.Tick) (finished, reproduced bool) {
	b.outcome.CopyFrom(b.at(after))
	if !f.start(b, &b.outcome) {
		return false, false
	}
	b.kernel.Load(b.host, &b.outcome)
	for tick := after; ; {
		if b.watch != nil {
			b.watch(b.kernel.State())
		}
		if tick == b.last {
			break
		}
		if tick++; b.kernel.RunWith(f.execute(&b.kernel, tick, commandsOf(b.commands, tick))) != nil {
			return false, false
		}
	}
	b.outcome.CopyFrom(b.kernel.State())
	// What was in flight is no part of the fault, so it is taken from the client.
	if actual := b.suspect.state; actual != nil {
		for slot, in := range actual.Kernel.Ingress {
			own := &b.outcome.Kernel.Ingress[slot]
			own.NextSequence, own.Pending = in.NextSequence, append(own.Pending[:0], in.Pending...)
		}
	}
	return true, b.encoder.Hash(&b.outcome) == *b.suspect.hash
}

// read returns a field's value in the outcome.
func (b *branch) read(f *state.Field) (int64, bool) {
	found, exists := b.encoder.Find(&b.outcome, f)
	return found.Raw, exists
}

// A yardstick rates how much a branch that misses the hash still resembles the client.
type yardstick struct {
	clean, actual               *state.State
	cleanBlocks, actualEncoding state.Encoder
}

func newYardstick(clean, actual *state.State) *yardstick {
	y := &yardstick{clean: clean, actual: actual}
	y.cleanBlocks.Encode(clean, nil)
	y.actualEncoding.Encode(actual, nil)
	return y
}

// rate is 0 if the branch changed nothing that the client did, 1 if it changed
// the very same parts, and up to 2 as it also gets them right.
func (y *yardstick) rate(b *branch) float64 {
	var score, parts int
	count := func(inBranch, inClient, same bool) {
		if inBranch || inClient {
			parts++
		}
		if inBranch && inClient {
			score++
		}
		if inClient && same {
			score++
		}
	}
	for i := range min(len(y.clean.Entities.Slots), len(y.actual.Entities.Slots)) {
		clean, actual, got := y.clean.Entities.At(i), y.actual.Entities.At(i), b.outcome.Entities.At(i)
		if clean != nil || actual != nil || got != nil {
			for _, same := range [...]func(a, b *state.Entity) bool{samePlace, sameOtherwise} {
				count(!same(clean, got), !same(clean, actual), same(got, actual))
			}
		}
	}
	for i := slices.Index(state.Blocks[:], nova.BlockPathfinding); i < len(state.Blocks); i++ {
		clean, actual, got := y.cleanBlocks.Content(i), y.actualEncoding.Content(i), b.encoder.Content(i)
		count(!bytes.Equal(clean, got), !bytes.Equal(clean, actual), bytes.Equal(got, actual))
	}
	return float64(score) / float64(max(parts, 1))
}

func samePlace(a, b *state.Entity) bool {
	return a == b || a != nil && b != nil && a.X == b.X && a.Y == b.Y && a.Rotation == b.Rotation
}

func sameOtherwise(a, b *state.Entity) bool {
	if a == nil || b == nil {
		return a == b
	}
	moved := *a
	moved.X, moved.Y, moved.Rotation = b.X, b.Y, b.Rotation
	return moved == *b
}
