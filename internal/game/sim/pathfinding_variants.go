package sim

import (
	"github.com/novarec/novarec/internal/game/bitgrid"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:replaces Kernel.stepPathfinding if r.Pathfinding.ClockLead != 0
func (k *Kernel) stepPathfindingVariant() {
	k.state.Pathfinding.Clock = k.Tick() + nova.Tick(k.Rules.Pathfinding.ClockLead)
}

//game:replaces Kernel.touch if r.Pathfinding.StampLead != 0
func (k *Kernel) touchVariant(at int) {
	k.touch(at)
	k.state.Pathfinding.Directory[at].LastUsed += nova.Tick(k.Rules.Pathfinding.StampLead)
}

//game:replaces Kernel.evictionVictim if r.Pathfinding.Eviction != rules.EvictOldest
func (k *Kernel) evictionVictimVariant() int {
	p, victim := &k.state.Pathfinding, -1
	for at, entry := range p.Directory {
		isBetter := victim < 0 ||
			k.Rules.Pathfinding.Eviction == rules.EvictNewest && entry.LastUsed > p.Directory[victim].LastUsed
		if isBetter && entry.Cell != p.MRU {
			victim = at
		}
	}
	return max(victim, 0)
}

func variesGridWrites(r *rules.PathfindingRules) bool {
	return r.GridVariants != usual.Pathfinding.GridVariants || r.Refresh != rules.OnEveryWrite
}

//game:replaces Kernel.setFootprint if variesGridWrites(&r.Pathfinding)
func (k *Kernel) setFootprintVariant(origin state.Cell, blocked bool) {
	r, p := &k.Rules.Pathfinding, &k.state.Pathfinding
	if r.Refresh == rules.OnBlocking && blocked || r.Refresh == rules.OnOpening && !blocked {
		k.refreshFields()
	} else if r.Refresh != rules.OnEveryWrite {
		k.leaveFieldsStale()
	}
	epoch := p.Epoch
	k.setFootprint(origin, blocked)
	switch {
	case r.Epoch == rules.EveryFootprint:
		p.Epoch = epoch + 1
	case r.Epoch == rules.NoCells, r.Epoch == rules.BlockedCells && !blocked, r.Epoch == rules.OpenedCells && blocked:
		p.Epoch = epoch
	}
	if r.WritesClearDirectory {
		p.Directory, p.HasMRU, p.MRU = p.Directory[:0], 0, state.NoCell
		k.terrain.directoryChanged(nil)
	}
}

//game:replaces Kernel.requestDestination if r.Pathfinding.Refresh >= rules.OnAnyRequest
func (k *Kernel) requestDestinationVariant(cell state.Cell) {
	k.requestDestination(cell)
	directory := k.state.Pathfinding.Directory
	if k.Rules.Pathfinding.Refresh == rules.OnAnyRequest {
		k.refreshFields()
	} else if at := findDestination(directory, cell); at >= 0 {
		directory[at].StaleGrid = nil
	}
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

//game:replaces mover.flow if r.Pathfinding.VariesFlow()
func (m *mover) flowVariant(target, from state.Cell) way {
	r, p := &m.Rules.Pathfinding, &m.state.Pathfinding
	at := findDestination(p.Directory, target)
	if at < 0 || !m.isOnMap(int(target.X), int(target.Y)) {
		return steerStraight
	}
	if r.LookupRenewsStamp {
		p.Directory[at].LastUsed = p.Clock
	}
	open, checksum := &m.terrain.open, m.terrain.checksum()
	if stale := p.Directory[at].StaleGrid; stale != nil {
		open, checksum = stale, stale.Checksum()
	}
	if !open.Has(int(target.X), int(target.Y)) && !r.LeadsToBlocked.On() {
		return steerStraight
	}
	search := pathSearch{
		destination: target, grid: checksum,
		diagonalCost: straightCost + int32(r.ExtraDiagonalPercent), diagonals: max(r.Diagonals, r.SearchDiagonals),
	}
	result, isNew := m.distances.find(search, open.Width*open.Height, 0)
	distances := result.distances
	if isNew {
		m.queue = spreadWeighted(search, distances, open, m.queue[:0])
		m.distances.keep(search, result)
	}
	return downhillInOrder(r, open, distances, target, from)
}

// straightCost is what spreadWeighted counts for a step along an axis.
const straightCost = 100

// spreadWeighted is spread with the search's own cost and limits of diagonal steps. It returns the queue's memory.
func spreadWeighted(search pathSearch, distances []int32, open *bitgrid.Grid, queue []state.Cell) []state.Cell {
	distances[int(search.destination.Y)*open.Width+int(search.destination.X)] = 0
	costs := [2]int32{straightCost, search.diagonalCost} // the directions alternate between the two
	queue = append(queue, search.destination)
	for next := 0; next < len(queue); next++ {
		x, y := int(queue[next].X), int(queue[next].Y)
		here := distances[y*open.Width+x]
		for direction, step := range &directions {
			toX, toY, distance := x+step.x, y+step.y, here+costs[direction%2]
			isShorter := open.Has(toX, toY) && distance < distances[toY*open.Width+toX]
			if isShorter && mayStep(open, search.diagonals, x, y, step) {
				distances[toY*open.Width+toX] = distance
				queue = append(queue, state.Cell{X: uint16(toX), Y: uint16(toY)})
			}
		}
	}
	return queue
}

// downhillInOrder is downhill with another order of directions, tie-break or limit on diagonal steps.
func downhillInOrder(r *rules.PathfindingRules, open *bitgrid.Grid, distances []int32, target, from state.Cell) way {
	x, y := int(from.X), int(from.Y)
	best, least, bestAim := steerStraight, distances[y*open.Width+x], int64(0)
	if least == unreachable {
		return steerStraight
	}
	for _, direction := range r.Directions.Order() {
		step := directions[direction]
		toX, toY := x+step.x, y+step.y
		if !open.Contains(toX, toY) || !mayStep(open, max(r.Diagonals, r.StepDiagonals), x, y, step) {
			continue
		}
		distance, aim := distances[toY*open.Width+toX], squaredDistance(rules.Euclidean, state.CellAt(toX, toY), target)
		if distance < least || distance == least && r.PrefersStraightAim && aim < bestAim {
			best, least, bestAim = way(direction), distance, aim
		}
	}
	return best
}

// mayStep says whether a step may pass the cells beside it. In the game it always may.
func mayStep(open *bitgrid.Grid, limit rules.Diagonals, x, y int, step offset) bool {
	switch {
	case limit == rules.Anywhere || step.x == 0 || step.y == 0:
		return true
	case limit == rules.NotBetweenBlocked:
		return open.Has(x+step.x, y) || open.Has(x, y+step.y)
	case limit == rules.NotPastCorners:
		return open.Has(x+step.x, y) && open.Has(x, y+step.y)
	}
	return false
}
