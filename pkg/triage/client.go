package triage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A client is what is known of one player's simulation at the desync.
type client struct {
	slot nova.Slot
	file *File
	hash *nova.Hash
	// state comes from the diagnostic, or from a re-simulation that gave the hash. It is nil if unknown.
	state *state.State
	// differences are those from the clean run, the bookkeeping of commands aside.
	differences []state.Difference
	findings    []finding
}

func newClient(slot nova.Slot, diagnostic, timeline *File) *client {
	c := &client{slot: slot, file: diagnostic}
	if diagnostic != nil {
		c.hash = &diagnostic.Recording.Snapshot.StateHash
		c.state, _ = state.Decode(diagnostic.Recording.Snapshot) // if that fails, the hash still serves
	} else if timeline != nil && timeline.Recording.Desync != nil {
		c.hash = &timeline.Recording.Desync.Hashes[slot]
	}
	return c
}

func (c *client) sound() bool { return c.state != nil && len(c.differences) == 0 }

func (c *client) differs() bool { return len(c.differences) > 0 }

func (c *client) proven() bool { return len(c.findings) > 0 && c.findings[0].cause.Proven }

func (c *client) wanted() string { return fmt.Sprintf("the diagnostic (.novadiag) of slot %d", c.slot) }

// simulationDifferences leaves out what depends on when commands arrived.
func simulationDifferences(expected, actual *state.State) []state.Difference {
	differences := slices.DeleteFunc(state.Compare(expected, actual), func(d state.Difference) bool { return d.Field().IsBookkeeping() })
	slices.SortStableFunc(differences, func(a, b state.Difference) int { return cmp.Compare(remoteness(a), remoteness(b)) })
	return differences
}

// remoteness guesses how far down the chain of consequences a difference lies.
func remoteness(d state.Difference) int {
	switch f := d.Field(); {
	case f.Block == nova.BlockVision:
		return 5
	case f.Path.Name == "rotation": // no rule reads it
		return 4
	case f.Path.Name == "active":
		return 0
	case !f.Changeable() || d.A == nil || d.B == nil:
		return 3
	case f.Unit == state.FixedPoint:
		return 2
	}
	return 1
}

// explainByBookkeeping tries whether a bare hash is that of the clean run with some
// of the peer's commands in flight, or with sequences that refused orders used up.
func (c *client) explainByBookkeeping(clean *state.State, peer *client) {
	const mostRefused, mostInFlight = 4, 24
	var known [2][]command.Record
	for slot := range known {
		if peer.state != nil {
			pending := peer.state.Kernel.Ingress[slot].Pending
			known[slot] = pending[:min(len(pending), mostInFlight)]
		}
	}
	var encoder state.Encoder
	guess := clean.Clone()
	for first := range len(known[0]) + 1 {
		for second := range len(known[1]) + 1 {
			guess.Kernel.CopyFrom(&clean.Kernel)
			sim.HoldInFlight(&guess.Kernel, slices.Concat(known[0][:first], known[1][:second]))
			for range mostRefused + 1 {
				if encoder.Hash(guess) == *c.hash {
					c.state = guess
					return
				}
				guess.Kernel.Ingress[c.slot].NextSequence++
			}
		}
	}
}
