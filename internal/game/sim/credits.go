package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:method EconomySystem.GetPlayerEconomy
//game:method EconomySystem.GetSlotFaction
func (k *Kernel) account(slot nova.Slot) *state.Account {
	//game:upkeep
	if slot >= nova.SlotCount {
		panic(slotOutOfRange)
	}
	return &k.state.Economy.Players[slot]
}

// changeCredits is the one way that a slot's credits change. Quirk: the sum wraps.
//
//game:inline
func (k *Kernel) changeCredits(slot nova.Slot, change int64, why cause) {
	account := k.account(slot)
	account.Credits += change
	k.report(CreditsChanged, slot, why, change, account.Credits, why.noted[0], why.noted[1])
}

// pay takes a price, and reports whether it could.
//
//game:method PlayerEconomyState.TrySpendCredits
func (k *Kernel) pay(slot nova.Slot, price int64, why cause) bool {
	if price <= 0 || k.account(slot).Credits < price {
		return false
	}
	k.changeCredits(slot, -price, why)
	return true
}

//game:method EconomySystem.CapacityFor
func (k *Kernel) storageCap(slot nova.Slot) (capacity int64) {
	r, hasHQ := &k.Rules.Economy, false
	for _, index := range k.visit(stores, k.Plain) {
		e := k.entity(index)
		if !e.Active || e.Owner != slot {
			continue
		}
		if k.isActiveSite(e) {
			continue
		}
		if e.Role == rules.HQ {
			hasHQ = true
		}
		//game:rule economy.storages_store each Storage adds to the storage cap
		if e.Role == rules.Storage {
			capacity += r.StorageCapacity
		}
	}
	//game:rule economy.hq_stores an HQ adds to the storage cap
	if hasHQ {
		capacity += r.HQCapacity
	}
	return capacity
}

// deposit adds credits up to the storage cap. The rest is lost.
//
//game:method EconomySystem.DepositCapped
//game:method PlayerEconomyState.AddCredits
func (k *Kernel) deposit(slot nova.Slot, amount int64, why cause) {
	if amount <= 0 {
		return
	}
	if !k.Rules.Economy.CapsCredits.On() {
		k.changeCredits(slot, amount, why.noting(amount, 0))
		return
	}
	if slot >= nova.SlotCount {
		return
	}
	credits, limit := k.account(slot).Credits, k.storageCap(slot)
	if credits >= limit {
		k.report(CreditsChanged, slot, why, 0, credits, amount, limit)
		return
	}
	balance := credits + amount
	//game:rule economy.deposit_stops_at_cap a deposit fills storage up to the cap, and no further
	balance = min(balance, limit)
	k.changeCredits(slot, balance-credits, why.noting(amount, limit))
}

// decay takes a share of the credits that storage has no room for.
// Quirk: the slots that do not play have no storage, so their credits decay too.
//
//game:method EconomySystem.DecayExcessBalances
func (k *Kernel) decay() {
	for slot := range nova.Slot(nova.SlotCount) {
		credits := k.account(slot).Credits
		if !k.Plain && credits <= 0 {
			continue
		}
		limit := k.storageCap(slot)
		if credits <= limit {
			continue
		}
		//game:rule economy.decays credits above the storage cap decay
		k.changeCredits(slot, -k.lossOf(credits, limit), because(Decayed, nobody, nobody).noting(0, limit))
	}
}

//game:method EconomySystem.DecayExcessBalances
func (k *Kernel) lossOf(credits, limit int64) int64 {
	r, excess := &k.Rules.Economy, credits-limit
	// The excess is split, so that the product cannot overflow.
	share := excess/100*r.DecayPercent + excess%100*r.DecayPercent/100
	return max(r.LeastDecay, share)
}
