package sim

import (
	"math/bits"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:replaces Kernel.unitsPrice if r.Production.PriceVariants != usual.Production.PriceVariants
func (k *Kernel) unitsPriceVariant(id rules.DefinitionID, count uint16) int64 {
	r := &k.Rules.Production
	if !r.ChargesEveryUnit.On() {
		count = 1
	}
	return k.unitsPrice(id, 1) * r.PricePercent / 100 * int64(count)
}

//game:replaces Kernel.enqueueUnits if r.Production.QueueVariants != usual.Production.QueueVariants
func (k *Kernel) enqueueUnitsVariant(row *state.Producer, entry state.QueueEntry) {
	switch r, queue := &k.Rules.Production, row.Queue(); {
	case r.MergesEntries && len(queue) > 0 && queue[len(queue)-1].Definition == entry.Definition:
		queue[len(queue)-1].Remaining += entry.Remaining
	case r.QueuesAtFront:
		copy(row.Entries[1:], queue)
		row.Entries[0] = entry
		row.Length++
	default:
		k.enqueueUnits(row, entry)
	}
}

//game:replaces Kernel.cancelEntry if r.Production.CancelVariants != usual.Production.CancelVariants
func (k *Kernel) cancelEntryVariant(owner nova.Slot, row *state.Producer, at int) {
	r, cancelled := &k.Rules.Production, row.Entries[at]
	switch {
	case !r.CancelsWholeEntry.On() && cancelled.Remaining > 1:
		row.Entries[at].Remaining--
		cancelled.Remaining = 1
	case !r.CancelKeepsOrder.On():
		row.Length--
		row.Entries[at] = row.Entries[row.Length]
	default:
		row.Remove(at)
	}
	k.refundUnits(owner, row.Entity, cancelled)
	if r.CancelPassesWork && at < int(row.Length) {
		row.Entries[at].Progress = cancelled.Progress
	}
	if r.CancelResetsHead {
		row.Entries[0].Progress = 0
	}
}

//game:replaces Kernel.refundUnits if r.Production.RefundVariants != usual.Production.RefundVariants
func (k *Kernel) refundUnitsVariant(owner nova.Slot, building nova.EntityID, entry state.QueueEntry) {
	r, count := &k.Rules.Production, int64(entry.Remaining)
	if !r.RefundsEveryUnit.On() {
		count = 1
	}
	if entry.Progress > 0 && !r.RefundsBegunUnit.On() {
		count = max(0, count-1)
	}
	refund := rules.Down.Percent(k.Rules.Definition(entry.Definition).Cost*count, r.RefundPercent)
	why := because(Cancelled, building.Index(), nobody).of(entry.Definition)
	k.depositCappedIf(r.RefundIsCapped, owner, refund, why)
}

//game:replaces Kernel.setRallyPoint if !r.Production.RallyKeepsFraction.On()
func (k *Kernel) setRallyPointVariant(building nova.EntityID, point vector) {
	k.setRallyPoint(building, vector{fix.FromInt(point.x.Cell()), fix.FromInt(point.y.Cell())})
}

//game:replaces Kernel.freePosition if !r.Production.RowsFillGaps.On()
func (k *Kernel) freePositionVariant() int {
	if end := bits.Len64(k.state.Production.Taken); end < len(k.state.Production.Positions) {
		return end
	}
	return k.freePosition()
}

//game:replaces Kernel.stepProduction if r.Production.RowVariants != usual.Production.RowVariants
func (k *Kernel) stepProductionVariant() {
	r, production := &k.Rules.Production, &k.state.Production
	for waiting := production.Taken; waiting != 0; {
		position := bits.TrailingZeros64(waiting)
		if r.RowsReversed {
			position = bits.Len64(waiting) - 1
		}
		waiting &^= 1 << position
		row := &production.Positions[position]
		k.at.entity = row.Entity.Index()
		switch building := k.state.Entities.ByID(row.Entity); {
		case building == nil:
			production.Free(position)
			k.refundDead(row)
		case row.Length > 0:
			k.workOnQueue(row, building)
			if row.Length == 0 && !r.KeepsEmptyRow.On() {
				production.Free(position)
			}
		}
	}
}

func (k *Kernel) refundDead(row *state.Producer) {
	// A freed index keeps the record of its last entity, and so the owner.
	if index := row.Entity.Index(); k.Rules.Production.RefundsDead && index < len(k.state.Entities.Slots) {
		for _, entry := range row.Queue() {
			k.refundUnits(k.entity(int32(index)).Owner, row.Entity, entry)
		}
	}
}

//game:replaces Kernel.workOnQueue if r.Production.ProgressVariants != usual.Production.ProgressVariants
func (k *Kernel) workOnQueueVariant(row *state.Producer, building *state.Entity) {
	r, head, length := &k.Rules.Production, &row.Entries[0], row.Length
	work := k.workRate(building.Owner, r.WorkRate)
	for i := 1; r.AllEntriesWork && i < int(length); i++ {
		row.Entries[i].Progress += work
	}
	surplus := head.Progress + work - k.Rules.Definition(head.Definition).Work()
	k.workOnQueue(row, building)
	if row.Length < length && r.CarriesToNextEntry {
		head.Progress += surplus
	}
	if row.Length < length && r.NextEntryWorksNow {
		head.Progress += work
	}
}

//game:replaces Kernel.finishUnits if !r.Production.CarriesSurplus.On()
func (k *Kernel) finishUnitsVariant(row *state.Producer, building *state.Entity) {
	row.Entries[0].Progress = k.Rules.Definition(row.Entries[0].Definition).Work()
	k.finishUnits(row, building)
}

//game:replaces Kernel.findSpawnCell if r.Production.SearchVariants != usual.Production.SearchVariants
func (k *Kernel) findSpawnCellVariant(start state.Cell) (cell state.Cell, found bool) {
	r := &k.Rules.Production
	for x, y := range scannedRings(start, r.SearchFirstRing, r.SearchRings, r.SearchScan) {
		if k.isCellFree(x, y) && !k.hasEntityOn(x, y) {
			return state.CellAt(x, y), true
		}
	}
	return state.Cell{}, false
}

//game:replaces Kernel.newUnit if r.Production.UnitVariants != usual.Production.UnitVariants
func (k *Kernel) newUnitVariant(building *state.Entity, id rules.DefinitionID, cell state.Cell) state.Entity {
	r, e := &k.Rules.Production, k.newUnit(building, id, cell)
	e.Health, e.Cooldown = int32(int64(e.Health)*r.HealthPercent/100), r.FirstCooldown
	if r.SpawnsInMiddle {
		e.X, e.Y = e.X+fix.Half, e.Y+fix.Half
	}
	if r.HarvesterGetsField && e.Role == rules.Harvester {
		e.HarvestField = k.nearestField(building.Cell())
	}
	return e
}

//game:replaces Kernel.sendToRally if r.Production.RallyRequestsField
func (k *Kernel) sendToRallyVariant(index int32, rally state.Cell) {
	k.sendToRally(index, rally)
	k.requestDestination(rally)
}

//game:replaces Kernel.rallyCell if r.Production.RallyRoundsToNearest
func (k *Kernel) rallyCellVariant(row *state.Producer) state.Cell {
	return state.CellAt((row.RallyX + fix.Half).Cell(), (row.RallyY + fix.Half).Cell())
}
