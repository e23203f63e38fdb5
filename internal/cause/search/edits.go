package search

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

var byOne = []Edit{{Add, 1}, {Add, -1}}

// commonEdits lists the wrong values to try for a field, the commoner first.
func commonEdits(f *state.Field) []Edit {
	if f.Unit == state.Boolean {
		return []Edit{{Flip, 1}}
	}
	edits := []Edit{{Set, 0}, {Set, -1}}
	addBothWays := func(amount int64) { edits = append(edits, Edit{Add, amount}, Edit{Add, -amount}) }
	if f.Unit == state.FixedPoint {
		for _, amount := range []nova.Fixed{fix.One, fix.Half, 2 * fix.One, 3 * fix.One, 5 * fix.One, 10 * fix.One} {
			addBothWays(int64(amount))
		}
	}
	for _, amount := range []int64{2, 3, 5, 10, 4, 6, 7, 8, 9, 100, 20, 25, 50, 11, 12, 13, 14, 15, 16, 1000} {
		if f.Size > 1 || amount <= 16 {
			addBothWays(amount)
		}
	}
	for bit := 4; bit < 8*f.Size; bit++ {
		edits = append(edits, Edit{Flip, 1 << bit})
	}
	return edits
}

// directEdits would each turn the expected value into the actual one, had nothing touched the field since.
func directEdits(d state.Difference) []Edit {
	edits := []Edit{{Add, d.B.Raw - d.A.Raw}, {Set, d.B.Raw}}
	// Clearing the lowest set bit leaves 0 if the values differ in just one bit.
	if mask := d.A.Raw ^ d.B.Raw; mask&(mask-1) == 0 {
		edits = append(edits, Edit{Flip, mask})
	}
	return edits
}

// editTrials makes one trial for each edit of a field.
func (s *searcher) editTrials(f *state.Field, edits []Edit, ticks []nova.Tick) (trials []trial) {
	for _, e := range edits {
		trials = append(trials, s.trying(WrongField{f, e}, ticks...))
	}
	return trials
}
