package lockstep

import (
	"encoding/binary"
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// Hashing is what a client's build reports to the relay, and keeps for its diagnostic.
// The zero Hashing is the shipped game's.
type Hashing struct {
	Form state.HashForm
	// Reduced keeps the state that was hashed, in place of the whole one.
	Reduced bool
}

// A Layout stands for a newer build's snapshots: it may add blocks or change them. The state is for reading.
type Layout func(s *state.State, blocks []snapshot.Block) []snapshot.Block

func (l Layout) snapshotOf(s *state.State) *snapshot.Snapshot {
	if l == nil {
		return s.Snapshot()
	}
	return snapshot.New(l(s, slices.Clone(s.Snapshot().Blocks)))
}

// take returns the hash to report and the snapshot to keep.
// It reduces the state as the game would, with none of the code that novarec checks such hashes by.
func (h Hashing) take(s *state.State, layout Layout) (nova.Hash, *snapshot.Snapshot) {
	whole := layout.snapshotOf(s)
	hashed := whole
	switch h.Form {
	case state.Whole:
	case state.NothingInFlight:
		s = s.Clone()
		for slot, in := range s.Kernel.Ingress {
			s.Kernel.Ingress[slot] = state.Ingress{NextSequence: in.Watermark + 1, Watermark: in.Watermark}
		}
		hashed = layout.snapshotOf(s)
	case state.NoIngress:
		const ingressAt = 21 // after the version, the tick and the two PRNG words
		blocks := slices.Clone(whole.Blocks)
		kernel := blocks[0].Content
		after := ingressAt + 4 + binary.LittleEndian.Uint32(kernel[ingressAt:])
		blocks[0].Content = slices.Concat(kernel[:ingressAt], make([]byte, 4), kernel[after:])
		hashed = snapshot.New(blocks)
	}
	if h.Reduced {
		return hashed.StateHash, hashed
	}
	return hashed.StateHash, whole
}
