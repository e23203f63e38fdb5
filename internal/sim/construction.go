package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) stepConstruction() {
	k.enter(constructionPhase)
	if k.staleRows {
		k.sweepRows()
	}
	construction := &k.state.Construction
	for row := 0; row < len(construction.Sites); row++ {
		if site := &construction.Sites[row]; k.workOn(site) {
			finished := site.Building
			construction.Sites = slices.Delete(construction.Sites, row, row+1)
			k.complete(finished)
			row--
		}
	}
	if len(construction.Repairs) > 0 {
		k.stepRepairs()
	}
}

// sweepRows removes what was destroyed in the tick before.
func (k *Kernel) sweepRows() {
	sweep := func(row state.Building) bool {
		dead := k.state.Entities.ByID(row.Entity) == nil
		if dead {
			k.writeFootprint(row.Origin, false)
			k.census.stale = true
		}
		return dead
	}
	construction := &k.state.Construction
	construction.Sites = slices.DeleteFunc(construction.Sites, func(site state.Site) bool { return sweep(site.Building) })
	construction.Buildings = slices.DeleteFunc(construction.Buildings, sweep)
	k.staleRows = false
}

// workOn gives a site this tick's work, and reports whether it is finished.
func (k *Kernel) workOn(site *state.Site) bool {
	entities := &k.state.Entities
	k.at.entity = site.Entity.Index()
	owner, builder := entities.ByID(site.Entity).Owner, entities.ByID(site.Builder)
	// Quirk: the first builder takes over, however far away, and is never swapped for a nearer one.
	if builder == nil || builder.Role != rules.Builder || builder.Owner != owner {
		site.Builder = k.firstBuilder(owner)
		builder = entities.ByID(site.Builder)
	}
	if builder == nil || !inReach(builder, &site.Building) {
		return false
	}
	site.Progress = fix.Add(site.Progress, k.workRate(owner))
	return site.Progress >= k.Rules.Definition(site.Definition).Work()
}

func (k *Kernel) firstBuilder(owner nova.Slot) nova.EntityID {
	c := k.counted()
	if owner < nova.SlotCount {
		return c.slots[owner].firstBuilder
	}
	for _, index := range c.all {
		if e := &k.state.Entities.Slots[index]; e.Owner == owner && e.Role == rules.Builder {
			return e.ID()
		}
	}
	return 0
}

func inReach(builder *state.Entity, row *state.Building) bool {
	return builder.Cell().Distance(row.Centre()) <= rules.Footprint/2+1
}

func (k *Kernel) complete(row state.Building) {
	e := k.state.Entities.ByID(row.Entity)
	e.Role, e.Health = row.Definition.Role(), k.Rules.Definition(row.Definition).MaxHealth
	k.census.stale = true
	k.register(row, e.Owner)
	if e.Role == rules.Refinery && !k.counted().slots[e.Owner].hasHarvester && !k.state.Entities.Full() {
		if cell, found := k.freeCell(row.Centre(), onMap); found {
			d := k.Rules.Definition(rules.DefinitionOf(k.player(e.Owner).Faction, rules.Harvester))
			k.spawn(state.NewEntity(e.Owner, rules.Harvester, d, cell)).HarvestField = k.nearestField(row.Centre())
		}
	}
}

// Quirk: with the table full the building gets no row, and blocks its cells for good.
func (k *Kernel) register(row state.Building, owner nova.Slot) {
	construction := &k.state.Construction
	if len(construction.Buildings) < state.MaxBuildings {
		construction.Buildings = append(construction.Buildings, row)
	}
	if row.Definition.Role() == rules.ResearchLab {
		construction.Tier2 |= 1 << owner
	}
}
