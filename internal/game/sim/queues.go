package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:method ProductionSystem.TryQueueUnit
func (k *Kernel) queueUnit(slot nova.Slot, building nova.EntityID, id rules.DefinitionID, count uint16) {
	k.checkQueueing(slot, building, id, count)
	if k.refused() {
		return
	}
	price := k.unitsPrice(id, count)
	//game:rule production.charges QueueUnit takes the cost of its units
	k.pay(slot, price, because(Bought, building.Index(), nobody).of(id))
	//game:rule production.queues QueueUnit adds an entry to the queue
	k.enqueueUnits(k.producerRow(building), state.QueueEntry{Definition: id, Remaining: count})
}

//game:method ProductionSystem.TryQueueUnit
//game:method ProductionSystem.ValidateQueueUnit
func (k *Kernel) unitsPrice(id rules.DefinitionID, count uint16) int64 {
	return k.Rules.Definition(id).Cost * int64(count)
}

//game:method ProductionSystem.TryQueueUnit
func (k *Kernel) enqueueUnits(row *state.Producer, entry state.QueueEntry) {
	row.Entries[row.Length] = entry
	row.Length++
}

//game:method ProductionSystem.ValidateQueueUnit
func (k *Kernel) checkQueueing(slot nova.Slot, building nova.EntityID, id rules.DefinitionID, count uint16) {
	k.require(rules.IsUnit, id.IsUnit(), int64(id))
	if k.refused() {
		return
	}
	r, d, account := &k.Rules.Production, k.Rules.Definition(id), k.account(slot)
	role, production := k.state.Entities.ByID(building).Role, &k.state.Production
	k.require(rules.UnitOfFaction, id.Faction() == account.Faction, int64(id))
	//game:method ProductionSystem.IsOwnedCompletedProducer
	k.require(rules.ProducerMakesUnit, role == d.Producer, int64(role), int64(d.Producer))
	k.checkFinished(building)
	k.require(rules.TierUnlocked, d.Tier < 2 || k.hasTier2(slot), int64(id), int64(d.Tier))
	if row := production.Row(building); row != nil {
		k.require(rules.QueueRoom, int(row.Length) < r.MaxQueue, int64(row.Length), int64(r.MaxQueue))
	} else {
		rows := production.Count()
		k.require(rules.ProducerRoom, rows < r.MaxProducers, int64(rows), int64(r.MaxProducers))
	}
	price := k.unitsPrice(id, count)
	k.require(rules.UnitsAffordable, account.Credits >= price, account.Credits, price)
}

//game:method ProductionSystem.IsCompletedPlacement
func (k *Kernel) checkFinished(building nova.EntityID) {
	k.require(rules.ProducerFinished, k.state.Construction.BuildingRow(building) >= 0, int64(building))
}

//game:method ConstructionSystem.IsT2Unlocked
func (k *Kernel) hasTier2(slot nova.Slot) bool {
	return slot < nova.SlotCount && k.state.Construction.Tier2.Has(slot)
}

//game:method ProductionSystem.ValidateCancelProduction
func (k *Kernel) cancelProduction(building nova.EntityID, at int) {
	row, length := k.state.Production.Row(building), 0
	if row != nil {
		length = int(row.Length)
	}
	k.require(rules.EntryExists, at < length, int64(at), int64(length))
	if k.refused() {
		return
	}
	k.cancelEntry(k.state.Entities.ByID(building).Owner, row, at)
}

//game:method ProductionSystem.CancelProduction
func (k *Kernel) cancelEntry(owner nova.Slot, row *state.Producer, at int) {
	//game:rule production.cancel_refunds CancelProduction refunds the units of its entry
	k.refundUnits(owner, row.Entity, row.Entries[at])
	//game:rule production.cancel_removes CancelProduction removes its entry from the queue
	row.Remove(at)
}

//game:method ProductionSystem.CancelProduction
func (k *Kernel) refundUnits(owner nova.Slot, building nova.EntityID, entry state.QueueEntry) {
	refund := k.Rules.Definition(entry.Definition).Cost * int64(entry.Remaining)
	k.deposit(owner, refund, because(Cancelled, building.Index(), nobody).of(entry.Definition))
}

//game:method ProductionSystem.SetRallyPoint
func (k *Kernel) setRallyPoint(building nova.EntityID, point vector) {
	k.checkRallyPoint(building, point)
	if k.refused() {
		return
	}
	row := k.producerRow(building)
	row.RallyX = point.x
	row.RallyY = point.y
}

//game:method ProductionSystem.ValidateSetRallyPoint
func (k *Kernel) checkRallyPoint(building nova.EntityID, point vector) {
	role, x, y := k.state.Entities.ByID(building).Role, point.x.Cell(), point.y.Cell()
	k.require(rules.RallyOfProducer, role.IsProducer(), int64(role))
	k.checkFinished(building)
	k.require(rules.RallyOnGrid, x >= 0 && y >= 0 && x < state.GridSide && y < state.GridSide, int64(x), int64(y))
}

// producerRow returns the building's row, and makes one if need be.
//
//game:method ProductionSystem.GetOrCreateRow
func (k *Kernel) producerRow(building nova.EntityID) *state.Producer {
	r, production := &k.Rules.Production, &k.state.Production
	if row := production.Row(building); row != nil {
		return row
	}
	//game:upkeep
	if production.Count() >= r.MaxProducers {
		panic(producersFull)
	}
	position, cell := k.freePosition(), k.state.Entities.ByID(building).Cell()
	row := &production.Positions[position]
	*row = state.Producer{Entity: building}
	//game:rule production.takes_position a new producer row enters the table
	production.Take(position)
	row.RallyX = fix.FromInt(int(cell.X) + r.RallyOffsetX)
	row.RallyY = fix.FromInt(int(cell.Y) + r.RallyOffsetY)
	return row
}

//game:method ProductionSystem.FreeRowIndex
func (k *Kernel) freePosition() int {
	for position := range k.state.Production.Positions {
		if !k.state.Production.IsTaken(position) {
			return position
		}
	}
	return -1
}
