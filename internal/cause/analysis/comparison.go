package analysis

import (
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A Comparison is the differences of one client's state from the clean run, or of slot 1's from slot 0's.
type Comparison struct {
	Slot             nova.Slot
	Expected, Actual *state.State
	// Differences has the likely origin first.
	Differences []state.Difference
	// Renumbering is nil if every entity that both sides have is at the same index.
	Renumbering *Renumbering
}

// LikeWithLike leaves out the differences that only come from other indices, unless there is no other.
func (c Comparison) LikeWithLike() Comparison {
	if c.Renumbering != nil && len(c.Renumbering.Differences) > 0 {
		c.Actual, c.Differences = c.Renumbering.State, c.Renumbering.Differences
	}
	return c
}

// Comparisons lists the differences that bear on the verdict.
func (r *Result) Comparisons() (comparisons []Comparison) {
	if r.BetweenClients != nil {
		return []Comparison{{1, r.stored.A, r.stored.B, r.BetweenClients, nil}}
	}
	for _, c := range r.Clients {
		switch {
		case r.Obstacle != nil:
		case r.Verdict == Timing:
			end := r.Window.End()
			comparisons = append(comparisons, Comparison{c.Slot, end, c.State, state.Compare(end, c.State), nil})
		case c.Differs() && (r.Verdict == Diverged || r.Likely == Diverged):
			comparisons = append(comparisons, c.comparison(r.Window.End()))
		}
	}
	return comparisons
}

// UnknownBlocks describes the blocks of an unknown layout in which the clients differ from each other.
func (r *Result) UnknownBlocks() []state.BlockBytes {
	if r.stored == nil {
		return nil
	}
	return r.stored.AsBytes
}

// CompareAt compares a client's state at any tick with the clean run's, like with like.
func (r *Result) CompareAt(slot nova.Slot, clean, client *state.State) Comparison {
	c := Comparison{slot, clean, client, search.Differences(clean, client), nil}
	if r.Window == nil || len(c.Differences) == 0 {
		return c
	}
	c.Renumbering = renumberingSince(r.Window.States[0], clean, client)
	c = c.LikeWithLike()
	if causes := r.Clients[slot].Causes; len(causes) > 0 {
		r.putOriginFirst(c.Differences, causes[0])
	}
	return c
}
