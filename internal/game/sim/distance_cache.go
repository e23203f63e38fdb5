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
type distanceCache struct {
	usual results
	// changed holds only those of one generated change, the variant. So the earlier trials on a kernel have no part in
	// when they are dropped and searched anew, which counts as work.
	changed results
	variant uint64
}

type results map[pathSearch]*searchResult

func (c *distanceCache) resultsFor(search pathSearch) results {
	if c.usual == nil {
		c.usual, c.changed = results{}, results{}
	}
	if search.variant == 0 {
		return c.usual
	}
	if search.variant != c.variant {
		c.variant = search.variant
		clear(c.changed)
	}
	return c.changed
}

// A searchResult has the distances to a destination, row by row. Those from the horizon up may be missing.
type searchResult struct {
	distances []int32
	horizon   int32
}

// horizonMargin is how far a search goes on beyond the cell that is asked about, for its neighbours and its group.
// Only the generated form ends there: it is slow, and no other trial can use its results.
const horizonMargin = 8

// find returns the result of a search that was kept and covers the cell at an index,
// or else a new one in which all cells are unreachable.
func (c *distanceCache) find(search pathSearch, cells, at int) (result *searchResult, isNew bool) {
	const mostCells = 1 << 22
	all := c.resultsFor(search)
	if kept := all[search]; kept != nil && (kept.horizon == unreachable || kept.distances[at] < kept.horizon-2) {
		return kept, false
	}
	if len(all)*cells > mostCells {
		clear(all)
	}
	return &searchResult{slices.Repeat([]int32{unreachable}, cells), unreachable}, true
}

func (c *distanceCache) keep(search pathSearch, result *searchResult) {
	c.resultsFor(search)[search] = result
}
