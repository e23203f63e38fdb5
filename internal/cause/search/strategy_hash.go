package search

import (
	"encoding/binary"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// storedFields lists the fields of the clean state at the desync that a fault could have changed.
func (s *searcher) storedFields() []state.Field {
	return slices.DeleteFunc(s.End().Fields(), func(f state.Field) bool { return !f.Changeable() || f.IsBookkeeping() })
}

func (s *searcher) untouchedOffByOneTrials() []trial {
	return s.patchTrials(s.storedFields(), func(*state.Field) []Edit { return byOne })
}

func (s *searcher) untouchedFieldTrials() []trial {
	// Most stored fields are the generations of slots that were never used.
	inUse := slices.DeleteFunc(s.storedFields(), func(f state.Field) bool { return isOfFreeSlot(&f, s.End()) })
	return s.patchTrials(inUse, commonEdits)
}

// untouchedFogTrials cover the cells of the game's map, and no more on a larger one.
func (s *searcher) untouchedFogTrials() []trial {
	firstCell := 0 // the cells follow the last of the vision block's other fields
	for _, f := range s.End().Fields() {
		if f.Block == nova.BlockVision {
			firstCell = f.Offset + f.Size
		}
	}
	size := s.End().Size()
	area := size.Width * size.Height
	cells := make([]state.Field, min(size.Teams*area, 2*state.GridSide*state.GridSide))
	for i := range cells {
		cells[i] = s.End().Vision.CellField(i/area, i%area)
		cells[i].Offset = firstCell + i
	}
	return s.patchTrials(cells, func(f *state.Field) []Edit {
		return []Edit{{Set, (f.Raw + 1) % 3}, {Set, (f.Raw + 2) % 3}}
	})
}

// patchTrials find a fault that nothing has touched since. They change the clean state's bytes and hash them, which
// is far faster than to play a branch.
func (s *searcher) patchTrials(fields []state.Field, edits func(*state.Field) []Edit) (trials []trial) {
	const fieldsPerTrial = 128
	clean, price := new(state.Encoder).EncodeIn(s.target.Form, s.End()), hashPrice(s.End())
	// A form without the ingress is shorter, which moves the fields of the later blocks.
	shift := len(new(state.Encoder).Encode(s.End(), nil)) - len(clean)
	for chunk := range slices.Chunk(fields, fieldsPerTrial) {
		trials = append(trials, func(w *Worker) *Proof {
			patched := slices.Clone(clean)
			for i := range chunk {
				f, at := &chunk[i], chunk[i].Offset
				if f.Block != nova.BlockKernel {
					at -= shift
				}
				for _, e := range edits(f) {
					if !w.pay(price) {
						return nil
					}
					var value [8]byte
					binary.LittleEndian.PutUint64(value[:], uint64(e.Apply(f.Raw)))
					copy(patched[at:], value[:f.Size])
					if wire.Finish(patched) == s.target.Hash {
						return s.try(w, WrongField{f, e}, s.latest)
					}
				}
				copy(patched[at:], clean[at:at+f.Size])
			}
			return nil
		})
	}
	return trials
}

func missingEntityTrials(stride int) proposer {
	return func(s *searcher) (trials []trial) {
		for _, index := range s.entities() {
			trials = append(trials, s.trying(MissingEntity{index}, s.ticks(0, stride)...))
		}
		return trials
	}
}

// changingFields are those in which a fault spreads, so that patching cannot find it.
func (s *searcher) changingFields() []*state.Field {
	fields := s.fields()
	return slices.DeleteFunc(slices.Clone(fields.all), func(f *state.Field) bool {
		return !fields.changing[f] || f.Is(state.Rotation)
	})
}

func changingOffByOneTrials(offset, stride int) proposer {
	return func(s *searcher) (trials []trial) {
		for _, f := range s.changingFields() {
			trials = append(trials, s.editTrials(f, byOne, s.ticks(offset, stride))...)
		}
		return trials
	}
}

func (s *searcher) changingFieldTrials() (trials []trial) {
	for _, f := range s.changingFields() {
		trials = append(trials, s.editTrials(f, commonEdits(f), s.ticks(0, 5))...)
	}
	return trials
}
