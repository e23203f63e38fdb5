package sim

import "github.com/novarec/novarec/internal/game/state"

//game:method PathfindingSystem.ExecuteTick
func (k *Kernel) stepPathfinding() {
	//game:rule pathfinding.keeps_clock the pathfinding clock is set to the tick
	k.state.Pathfinding.Clock = k.Tick()
}

//game:method CostField.IsInBounds
func (k *Kernel) isOnMap(x, y int) bool { return x >= 0 && y >= 0 && x < k.width() && y < k.height() }

//game:method CostField.IsWalkable
func (k *Kernel) isWalkable(x, y int) bool { return k.isOpen(x, y) }

//game:method CostField.GetCost
func (k *Kernel) isOpen(x, y int) bool { return k.terrain.open.Has(x, y) }

// setCost blocks or opens a cell. Each write counts, even if it changes nothing.
//
//game:method CostField.SetCost
func (k *Kernel) setCost(x, y int, blocked bool) {
	if !k.isOnMap(x, y) {
		return
	}
	//game:rule pathfinding.footprints_block a footprint's cells are blocked for paths and steps
	k.terrain.open.Set(x, y, !blocked)
	//game:rule pathfinding.counts_writes each write to the cost grid adds to its epoch
	k.state.Pathfinding.Epoch++
}

// requestDestination enters a cell in the directory, so that it has a flow field.
//
//game:method FlowFieldCache.Acquire
//game:method PathfindingSystem.RequestFlowField
func (k *Kernel) requestDestination(cell state.Cell) {
	p := &k.state.Pathfinding
	if !k.isOnMap(int(cell.X), int(cell.Y)) {
		return
	}
	if at := findDestination(p.Directory, cell); at >= 0 {
		//game:rule pathfinding.repeat_renews_stamp a request for a listed destination renews its stamp
		k.touch(at)
		//game:rule pathfinding.repeat_becomes_latest a request for a listed destination makes it the latest
		p.MRU = cell
		return
	}
	if len(p.Directory) >= k.state.Vision.DirectorySize(k.Rules) {
		victim := k.evictionVictim()
		k.unlistDestination(victim)
	}
	at := k.listDestination(cell)
	k.touch(at)
	p.MRU = cell
}

// Quirk: commands run before the clock is set, so the stamp is the tick before.
//
//game:method FlowFieldCache.Touch
func (k *Kernel) touch(at int) {
	k.state.Pathfinding.Directory[at].LastUsed = k.state.Pathfinding.Clock
}

//game:method FlowFieldCache.FindSlot
//game:method GridPos2D.Equals
func findDestination(directory []state.Destination, cell state.Cell) int {
	for at := range directory {
		if listed := directory[at].Cell; listed.X == cell.X && listed.Y == cell.Y {
			return at
		}
	}
	return -1
}

// evictionVictim picks the oldest entry, and the latest request only if there is no other.
//
//game:method FlowFieldCache.SelectEvictionVictim
func (k *Kernel) evictionVictim() int {
	p, victim := &k.state.Pathfinding, -1
	for at, entry := range p.Directory {
		//game:rule pathfinding.eviction_spares_latest the destination that was requested last is not evicted
		if entry.Cell == p.MRU {
			continue
		}
		if victim < 0 || k.isOlder(entry, p.Directory[victim]) {
			victim = at
		}
	}
	if victim < 0 {
		return findDestination(p.Directory, p.MRU)
	}
	return victim
}

//game:inline
func (k *Kernel) isOlder(a, b state.Destination) bool {
	return a.LastUsed < b.LastUsed || a.LastUsed == b.LastUsed && k.gridIndex(a.Cell) < k.gridIndex(b.Cell)
}

//game:method FlowFieldCache.GridIndex
func (k *Kernel) gridIndex(cell state.Cell) int { return int(cell.Y)*k.width() + int(cell.X) }
