package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

//game:method ProductionSystem.ExecuteTick
func (k *Kernel) stepProduction() {
	for position, row := range k.state.Production.Rows() {
		building := k.state.Entities.ByID(row.Entity)
		if building == nil {
			//game:rule production.frees_dead_row the row of a producer that is gone is freed
			k.state.Production.Free(position)
			continue
		}
		if row.Length == 0 {
			continue
		}
		k.at.entity = row.Entity.Index()
		k.workOnQueue(row, building)
	}
}

//game:method ProductionSystem.ExecuteTick where a queue makes progress
func (k *Kernel) workOnQueue(row *state.Producer, building *state.Entity) {
	head := &row.Entries[0]
	//game:rule production.progresses the head of a queue makes progress
	head.Progress += k.workRate(building.Owner, k.Rules.Production.WorkRate) // Quirk: the sum wraps.
	if head.Progress < k.Rules.Definition(head.Definition).Work() {
		return
	}
	k.finishUnits(row, building)
	//game:rule production.removes_finished_entry an entry whose last unit is finished leaves the queue
	if head.Remaining == 0 {
		row.Remove(0)
	}
}

// finishUnits spawns what the head of the queue has the progress for.
// Only a corrupted progress is enough for more than one unit.
//
//game:method ProductionSystem.ExecuteTick where a unit is finished
func (k *Kernel) finishUnits(row *state.Producer, building *state.Entity) {
	head := &row.Entries[0]
	work := k.Rules.Definition(head.Definition).Work()
	for head.Progress >= work {
		cell, found := k.findSpawnCell(k.spawnOrigin(row, building))
		if k.state.Entities.Full() || !found {
			k.reportNoRoom(row)
			//game:rule production.waiting_caps_progress a unit that waits for room gains no more progress
			head.Progress = work
			return
		}
		k.spawnUnit(row, building, cell)
		//game:rule production.counts_down a finished unit is taken off its entry
		head.Remaining--
		//game:rule production.resets_progress progress starts again after each unit
		head.Progress -= work
		if head.Remaining == 0 {
			return
		}
	}
}

//game:method ProductionSystem.ExecuteTick where a unit is finished
func (k *Kernel) spawnOrigin(row *state.Producer, building *state.Entity) state.Cell {
	if !k.Rules.Production.SpawnsAtBuilding.On() {
		return k.rallyCell(row)
	}
	return building.Cell()
}

// Quirk: this looks at the construction grid alone, so it can put a unit on terrain or beyond a small map's edge.
//
//game:method ProductionSystem.TryFindSpawnCell
func (k *Kernel) findSpawnCell(start state.Cell) (cell state.Cell, found bool) {
	for x, y := range rings(start, k.Rules.Production.SearchRings) {
		if x < 0 || y < 0 || x >= state.GridSide || y >= state.GridSide {
			continue
		}
		//game:rule production.search_avoids_blocked a new unit avoids the cells under a building
		if !k.isCellFree(x, y) {
			continue
		}
		//game:rule production.search_avoids_entities a new unit avoids the cells with an entity
		if k.hasEntityOn(x, y) {
			continue
		}
		return state.CellAt(x, y), true
	}
	return state.Cell{}, false
}

//game:method ProductionSystem.ExecuteTick where a new unit appears
func (k *Kernel) spawnUnit(row *state.Producer, building *state.Entity, cell state.Cell) {
	id, rally := row.Entries[0].Definition, k.rallyCell(row)
	index := k.spawn(k.newUnit(building, id, cell), because(Produced, nobody, row.Entity.Index()).of(id))
	//game:rule production.orders_to_rally a new unit is ordered to the rally point
	if k.Rules.Production.SpawnsAtBuilding.On() && (rally.X != cell.X || rally.Y != cell.Y) {
		k.sendToRally(index, rally)
	}
}

//game:method ProductionSystem.ExecuteTick where a new unit appears
func (k *Kernel) newUnit(building *state.Entity, id rules.DefinitionID, cell state.Cell) state.Entity {
	return state.NewEntity(k.Rules, building.Owner, id, cell)
}

// Quirk: no flow field is requested, so the unit usually steers straight.
//
//game:method ProductionSystem.ExecuteTick where a new unit gets its order
func (k *Kernel) sendToRally(index int32, rally state.Cell) { k.orderMove(index, rally, rally) }

//game:method ProductionSystem.ExecuteTick where a new unit gets its order
func (k *Kernel) rallyCell(row *state.Producer) state.Cell {
	return state.CellAt(max(0, row.RallyX.Cell()), max(0, row.RallyY.Cell()))
}
