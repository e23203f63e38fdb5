package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) stepEconomy() {
	r := &k.Rules.Economy
	if k.isDue(r.PowerInterval, 0) {
		k.countPower()
	}
	if r.DecaysBeforeHarvest {
		k.decay()
	}
	for _, index := range k.inOrder(r.HarvestOrder, k.counted().harvesters) {
		harvester := k.entity(index)
		returning := harvester.Returning != 0
		if returning {
			k.deliver(index, harvester)
		}
		if harvester.HarvestField != 0 && (!returning || r.GathersOnDelivery && harvester.Returning == 0) {
			k.gather(index, harvester)
		}
	}
	if !r.DecaysBeforeHarvest {
		k.decay()
	}
}

func (k *Kernel) countPower() {
	census := k.counted()
	if census.powerCounted {
		return
	}
	census.powerCounted = true
	for slot := range nova.Slot(nova.SlotCount) {
		account, own := k.account(slot), &census.slots[slot]
		if account.PowerProvided == own.powerProvided && account.PowerRequired == own.powerRequired {
			continue
		}
		hasGrown := own.powerProvided > account.PowerProvided || own.powerRequired > account.PowerRequired
		if !hasGrown && k.Rules.Economy.PowerMissesLosses {
			continue
		}
		wasLow := k.lowPower(slot)
		account.PowerProvided, account.PowerRequired = own.powerProvided, own.powerRequired
		if k.lowPower(slot) != wasLow {
			kind := PowerLost
			if wasLow {
				kind = PowerRegained
			}
			why := because(NoReason, nobody, nobody)
			k.report(kind, slot, why, 0, int64(own.powerProvided), int64(own.powerRequired))
		}
	}
}

// lowPower goes by the figures of the last economy step.
func (k *Kernel) lowPower(slot nova.Slot) bool {
	account := k.account(slot)
	return int64(account.PowerRequired)-int64(account.PowerProvided) > int64(k.Rules.Economy.PowerTolerance)
}

// workRate is the progress that a slot makes in a tick.
func (k *Kernel) workRate(slot nova.Slot, full nova.Fixed, slowedByLowPower rules.Switch) nova.Fixed {
	if k.lowPower(slot) && slowedByLowPower.On() {
		return fix.Mul(full, k.Rules.Economy.LowPowerWorkRate)
	}
	return full
}

func (k *Kernel) gather(index int32, harvester *state.Entity) {
	r, field := &k.Rules.Economy, k.state.Economy.Field(harvester.HarvestField)
	capacity := k.definitionOf(harvester).Cargo
	switch {
	case field == nil || field.Remaining <= 0:
		k.leaveExhaustedField(harvester)
	case !within(r.HarvestMetric, harvester.Cell(), field.Cell, r.HarvestReach):
		if harvester.Moving == 0 {
			distance := harvester.Cell().Distance(field.Cell)
			k.reportStall(because(FieldOutOfReach, int(index), nobody), int64(distance), int64(r.HarvestReach))
		}
	case harvester.Moving != 0 && !r.GathersWhileMoving.On():
	case harvester.Cargo >= capacity:
		k.startReturning(harvester)
	default:
		k.load(index, harvester, field, capacity)
	}
}

func (k *Kernel) load(index int32, harvester *state.Entity, field *state.Deposit, capacity int32) {
	r := &k.Rules.Economy
	amount := int64(r.HarvestRate)
	if r.LowPowerSlowsHarvest && k.lowPower(harvester.Owner) {
		amount = amount * int64(r.LowPowerWorkRate) >> 16
	}
	if r.GatherHeedsReserve.On() {
		amount = min(amount, field.Remaining)
	}
	if r.GatherHeedsCapacity.On() {
		amount = min(amount, int64(capacity)-int64(harvester.Cargo))
	}
	if r.GatherDrainsField.On() {
		field.Remaining -= amount
	}
	harvester.Cargo += int32(amount)
	if field.Remaining <= 0 {
		k.report(FieldExhausted, harvester.Owner, because(NoReason, int(index), nobody), int64(field.ID))
	}
	if harvester.Cargo >= capacity && r.FullReturnsAtOnce.On() {
		k.startReturning(harvester)
	} else if field.Remaining <= 0 && r.ExhaustionEndsAtOnce.On() {
		k.leaveExhaustedField(harvester)
	}
}

func (k *Kernel) startReturning(harvester *state.Entity) {
	if k.Rules.Economy.FullReturns.On() {
		harvester.Returning = 1
	}
	if !k.Rules.Economy.FullKeepsField.On() {
		harvester.HarvestField = 0
	}
}

func (k *Kernel) leaveExhaustedField(harvester *state.Entity) {
	if k.Rules.Economy.ExhaustionEndsOrder.On() {
		harvester.HarvestField = 0
	}
	if k.Rules.Economy.ExhaustionReturns && harvester.Cargo > 0 {
		harvester.Returning = 1
	}
}

func (k *Kernel) deliver(index int32, harvester *state.Entity) {
	r := &k.Rules.Economy
	if harvester.Cargo <= 0 {
		if r.EmptyStopsReturning.On() {
			harvester.Returning = 0
		}
		return
	}
	refinery := k.refineryInReach(index, harvester)
	if refinery == nobody || harvester.Moving != 0 && !r.DeliversWhileMoving.On() {
		return
	}
	worth := rules.Down.Percent(int64(harvester.Cargo), r.DeliveryPercent)
	added := k.deposit(harvester.Owner, worth, r.DeliveryIsCapped, because(Delivered, int(index), refinery))
	if added < worth && r.DeliveryKeepsExcess {
		harvester.Cargo -= int32(added)
		return
	}
	k.clearFields(index, r.DeliveryClears)
}

// refineryInReach returns the index of a building that takes the harvester's load, or nobody.
func (k *Kernel) refineryInReach(index int32, harvester *state.Entity) int {
	r := &k.Rules.Economy
	stalled, nearest := because(NoRefinery, int(index), nobody), 0
	for _, at := range k.census.refineries {
		refinery := k.entity(at)
		if refinery.Owner != harvester.Owner && !r.DeliversToEnemies {
			continue
		}
		if within(r.DeliveryMetric, refinery.Cell(), harvester.Cell(), r.DeliveryReach) {
			return int(at)
		}
		if distance := refinery.Cell().Distance(harvester.Cell()); stalled.other == nobody || distance < nearest {
			stalled, nearest = because(RefineryOutOfReach, int(index), int(at)), distance
		}
	}
	if harvester.Moving == 0 {
		k.reportStall(stalled, int64(nearest), int64(r.DeliveryReach))
	}
	return nobody
}

// nearestField returns the id of the closest field that is not exhausted, or 0.
func (k *Kernel) nearestField(from state.Cell) (id uint16) {
	r, best := &k.Rules.Economy, int64(math.MaxInt64)
	for _, field := range k.state.Economy.Fields {
		squared := squaredDistance(r.NearestFieldMetric, from, field.Cell)
		if (field.Remaining > 0 || !r.NearestFieldHasSupply.On()) && r.NearestFieldTie.Beats(squared, best) {
			id, best = field.ID, squared
		}
	}
	return id
}
