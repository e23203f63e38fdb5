package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/bitgrid"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

// directions are the eight steps, clockwise from north. That is the order that breaks ties.
var directions = [8]offset{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}

type offset struct{ x, y int }

// A course is an index into directions, or one of these.
type course int8

const (
	steerStraight course = -1
	arrived       course = -2
)

// flow returns the way from a cell of the map to target, or steerStraight if there is none.
func (k *Kernel) flow(target, from state.Cell) course {
	r, p := &k.Rules.Pathfinding, &k.state.Pathfinding
	if !k.Plain && r.FlowLogic == (rules.FlowLogic{}) {
		return k.terrain.flowFast(&member{}, target, from)
	}
	open, at := &k.terrain.open, findDestination(p.Directory, target)
	if at < 0 && r.NeedsRequest.On() || !open.Contains(int(target.X), int(target.Y)) {
		return steerStraight
	}
	if at >= 0 && r.LookupRenewsStamp {
		p.Directory[at].LastUsed = p.Clock
	}
	if at >= 0 && p.Directory[at].StaleGrid != nil {
		open = p.Directory[at].StaleGrid
	}
	// Quirk: the search starts from the destination even if that is blocked.
	if !open.Has(int(target.X), int(target.Y)) && !r.LeadsToBlocked.On() {
		return steerStraight
	}
	return k.downhill(open, k.distancesTo(target, open), target, from)
}

// downhill returns the direction of the neighbour that is closest to the destination.
func (k *Kernel) downhill(open *bitgrid.Grid, distances []int32, target, from state.Cell) course {
	r, x, y := &k.Rules.Pathfinding, int(from.X), int(from.Y)
	way, best, bestAim := steerStraight, distances[y*open.Width+x], int64(0)
	if best == unreachable {
		return steerStraight
	}
	for _, direction := range r.Directions.Order() {
		step := directions[direction]
		toX, toY := x+step.x, y+step.y
		if !open.Contains(toX, toY) || !mayStep(open, max(r.Diagonals, r.StepDiagonals), x, y, step) {
			continue
		}
		distance, aim := distances[toY*open.Width+toX], squaredDistance(rules.Euclidean, state.CellAt(toX, toY), target)
		if distance < best || distance == best && r.PrefersStraightAim && aim < bestAim {
			way, best, bestAim = course(direction), distance, aim
		}
	}
	return way
}

// mayStep says whether a step may pass the cells beside it. Quirk: in the game it always may.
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

const unreachable = math.MaxInt32

// A pathSearch is all that the distances to a destination depend on.
type pathSearch struct {
	destination  state.Cell
	grid         uint64
	diagonalCost int32
	diagonals    rules.Diagonals
	avoidsBlocks bool
}

// A distanceCache keeps the results of searches, across ticks and loads.
type distanceCache map[pathSearch][]int32

// A straight step costs this much. Quirk: in the game a diagonal one costs the same.
const straightCost = 100

func (k *Kernel) distancesTo(destination state.Cell, open *bitgrid.Grid) []int32 {
	const mostCachedCells = 1 << 22
	r := &k.Rules.Pathfinding
	search := pathSearch{
		destination: destination, grid: open.Checksum(), diagonalCost: straightCost + int32(r.ExtraDiagonalPercent),
		diagonals: max(r.Diagonals, r.SearchDiagonals), avoidsBlocks: r.AvoidsBuildings.On(),
	}
	if k.distances[search] == nil {
		if k.distances == nil || len(k.distances)*open.Width*open.Height > mostCachedCells {
			k.distances = distanceCache{}
		}
		k.distances[search] = search.run(open)
	}
	return k.distances[search]
}

// run returns the cost of the cheapest path to each cell, row by row.
func (s pathSearch) run(open *bitgrid.Grid) []int32 {
	distances := make([]int32, open.Width*open.Height)
	for i := range distances {
		distances[i] = unreachable
	}
	distances[int(s.destination.Y)*open.Width+int(s.destination.X)] = 0
	costs := [2]int32{straightCost, s.diagonalCost} // the directions alternate between the two
	queue := append(make([]state.Cell, 0, len(distances)), s.destination)
	for next := 0; next < len(queue); next++ {
		x, y := int(queue[next].X), int(queue[next].Y)
		here := distances[y*open.Width+x]
		for direction, step := range &directions {
			toX, toY, distance := x+step.x, y+step.y, here+costs[direction%2]
			if !open.Contains(toX, toY) || distance >= distances[toY*open.Width+toX] {
				continue
			}
			if (open.Has(toX, toY) || !s.avoidsBlocks) && mayStep(open, s.diagonals, x, y, step) {
				distances[toY*open.Width+toX] = distance
				queue = append(queue, state.Cell{X: uint16(toX), Y: uint16(toY)})
			}
		}
	}
	return distances
}
