package sim

import (
	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) stepEconomy() {
	c, players := k.counted(), &k.state.Economy.Players
	for slot := range players {
		players[slot].PowerProvided, players[slot].PowerRequired = c.slots[slot].powerProvided, c.slots[slot].powerRequired
	}
	for _, index := range c.harvesters {
		if harvester := &k.state.Entities.Slots[index]; harvester.Returning != 0 {
			k.deliver(harvester)
		} else if harvester.HarvestField != 0 {
			k.gather(harvester)
		}
	}
	if k.Tick()%k.Rules.DecayInterval != 0 {
		return
	}
	// Quirk: the slots that do not play have no storage, so their credits decay too.
	for slot := range nova.Slot(nova.SlotCount) {
		if credits, limit := players[slot].Credits, k.storageCap(slot); credits > limit {
			players[slot].Credits -= max(1, percent(credits-limit, k.Rules.DecayPercent))
		}
	}
}

// percent rounds down, and is exact for every amount from 0 up.
func percent(amount, share int64) int64 { return amount/100*share + amount%100*share/100 }

func (k *Kernel) gather(harvester *state.Entity) {
	field := k.state.Economy.Field(harvester.HarvestField)
	capacity := k.Rules.Definition(rules.DefinitionOf(k.player(harvester.Owner).Faction, rules.Harvester)).Cargo
	switch {
	case field == nil || field.Remaining <= 0:
		harvester.HarvestField = 0
	case harvester.Cell().Distance(field.Cell) > k.Rules.HarvestReach:
	case harvester.Cargo >= capacity:
		harvester.Returning = 1
	default:
		amount := min(int64(k.Rules.HarvestRate), field.Remaining, int64(capacity)-int64(harvester.Cargo))
		field.Remaining -= amount
		if harvester.Cargo += int32(amount); harvester.Cargo >= capacity {
			harvester.Returning = 1
		} else if field.Remaining == 0 {
			harvester.HarvestField = 0
		}
	}
}

func (k *Kernel) deliver(harvester *state.Entity) {
	if harvester.Cargo == 0 {
		harvester.Returning = 0
		return
	}
	for _, index := range k.census.refineries {
		if refinery := &k.state.Entities.Slots[index]; refinery.Owner == harvester.Owner && refinery.Cell().Distance(harvester.Cell()) <= k.Rules.DeliveryReach {
			k.deposit(harvester.Owner, int64(harvester.Cargo))
			harvester.Cargo, harvester.Returning = 0, 0
			return
		}
	}
}

func (k *Kernel) storageCap(slot nova.Slot) int64 {
	own := &k.counted().slots[slot]
	return int64(min(own.hqs, 1))*k.Rules.HQCapacity + int64(own.storages)*k.Rules.StorageCapacity
}

// deposit is the only way that credits rise. What does not fit is lost.
func (k *Kernel) deposit(slot nova.Slot, amount int64) {
	if amount <= 0 || slot >= nova.SlotCount {
		return
	}
	if player, limit := k.player(slot), k.storageCap(slot); player.Credits < limit {
		player.Credits = min(player.Credits+amount, limit)
	}
}

func (k *Kernel) workRate(slot nova.Slot) nova.Fixed {
	if k.player(slot).LowPower() {
		return fix.Half
	}
	return fix.One
}

// nearestField returns the id of the closest field that is not exhausted, or 0.
func (k *Kernel) nearestField(from state.Cell) (id uint16) {
	best := 0
	for _, field := range k.state.Economy.Fields {
		if distance := from.Distance(field.Cell); field.Remaining > 0 && (id == 0 || distance < best) {
			id, best = field.ID, distance
		}
	}
	return id
}
