package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) orderRepair(slot nova.Slot, p *command.Payload) command.Result {
	construction, target := &k.state.Construction, k.state.Entities.ByID(p.Target)
	if !k.actorsAre(rules.Builder) || construction.BuildingRow(p.Target) < 0 || target.Owner != slot || target.Health >= target.MaxHealth {
		return command.RejectedInvalidTarget
	}
	rows := len(construction.Repairs)
	for _, id := range p.Actors {
		if construction.RepairRow(id) < 0 {
			rows++
		}
	}
	if rows > state.MaxRepairs {
		return command.RejectedPrerequisitesNotMet
	}
	for _, id := range p.Actors {
		if row := construction.RepairRow(id); row >= 0 {
			construction.Repairs[row].Target = p.Target
		} else {
			construction.Repairs = append(construction.Repairs, state.Repair{Builder: id, Target: p.Target})
		}
	}
	return command.Applied
}

func (k *Kernel) dropRepair(builder nova.EntityID) {
	construction := &k.state.Construction
	if row := construction.RepairRow(builder); row >= 0 {
		construction.Repairs = slices.Delete(construction.Repairs, row, row+1)
	}
}

// stepRepairs lets the first builder in reach of each damaged building work on it.
func (k *Kernel) stepRepairs() {
	construction, entities := &k.state.Construction, &k.state.Entities
	k.repairers = k.repairers[:0]
	kept := construction.Repairs[:0]
	for _, order := range construction.Repairs {
		builder, target, row := entities.ByID(order.Builder), entities.ByID(order.Target), construction.BuildingRow(order.Target)
		if builder == nil || builder.Role != rules.Builder || target == nil || row < 0 || target.Health >= target.MaxHealth {
			continue
		}
		kept = append(kept, order)
		if inReach(builder, &construction.Buildings[row]) &&
			!slices.ContainsFunc(k.repairers, func(earlier state.Repair) bool { return earlier.Target == order.Target }) {
			k.repairers = append(k.repairers, order)
		}
	}
	construction.Repairs = kept
	for _, order := range k.repairers {
		k.repair(order)
	}
}

func (k *Kernel) repair(order state.Repair) {
	k.at.entity = order.Target.Index()
	construction, target := &k.state.Construction, k.state.Entities.ByID(order.Target)
	payer, rate := k.player(target.Owner), k.Rules.RepairRate
	if payer.LowPower() {
		rate = k.Rules.LowPowerRepairRate
	}
	fullPrice := percent(k.Rules.Definition(construction.Buildings[construction.BuildingRow(order.Target)].Definition).Cost, k.Rules.RepairCostPercent)
	paid := func(health int32) int64 {
		if health <= 0 || target.MaxHealth <= 0 {
			return 0
		}
		return fullPrice * int64(min(health, target.MaxHealth)) / int64(target.MaxHealth)
	}
	before := max(0, target.Health)
	after := min(target.MaxHealth, before+rate) // Quirk: the sum wraps.
	if price := paid(after) - paid(before); price > 0 {
		if payer.Credits < price {
			return
		}
		payer.Credits -= price
	}
	if target.Health = after; after >= target.MaxHealth {
		k.dropRepair(order.Builder)
	}
}
