package sim

import (
	"iter"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

func squaredDistance(metric rules.Metric, a, b state.Cell) int64 {
	return metric.Squared(int64(a.X)-int64(b.X), int64(a.Y)-int64(b.Y))
}

func within(metric rules.Metric, a, b state.Cell, reach int) bool {
	return squaredDistance(metric, a, b) <= int64(reach)*int64(reach)
}

// rings yields the cells around centre, ring by ring. The cells may lie off the map.
func rings(centre state.Cell, first, last int, scan rules.Scan) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for ring := first; ring <= last; ring++ {
			for line := -ring; line <= ring; line++ {
				// The first and last line belong to the ring whole, and the others only at their ends.
				step := 2 * ring
				if line == -ring || line == ring {
					step = 1
				}
				for along := -ring; along <= ring; along += step {
					dx, dy := oriented(scan, along, line)
					if !yield(int(centre.X)+dx, int(centre.Y)+dy) {
						return
					}
				}
			}
		}
	}
}

func oriented(scan rules.Scan, dx, dy int) (int, int) {
	if scan&rules.ByColumns != 0 {
		dx, dy = dy, dx
	}
	if scan&rules.XDescending != 0 {
		dx = -dx
	}
	if scan&rules.YDescending != 0 {
		dy = -dy
	}
	return dx, dy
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
func (k *Kernel) freeCell(start state.Cell, search *rules.CellSearch, where ground) (state.Cell, bool) {
	occupied := &k.state.Construction.Occupied
	for x, y := range rings(start, search.FirstRing, search.Rings, search.Scan) {
		switch {
		case !occupied.Contains(x, y) || where == onMap && !k.terrain.open.Contains(x, y):
		case search.AvoidsBlocked.On() && occupied.Has(x, y):
		case search.AvoidsEntities.On() && k.grid.anyoneOn(x, y, k.state.Entities.Slots):
		default:
			return state.CellAt(x, y), true
		}
	}
	return state.Cell{}, false
}
