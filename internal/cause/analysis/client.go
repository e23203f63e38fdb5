package analysis

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A Client is what is known of one player's simulation at the desync.
type Client struct {
	Slot nova.Slot
	// File is its diagnostic, and Hash its state hash. Either may be nil.
	File *File
	Hash *nova.Hash
	// HashForm is the form of Hash.
	HashForm state.HashForm
	// State comes from the diagnostic, or from a re-simulation that gave the hash. It is nil if unknown.
	State *state.State
	// Differences are those from the clean run, the likely origin first, without the bookkeeping of commands.
	Differences []state.Difference
	// Builds are those that reproduce it, oldest first.
	Builds []*builds.Build
	// Trace is its log of hashes, if one was given.
	Trace *ClientTrace

	// The rest is set only for a client that differs.
	Diagnosis
	Renumbering *Renumbering

	// forms are those in which it may have hashed, oldest first. There is always one.
	forms []state.HashForm
}

// RealDifferences are the client's differences without those that only come from other indices.
func (c *Client) RealDifferences() []state.Difference {
	return c.comparison(nil).LikeWithLike().Differences
}

// ComparableState is the state that the RealDifferences are of.
func (c *Client) ComparableState() *state.State { return c.comparison(nil).LikeWithLike().Actual }

func (c *Client) comparison(clean *state.State) Comparison {
	return Comparison{c.Slot, clean, c.State, c.Differences, c.Renumbering}
}

// resetClients leaves each client with what its files state.
func (r *Result) resetClients() {
	r.Clients = [2]*Client{newClient(0, r.Diagnostics[0], r.Recording), newClient(1, r.Diagnostics[1], r.Recording)}
}

func newClient(slot nova.Slot, diagnostic, timeline *File) *Client {
	c := &Client{Slot: slot, File: diagnostic, forms: state.HashForms[:]}
	if diagnostic != nil {
		c.Hash = &diagnostic.Recording.Snapshot.StateHash
		c.State = state.Of(diagnostic.Recording.Snapshot) // if that fails, the hash still serves
		c.readForms(timeline)
	} else if timeline != nil && timeline.Recording.Desync != nil {
		c.Hash = &timeline.Recording.Desync.Hashes[slot]
	}
	return c
}

// IsSound reports whether the client's simulation is known to equal the clean run.
func (c *Client) IsSound() bool { return c.State != nil && len(c.Differences) == 0 }

// Differs reports whether the client's simulation is known not to.
func (c *Client) Differs() bool { return len(c.Differences) > 0 }

// snapshot returns the client's state as stored bytes, which also serve for a build of another layout. It may be nil.
func (c *Client) snapshot() *snapshot.Snapshot {
	switch {
	case c.File != nil:
		return c.File.Recording.Snapshot
	case c.State != nil:
		return c.State.Snapshot()
	}
	return nil
}

// bookkeeping returns block 1 of the client's state, or nil if that is unknown.
func (c *Client) bookkeeping() *state.KernelBlock {
	if c.State != nil {
		return &c.State.Kernel
	}
	if stored := c.snapshot(); stored != nil && !slices.Contains(state.UnreadBlocks(stored), nova.BlockKernel) {
		if known, problem := state.DecodeKnown(stored); problem == nil {
			return &known.Kernel
		}
	}
	return nil
}

func (c *Client) listsAllCommands() bool {
	return c.File != nil && pairing.HasAllCommands(c.File.Recording)
}

// stateWithHash returns the clean state with the bookkeeping that gives the client's hash, or nil. It tries some of
// the peer's commands in flight, and sequence numbers that refused orders used up.
func (c *Client) stateWithHash(ctx context.Context, clean *state.State, peer *Client) *state.State {
	const maxRefused, maxInFlight = 4, 24
	var known [2][]command.Record
	if peer.State != nil {
		for slot := range known {
			pending := peer.State.Kernel.Ingress[slot].Pending
			known[slot] = pending[:min(len(pending), maxInFlight)]
		}
	}
	var encoder state.Encoder
	guess := clean.Clone()
	if c.mayHashIn(state.NoIngress) && encoder.HashIn(state.NoIngress, guess) == *c.Hash {
		return guess
	}
	for first := range len(known[0]) + 1 {
		for second := range len(known[1]) + 1 {
			guess.Kernel.CopyFrom(&clean.Kernel)
			sim.HoldInFlight(&guess.Kernel, slices.Concat(known[0][:first], known[1][:second]))
			for range maxRefused + 1 {
				if encoder.Hash(guess) == *c.Hash {
					return guess
				}
				guess.Kernel.Ingress[c.Slot].NextSequence++
			}
			if ctx.Err() != nil {
				return nil
			}
		}
	}
	return nil
}
