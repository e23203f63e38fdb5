package sim

import (
	"math"
	"slices"

	"github.com/novarec/novarec/internal/game/bitgrid"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) stepPathfinding() {
	k.state.Pathfinding.Clock = k.Tick() + nova.Tick(k.Rules.Pathfinding.ClockLead)
}

// writeFootprint blocks or opens a building's cells.
func (k *Kernel) writeFootprint(origin state.Cell, blocked bool) {
	r, p := &k.Rules.Pathfinding, &k.state.Pathfinding
	occupied, open := &k.state.Construction.Occupied, &k.terrain.open
	if r.Refresh == rules.OnBlocking && blocked || r.Refresh == rules.OnOpening && !blocked {
		k.refreshFields()
	} else if r.Refresh != rules.OnEveryWrite {
		k.leaveFieldsStale()
	}
	var written uint32
	for x, y := range state.Footprint(origin, k.Rules.Construction.Footprint) {
		if occupied.Contains(x, y) {
			occupied.Set(x, y, blocked)
			open.Set(x, y, !blocked)
		}
		if !blocked && k.Rules.Terrain.Blocks(x, y) {
			p.Cleared = append(p.Cleared, state.CellAt(x, y))
		}
		if open.Contains(x, y) {
			written++
		}
	}
	switch {
	case r.Epoch == rules.EveryFootprint:
		p.Epoch++
	case r.Epoch == rules.EveryCell, r.Epoch == rules.BlockedCells && blocked, r.Epoch == rules.OpenedCells && !blocked:
		p.Epoch += written
	}
	if r.WritesClearDirectory {
		p.Directory, p.HasMRU, p.MRU = p.Directory[:0], 0, state.NoCell
		k.terrain.directoryChanged(nil)
	}
	k.terrain.gridChanged()
	k.grid.allAwake = true
}

// leaveFieldsStale ties the flow fields that are up to date to the grid as it is now.
func (k *Kernel) leaveFieldsStale() {
	grid := &bitgrid.Grid{}
	grid.CopyFrom(&k.terrain.open)
	for i := range k.state.Pathfinding.Directory {
		if entry := &k.state.Pathfinding.Directory[i]; entry.StaleGrid == nil {
			entry.StaleGrid = grid
		}
	}
}

func (k *Kernel) refreshFields() {
	for i := range k.state.Pathfinding.Directory {
		k.state.Pathfinding.Directory[i].StaleGrid = nil
	}
}

// requestDestination enters a cell of the map in the directory.
func (k *Kernel) requestDestination(cell state.Cell) {
	r, p := &k.Rules.Pathfinding, &k.state.Pathfinding
	at := findDestination(p.Directory, cell)
	isNew := at < 0
	if isNew {
		if len(p.Directory) >= k.state.Vision.DirectorySize(k.Rules) {
			k.evictDestination()
		}
		at = 0
		for at < len(p.Directory) && state.CompareCells(p.Directory[at].Cell, cell) < 0 {
			at++
		}
		p.Directory = slices.Insert(p.Directory, at, state.Destination{Cell: cell})
		k.terrain.directoryChanged(p.Directory)
	}
	if isNew || r.RepeatRenewsStamp.On() {
		// Quirk: commands run before the clock is set, so this is the tick before.
		p.Directory[at].LastUsed = p.Clock + nova.Tick(r.StampLead)
	}
	if isNew || r.RepeatBecomesLatest.On() {
		p.HasMRU, p.MRU = 1, cell
	}
	switch r.Refresh {
	case rules.OnAnyRequest:
		k.refreshFields()
	case rules.OnOwnRequest:
		p.Directory[at].StaleGrid = nil
	default:
	}
}

func findDestination(directory []state.Destination, cell state.Cell) int {
	for at := range directory {
		if directory[at].Cell == cell {
			return at
		}
	}
	return -1
}

// evictDestination drops the oldest entry, and the latest request only if there is no other.
func (k *Kernel) evictDestination() {
	r, p := &k.Rules.Pathfinding, &k.state.Pathfinding
	victim, best := 0, int64(math.MaxInt64)
	for at, entry := range p.Directory {
		var score int64
		switch r.Eviction {
		case rules.EvictOldest:
			score = int64(entry.LastUsed)
		case rules.EvictNewest:
			score = -int64(entry.LastUsed)
		default:
		}
		isSpared := entry.Cell == p.MRU && r.EvictionSparesLatest.On()
		if !isSpared && r.EvictionTie.Beats(score, best) {
			victim, best = at, score
		}
	}
	p.Directory = slices.Delete(p.Directory, victim, victim+1)
}
