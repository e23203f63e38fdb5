package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
)

// A rectangle is the cells from its first to its last, both included.
type rectangle struct{ firstX, firstY, lastX, lastY int }

//game:inline
func (k *Kernel) footprintAt(origin state.Cell) rectangle {
	side, x, y := k.Rules.Construction.Footprint, int(origin.X), int(origin.Y)
	return rectangle{firstX: x, firstY: y, lastX: x + side - 1, lastY: y + side - 1}
}

//game:inline
func (a rectangle) contains(cell state.Cell) bool {
	x, y := int(cell.X), int(cell.Y)
	return x >= a.firstX && x <= a.lastX && y >= a.firstY && y <= a.lastY
}

// gapTo says how far apart two rectangles are along each axis. Those that touch are 1 apart.
//
//game:method ConstructionSystem.RectangleDistance
func (a rectangle) gapTo(b rectangle) (dx, dy int) {
	dx = max(0, max(a.firstX-b.lastX, b.firstX-a.lastX))
	dy = max(0, max(a.firstY-b.lastY, b.firstY-a.lastY))
	return dx, dy
}

//game:method ConstructionSystem.FootprintDistance
//game:method ConstructionSystem.RectangleDistance
func (k *Kernel) footprintDistance(a, b state.Cell) int {
	dx, dy := k.footprintAt(a).gapTo(k.footprintAt(b))
	return max(dx, dy)
}

//game:method ConstructionSystem.PointToFootprintDistance
func (k *Kernel) distanceToFootprint(cell, origin state.Cell) int {
	x, y := int(cell.X), int(cell.Y)
	dx, dy := rectangle{firstX: x, firstY: y, lastX: x, lastY: y}.gapTo(k.footprintAt(origin))
	return max(dx, dy)
}

// isInReach reports whether a builder can work on the footprint with this origin.
//
//game:method ConstructionSystem.IsInReachOfFootprint
func (k *Kernel) isInReach(builder *state.Entity, origin state.Cell, reach int) bool {
	cell, footprint := builder.Cell(), k.footprintAt(origin)
	dx := max(0, max(footprint.firstX-int(cell.X), int(cell.X)-footprint.lastX))
	dy := max(0, max(footprint.firstY-int(cell.Y), int(cell.Y)-footprint.lastY))
	return dx <= reach && dy <= reach
}

// centre is the cell on whose corner a building's entity stands.
//
//game:inline
func (k *Kernel) centre(origin state.Cell) state.Cell {
	half := uint16(k.Rules.Construction.Footprint / 2)
	return state.Cell{X: origin.X + half, Y: origin.Y + half}
}

// occupy blocks a new building's cells, and clears them of units.
//
//game:method ConstructionSystem.OccupyFootprint
func (k *Kernel) occupy(origin state.Cell) {
	//game:rule construction.blocks_cells a new building blocks its cells
	k.setFootprint(origin, true)
	//game:rule construction.pushes_out units are pushed out of a new building's cells
	k.pushOutUnits(origin)
}

//game:method ConstructionSystem.FreeFootprint
func (k *Kernel) vacate(origin state.Cell) { k.setFootprint(origin, false) }

//game:method ConstructionSystem.SetFootprint
func (k *Kernel) setFootprint(origin state.Cell, blocked bool) {
	occupied := &k.state.Construction.Occupied
	for x, y := range state.Footprint(origin, k.Rules.Construction.Footprint) {
		//game:upkeep
		if !occupied.Contains(x, y) {
			continue
		}
		occupied.Set(x, y, blocked)
		k.setCost(x, y, blocked)
	}
	k.noteGridChange(origin, blocked)
}

//game:method ConstructionSystem.IsCellFree
func (k *Kernel) isCellFree(x, y int) bool {
	return x >= 0 && y >= 0 && x < state.GridSide && y < state.GridSide && !k.state.Construction.Occupied.Has(x, y)
}

//game:method ConstructionSystem.PushMobileUnitsOutOfFootprint
func (k *Kernel) pushOutUnits(origin state.Cell) {
	footprint := k.footprintAt(origin)
	for _, index := range k.visit(mobile, k.Plain) {
		e := k.entity(index)
		if !e.Active || !isMobile(e) {
			continue
		}
		if !footprint.contains(e.Cell()) {
			continue
		}
		cell, found := k.findPushOutCell(e.Cell())
		if !found {
			continue
		}
		e.X = fix.FromInt(int(cell.X))
		e.Y = fix.FromInt(int(cell.Y))
		k.grid.rebin(int(index), e)
		//game:rule construction.push_out_redirects a pushed unit whose goal was built over stops at its new cell
		if e.Moving != 0 && footprint.contains(e.Goal) {
			e.Order(cell, cell)
		}
	}
}

// findPushOutCell finds the first walkable cell around start with no footprint and no entity on it.
//
//game:method ConstructionSystem.TryFindPushOutCell
func (k *Kernel) findPushOutCell(start state.Cell) (cell state.Cell, found bool) {
	for x, y := range rings(start, k.Rules.Construction.SearchRings) {
		//game:rule construction.search_avoids_blocked a pushed unit or a granted harvester avoids blocked cells
		if !k.isCellFree(x, y) || !k.isWalkable(x, y) {
			continue
		}
		//game:rule construction.search_avoids_entities a pushed unit or a granted harvester avoids taken cells
		if k.hasEntityOn(x, y) {
			continue
		}
		return state.CellAt(x, y), true
	}
	return state.Cell{}, false
}
