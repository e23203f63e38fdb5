package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) stepConstruction() {
	r := &k.Rules.Construction
	if k.staleRows && r.SweepsDeadRows.On() {
		k.sweepRows()
	}
	if r.RepairsBeforeSites {
		k.workOnRepairs()
	}
	k.workOnSites()
	if !r.RepairsBeforeSites {
		k.workOnRepairs()
	}
}

// sweepRows removes what was destroyed in the tick before.
func (k *Kernel) sweepRows() {
	r, construction := &k.Rules.Construction, &k.state.Construction
	sweep := func(row state.Building) bool {
		if k.state.Entities.ByID(row.Entity) != nil {
			return false
		}
		if r.SweepOpensCells.On() {
			k.writeFootprint(row.Origin, false)
		}
		k.census.stale = true
		return true
	}
	sweepSite := func(site state.Site) bool { return sweep(site.Building) }
	construction.Sites = removeRows(r.Tables, construction.Sites, sweepSite)
	construction.Buildings = removeRows(r.Tables, construction.Buildings, sweep)
	k.staleRows = false
	if !r.Tier2OutlivesLab.On() {
		for slot := range nova.Slot(nova.SlotCount) {
			if !k.rolesOwned(slot).Has(rules.ResearchLab) {
				construction.Tier2 &^= 1 << slot
			}
		}
	}
}

func (k *Kernel) workOnSites() {
	r, construction := &k.Rules.Construction, &k.state.Construction
	for turn := 0; turn < len(construction.Sites); turn++ {
		row := turn
		if r.SitesReversed {
			row = len(construction.Sites) - 1 - turn
		}
		isFinished := k.workOn(&construction.Sites[row])
		if !isFinished {
			continue
		}
		finished := construction.Sites[row].Building
		construction.Sites = removeRow(r.Tables, construction.Sites, row)
		k.complete(finished)
		if !r.FinishSkipsNextRow {
			turn-- // the next site has moved into this turn
		}
	}
}

// workOn gives a site this tick's work, and reports whether it is finished.
func (k *Kernel) workOn(site *state.Site) bool {
	r, e := &k.Rules.Construction, k.state.Entities.ByID(site.Entity)
	if e == nil {
		return false
	}
	k.at.entity = site.Entity.Index()
	builder := k.state.Entities.ByID(site.Builder)
	isLost := builder == nil || builder.Role != rules.Builder || builder.Owner != e.Owner
	// Quirk: the first builder takes over, however far away, and is never swapped for a nearer one.
	if isLost && r.ReplacesLostBuilder.On() || !r.KeepsBuilder.On() {
		site.Builder = k.chooseBuilder(e.Owner, site.Origin)
	}
	workers := k.countWorkers(site, e.Owner)
	if workers == 0 {
		k.reportIdleSite(site)
		return false
	}
	site.Progress += nova.Fixed(workers) * k.workRate(e.Owner, r.WorkRate, r.LowPowerSlowsWork) // Quirk: the sum wraps.
	return isDone(site.Progress, k.Rules.Definition(site.Definition), r.FinishesOnExactWork)
}

func isDone(progress nova.Fixed, d *rules.Definition, onExactWork rules.Switch) bool {
	return progress > d.Work() || progress == d.Work() && onExactWork.On()
}

// chooseBuilder returns the id of the builder for a site, or 0.
func (k *Kernel) chooseBuilder(owner nova.Slot, origin state.Cell) (id nova.EntityID) {
	choice, best := k.Rules.Construction.BuilderChoice, int64(math.MaxInt64)
	for _, index := range k.counted().builders {
		builder := k.entity(index)
		distance := squaredDistance(rules.Chebyshev, builder.Cell(), k.centre(origin))
		switch {
		case builder.Owner != owner:
		case choice == rules.FirstBuilder:
			return builder.ID()
		case choice == rules.LastBuilder || distance < best:
			id, best = builder.ID(), distance
		}
	}
	return id
}

func (k *Kernel) countWorkers(site *state.Site, owner nova.Slot) (workers int) {
	r := &k.Rules.Construction
	switch r.Workers {
	case rules.NoBuilderNeeded:
		return 1
	case rules.OwnBuilder:
		builder := k.state.Entities.ByID(site.Builder)
		if builder != nil && k.canWork(builder, site.Origin, r.BuilderReach) {
			return 1
		}
		return 0
	default:
	}
	for _, index := range k.counted().builders {
		if builder := k.entity(index); builder.Owner == owner && k.canWork(builder, site.Origin, r.BuilderReach) {
			workers++
		}
	}
	if r.Workers == rules.AnyBuilder {
		return min(workers, 1)
	}
	return workers
}

// canWork reports whether a builder is within reach of the footprint with this origin.
func (k *Kernel) canWork(builder *state.Entity, origin state.Cell, reach int) bool {
	r := &k.Rules.Construction
	dx, dy := k.offsetFrom(origin, builder.Cell())
	inReach := r.ReachMetric.Squared(int64(dx), int64(dy)) <= int64(reach*reach)
	return inReach && (builder.Moving == 0 || r.BuildsWhileMoving.On())
}

func (k *Kernel) reportIdleSite(site *state.Site) {
	if !k.log.listening {
		return
	}
	if builder := k.state.Entities.ByID(site.Builder); builder == nil {
		k.reportStall(because(NoBuilder, site.Entity.Index(), nobody).of(site.Definition), 0, 0)
	} else {
		k.reportOutOfReach(site.Building, site.Builder, k.Rules.Construction.BuilderReach)
	}
}

// reportOutOfReach passes over a builder that is on its way somewhere.
func (k *Kernel) reportOutOfReach(row state.Building, id nova.EntityID, reach int) {
	if builder := k.state.Entities.ByID(id); builder.Moving == 0 {
		dx, dy := k.offsetFrom(row.Origin, builder.Cell())
		why := because(BuilderOutOfReach, row.Entity.Index(), id.Index()).of(row.Definition)
		k.reportStall(why, int64(max(dx, dy)), int64(reach))
	}
}

func (k *Kernel) complete(row state.Building) {
	r, e := &k.Rules.Construction, k.state.Entities.ByID(row.Entity)
	why := because(Completed, row.Entity.Index(), nobody).of(row.Definition)
	e.Role = row.Definition.Role()
	k.census.stale = true
	k.report(Finished, e.Owner, why, 0)
	if r.FinishHeals.On() {
		k.changeHealth(why, k.Rules.Definition(row.Definition).MaxHealth, 0, 0)
	}
	k.register(row, e.Owner)
	if e.Role == rules.Refinery && r.GrantsHarvester.On() {
		k.grantHarvester(row, e.Owner)
	}
}

// Quirk: with the table full the building gets no row, and blocks its cells for good.
func (k *Kernel) register(row state.Building, owner nova.Slot) {
	r, construction := &k.Rules.Construction, &k.state.Construction
	if len(construction.Buildings) < r.MaxBuildings {
		construction.Buildings = addRow(r.Tables, construction.Buildings, row)
	}
	if row.Definition.Role() == rules.ResearchLab && r.LabUnlocksTier2.On() {
		construction.Tier2 |= 1 << owner
	}
}

func (k *Kernel) grantHarvester(refinery state.Building, owner nova.Slot) {
	r, centre := &k.Rules.Construction, k.centre(refinery.Origin)
	id := rules.DefinitionOf(k.account(owner).Faction, rules.Harvester)
	if k.counted().slots[owner].hasHarvester && r.GrantsOnlyFirst.On() || k.state.Entities.Full() {
		return
	}
	cell, found := k.freeCell(centre, &r.Search, onMap)
	if !found {
		return
	}
	harvester := state.NewEntity(k.Rules, owner, id, cell)
	harvester.Role = rules.Harvester // even if the owner's faction is unknown
	index := k.spawn(harvester, because(Granted, nobody, refinery.Entity.Index()).of(id))
	if r.GrantOrdersHarvest.On() {
		k.entity(index).HarvestField = k.nearestField(centre)
	}
}
