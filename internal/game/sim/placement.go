package sim

import (
	"math"
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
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
	k.require(rules.IsBuilding, id.IsBuilding(), int64(id))
	if k.refused() {
		return k.result
	}
	r, account, d := &k.Rules.Construction, k.account(slot), k.Rules.Definition(id)
	k.require(rules.BuildingOfFaction, id.Faction() == account.Faction, int64(id))
	k.require(rules.BuildingAffordable, k.canPay(slot, k.buildingPrice(id)), account.Credits, k.buildingPrice(id))
	k.checkGround(origin)
	for x, y := range state.Footprint(origin, r.Footprint) {
		k.require(rules.CellsWalkable, k.terrain.open.Has(x, y) || !k.Rules.Terrain.Blocks(x, y), int64(x), int64(y))
	}
	k.checkNeighbours(slot, origin)
	k.checkFields(id.Role(), origin)

	lacking := d.Prerequisites &^ k.rolesOwned(slot)
	hasEnough := lacking == 0 || r.OnePrerequisiteIsAll && lacking != d.Prerequisites
	k.require(rules.HasPrerequisites, hasEnough, int64(d.Prerequisites), int64(lacking))
	if d.PowerRequired > 0 {
		// Quirk: these are the power figures of the tick before, so 0 in tick 1.
		spare, needed := account.PowerProvided-account.PowerRequired, d.PowerRequired+r.SparePower
		k.require(rules.HasPower, spare >= needed, int64(spare), int64(needed))
	}
	k.require(rules.HasBuilder, k.counted().slots[slot].hasBuilder)
	sites := len(k.state.Construction.Sites)
	k.require(rules.SiteRoom, sites < r.MaxSites, int64(sites), int64(r.MaxSites))
	return k.result
}

func (k *Kernel) buildingPrice(id rules.DefinitionID) int64 {
	return rules.Down.Percent(k.Rules.Definition(id).Cost, k.Rules.Construction.PricePercent)
}

func (k *Kernel) checkGround(origin state.Cell) {
	side, occupied := k.Rules.Construction.Footprint, &k.state.Construction.Occupied
	lastX, lastY := int(origin.X)+side-1, int(origin.Y)+side-1
	k.require(rules.OnGrid, occupied.Contains(lastX, lastY), int64(origin.X), int64(origin.Y))
	k.require(rules.OnMap, k.terrain.open.Contains(lastX, lastY), int64(origin.X), int64(origin.Y))
	taken, crowded := 0, false
	for x, y := range state.Footprint(origin, side) {
		if occupied.Has(x, y) {
			taken++
		}
		crowded = crowded || k.grid.anyoneOn(x, y, k.state.Entities.Slots)
	}
	k.require(rules.CellsFree, taken == 0, int64(taken), int64(side*side))
	k.require(rules.CellsEmpty, !crowded)
}

func (k *Kernel) checkNeighbours(slot nova.Slot, origin state.Cell) {
	r, construction := &k.Rules.Construction, &k.state.Construction
	nearest, nearestAnchor := NothingFound, NothingFound
	measure := func(row state.Building, isSite bool) {
		e := k.state.Entities.ByID(row.Entity)
		isOwn := e != nil && e.Owner == slot
		// Quirk: a site counts even if it is dead, and a building does not.
		keepsGap := isSite && r.GapCountsSites.On() || !isSite && e != nil
		if keepsGap && (isOwn || r.GapCountsEnemies.On()) {
			nearest = min(nearest, row.Origin.Distance(origin)-(r.Footprint-1))
		}
		anchors := e != nil && (isOwn || r.EnemiesAnchor) && r.AnchorRoles.Has(row.Definition.Role())
		if anchors && (r.SitesAnchor || !k.counted().isSite[row.Entity.Index()]) {
			nearestAnchor = min(nearestAnchor, k.anchorDistance(row.Origin, origin))
		}
	}
	for _, site := range construction.Sites {
		measure(site.Building, true)
	}
	for _, row := range construction.Buildings {
		measure(row, false)
	}
	k.require(rules.NearAnchor, nearestAnchor <= r.BuildRadius, int64(nearestAnchor), int64(r.BuildRadius))
	k.require(rules.ClearOfBuildings, nearest >= r.BuildingGap, int64(nearest), int64(r.BuildingGap))
}

// HasAnchor reports whether a slot has a finished building of one of these roles within the build radius of an origin.
func (k *Kernel) HasAnchor(slot nova.Slot, origin state.Cell, roles rules.RoleSet) bool {
	return slices.ContainsFunc(k.state.Construction.Buildings, func(row state.Building) bool {
		e := k.state.Entities.ByID(row.Entity)
		return e != nil && e.Owner == slot && roles.Has(row.Definition.Role()) &&
			k.anchorDistance(row.Origin, origin) <= k.Rules.Construction.BuildRadius
	})
}

// anchorDistance measures between the edges of two footprints, rounded up to whole cells.
func (k *Kernel) anchorDistance(a, b state.Cell) int {
	r := &k.Rules.Construction
	gap := func(a, b uint16) int64 { return max(0, int64(max(a, b)-min(a, b))-int64(r.Footprint-1)) }
	squared := r.AnchorMetric.Squared(gap(a.X, b.X), gap(a.Y, b.Y))
	if squared == 0 {
		return 0
	}
	return int(fix.FloorSqrt(squared-1)) + 1
}

func (k *Kernel) checkFields(role rules.Role, origin state.Cell) {
	r, nearest := &k.Rules.Construction, NothingFound
	for _, field := range k.state.Economy.Fields {
		// Quirk: exhausted fields count too.
		if field.Remaining > 0 || r.GapCountsExhausted.On() {
			dx, dy := k.offsetFrom(origin, field.Cell)
			nearest = min(nearest, max(dx, dy))
		}
	}
	if role != rules.Refinery {
		k.require(rules.ClearOfFields, nearest >= r.FieldGap, int64(nearest), int64(r.FieldGap))
		return
	}
	k.require(rules.ClearOfFields, nearest >= r.RefineryFieldMin, int64(nearest), int64(r.RefineryFieldMin))
	k.require(rules.NearField, nearest <= r.RefineryFieldMax, int64(nearest), int64(r.RefineryFieldMax))
}

// offsetFrom says how far a cell lies outside the footprint with this origin, along each axis.
func (k *Kernel) offsetFrom(origin, cell state.Cell) (dx, dy int) {
	last := k.Rules.Construction.Footprint - 1
	dx, dy = int(cell.X)-int(origin.X), int(cell.Y)-int(origin.Y)
	return max(0, -dx, dx-last), max(0, -dy, dy-last)
}

func (k *Kernel) covers(origin, cell state.Cell) bool {
	dx, dy := k.offsetFrom(origin, cell)
	return dx == 0 && dy == 0
}

// centre is the cell on whose corner a building's entity stands.
func (k *Kernel) centre(origin state.Cell) state.Cell {
	half := uint16(k.Rules.Construction.Footprint / 2)
	return state.Cell{X: origin.X + half, Y: origin.Y + half}
}

// rolesOwned holds the roles of a slot's finished buildings.
func (k *Kernel) rolesOwned(slot nova.Slot) (roles rules.RoleSet) {
	add := func(row state.Building) {
		if e := k.state.Entities.ByID(row.Entity); e != nil && e.Owner == slot {
			roles |= rules.Roles(row.Definition.Role())
		}
	}
	for _, row := range k.state.Construction.Buildings {
		add(row)
	}
	if k.Rules.Construction.SitesMeetPrerequisites {
		for _, site := range k.state.Construction.Sites {
			add(site.Building)
		}
	}
	return roles
}

func (k *Kernel) placeBuilding(slot nova.Slot, id rules.DefinitionID, origin state.Cell) {
	r, construction := &k.Rules.Construction, &k.state.Construction
	k.CheckPlacement(slot, id, origin)
	if k.refused() {
		return
	}
	if k.state.Entities.Full() {
		panic(storeFull)
	}
	e := state.NewEntity(k.Rules, slot, id, k.centre(origin))
	if !r.SitesStartHealthy {
		e.Health = r.SiteHealth
	}
	// Quirk: in the older builds a site is a generic unit, and so it is armed.
	if !r.SitesHaveRole.On() {
		e.Role = rules.GenericUnit
	}
	row, index := k.erect(e, id, origin)
	k.pay(slot, k.buildingPrice(id), because(Bought, int(index), nobody).of(id))
	site := state.Site{Building: row, Builder: k.chooseBuilder(slot, origin)}
	construction.Sites = addRow(r.Tables, construction.Sites, site)
	k.census.stale = true
	k.staleRows = k.staleRows || row.Entity == 0
}

// erect spawns a building's entity, blocks its cells and clears them of units.
func (k *Kernel) erect(e state.Entity, id rules.DefinitionID, origin state.Cell) (state.Building, int32) {
	index := k.spawn(e, because(Placed, nobody, nobody).of(id))
	k.writeFootprint(origin, true)
	if k.Rules.Construction.PushesOut.On() {
		for _, unit := range k.inOrder(k.Rules.Construction.PushOutOrder, k.counted().mobile) {
			if k.covers(origin, k.entity(unit).Cell()) {
				k.pushOut(unit, origin)
			}
		}
	}
	return state.Building{Definition: id, Origin: origin, Entity: k.entity(index).ID()}, index
}

func (k *Kernel) pushOut(index int32, origin state.Cell) {
	r, e := &k.Rules.Construction, k.entity(index)
	start := e.Cell()
	if r.PushOutFromCentre {
		start = k.centre(origin)
	}
	cell, found := k.freeCell(start, &r.Search, onMap)
	if !found {
		return
	}
	e.X, e.Y = nova.Fixed(cell.X)<<16, nova.Fixed(cell.Y)<<16
	if r.PushOutToMiddle {
		e.X, e.Y = e.X+fix.Half, e.Y+fix.Half
	}
	k.grid.rebin(int(index), e)
	if r.PushOutStops {
		e.Order(state.NoCell, state.NoCell)
	}
	if e.Moving != 0 && k.covers(origin, e.Goal) && r.PushOutRedirects.On() {
		e.Order(cell, cell)
	}
}
