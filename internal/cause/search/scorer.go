package search

import (
	"bytes"
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A scorer rates how much a branch that misses the hash still resembles the client.
type scorer struct {
	clean, actual             *state.State
	cleanBlocks, actualBlocks state.Encoder
}

func newScorer(clean, actual *state.State) *scorer {
	s := &scorer{clean: clean, actual: actual}
	s.cleanBlocks.Encode(clean, nil)
	s.actualBlocks.Encode(actual, nil)
	return s
}

// score is 0 if the branch changed nothing that the client did, 1 if it changed the very same parts, and up to 2 as
// it also gets them right. The branch must have just hashed its outcome.
func (s *scorer) score(b *branch) float64 {
	var points, parts int
	count := func(changedInBranch, changedInClient, same bool) {
		if changedInBranch || changedInClient {
			parts++
		}
		if changedInBranch && changedInClient {
			points++
		}
		if changedInClient && same {
			points++
		}
	}
	for i := range min(len(s.clean.Entities.Slots), len(s.actual.Entities.Slots)) {
		clean, actual, got := s.clean.Entities.At(i), s.actual.Entities.At(i), b.outcome.Entities.At(i)
		if clean != nil || actual != nil || got != nil {
			count(!samePlace(clean, got), !samePlace(clean, actual), samePlace(got, actual))
			count(!sameButForPlace(clean, got), !sameButForPlace(clean, actual), sameButForPlace(got, actual))
		}
	}
	for i := slices.Index(state.Blocks[:], nova.BlockPathfinding); i < len(state.Blocks); i++ {
		clean, actual, got := s.cleanBlocks.Content(i), s.actualBlocks.Content(i), b.encoder.Content(i)
		count(!bytes.Equal(clean, got), !bytes.Equal(clean, actual), bytes.Equal(got, actual))
	}
	return float64(points) / float64(max(parts, 1))
}

func samePlace(a, b *state.Entity) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.X == b.X && a.Y == b.Y && a.Rotation == b.Rotation
}

func sameButForPlace(a, b *state.Entity) bool {
	if a == nil || b == nil {
		return a == b
	}
	moved := *a
	moved.X, moved.Y, moved.Rotation = b.X, b.Y, b.Rotation
	return moved == *b
}
