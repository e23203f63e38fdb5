package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) account(slot nova.Slot) *state.Account {
	if slot >= nova.SlotCount {
		panic(slotOutOfRange)
	}
	return &k.state.Economy.Players[slot]
}

// changeCredits is the one way that a slot's credits change. The last two values are for the log.
func (k *Kernel) changeCredits(slot nova.Slot, change int64, why cause, offered, storageCap int64) {
	account := k.account(slot)
	account.Credits += change
	k.report(CreditsChanged, slot, why, change, account.Credits, offered, storageCap)
}

func (k *Kernel) canPay(slot nova.Slot, price int64) bool {
	credits := k.account(slot).Credits
	return credits > price || credits == price && k.Rules.Economy.ExactCreditsSuffice.On()
}

// pay takes a price. Quirk: if the slot cannot afford it, which the rules check before, it takes nothing.
func (k *Kernel) pay(slot nova.Slot, price int64, why cause) {
	if price > 0 && price <= k.account(slot).Credits {
		k.changeCredits(slot, -price, why, 0, 0)
	}
}

func (k *Kernel) storageCap(slot nova.Slot) int64 {
	r, own := &k.Rules.Economy, &k.counted().slots[slot]
	hqs, storages := own.hqs, own.storages
	if r.SitesStore {
		hqs, storages = hqs+own.hqSites, storages+own.storageSites
	}
	if hqs == 0 && r.StorageNeedsHQ {
		return 0
	}
	return int64(min(hqs, r.HQsThatStore))*r.HQCapacity + int64(storages)*r.StorageCapacity
}

// deposit adds credits, and returns how many. If it is capped, what storage has no room for is lost.
func (k *Kernel) deposit(slot nova.Slot, amount int64, capped rules.Switch, why cause) (added int64) {
	r := &k.Rules.Economy
	if amount <= 0 {
		return 0
	}
	if !r.CapsCredits.On() || !capped.On() {
		k.changeCredits(slot, amount, why, amount, 0) // Quirk: the sum wraps.
		return amount
	}
	if slot >= nova.SlotCount {
		return 0
	}
	credits, limit := k.account(slot).Credits, k.storageCap(slot)
	switch {
	case credits >= limit && !r.DepositCutsExcess:
	case r.DepositIsWhole:
		added = amount
	default:
		added = min(credits+amount, limit) - credits
	}
	k.changeCredits(slot, added, why, amount, limit)
	return added
}

// decay takes a share of the credits that storage has no room for.
// Quirk: the slots that do not play have no storage, so their credits decay too.
func (k *Kernel) decay() {
	r := &k.Rules.Economy
	if !k.isDue(r.DecayInterval, r.DecayPhase) || !r.CapsCredits.On() {
		return
	}
	for slot := range nova.Slot(nova.SlotCount) {
		credits, limit := k.account(slot).Credits, k.storageCap(slot)
		if credits <= limit || limit == 0 && !r.DecaysWithoutStorage.On() {
			continue
		}
		excess := credits - limit
		base := excess
		if r.DecaysWholeBalance {
			base = credits
		}
		loss := min(excess, max(r.LeastDecay, r.DecayRounding.Percent(base, r.DecayPercent)))
		if loss > 0 {
			k.changeCredits(slot, -loss, because(Decayed, nobody, nobody), 0, limit)
		}
	}
}
