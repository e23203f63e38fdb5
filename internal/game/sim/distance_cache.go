//game:upkeep
package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

// A pathSearch is all that the distances to a destination depend on.
type pathSearch struct {
	destination state.Cell
	// grid is the checksum of the open cells.
	grid uint64
	// variant tells generated changes to the search apart, and the other two the written ones.
	variant      uint64
	diagonalCost int32
	diagonals    rules.Diagonals
}

// A distanceCache keeps the results of the plain form's searches, across ticks and loads.
type distanceCache map[pathSearch][]int32

// find returns the distances of a search that was kept, or else new ones that are all unreachable.
func (c *distanceCache) find(search pathSearch, cells int) (distances []int32, isNew bool) {
	if kept := (*c)[search]; kept != nil {
		return kept, false
	}
	return slices.Repeat([]int32{unreachable}, cells), true
}

func (c *distanceCache) keep(search pathSearch, distances []int32) {
	const mostCells = 1 << 22
	if *c == nil || len(*c)*len(distances) > mostCells {
		*c = distanceCache{}
	}
	(*c)[search] = distances
}
