package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:method ConstructionSystem.ExecuteTick
func (k *Kernel) stepConstruction() {
	//game:rule construction.sweeps_dead_rows the rows of destroyed buildings are removed
	k.sweepRows()
	k.progressSites()
	k.processRepairs()
}

//game:method ConstructionSystem.IsActiveSite
func (k *Kernel) isSite(e *state.Entity) bool {
	if !k.Plain && len(k.state.Construction.Sites) == 0 {
		return false
	}
	// Quirk: a site with packed id 0 makes a site of every entity with that id.
	return k.state.Construction.SiteRow(e.ID()) >= 0
}

// isActiveSite is isSite for the rules that in the older builds do not ask.
//
//game:inline
func (k *Kernel) isActiveSite(e *state.Entity) bool {
	//game:upkeep
	return k.isSite(e) && k.Rules.Construction.SitesHaveRole.On()
}

// sweepRows removes what was destroyed in the tick before.
//
//game:method ConstructionSystem.SweepDeadPlacements
func (k *Kernel) sweepRows() {
	if !k.Plain && !k.staleRows {
		return
	}
	k.staleRows = false
	construction := &k.state.Construction
	for row := range inTurn(&construction.Sites) {
		if site := construction.Sites[row]; k.state.Entities.ByID(site.Entity) == nil {
			k.vacate(site.Origin)
			k.removeSite(row)
		}
	}
	for row := range inTurn(&construction.Buildings) {
		if building := construction.Buildings[row]; k.state.Entities.ByID(building.Entity) == nil {
			//game:rule construction.sweep_opens_cells the cells of a destroyed building are opened
			k.vacate(building.Origin)
			k.removeBuilding(row)
		}
	}
}

//game:method ConstructionSystem.ProgressSites
func (k *Kernel) progressSites() {
	r, sites := &k.Rules.Construction, &k.state.Construction.Sites
	for row := range inTurn(sites) {
		site := &(*sites)[row]
		e := k.state.Entities.ByID(site.Entity)
		if e == nil {
			continue
		}
		k.at.entity = site.Entity.Index()
		builder := k.builderOf(site, e.Owner)
		if builder == nil || !k.isInReach(builder, site.Origin, r.BuilderReach) {
			k.reportIdleSite(site)
			continue
		}
		//game:rule construction.progresses a site with its builder in reach makes progress
		site.Progress += k.workRate(e.Owner, r.WorkRate) // Quirk: the sum wraps.
		//game:rule construction.finishes a site whose work is done is finished
		if site.Progress >= k.Rules.Definition(site.Definition).Work() {
			k.completeSite(row)
		}
	}
}

// builderOf returns the site's builder, or nil. A site that has lost its builder gets another.
// Quirk: the first builder takes over, however far away, and is never swapped for a nearer one.
//
//game:method ConstructionSystem.ProgressSites where a site has lost its builder
func (k *Kernel) builderOf(site *state.Site, owner nova.Slot) *state.Entity {
	builder := k.state.Entities.ByID(site.Builder)
	//game:rule construction.replaces_lost_builder a site whose builder is gone gets another
	if builder == nil || builder.Role != rules.Builder || builder.Owner != owner {
		site.Builder = 0
		k.assignBuilder(site, owner)
	}
	return k.state.Entities.ByID(site.Builder)
}

//game:method ConstructionSystem.FindLowestIndexBuilder
func (k *Kernel) assignBuilder(site *state.Site, owner nova.Slot) {
	for _, index := range k.visit(builders, k.Plain) {
		if e := k.entity(index); e.Active && e.Role == rules.Builder && e.Owner == owner {
			site.Builder = e.ID()
			return
		}
	}
}

//game:method ConstructionSystem.CompleteSite
func (k *Kernel) completeSite(row int) {
	building := k.state.Construction.Sites[row].Building
	e, role := k.state.Entities.ByID(building.Entity), building.Definition.Role()
	why := because(Completed, building.Entity.Index(), nobody).of(building.Definition)
	//game:rule construction.finish_ends_site a finished building leaves the table of sites
	k.removeSite(row)
	e.Role = role
	k.census.stale = true
	k.report(Finished, e.Owner, why, 0)
	//game:rule construction.finish_heals a finished building gets its full health
	k.changeHealth(why, k.Rules.Definition(building.Definition).MaxHealth)
	k.register(building, e.Owner)
	if role == rules.Refinery && k.Rules.Construction.GrantsHarvester.On() {
		k.grantHarvester(building, e.Owner)
	}
}

// Quirk: with the table full the building gets no row, and blocks its cells for good.
//
//game:method ConstructionSystem.CompleteSite
func (k *Kernel) register(row state.Building, owner nova.Slot) {
	construction := &k.state.Construction
	if len(construction.Buildings) < k.Rules.Construction.MaxBuildings {
		//game:rule construction.finish_registers a finished building enters the table of buildings
		k.addBuilding(row)
	}
	//game:rule construction.lab_unlocks_tier2 a finished ResearchLab unlocks tier 2
	if row.Definition.Role() == rules.ResearchLab {
		construction.Tier2 |= 1 << owner
	}
}

//game:method ConstructionSystem.GrantFoundingHarvester
func (k *Kernel) grantHarvester(refinery state.Building, owner nova.Slot) {
	r, faction := &k.Rules.Construction, k.account(owner).Faction
	if r.GrantsOnlyFirst.On() && k.hasHarvester(owner) {
		return
	}
	if k.state.Entities.Full() {
		return
	}
	cell, found := k.findPushOutCell(k.centre(refinery.Origin))
	if !found {
		return
	}
	id := rules.DefinitionOf(faction, rules.Harvester)
	harvester := state.NewEntity(k.Rules, owner, id, cell)
	harvester.Role = rules.Harvester // even if the owner's faction is unknown
	index := k.spawn(harvester, because(Granted, nobody, refinery.Entity.Index()).of(id))
	if e := k.entity(index); r.GrantOrdersHarvest.On() {
		e.HarvestField = k.nearestField(k.centre(refinery.Origin))
	}
}

//game:method ConstructionSystem.HasLivingHarvester
func (k *Kernel) hasHarvester(owner nova.Slot) bool {
	for _, index := range k.visit(harvesters, k.Plain) {
		if e := k.entity(index); e.Active && e.Role == rules.Harvester && e.Owner == owner {
			return true
		}
	}
	return false
}
