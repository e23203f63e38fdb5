package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/state"
)

// directions are the eight steps, clockwise from north. That is the order that breaks ties.
//
//game:method Direction2DUtility.OffsetX
//game:method Direction2DUtility.OffsetY
var directions = [8]offset{{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}

type offset struct{ x, y int }

// A way is an index into directions, or steerStraight.
type way int8

const steerStraight way = -1

const unreachable = math.MaxInt32

//game:method Direction2DUtility.GetOffset
func offsetOf(w way) offset {
	if w < 0 || int(w) >= len(directions) {
		return offset{}
	}
	return directions[w]
}

// flow returns the way from a cell of the map to target, or steerStraight if there is none.
//
//game:method PathfindingSystem.GetField
//game:method FlowField.GetDirection
func (m *mover) flow(target, from state.Cell) way {
	if !m.Plain {
		return m.terrain.flowFast(&m.grid.members[m.index], target, from)
	}
	//game:rule pathfinding.needs_request only a destination in the directory has a flow field
	if findDestination(m.state.Pathfinding.Directory, target) < 0 {
		return steerStraight
	}
	return m.downhill(m.distancesTo(target, from), int(from.X), int(from.Y))
}

// downhill returns the first way to a neighbour that is closest to the destination.
//
//game:method FlowField.Generate
func (k *Kernel) downhill(distances []int32, x, y int) way {
	if !k.isWalkable(x, y) {
		return steerStraight
	}
	best, least := steerStraight, k.distanceAt(distances, x, y)
	if least == unreachable || least == 0 {
		return steerStraight
	}
	for w := range way(len(directions)) {
		step := offsetOf(w)
		toX, toY := x+step.x, y+step.y
		if !k.isOnMap(toX, toY) {
			continue
		}
		if distance := k.distanceAt(distances, toX, toY); distance < least {
			least = distance
			best = w
		}
	}
	return best
}

//game:method IntegrationField.GetDistance
func (k *Kernel) distanceAt(distances []int32, x, y int) int32 {
	if !k.isOnMap(x, y) {
		return unreachable
	}
	return distances[y*k.width()+x]
}

// distancesTo returns the number of steps to a destination, row by row, for at least the cells around from.
//
//game:method IntegrationField.Generate
func (k *Kernel) distancesTo(destination, from state.Cell) []int32 {
	//game:upkeep
	search := pathSearch{destination: destination, grid: k.terrain.checksum(), variant: k.variant()}
	//game:upkeep
	asked := int(from.Y)*k.width() + int(from.X)
	result, isNew := k.distances.find(search, k.width()*k.height(), asked)
	//game:upkeep
	if isNew {
		k.spread(result, destination, asked)
		k.distances.keep(search, result)
	}
	return result.distances
}

// spread fills in the distances, which are all unreachable at first. asked is the index of the cell that is wanted.
//
//game:method IntegrationField.Generate
func (k *Kernel) spread(result *searchResult, destination state.Cell, asked int) {
	distances := result.distances
	if !k.isOnMap(int(destination.X), int(destination.Y)) {
		return
	}
	// Quirk: the search starts from the destination even if that is blocked.
	distances[int(destination.Y)*k.width()+int(destination.X)] = 0
	//game:upkeep
	queue := append(k.queue[:0], destination) //nolint:gocritic // it goes back into k.queue below
	for next := 0; next < len(queue); next++ {
		x, y := int(queue[next].X), int(queue[next].Y)
		here := distances[y*k.width()+x]
		//game:upkeep
		if k.variant() != 0 && here-horizonMargin > distances[asked] {
			result.horizon = here
			break
		}
		for w := range way(len(directions)) {
			step := offsetOf(w)
			toX, toY := x+step.x, y+step.y
			//game:rule pathfinding.avoids_buildings paths lead around blocked cells
			if !k.isOpen(toX, toY) {
				continue
			}
			cost := int32(1)
			if step.x != 0 && step.y != 0 {
				cost = cost * 14 / 10 // Quirk: this is 1 again.
			}
			//game:upkeep
			if !k.terrain.open.Contains(toX, toY) {
				continue
			}
			if at := toY*k.width() + toX; here+cost < distances[at] {
				distances[at] = here + cost
				queue = append(queue, state.Cell{X: uint16(toX), Y: uint16(toY)})
			}
		}
	}
	k.queue = queue
}
