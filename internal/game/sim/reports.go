//game:upkeep
package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// This file has the events that take more than one call of report to work out.

func (k *Kernel) beginCommand(record command.Record) *command.Payload {
	record.Decode(&k.payload)
	k.result, k.actors = command.Applied, k.actors[:0]
	return &k.payload
}

func (k *Kernel) endCommand(record command.Record) {
	first := nobody
	if len(k.actors) > 0 {
		first = int(k.actors[0])
	}
	k.report(Ordered, record.Slot(), because(NoReason, first, nobody), int64(k.result))
	k.results = append(k.results, k.result)
}

// forgetChecks drops what the log has on the command's earlier actors, so that it shows the bad one or the last.
func (k *Kernel) forgetChecks() {
	for checks := &k.log.checks; len(*checks) > 0; *checks = (*checks)[:len(*checks)-1] {
		if last := (*checks)[len(*checks)-1]; last.Command != len(k.results) || last.Check > rules.ActorsOwned {
			return
		}
	}
}

func (k *Kernel) ownerOf(id nova.EntityID) int64 {
	if e := k.state.Entities.At(id.Index()); e != nil {
		return int64(e.Owner)
	}
	return nobody
}

// reportHealth is called before the change.
func (k *Kernel) reportHealth(why cause, health int32) {
	if k.log.listening {
		e := &k.state.Entities.Slots[why.entity]
		k.report(HealthChanged, e.Owner, why, int64(health)-int64(e.Health), int64(health), why.noted[0], why.noted[1])
	}
}

func (k *Kernel) reportPower(before *[nova.SlotCount]state.Account) {
	for slot, account := range &k.state.Economy.Players {
		if account.LowPower() == before[slot].LowPower() {
			continue
		}
		kind := PowerRegained
		if account.LowPower() {
			kind = PowerLost
		}
		why := because(NoReason, nobody, nobody)
		k.report(kind, nova.Slot(slot), why, 0, int64(account.PowerProvided), int64(account.PowerRequired))
	}
}

func (k *Kernel) reportIfExhausted(harvester int32, field *state.Deposit) {
	if isExhausted(field) {
		why := because(NoReason, int(harvester), nobody)
		k.report(FieldExhausted, k.entity(harvester).Owner, why, int64(field.ID))
	}
}

// A unit that is on its way somewhere is not stalled, so the reports from here on pass over it.

func (k *Kernel) reportFieldOutOfReach(harvester int32, field *state.Deposit) {
	if e := k.entity(harvester); k.log.listening && e.Moving == 0 {
		distance, reach := e.Cell().Distance(field.Cell), k.Rules.Economy.HarvestReach
		k.reportStall(because(FieldOutOfReach, int(harvester), nobody), int64(distance), int64(reach))
	}
}

func (k *Kernel) reportNoRefinery(harvester int32) {
	e := k.entity(harvester)
	if !k.log.listening || e.Moving != 0 {
		return
	}
	why, nearest := because(NoRefinery, int(harvester), nobody), 0
	for _, index := range k.visit(refineries, false) {
		refinery := k.entity(index)
		distance := refinery.Cell().Distance(e.Cell())
		if refinery.Owner == e.Owner && !k.isActiveSite(refinery) && (why.other == nobody || distance < nearest) {
			why, nearest = because(RefineryOutOfReach, int(harvester), int(index)), distance
		}
	}
	k.reportStall(why, int64(nearest), int64(k.Rules.Economy.DeliveryReach))
}

func (k *Kernel) reportIdleSite(site *state.Site) {
	switch {
	case !k.log.listening:
	case k.exists(site.Builder):
		k.reportBuilderOutOfReach(site.Building, site.Builder, k.Rules.Construction.BuilderReach)
	default:
		k.reportStall(because(NoBuilder, site.Entity.Index(), nobody).of(site.Definition), 0, 0)
	}
}

func (k *Kernel) reportRepairOutOfReach(building state.Building, order state.Repair) {
	if k.log.listening && !k.hasRepairer(order.Target) {
		k.reportBuilderOutOfReach(building, order.Builder, k.Rules.Construction.RepairReach)
	}
}

func (k *Kernel) reportBuilderOutOfReach(row state.Building, id nova.EntityID, reach int) {
	if builder := k.entity(int32(id.Index())); builder.Moving == 0 {
		why := because(BuilderOutOfReach, row.Entity.Index(), id.Index()).of(row.Definition)
		k.reportStall(why, int64(k.distanceToFootprint(builder.Cell(), row.Origin)), int64(reach))
	}
}

func (k *Kernel) reportNoRoom(row *state.Producer) {
	reason := NoFreeCell
	if k.state.Entities.Full() {
		reason = EntityStoreFull
	}
	k.reportStall(because(reason, row.Entity.Index(), nobody).of(row.Entries[0].Definition), 0, 0)
}
