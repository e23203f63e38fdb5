package sim

import (
	"math"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:replaces Kernel.stepConstruction if r.Construction.RepairsBeforeSites
func (k *Kernel) stepConstructionVariant() {
	k.sweepRows()
	k.processRepairs()
	k.progressSites()
}

//game:replaces Kernel.sweepRows if !r.Construction.Tier2OutlivesLab.On()
func (k *Kernel) sweepRowsVariant() {
	k.sweepRows()
	tier2 := &k.state.Construction.Tier2
	for slot := range nova.Slot(nova.SlotCount) {
		if tier2.Has(slot) && !k.rolesOwned(slot).Has(rules.ResearchLab) {
			*tier2 &^= 1 << slot
		}
	}
}

//game:replaces Kernel.progressSites if r.Construction.WorkVariants != usual.Construction.WorkVariants
func (k *Kernel) progressSitesVariant() {
	r, construction := &k.Rules.Construction, &k.state.Construction
	for turn := 0; turn < len(construction.Sites); turn++ {
		row := turn
		if r.SitesReversed {
			row = len(construction.Sites) - 1 - turn
		}
		site, before := &construction.Sites[row], len(construction.Sites)
		e := k.state.Entities.ByID(site.Entity)
		if e == nil {
			continue
		}
		k.at.entity = site.Entity.Index()
		workers := k.countWorkers(site, e.Owner)
		if workers == 0 {
			k.reportIdleSite(site)
			continue
		}
		site.Progress += nova.Fixed(workers) * k.workRate(e.Owner, r.WorkRate)
		if site.Progress >= k.Rules.Definition(site.Definition).Work() {
			k.completeSite(row)
		}
		if len(construction.Sites) < before && !r.FinishSkipsNextRow {
			turn-- // the next site has moved into this turn
		}
	}
}

func (k *Kernel) countWorkers(site *state.Site, owner nova.Slot) (workers int) {
	r, own := &k.Rules.Construction, k.builderOf(site, owner)
	if r.Workers == rules.NoBuilderNeeded {
		return 1
	}
	for _, index := range k.visit(builders, false) {
		builder := k.entity(index)
		counts := builder == own || builder.Owner == owner && r.Workers != rules.OwnBuilder
		if counts && k.isInReach(builder, site.Origin, r.BuilderReach) {
			workers++
		}
	}
	if r.Workers == rules.AnyBuilder {
		return min(workers, 1)
	}
	return workers
}

//game:replaces Kernel.assignBuilder if r.Construction.BuilderChoice != rules.FirstBuilder
func (k *Kernel) assignBuilderVariant(site *state.Site, owner nova.Slot) {
	nearest := math.MaxInt32
	for _, index := range k.visit(builders, false) {
		builder := k.entity(index)
		distance := builder.Cell().Distance(k.centre(site.Origin))
		if builder.Owner == owner && (k.Rules.Construction.BuilderChoice == rules.LastBuilder || distance < nearest) {
			site.Builder, nearest = builder.ID(), distance
		}
	}
}

//game:replaces Kernel.isInReach if r.Construction.ReachVariants != usual.Construction.ReachVariants
func (k *Kernel) isInReachVariant(builder *state.Entity, origin state.Cell, reach int) bool {
	r, x, y := &k.Rules.Construction, int(builder.Cell().X), int(builder.Cell().Y)
	dx, dy := rectangle{firstX: x, firstY: y, lastX: x, lastY: y}.gapTo(k.footprintAt(origin))
	isNear := r.ReachMetric.Squared(int64(dx), int64(dy)) <= int64(reach*reach)
	return isNear && (builder.Moving == 0 || r.BuildsWhileMoving.On())
}

//game:replaces Kernel.cancelSite if r.Construction.DemolitionVariants != usual.Construction.DemolitionVariants
func (k *Kernel) cancelSiteVariant(row int) {
	r, site := &k.Rules.Construction, k.state.Construction.Sites[row]
	d := k.Rules.Definition(site.Definition)
	refund := r.RefundRounding.Percent(d.Cost, r.CancelRefundPercent)
	if r.CancelHeedsProgress {
		refund = refund * int64(d.Work()-site.Progress) / max(1, int64(d.Work()))
	}
	k.demolish(site.Building, refund, Cancelled)
	k.removeSite(row)
}

//game:replaces Kernel.sellBuilding if r.Construction.DemolitionVariants != usual.Construction.DemolitionVariants
func (k *Kernel) sellBuildingVariant(row int) {
	r, building := &k.Rules.Construction, k.state.Construction.Buildings[row]
	refund := r.RefundRounding.Percent(k.Rules.Definition(building.Definition).Cost, r.SellRefundPercent)
	if e := k.state.Entities.ByID(building.Entity); r.SellHeedsHealth {
		refund = refund * int64(e.Health) / max(1, int64(e.MaxHealth))
	}
	k.demolish(building, refund, Sold)
	k.removeBuilding(row)
}

func (k *Kernel) demolish(row state.Building, refund int64, reason Reason) {
	r, owner := &k.Rules.Construction, k.state.Entities.ByID(row.Entity).Owner
	why := because(reason, row.Entity.Index(), nobody).of(row.Definition)
	if r.RefundsBeforeRemoval.On() {
		k.depositCappedIf(r.RefundIsCapped, owner, refund, why)
	}
	k.despawn(why)
	if !r.RefundsBeforeRemoval.On() {
		k.depositCappedIf(r.RefundIsCapped, owner, refund, why)
	}
	k.vacate(row.Origin)
}

//game:replaces Kernel.assignRepair if !r.Construction.RepairKeepsItsRow.On()
func (k *Kernel) assignRepairVariant(builder, target nova.EntityID) {
	k.dropRepair(builder)
	k.assignRepair(builder, target)
}

//game:replaces Kernel.processRepairs if r.Construction.RepairsReversed
func (k *Kernel) processRepairsVariant() {
	slices.Reverse(k.state.Construction.Repairs)
	k.processRepairs()
	slices.Reverse(k.state.Construction.Repairs)
}

//game:replaces Kernel.repairPrice if r.Construction.RepairPriceVariants != usual.Construction.RepairPriceVariants
func (k *Kernel) repairPriceVariant(id rules.DefinitionID, target *state.Entity, before, after int32) int64 {
	r := &k.Rules.Construction
	full := k.Rules.Definition(id).Cost * r.RepairCostPercent / 100
	upTo := func(health int32) int64 {
		if health <= 0 || target.MaxHealth <= 0 {
			return 0
		}
		return r.RepairRounding.Share(full, int64(min(health, target.MaxHealth)), int64(target.MaxHealth))
	}
	if r.RepairPricesEachHit {
		return upTo(after - before)
	}
	return upTo(after) - upTo(before)
}
