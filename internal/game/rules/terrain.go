package rules

import "slices"

// A Terrain is the cells of the map that are blocked from the start. No file of the game
// stores them. It never changes, so sets share it, and the nil Terrain blocks nothing.
type Terrain struct{ cells [][2]int }

// NewTerrain returns the terrain of these cells, each an x and a y. A repeated cell counts once.
func NewTerrain(cells [][2]int) *Terrain {
	if len(cells) == 0 {
		return nil
	}
	sorted := slices.SortedFunc(slices.Values(cells), compareCells)
	return &Terrain{cells: slices.Compact(sorted)}
}

func compareCells(a, b [2]int) int { return slices.Compare(a[:], b[:]) }

// Cells lists the blocked cells by x, then y. The caller must not change the list.
// The game adds 1 to the pathfinding epoch for each when it sets up a match.
func (t *Terrain) Cells() [][2]int {
	if t == nil {
		return nil
	}
	return t.cells
}

// Blocks reports whether a cell is one of the terrain's.
func (t *Terrain) Blocks(x, y int) bool {
	_, found := slices.BinarySearchFunc(t.Cells(), [2]int{x, y}, compareCells)
	return found
}
