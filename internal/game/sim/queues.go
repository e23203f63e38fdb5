package sim

import (
	"math/bits"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) queueUnit(slot nova.Slot, building nova.EntityID, id rules.DefinitionID, count uint16) {
	r := &k.Rules.Production
	k.require(rules.IsUnit, id.IsUnit(), int64(id))
	if k.refused() {
		return
	}
	price := rules.Down.Percent(k.Rules.Definition(id).Cost, r.PricePercent)
	if r.ChargesEveryUnit.On() {
		price *= int64(count)
	}
	k.checkQueueing(slot, building, id, price)
	if k.refused() {
		return
	}
	k.pay(slot, price, because(Bought, building.Index(), nobody).of(id))
	row, entry := k.producerRow(building), state.QueueEntry{Definition: id, Remaining: count}
	switch queue := row.Queue(); {
	case r.MergesEntries && len(queue) > 0 && queue[len(queue)-1].Definition == id:
		queue[len(queue)-1].Remaining += count
	case r.QueuesAtFront:
		copy(row.Entries[1:], queue)
		row.Entries[0] = entry
		row.Length++
	default:
		row.Entries[row.Length] = entry
		row.Length++
	}
}

func (k *Kernel) checkQueueing(slot nova.Slot, building nova.EntityID, id rules.DefinitionID, price int64) {
	r, d, account := &k.Rules.Production, k.Rules.Definition(id), k.account(slot)
	role, production := k.state.Entities.ByID(building).Role, &k.state.Production
	k.require(rules.UnitOfFaction, id.Faction() == account.Faction, int64(id))
	k.require(rules.ProducerMakesUnit, role == d.Producer, int64(role), int64(d.Producer))
	k.require(rules.ProducerFinished, k.state.Construction.BuildingRow(building) >= 0, int64(building))
	k.require(rules.TierUnlocked, d.Tier < 2 || k.state.Construction.Tier2.Has(slot), int64(id), int64(d.Tier))
	if row := production.Row(building); row != nil {
		k.require(rules.QueueRoom, int(row.Length) < r.MaxQueue, int64(row.Length), int64(r.MaxQueue))
	} else {
		rows := production.Count()
		k.require(rules.ProducerRoom, rows < r.MaxProducers, int64(rows), int64(r.MaxProducers))
	}
	k.require(rules.UnitsAffordable, k.canPay(slot, price), account.Credits, price)
}

func (k *Kernel) cancelProduction(building nova.EntityID, at int) {
	r, row := &k.Rules.Production, k.state.Production.Row(building)
	length := 0
	if row != nil {
		length = int(row.Length)
	}
	k.require(rules.EntryExists, at < length, int64(at), int64(length))
	if k.refused() {
		return
	}
	entry := row.Entries[at]
	k.refundUnits(k.state.Entities.ByID(building).Owner, building, entry)
	switch {
	case !r.CancelsWholeEntry.On() && entry.Remaining > 1:
		row.Entries[at].Remaining--
	case !r.CancelKeepsOrder.On():
		row.Entries[at] = row.Entries[length-1]
		row.Length--
	default:
		row.Remove(at)
	}
	if r.CancelPassesWork && at < int(row.Length) {
		row.Entries[at].Progress = entry.Progress
	}
	if r.CancelResetsHead {
		row.Entries[0].Progress = 0
	}
}

func (k *Kernel) refundUnits(owner nova.Slot, building nova.EntityID, entry state.QueueEntry) {
	r, count := &k.Rules.Production, int64(entry.Remaining)
	if !r.RefundsEveryUnit.On() || !r.CancelsWholeEntry.On() {
		count = 1
	}
	if entry.Progress > 0 && !r.RefundsBegunUnit.On() {
		count = max(0, count-1)
	}
	refund := rules.Down.Percent(k.Rules.Definition(entry.Definition).Cost*count, r.RefundPercent)
	k.deposit(owner, refund, r.RefundIsCapped, because(Cancelled, building.Index(), nobody).of(entry.Definition))
}

func (k *Kernel) setRallyPoint(building nova.EntityID, x, y nova.Fixed) {
	construction, role := &k.state.Construction, k.state.Entities.ByID(building).Role
	cellX, cellY := x.Cell(), y.Cell()
	k.require(rules.RallyOfProducer, role.IsProducer(), int64(role))
	k.require(rules.ProducerFinished, construction.BuildingRow(building) >= 0, int64(building))
	k.require(rules.RallyOnGrid, construction.Occupied.Contains(cellX, cellY), int64(cellX), int64(cellY))
	k.require(rules.RallyOpen, k.terrain.open.Has(cellX, cellY), int64(cellX), int64(cellY))
	if k.refused() {
		return
	}
	if !k.Rules.Production.RallyKeepsFraction.On() {
		x, y = fix.FromInt(cellX), fix.FromInt(cellY)
	}
	row := k.producerRow(building)
	row.RallyX, row.RallyY = x, y
}

// producerRow returns the building's row, made in the lowest free position if need be.
func (k *Kernel) producerRow(building nova.EntityID) *state.Producer {
	r, production := &k.Rules.Production, &k.state.Production
	if row := production.Row(building); row != nil {
		return row
	}
	if production.Count() >= r.MaxProducers {
		panic(producersFull)
	}
	position := bits.TrailingZeros64(^production.Taken)
	if end := bits.Len64(production.Taken); !r.RowsFillGaps.On() && end < len(production.Positions) {
		position = end
	}
	cell := k.state.Entities.ByID(building).Cell()
	production.Taken |= 1 << position
	production.Positions[position] = state.Producer{
		Entity: building,
		RallyX: fix.FromInt(int(cell.X) + r.RallyOffsetX),
		RallyY: fix.FromInt(int(cell.Y) + r.RallyOffsetY),
	}
	return &production.Positions[position]
}
