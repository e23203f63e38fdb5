package sim

import (
	"iter"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
)

//game:upkeep
func (k *Kernel) width() int { return int(k.state.Vision.Width) }

//game:upkeep
func (k *Kernel) height() int { return int(k.state.Vision.Height) }

// cellOnMap returns the cell of the map that is nearest to a position.
//
//game:inline
func (k *Kernel) cellOnMap(position vector) state.Cell {
	x, y := max(0, min(k.width()-1, position.x.Cell())), max(0, min(k.height()-1, position.y.Cell()))
	return state.Cell{X: uint16(x), Y: uint16(y)}
}

// isWithinCells reports whether two cells are at most reach apart on both axes.
//
//game:inline
func isWithinCells(a, b state.Cell, reach int) bool {
	return fix.Abs(int(a.X)-int(b.X)) <= reach && fix.Abs(int(a.Y)-int(b.Y)) <= reach
}

// rings yields the cells around centre, ring by ring and each ring row by row. They may lie off the map.
//
//game:inline
func rings(centre state.Cell, last int) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for ring := 0; ring <= last; ring++ {
			for dy := -ring; dy <= ring; dy++ {
				for dx := -ring; dx <= ring; dx++ {
					if max(fix.Abs(dx), fix.Abs(dy)) != ring {
						continue
					}
					x, y := int(centre.X)+dx, int(centre.Y)+dy
					//game:upkeep
					if !yield(x, y) {
						return
					}
				}
			}
		}
	}
}
