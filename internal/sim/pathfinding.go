package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/state"
)

// directions are the eight steps, in the order that breaks ties.
var directions = [8]struct{ x, y int }{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}

// writeFootprint blocks or opens a building's cells.
func (k *Kernel) writeFootprint(origin state.Cell, blocked bool) {
	occupied, open := &k.state.Construction.Occupied, &k.terrain.open
	for x, y := range state.Footprint(origin) {
		if occupied.Contains(x, y) {
			occupied.Set(x, y, blocked)
			open.Set(x, y, !blocked)
		}
		if open.Contains(x, y) {
			k.state.Pathfinding.Epoch++
		}
	}
	k.terrain.gridChanged()
	k.crowd.allAwake = true
}

// requestDestination enters a cell of the map in the directory.
func (k *Kernel) requestDestination(cell state.Cell) {
	p := &k.state.Pathfinding
	at := findDestination(p.Directory, cell)
	if at < 0 {
		if len(p.Directory) >= k.state.Vision.DirectorySize() {
			evictDestination(p)
		}
		for at = 0; at < len(p.Directory) && state.CompareCells(p.Directory[at].Cell, cell) < 0; {
			at++
		}
		p.Directory = slices.Insert(p.Directory, at, state.Destination{Cell: cell})
		k.terrain.version++
	}
	// Quirk: commands run before the clock is set, so this is the tick before.
	p.Directory[at].LastUsed, p.HasMRU, p.MRU = p.Clock, 1, cell
}

func findDestination(directory []state.Destination, cell state.Cell) int {
	return slices.IndexFunc(directory, func(entry state.Destination) bool { return entry.Cell == cell })
}

// evictDestination drops the oldest entry, and the latest request only if there is no other.
func evictDestination(p *state.Pathfinding) {
	oldest := 0
	for i, entry := range p.Directory {
		if entry.Cell != p.MRU && (p.Directory[oldest].Cell == p.MRU || entry.LastUsed < p.Directory[oldest].LastUsed) {
			oldest = i
		}
	}
	p.Directory = slices.Delete(p.Directory, oldest, oldest+1)
}
