package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:method ConstructionSystem.ValidateRepair
func (k *Kernel) orderRepair(slot nova.Slot, id nova.EntityID) {
	r, construction, target := &k.Rules.Construction, &k.state.Construction, k.state.Entities.ByID(id)
	k.require(rules.BuildersRepair, k.actorsAre(rules.Builder))
	k.require(rules.RepairsFinished, construction.BuildingRow(id) >= 0, int64(id))
	k.require(rules.RepairsOwn, target.Owner == slot, int64(id), int64(target.Owner))
	k.require(rules.RepairsDamaged, target.Health < target.MaxHealth, int64(target.Health), int64(target.MaxHealth))
	rows := len(construction.Repairs)
	for _, index := range k.actors {
		if construction.RepairRow(k.idAt(index)) < 0 {
			rows++
		}
	}
	k.require(rules.RepairRoom, rows <= r.MaxRepairs, int64(rows), int64(r.MaxRepairs))
	if k.refused() {
		return
	}
	//game:method UnitCommandStateView.Apply where it applies Repair
	for _, index := range k.actors {
		k.assignRepair(k.idAt(index), id)
	}
}

//game:method ConstructionSystem.AssignRepairOrder
func (k *Kernel) assignRepair(builder, target nova.EntityID) {
	construction := &k.state.Construction
	if row := construction.RepairRow(builder); row >= 0 {
		construction.Repairs[row].Target = target
		return
	}
	k.addRepair(state.Repair{Builder: builder, Target: target})
}

//game:method ConstructionSystem.ClearRepairOrder
func (k *Kernel) dropRepair(builder nova.EntityID) {
	if row := k.state.Construction.RepairRow(builder); row >= 0 {
		k.removeRepair(row)
	}
}

// processRepairs first picks one order for each building, by the health before any repair of this tick.
//
//game:method ConstructionSystem.ProcessRepairOrders where it picks who repairs
func (k *Kernel) processRepairs() {
	construction := &k.state.Construction
	if !k.Rules.Construction.RepairIsPaid.On() {
		k.repairForFree()
		return
	}
	k.repairers = k.repairers[:0]
	for row := range inTurn(&construction.Repairs) {
		order := construction.Repairs[row]
		if k.isOver(order) || k.state.Entities.ByID(order.Builder).Role != rules.Builder {
			//game:rule construction.repair_ends a repair order ends when its builder or the damage is gone
			k.removeRepair(row)
			continue
		}
		if !k.canRepair(order) {
			continue
		}
		//game:rule construction.one_builder_repairs only one builder works on each building
		if k.hasRepairer(order.Target) {
			continue
		}
		k.repairers = append(k.repairers, order)
	}
	for _, order := range k.repairers {
		k.repairForPay(order)
	}
}

// isOver reports whether a repair order has lost its builder or its damaged building.
//
//game:method ConstructionSystem.ProcessRepairOrders where it ends an order
func (k *Kernel) isOver(order state.Repair) bool {
	builder, target := k.state.Entities.ByID(order.Builder), k.state.Entities.ByID(order.Target)
	return builder == nil || target == nil ||
		k.state.Construction.BuildingRow(order.Target) < 0 || target.Health >= target.MaxHealth
}

//game:inline
func (k *Kernel) buildingOf(order state.Repair) state.Building {
	return k.state.Construction.Buildings[k.state.Construction.BuildingRow(order.Target)]
}

//game:method ConstructionSystem.ProcessRepairOrders where it picks who repairs
func (k *Kernel) canRepair(order state.Repair) bool {
	building, reach := k.buildingOf(order), k.Rules.Construction.RepairReach
	if !k.isInReach(k.state.Entities.ByID(order.Builder), building.Origin, reach) {
		k.reportRepairOutOfReach(building, order)
		return false
	}
	return true
}

//game:method ConstructionSystem.ProcessRepairOrders where it picks who repairs
func (k *Kernel) hasRepairer(target nova.EntityID) bool {
	for _, order := range k.repairers {
		if order.Target == target {
			return true
		}
	}
	return false
}

//game:method ConstructionSystem.ProcessRepairOrders where it repairs
func (k *Kernel) repairForPay(order state.Repair) {
	k.at.entity = order.Target.Index()
	target, id := k.state.Entities.ByID(order.Target), k.buildingOf(order).Definition
	why := because(Repaired, order.Target.Index(), order.Builder.Index()).of(id)
	credits, before := k.account(target.Owner).Credits, max(0, target.Health)
	after := k.repaired(target, before)
	price := k.repairPrice(id, target, before, after)
	//game:rule construction.repair_charges repair is paid for as it goes
	if price > 0 {
		isPaid := k.pay(target.Owner, price, why)
		//game:rule construction.repair_needs_credits repair waits until it can be paid for
		if !isPaid {
			k.reportStall(because(CannotPay, why.entity, why.other).of(id), credits, price)
			return
		}
	}
	//game:rule construction.repair_heals repair restores health
	k.changeHealth(why, after)
	//game:rule construction.repair_ends_at_once a repair order ends in the tick in which it is done
	if after >= target.MaxHealth {
		k.dropRepair(order.Builder)
	}
}

// repaired returns the health that a building has after one tick of work. Quirk: the sum wraps.
//
//game:method ConstructionSystem.ProcessRepairOrders where it repairs
func (k *Kernel) repaired(target *state.Entity, before int32) int32 {
	r := &k.Rules.Construction
	rate := r.RepairRate
	if r.LowPowerSlowsRepair.On() && k.isLowOnPower(target.Owner) {
		rate = r.LowPowerRepairRate
	}
	after := before + rate
	//game:rule construction.repair_heeds_maximum repair stops at full health
	after = min(target.MaxHealth, after)
	return after
}

// repairPrice is the difference of two running totals, so that a whole repair costs exactly the full price.
//
//game:method ConstructionSystem.ProcessRepairOrders where it takes the price
//game:method ConstructionSystem.RepairCostAtHealth
func (k *Kernel) repairPrice(id rules.DefinitionID, target *state.Entity, before, after int32) int64 {
	full := k.Rules.Definition(id).Cost * k.Rules.Construction.RepairCostPercent / 100
	return priceUpTo(full, after, target.MaxHealth) - priceUpTo(full, before, target.MaxHealth)
}

//game:method ConstructionSystem.RepairCostAtHealth
func priceUpTo(full int64, health, maxHealth int32) int64 {
	if health <= 0 || maxHealth <= 0 {
		return 0
	}
	if health >= maxHealth {
		return full
	}
	return full * int64(health) / int64(maxHealth)
}

// repairForFree is the repair of the older builds, in which every builder in reach works.
// Quirk: an order that finishes the job stays until the next tick.
//
//game:method ConstructionSystem.ProcessRepairOrders
func (k *Kernel) repairForFree() {
	repairs := &k.state.Construction.Repairs
	for row := range inTurn(repairs) {
		order := (*repairs)[row]
		if k.isOver(order) {
			k.removeRepair(row)
			continue
		}
		if !k.canRepair(order) {
			continue
		}
		k.at.entity = order.Target.Index()
		target := k.state.Entities.ByID(order.Target)
		why := because(Repaired, order.Target.Index(), order.Builder.Index())
		k.changeHealth(why, k.repaired(target, target.Health))
	}
}
