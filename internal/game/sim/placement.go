package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// NothingFound is the distance that a check notes when there is nothing to measure to.
const NothingFound = math.MaxInt32

// CheckPlacement returns the result that PlaceBuilding would have now.
func (k *Kernel) CheckPlacement(slot nova.Slot, id rules.DefinitionID, origin state.Cell) command.Result {
	k.result = command.Applied
	k.checkPlacement(slot, id, origin)
	return k.result
}

//game:method ConstructionSystem.ValidatePlacement
func (k *Kernel) checkPlacement(slot nova.Slot, id rules.DefinitionID, origin state.Cell) {
	k.require(rules.IsBuilding, id.IsBuilding(), int64(id))
	if k.refused() {
		return
	}
	account, d, price := k.account(slot), k.Rules.Definition(id), k.buildingPrice(id)
	k.require(rules.BuildingOfFaction, id.Faction() == account.Faction, int64(id))
	//game:method UnitCommandStateView.CanAfford
	//game:method CommandExecutor.Execute
	k.require(rules.BuildingAffordable, account.Credits >= price, account.Credits, price)
	k.checkGround(origin)
	k.checkTerrain(origin)
	k.checkNeighbours(slot, origin)
	k.checkFields(id.Role(), k.distanceToFields(origin))
	k.checkPrerequisites(slot, d.Prerequisites)
	if d.PowerRequired > 0 {
		k.checkPower(slot, d.PowerRequired)
	}
	sites, room := len(k.state.Construction.Sites), k.Rules.Construction.MaxSites
	k.require(rules.SiteRoom, sites < room, int64(sites), int64(room))
}

//game:method ConstructionSystem.TryPlaceBuilding
func (k *Kernel) buildingPrice(id rules.DefinitionID) int64 { return k.Rules.Definition(id).Cost }

//game:method ConstructionSystem.FootprintFree
func (k *Kernel) checkGround(origin state.Cell) {
	side, footprint := k.Rules.Construction.Footprint, k.footprintAt(origin)
	//game:method ConstructionSystem.FootprintInsideMap
	k.require(rules.OnGrid, footprint.lastX < state.GridSide && footprint.lastY < state.GridSide,
		int64(origin.X), int64(origin.Y))
	//game:method ConstructionSystem.FootprintIsWalkable
	k.require(rules.OnMap, k.isOnMap(footprint.lastX, footprint.lastY), int64(origin.X), int64(origin.Y))
	taken := 0
	for x, y := range state.Footprint(origin, side) {
		if k.state.Construction.Occupied.Has(x, y) {
			taken++
		}
	}
	k.require(rules.CellsFree, taken == 0, int64(taken), int64(side*side))
}

// checkTerrain can fail only on terrain, since checkGround has refused every other blocked cell.
//
//game:method ConstructionSystem.FootprintIsWalkable
func (k *Kernel) checkTerrain(origin state.Cell) {
	//game:upkeep
	if k.refused() || !k.Rules.Checks[rules.OnMap] || !k.Rules.Checks[rules.CellsFree] {
		return
	}
	for x, y := range state.Footprint(origin, k.Rules.Construction.Footprint) {
		if !k.isWalkable(x, y) {
			k.require(rules.CellsWalkable, false, int64(x), int64(y))
			return
		}
	}
}

//game:method ConstructionSystem.IsInsideBuildInfluence
func (k *Kernel) checkNeighbours(slot nova.Slot, origin state.Cell) {
	r := &k.Rules.Construction
	toAnchor, toBuilding := k.distanceToAnchor(slot, origin, r.AnchorRoles), k.distanceToBuildings(origin)
	k.require(rules.NearAnchor, toAnchor <= r.BuildRadius, int64(toAnchor), int64(r.BuildRadius))
	//game:method ConstructionSystem.HasMinimumBuildingSpacing
	k.require(rules.ClearOfBuildings, toBuilding >= r.BuildingGap, int64(toBuilding), int64(r.BuildingGap))
}

// HasAnchor reports whether a slot has a finished building of one of these roles within the build radius of an origin.
func (k *Kernel) HasAnchor(slot nova.Slot, origin state.Cell, roles rules.RoleSet) bool {
	return k.distanceToAnchor(slot, origin, roles) <= k.Rules.Construction.BuildRadius
}

//game:method ConstructionSystem.IsInsideBuildInfluence
func (k *Kernel) distanceToAnchor(slot nova.Slot, origin state.Cell, roles rules.RoleSet) int {
	nearest := NothingFound
	for _, row := range k.state.Construction.Buildings {
		e := k.state.Entities.ByID(row.Entity)
		if e == nil || e.Owner != slot {
			continue
		}
		if k.isSite(e) || !roles.Has(row.Definition.Role()) {
			continue
		}
		nearest = min(nearest, k.footprintDistance(origin, row.Origin))
	}
	return nearest
}

// Quirk: a site counts even if it is dead, and a building does not.
//
//game:method ConstructionSystem.HasMinimumBuildingSpacing
func (k *Kernel) distanceToBuildings(origin state.Cell) int {
	nearest := NothingFound
	for _, site := range k.state.Construction.Sites {
		//game:rule construction.gap_counts_sites a new building keeps its distance from sites
		nearest = min(nearest, k.footprintDistance(origin, site.Origin))
	}
	for _, row := range k.state.Construction.Buildings {
		if k.state.Entities.ByID(row.Entity) == nil {
			continue
		}
		nearest = min(nearest, k.footprintDistance(origin, row.Origin))
	}
	return nearest
}

// Quirk: exhausted fields count too.
//
//game:method ConstructionSystem.HasValidFieldSpacing
func (k *Kernel) distanceToFields(origin state.Cell) int {
	nearest := NothingFound
	for _, field := range k.state.Economy.Fields {
		nearest = min(nearest, k.distanceToFootprint(field.Cell, origin))
	}
	return nearest
}

//game:method ConstructionSystem.HasValidFieldSpacing
func (k *Kernel) checkFields(role rules.Role, nearest int) {
	r := &k.Rules.Construction
	if role != rules.Refinery {
		k.require(rules.ClearOfFields, nearest >= r.FieldGap, int64(nearest), int64(r.FieldGap))
		return
	}
	k.require(rules.ClearOfFields, nearest >= r.RefineryFieldMin, int64(nearest), int64(r.RefineryFieldMin))
	k.require(rules.NearField, nearest <= r.RefineryFieldMax, int64(nearest), int64(r.RefineryFieldMax))
}

//game:method ConstructionSystem.HasFinishedBuildings
func (k *Kernel) checkPrerequisites(slot nova.Slot, needed rules.RoleSet) {
	lacking := needed &^ k.rolesOwned(slot)
	k.require(rules.HasPrerequisites, lacking == 0, int64(needed), int64(lacking))
}

// rolesOwned holds the roles of a slot's finished buildings.
//
//game:method ConstructionSystem.GetMissingPrerequisiteRoles
//game:method ConstructionSystem.RoleMask
func (k *Kernel) rolesOwned(slot nova.Slot) (roles rules.RoleSet) {
	for _, row := range k.state.Construction.Buildings {
		e := k.state.Entities.ByID(row.Entity)
		if e == nil || e.Owner != slot {
			continue
		}
		roles |= 1 << row.Definition.Role()
	}
	return roles
}

// Quirk: these are the power figures of the tick before, so 0 in tick 1.
//
//game:method ConstructionSystem.ValidatePlacement
func (k *Kernel) checkPower(slot nova.Slot, needed int32) {
	account := k.account(slot)
	spare := account.PowerProvided - account.PowerRequired
	k.require(rules.HasPower, spare >= needed, int64(spare), int64(needed))
}

//game:method ConstructionSystem.TryPlaceBuilding
func (k *Kernel) placeBuilding(slot nova.Slot, id rules.DefinitionID, origin state.Cell) {
	k.checkPlacement(slot, id, origin)
	if k.refused() {
		return
	}
	index := k.createSite(slot, id, origin)
	price := k.buildingPrice(id)
	//game:rule construction.charges placing a building takes its cost
	k.pay(slot, price, because(Bought, int(index), nobody).of(id))
}

// createSite returns the index of the site's entity.
//
//game:method ConstructionSystem.CreateSite
func (k *Kernel) createSite(slot nova.Slot, id rules.DefinitionID, origin state.Cell) int32 {
	row, index := k.erect(k.siteEntity(slot, id, origin), id, origin)
	site := state.Site{Building: row}
	//game:rule construction.assigns_builder a new site is given a builder
	k.assignBuilder(&site, slot)
	k.addSite(site)
	return index
}

//game:method ConstructionSystem.SpawnBuildingEntity
func (k *Kernel) siteEntity(slot nova.Slot, id rules.DefinitionID, origin state.Cell) state.Entity {
	r, e := &k.Rules.Construction, state.NewEntity(k.Rules, slot, id, k.centre(origin))
	//game:rule construction.sites_start_weak a site starts with almost no health
	e.Health = r.SiteHealth
	// Quirk: in the older builds a site is a generic unit, and so it is armed.
	if !r.SitesHaveRole.On() {
		e.Role = rules.GenericUnit
	}
	return e
}

// erect spawns a building's entity and occupies its cells.
//
//game:method ConstructionSystem.SpawnBuildingEntity
//game:method ConstructionSystem.CreateSite
func (k *Kernel) erect(e state.Entity, id rules.DefinitionID, origin state.Cell) (state.Building, int32) {
	index := k.spawn(e, because(Placed, nobody, nobody).of(id))
	//game:method ConstructionSystem.CreateSite
	k.occupy(origin)
	//game:method ConstructionSystem.CreateSite
	return state.Building{Definition: id, Origin: origin, Entity: k.entity(index).ID()}, index
}
