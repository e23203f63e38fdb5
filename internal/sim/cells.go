package sim

import (
	"iter"

	"github.com/novarec/novarec/internal/state"
)

const searchRings = 8

// rings yields the cells around centre ring by ring, and each ring row by row.
// The cells may lie off the map.
func rings(centre state.Cell, last int) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for ring := 0; ring <= last; ring++ {
			for dy := -ring; dy <= ring; dy++ {
				step := 2 * ring
				if dy == -ring || dy == ring {
					step = 1
				}
				for dx := -ring; dx <= ring; dx += step {
					if !yield(int(centre.X)+dx, int(centre.Y)+dy) {
						return
					}
				}
			}
		}
	}
}

// A ground says which cells a search may return.
type ground bool

const (
	onMap ground = true
	// Quirk: production looks at the construction grid alone, so on a small map
	// it can put a unit beyond the edge.
	onGrid ground = false
)

// freeCell finds the first cell around start with no footprint and no entity on it.
func (k *Kernel) freeCell(start state.Cell, where ground) (state.Cell, bool) {
	occupied := &k.state.Construction.Occupied
	for x, y := range rings(start, searchRings) {
		if occupied.Contains(x, y) && !occupied.Has(x, y) && (where == onGrid || k.terrain.open.Has(x, y)) &&
			!k.crowd.anyoneOn(x, y, k.state.Entities.Slots) {
			return state.CellAt(x, y), true
		}
	}
	return state.Cell{}, false
}
