package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) orderRepair(slot nova.Slot, id nova.EntityID) {
	r, construction, target := &k.Rules.Construction, &k.state.Construction, k.state.Entities.ByID(id)
	rows := len(construction.Repairs)
	for _, index := range k.actors {
		if construction.RepairRow(k.idAt(index)) < 0 {
			rows++
		}
	}
	k.require(rules.BuildersRepair, k.actorsAre(rules.Builder))
	k.require(rules.RepairsFinished, construction.BuildingRow(id) >= 0, int64(id))
	k.require(rules.RepairsOwn, target.Owner == slot, int64(id), int64(target.Owner))
	k.require(rules.RepairsDamaged, target.Health < target.MaxHealth, int64(target.Health), int64(target.MaxHealth))
	k.require(rules.RepairRoom, rows <= r.MaxRepairs, int64(rows), int64(r.MaxRepairs))
	if k.refused() {
		return
	}
	k.clearActors(k.Rules.Execution.RepairClears)
	for _, index := range k.actors {
		builder := k.idAt(index)
		if row := construction.RepairRow(builder); row >= 0 && r.RepairKeepsItsRow.On() {
			construction.Repairs[row].Target = id
			continue
		}
		k.dropRepair(builder)
		construction.Repairs = addRow(r.Tables, construction.Repairs, state.Repair{Builder: builder, Target: id})
	}
}

func (k *Kernel) dropRepair(builder nova.EntityID) {
	construction := &k.state.Construction
	if row := construction.RepairRow(builder); row >= 0 {
		construction.Repairs = removeRow(k.Rules.Construction.Tables, construction.Repairs, row)
	}
}

func (k *Kernel) workOnRepairs() {
	r, construction := &k.Rules.Construction, &k.state.Construction
	if len(construction.Repairs) == 0 {
		return
	}
	if !r.RepairIsPaid.On() {
		construction.Repairs = removeRows(r.Tables, construction.Repairs, k.repairForFree)
		return
	}
	construction.Repairs = removeRows(r.Tables, construction.Repairs, func(order state.Repair) bool {
		return k.isOver(order) || k.state.Entities.ByID(order.Builder).Role != rules.Builder
	})
	for _, order := range k.chooseRepairers() {
		k.repairForPay(order)
	}
}

// isOver reports whether a repair order has lost its builder or its damaged building.
func (k *Kernel) isOver(order state.Repair) bool {
	target := k.state.Entities.ByID(order.Target)
	return k.state.Entities.ByID(order.Builder) == nil || target == nil ||
		k.state.Construction.BuildingRow(order.Target) < 0 || target.Health >= target.MaxHealth
}

func (k *Kernel) buildingOf(order state.Repair) state.Building {
	return k.state.Construction.Buildings[k.state.Construction.BuildingRow(order.Target)]
}

func (k *Kernel) canRepair(order state.Repair) bool {
	building, reach := k.buildingOf(order), k.Rules.Construction.RepairReach
	if k.canWork(k.state.Entities.ByID(order.Builder), building.Origin, reach) {
		return true
	}
	k.reportOutOfReach(building, order.Builder, reach)
	return false
}

// chooseRepairers lists the first order in reach of each building.
func (k *Kernel) chooseRepairers() []state.Repair {
	r, orders := &k.Rules.Construction, k.state.Construction.Repairs
	k.repairers = k.repairers[:0]
	for turn, order := range orders {
		if r.RepairsReversed {
			order = orders[len(orders)-1-turn]
		}
		hasSameTarget := func(other state.Repair) bool { return other.Target == order.Target }
		isTaken := slices.ContainsFunc(k.repairers, hasSameTarget)
		if (!isTaken || r.RepairersAddUp) && k.canRepair(order) {
			k.repairers = append(k.repairers, order)
		}
	}
	return k.repairers
}

// repaired returns the health that a building has after one tick of work. Quirk: the sum wraps.
func (k *Kernel) repaired(target *state.Entity, before int32) int32 {
	r := &k.Rules.Construction
	rate := r.RepairRate
	if r.LowPowerSlowsRepair.On() && k.lowPower(target.Owner) {
		rate = r.LowPowerRepairRate
	}
	if r.RepairHeedsMaximum.On() {
		return min(target.MaxHealth, before+rate)
	}
	return before + rate
}

// repairForFree is the repair of the older builds, in which every builder in reach works.
// It reports whether the order is over. Quirk: an order that finishes the job stays until the next tick.
func (k *Kernel) repairForFree(order state.Repair) bool {
	if k.isOver(order) {
		return true
	}
	if k.canRepair(order) {
		k.at.entity = order.Target.Index()
		target := k.state.Entities.ByID(order.Target)
		why := because(Repaired, order.Target.Index(), order.Builder.Index())
		k.changeHealth(why, k.repaired(target, target.Health), 0, 0)
	}
	return false
}

func (k *Kernel) repairForPay(order state.Repair) {
	k.at.entity = order.Target.Index()
	r, target := &k.Rules.Construction, k.state.Entities.ByID(order.Target)
	id, credits := k.buildingOf(order).Definition, k.account(target.Owner).Credits
	why := because(Repaired, order.Target.Index(), order.Builder.Index()).of(id)
	before := max(0, target.Health)
	after := k.repaired(target, before)

	// The price is the difference of two running totals, so that a whole repair costs exactly the full price.
	fullPrice := rules.Down.Percent(k.Rules.Definition(id).Cost, r.RepairCostPercent)
	priceUpTo := func(health int32) int64 {
		if health <= 0 || target.MaxHealth <= 0 {
			return 0
		}
		return r.RepairRounding.Share(fullPrice, int64(min(health, target.MaxHealth)), int64(target.MaxHealth))
	}
	price := priceUpTo(after) - priceUpTo(before)
	if r.RepairPricesEachHit {
		price = priceUpTo(after - before)
	}
	if price > 0 && !k.canPay(target.Owner, price) && r.RepairNeedsCredits.On() {
		why.reason = CannotPay
		k.reportStall(why, credits, price)
		return
	}
	k.pay(target.Owner, price, why)
	k.changeHealth(why, after, 0, 0)
	if after >= target.MaxHealth && r.RepairEndsAtOnce.On() {
		k.dropRepair(order.Builder)
	}
}
