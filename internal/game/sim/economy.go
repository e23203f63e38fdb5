package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:method EconomySystem.ExecuteTick
func (k *Kernel) stepEconomy() {
	r := &k.Rules.Economy
	k.recomputePower()
	k.harvest()
	if r.CapsCredits.On() && k.Tick()%r.DecayInterval == 0 {
		k.decay()
	}
}

//game:method EconomySystem.RecomputePower
func (k *Kernel) recomputePower() {
	if !k.Plain && k.counted().isPowerCounted {
		return
	}
	accounts := &k.state.Economy.Players
	before := *accounts
	for slot := range accounts {
		accounts[slot].PowerProvided = 0
		accounts[slot].PowerRequired = 0
	}
	for _, index := range k.visit(buildings, k.Plain) {
		e := k.entity(index)
		if !e.Active || e.Owner >= nova.SlotCount || !e.Role.IsBuilding() {
			continue
		}
		//game:rule economy.sites_have_no_power unfinished buildings neither provide nor require power
		if k.isActiveSite(e) {
			continue
		}
		d := k.definitionOf(e)
		accounts[e.Owner].PowerProvided += d.PowerProvided
		accounts[e.Owner].PowerRequired += d.PowerRequired
	}
	k.census.isPowerCounted = true
	k.reportPower(&before)
}

// isLowOnPower goes by the figures of the last economy step.
//
//game:method PlayerEconomyState.IsLowPower
func (k *Kernel) isLowOnPower(slot nova.Slot) bool {
	account := k.account(slot)
	return account.PowerRequired > account.PowerProvided
}

// workRate is the progress that a slot makes in a tick.
//
//game:method PlayerEconomyState.ProductionSpeedMultiplierQ16
func (k *Kernel) workRate(slot nova.Slot, full nova.Fixed) nova.Fixed {
	//game:rule economy.low_power_slows_work low power slows construction and production
	if k.isLowOnPower(slot) {
		return fix.MulUnchecked(full, k.Rules.Economy.LowPowerWorkRate)
	}
	return full
}

//game:method EconomySystem.ExecuteHarvest
func (k *Kernel) harvest() {
	for _, index := range k.visit(harvesters, k.Plain) {
		e := k.entity(index)
		if !e.Active || e.Role != rules.Harvester || e.Owner >= nova.SlotCount {
			continue
		}
		if e.Returning != 0 {
			//game:rule economy.delivers a returning harvester delivers its load
			k.deliver(index)
		} else if e.HarvestField != 0 {
			//game:rule economy.gathers a harvester with a field gathers
			k.gather(index)
		}
	}
}

//game:method EconomySystem.ExecuteHarvestOrder
func (k *Kernel) gather(index int32) {
	e := k.entity(index)
	field := k.state.Economy.Field(e.HarvestField)
	if field == nil || isExhausted(field) {
		e.HarvestField = 0
		return
	}
	if !k.isNearField(e, field) {
		k.reportFieldOutOfReach(index, field)
		return
	}
	room := int64(k.definitionOf(e).Cargo) - int64(e.Cargo)
	if room <= 0 {
		e.Returning = 1
		return
	}
	amount := k.harvestRate(e)
	//game:rule economy.gather_heeds_reserve a harvester gathers no more than the field has left
	amount = min(amount, field.Remaining)
	//game:rule economy.gather_heeds_capacity a harvester gathers no more than it has room for
	amount = min(amount, room)
	//game:rule economy.gather_drains_field what is gathered is taken from the field
	field.Remaining -= amount
	//game:rule economy.gather_loads what is gathered goes into the harvester's load
	e.Cargo += int32(amount)
	k.reportIfExhausted(index, field)
	if amount >= room {
		//game:rule economy.full_returns_at_once a harvester starts to return in the tick in which it fills
		e.Returning = 1
	} else if isExhausted(field) {
		//game:rule economy.exhaustion_ends_at_once a harvester drops a field in the tick in which it exhausts it
		e.HarvestField = 0
	}
}

//game:method EconomySystem.ExecuteHarvestOrder
func (k *Kernel) harvestRate(_ *state.Entity) int64 { return int64(k.Rules.Economy.HarvestRate) }

//game:method AetheriumField.IsExhausted
func isExhausted(field *state.Deposit) bool { return field.Remaining <= 0 }

//game:method EconomySystem.IsInReach
func (k *Kernel) isNearField(harvester *state.Entity, field *state.Deposit) bool {
	return isWithinCells(harvester.Cell(), field.Cell, k.Rules.Economy.HarvestReach)
}

//game:method EconomySystem.ExecuteReturnOrder
func (k *Kernel) deliver(index int32) {
	e := k.entity(index)
	if e.Cargo <= 0 {
		//game:rule economy.empty_stops_returning a harvester with no load stops returning
		e.Returning = 0
		return
	}
	refinery := k.refineryInReach(e)
	if refinery == nobody {
		k.reportNoRefinery(index)
		return
	}
	k.unload(index, refinery)
}

//game:method EconomySystem.ExecuteReturnOrder
func (k *Kernel) unload(index, refinery int32) {
	e := k.entity(index)
	//game:rule economy.delivery_pays a delivery pays its load in credits
	k.deposit(e.Owner, int64(e.Cargo), because(Delivered, int(index), int(refinery)))
	e.Cargo = 0
	e.Returning = 0
}

// refineryInReach returns the index of a building that takes the harvester's load, or nobody.
//
//game:method EconomySystem.HasOwnRefineryInReach
func (k *Kernel) refineryInReach(harvester *state.Entity) int32 {
	for _, index := range k.visit(refineries, k.Plain) {
		e := k.entity(index)
		if !e.Active || e.Role != rules.Refinery || e.Owner != harvester.Owner {
			continue
		}
		if k.isActiveSite(e) {
			continue
		}
		if isWithinCells(harvester.Cell(), e.Cell(), k.Rules.Economy.DeliveryReach) {
			return index
		}
	}
	return nobody
}

// nearestField returns the id of the closest field that is not exhausted, or 0.
//
//game:method EconomySystem.TryFindNearestField
func (k *Kernel) nearestField(from state.Cell) (id uint16) {
	nearest := math.MaxInt32
	for i := range k.state.Economy.Fields {
		field := &k.state.Economy.Fields[i]
		//game:rule economy.nearest_field_has_supply a new harvester is sent to no exhausted field
		if isExhausted(field) {
			continue
		}
		if distance := from.Distance(field.Cell); distance < nearest {
			nearest = distance
			id = field.ID
		}
	}
	return id
}
