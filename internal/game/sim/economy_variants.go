package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:replaces Kernel.stepEconomy if r.Economy.ScheduleVariants != usual.Economy.ScheduleVariants
func (k *Kernel) stepEconomyVariant() {
	r := &k.Rules.Economy
	if k.isDue(r.PowerInterval, 0) {
		k.recomputePower()
	}
	decays := r.CapsCredits.On() && k.isDue(r.DecayInterval, r.DecayPhase)
	if decays && r.DecaysBeforeHarvest {
		k.decay()
	}
	k.harvest()
	if decays && !r.DecaysBeforeHarvest {
		k.decay()
	}
}

//game:replaces Kernel.recomputePower if r.Economy.PowerVariants != usual.Economy.PowerVariants
func (k *Kernel) recomputePowerVariant() {
	r, accounts := &k.Rules.Economy, &k.state.Economy.Players
	var provided, required [nova.SlotCount]int32
	for _, index := range k.visit(buildings, false) {
		e := k.entity(index)
		if e.Owner >= nova.SlotCount {
			continue
		}
		d, works := k.definitionOf(e), !k.isActiveSite(e)
		if works || r.SitesProvidePower {
			provided[e.Owner] += d.PowerProvided
		}
		if works || r.SitesRequirePower {
			required[e.Owner] += d.PowerRequired
		}
	}
	before := *accounts
	for slot := range accounts {
		account := &accounts[slot]
		if !r.PowerMissesLosses || provided[slot] > account.PowerProvided || required[slot] > account.PowerRequired {
			account.PowerProvided, account.PowerRequired = provided[slot], required[slot]
		}
	}
	k.reportPower(&before)
}

//game:replaces Kernel.isLowOnPower if r.Economy.PowerTolerance != 0
func (k *Kernel) isLowOnPowerVariant(slot nova.Slot) bool {
	account := k.account(slot)
	return int64(account.PowerRequired)-int64(account.PowerProvided) > int64(k.Rules.Economy.PowerTolerance)
}

//game:replaces Kernel.storageCap if r.Economy.StorageVariants != usual.Economy.StorageVariants
func (k *Kernel) storageCapVariant(slot nova.Slot) int64 {
	r, hqs := &k.Rules.Economy, int32(0)
	for _, index := range k.visit(stores, false) {
		if e := k.entity(index); e.Role == rules.HQ && e.Owner == slot && !k.isActiveSite(e) {
			hqs++
		}
	}
	if hqs == 0 && r.StorageNeedsHQ {
		return 0
	}
	// The plain cap counts one HQ.
	return k.storageCap(slot) + int64(min(hqs, r.HQsThatStore)-min(hqs, 1))*r.HQCapacity
}

//game:replaces Kernel.lossOf if r.Economy.DecayVariants != usual.Economy.DecayVariants
func (k *Kernel) lossOfVariant(credits, limit int64) int64 {
	r, base := &k.Rules.Economy, credits-limit
	if limit == 0 && !r.DecaysWithoutStorage.On() {
		return 0
	}
	if r.DecaysWholeBalance {
		base = credits
	}
	return min(credits-limit, max(r.LeastDecay, r.DecayRounding.Percent(base, r.DecayPercent)))
}

//game:replaces Kernel.harvest if r.Economy.HarvestVariants != usual.Economy.HarvestVariants
func (k *Kernel) harvestVariant() {
	r := &k.Rules.Economy
	for _, index := range k.inOrder(r.HarvestOrder, k.visit(harvesters, false)) {
		e := k.entity(index)
		if e.Owner >= nova.SlotCount {
			continue
		}
		wasReturning := e.Returning != 0
		if wasReturning {
			k.deliver(index)
		}
		if e.HarvestField != 0 && e.Returning == 0 && (!wasReturning || r.GathersOnDelivery) {
			k.gather(index)
		}
	}
}

//game:replaces Kernel.gather if r.Economy.GatherVariants != usual.Economy.GatherVariants
func (k *Kernel) gatherVariant(index int32) {
	r, e := &k.Rules.Economy, k.entity(index)
	field := e.HarvestField
	k.gather(index)
	isFull, hasLeftField := e.Returning != 0, e.HarvestField == 0
	if isFull && !r.FullReturns.On() {
		e.Returning = 0
	}
	if isFull && !r.FullKeepsField.On() {
		e.HarvestField = 0
	}
	if hasLeftField && !r.ExhaustionEndsOrder.On() {
		e.HarvestField = field
	}
	if hasLeftField && r.ExhaustionReturns && e.Cargo > 0 {
		e.Returning = 1
	}
}

//game:replaces Kernel.harvestRate if r.Economy.LowPowerSlowsHarvest || !r.Economy.GathersWhileMoving.On()
func (k *Kernel) harvestRateVariant(harvester *state.Entity) int64 {
	switch r, rate := &k.Rules.Economy, k.harvestRate(harvester); {
	case harvester.Moving != 0 && !r.GathersWhileMoving.On():
		return 0
	case r.LowPowerSlowsHarvest && k.isLowOnPower(harvester.Owner):
		return rate * int64(r.LowPowerWorkRate) >> 16
	default:
		return rate
	}
}

//game:replaces Kernel.isNearField if r.Economy.HarvestMetric != rules.Chebyshev
func (k *Kernel) isNearFieldVariant(harvester *state.Entity, field *state.Deposit) bool {
	return isWithin(k.Rules.Economy.HarvestMetric, harvester.Cell(), field.Cell, k.Rules.Economy.HarvestReach)
}

//game:replaces Kernel.unload if r.Economy.UnloadVariants != usual.Economy.UnloadVariants
func (k *Kernel) unloadVariant(index, refinery int32) {
	r, e := &k.Rules.Economy, k.entity(index)
	if e.Moving != 0 && !r.DeliversWhileMoving.On() {
		return
	}
	worth, before := rules.Down.Percent(int64(e.Cargo), r.DeliveryPercent), k.account(e.Owner).Credits
	k.depositCappedIf(r.DeliveryIsCapped, e.Owner, worth, because(Delivered, int(index), int(refinery)))
	if added := k.account(e.Owner).Credits - before; added < worth && r.DeliveryKeepsExcess {
		e.Cargo -= int32(added)
		return
	}
	k.clearFields(index, r.DeliveryClears)
}

//game:replaces Kernel.refineryInReach if r.Economy.RefineryVariants != usual.Economy.RefineryVariants
func (k *Kernel) refineryInReachVariant(harvester *state.Entity) int32 {
	r := &k.Rules.Economy
	for _, index := range k.visit(buildings, false) {
		e := k.entity(index)
		takesLoad := r.DeliveryRoles.Has(e.Role) && e.Owner == harvester.Owner && !k.isActiveSite(e)
		if takesLoad && isWithin(r.DeliveryMetric, harvester.Cell(), e.Cell(), r.DeliveryReach) {
			return index
		}
	}
	return nobody
}

//game:replaces Kernel.nearestField if r.Economy.NearestFieldMetric != rules.Chebyshev
func (k *Kernel) nearestFieldVariant(from state.Cell) (id uint16) {
	nearest := int64(math.MaxInt64)
	for _, field := range k.state.Economy.Fields {
		squared := squaredDistance(k.Rules.Economy.NearestFieldMetric, from, field.Cell)
		if squared < nearest && !isExhausted(&field) {
			id, nearest = field.ID, squared
		}
	}
	return id
}
