package sim

import (
	"math/bits"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

func (k *Kernel) stepProduction() {
	r, production := &k.Rules.Production, &k.state.Production
	for waiting := production.Taken; waiting != 0; {
		position := bits.TrailingZeros64(waiting)
		if r.RowsReversed {
			position = bits.Len64(waiting) - 1
		}
		waiting &^= 1 << position
		row := &production.Positions[position]
		building := k.state.Entities.ByID(row.Entity)
		switch {
		case building == nil:
			k.abandon(position)
		case row.Length > 0:
			k.workOnQueue(row, building)
			if row.Length == 0 && !r.KeepsEmptyRow.On() {
				production.Taken &^= 1 << position
			}
		}
	}
}

// abandon frees the row of a building that is gone. Its queue is lost.
func (k *Kernel) abandon(position int) {
	r, production := &k.Rules.Production, &k.state.Production
	row := &production.Positions[position]
	if !r.FreesDeadRow.On() {
		return
	}
	production.Taken &^= 1 << position
	// A freed index keeps the record of its last entity, and so the owner.
	if index := row.Entity.Index(); r.RefundsDead && index < len(k.state.Entities.Slots) {
		for _, entry := range row.Queue() {
			k.refundUnits(k.entity(int32(index)).Owner, row.Entity, entry)
		}
	}
}

func (k *Kernel) workOnQueue(row *state.Producer, building *state.Entity) {
	k.at.entity = row.Entity.Index()
	r, head := &k.Rules.Production, &row.Entries[0]
	work := k.workRate(building.Owner, r.WorkRate, r.LowPowerSlowsWork)
	head.Progress += work // Quirk: the sum wraps.
	for i := 1; r.AllEntriesWork && i < int(row.Length); i++ {
		row.Entries[i].Progress += work
	}
	isUsedUp := k.finishUnits(row, building)
	if !isUsedUp {
		return
	}
	surplus := head.Progress
	row.Remove(0)
	if r.CarriesToNextEntry {
		head.Progress += surplus
	}
	if r.NextEntryWorksNow {
		head.Progress += work
	}
}

// finishUnits spawns what the head of the queue has the progress for, and reports whether that
// was its last unit. Only a corrupted progress is enough for more than one.
func (k *Kernel) finishUnits(row *state.Producer, building *state.Entity) bool {
	r, head := &k.Rules.Production, &row.Entries[0]
	d := k.Rules.Definition(head.Definition)
	for isDone(head.Progress, d, r.FinishesOnExactWork) {
		spawned := k.spawnUnit(row, building, head.Definition)
		if !spawned {
			if r.WaitingCapsProgress.On() {
				head.Progress = d.Work()
			}
			return false
		}
		if !r.CarriesSurplus.On() {
			head.Progress = 0
		} else if r.ResetsProgress.On() {
			head.Progress -= d.Work()
		}
		head.Remaining--
		if head.Remaining == 0 {
			return true
		}
	}
	return false
}

// spawnUnit reports whether there was room for the unit.
func (k *Kernel) spawnUnit(row *state.Producer, building *state.Entity, id rules.DefinitionID) bool {
	r, rally := &k.Rules.Production, k.rallyCell(row)
	if k.state.Entities.Full() {
		k.reportStall(because(EntityStoreFull, row.Entity.Index(), nobody).of(id), 0, 0)
		return false
	}
	start := rally
	if r.SpawnsAtBuilding.On() {
		start = building.Cell()
	}
	cell, found := k.freeCell(start, &r.Search, onGrid)
	if !found {
		k.reportStall(because(NoFreeCell, row.Entity.Index(), nobody).of(id), 0, 0)
		return false
	}
	e := state.NewEntity(k.Rules, building.Owner, id, cell)
	e.Health = int32(rules.Down.Percent(int64(e.Health), r.HealthPercent))
	e.Cooldown = r.FirstCooldown
	if r.SpawnsInMiddle {
		e.X, e.Y = e.X+fix.Half, e.Y+fix.Half
	}
	if r.HarvesterGetsField && e.Role == rules.Harvester {
		e.HarvestField = k.nearestField(building.Cell())
	}
	index := k.spawn(e, because(Produced, nobody, row.Entity.Index()).of(id))
	if rally != cell && r.SpawnsAtBuilding.On() && r.OrdersToRally.On() {
		k.orderMove(index, rally, rally)
		// Quirk: no flow field is requested, so the unit usually steers straight.
		if r.RallyRequestsField && k.terrain.open.Contains(int(rally.X), int(rally.Y)) {
			k.requestDestination(rally)
		}
	}
	return true
}

func (k *Kernel) rallyCell(row *state.Producer) state.Cell {
	if k.Rules.Production.RallyRoundsToNearest {
		return state.CellAt((row.RallyX + fix.Half).Cell(), (row.RallyY + fix.Half).Cell())
	}
	return state.CellAt(row.RallyX.Cell(), row.RallyY.Cell())
}
