package triage

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/wire"
	"github.com/novarec/novarec/pkg/nova"
)

// blindTrials serve a bare hash, which gives no hint. They go by the chance of a hit for the time spent.
func (s *search) blindTrials() []trial {
	var encoder state.Encoder
	clean := encoder.Encode(s.end(), nil)
	var stored []state.Field
	fogOffset := 0
	for _, f := range s.end().Fields() {
		if f.Changeable() && !f.IsBookkeeping() {
			stored = append(stored, f)
		}
		if f.Block == nova.BlockVision {
			fogOffset = f.Offset + f.Size
		}
	}
	fields, lively := s.changeableFields()
	fields = slices.DeleteFunc(slices.Clone(fields), func(f *state.Field) bool { return !lively[f] || f.Path.Name == "rotation" })
	moving := func(offset, stride int) (trials []trial) {
		for _, f := range fields {
			trials = append(trials, editing(f, byOne, s.ticks(offset, stride))...)
		}
		return trials
	}
	missing := func(ticks []nova.Tick) (trials []trial) {
		for _, index := range s.livingEntities() {
			trials = append(trials, trying(missingEntity{index: index}, ticks...))
		}
		return trials
	}
	// Most stored fields are the generations of slots that were never used.
	inUse := slices.DeleteFunc(slices.Clone(stored), func(f state.Field) bool { return f.Entity >= 0 && s.end().Entities.At(f.Entity) == nil })
	trials := slices.Concat(
		s.patching(clean, stored, func(*state.Field) []edit { return byOne }), s.commandTrials(0, 3), missing(s.ticks(0, 25)),
		s.patching(clean, s.fogCells(fogOffset), func(f *state.Field) []edit { return []edit{{set, (f.Raw + 1) % 3}, {set, (f.Raw + 2) % 3}} }),
		moving(0, 16), s.patching(clean, inUse, wideEdits), moving(8, 16), moving(4, 8), s.commandTrials(4, 10), moving(2, 4), moving(1, 2),
		missing(s.everyTick()), s.commandTrials(11, s.last-s.first),
	)
	for _, f := range fields {
		trials = append(trials, editing(f, wideEdits(f), s.ticks(0, 5))...)
	}
	return trials
}

// fogCells lists the cells of the game's map, and no more on a larger one.
func (s *search) fogCells(offset int) (cells []state.Field) {
	size := s.end().Size()
	area := size.Width * size.Height
	for i := range min(size.Teams*area, 2*state.GridSide*state.GridSide) {
		cell := s.end().Vision.CellField(i/area, i%area)
		cell.Offset = offset + i
		cells = append(cells, cell)
	}
	return cells
}

// patching finds a fault that nothing has touched since. It changes the clean
// state's bytes and hashes them, which is a hundred times as fast as a branch.
func (s *search) patching(clean []byte, fields []state.Field, edits func(*state.Field) []edit) (trials []trial) {
	for chunk := range slices.Chunk(fields, 128) {
		trials = append(trials, func(w *worker) *proof {
			patched := bytes.Clone(clean)
			for i := range chunk {
				f := &chunk[i]
				for _, e := range edits(f) {
					var value [8]byte
					binary.LittleEndian.PutUint64(value[:], uint64(e.apply(f.Raw)))
					copy(patched[f.Offset:], value[:f.Size])
					if wire.Finish(patched) == *s.suspect.hash {
						return w.try(wrongField{field: f, edit: e}, s.last)
					}
				}
				copy(patched[f.Offset:], clean[f.Offset:f.Offset+f.Size])
			}
			return nil
		})
	}
	return trials
}
