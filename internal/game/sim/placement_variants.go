package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:replaces Kernel.buildingPrice if r.Construction.PricePercent != 100
func (k *Kernel) buildingPriceVariant(id rules.DefinitionID) int64 {
	return k.buildingPrice(id) * k.Rules.Construction.PricePercent / 100
}

//game:replaces Kernel.checkNeighbours if r.Construction.SpacingVariants != usual.Construction.SpacingVariants
func (k *Kernel) checkNeighboursVariant(slot nova.Slot, origin state.Cell) {
	r, toAnchor, toBuilding := &k.Rules.Construction, NothingFound, NothingFound
	take := func(row state.Building, isSite bool) {
		isOwn := k.isOwnedBy(row.Entity, slot)
		dx, dy := k.footprintAt(origin).gapTo(k.footprintAt(row.Origin))
		if isOwn || r.GapCountsEnemies.On() && (isSite || k.exists(row.Entity)) {
			toBuilding = min(toBuilding, max(dx, dy))
		}
		if isOwn && r.AnchorRoles.Has(row.Definition.Role()) && (!isSite || r.SitesAnchor) {
			squared := r.AnchorMetric.Squared(int64(dx), int64(dy))
			toAnchor = min(toAnchor, int(math.Ceil(math.Sqrt(float64(squared)))))
		}
	}
	for _, site := range k.state.Construction.Sites {
		take(site.Building, true)
	}
	for _, row := range k.state.Construction.Buildings {
		take(row, false)
	}
	k.require(rules.NearAnchor, toAnchor <= r.BuildRadius, int64(toAnchor), int64(r.BuildRadius))
	//game:method ConstructionSystem.HasMinimumBuildingSpacing
	k.require(rules.ClearOfBuildings, toBuilding >= r.BuildingGap, int64(toBuilding), int64(r.BuildingGap))
}

//game:replaces Kernel.distanceToFields if !r.Construction.GapCountsExhausted.On()
func (k *Kernel) distanceToFieldsVariant(origin state.Cell) int {
	nearest := NothingFound
	for _, field := range k.state.Economy.Fields {
		if !isExhausted(&field) {
			nearest = min(nearest, k.distanceToFootprint(field.Cell, origin))
		}
	}
	return nearest
}

//game:replaces Kernel.checkPrerequisites if r.Construction.PrerequisiteVariants != (rules.PrerequisiteVariants{})
func (k *Kernel) checkPrerequisitesVariant(slot nova.Slot, needed rules.RoleSet) {
	r, lacking := &k.Rules.Construction, needed&^k.rolesOwned(slot)
	for _, site := range k.state.Construction.Sites {
		if r.SitesMeetPrerequisites && k.isOwnedBy(site.Entity, slot) {
			lacking &^= rules.Roles(site.Definition.Role())
		}
	}
	hasEnough := lacking == 0 || r.OnePrerequisiteIsAll && lacking != needed
	k.require(rules.HasPrerequisites, hasEnough, int64(needed), int64(lacking))
}

//game:replaces Kernel.checkPower if r.Construction.SparePower != 0
func (k *Kernel) checkPowerVariant(slot nova.Slot, needed int32) {
	k.checkPower(slot, needed+k.Rules.Construction.SparePower)
}

//game:replaces Kernel.pushOutUnits if r.Construction.PushOutVariants != usual.Construction.PushOutVariants
func (k *Kernel) pushOutUnitsVariant(origin state.Cell) {
	r, footprint := &k.Rules.Construction, k.footprintAt(origin)
	for _, index := range k.inOrder(r.PushOutOrder, k.visit(mobile, false)) {
		e := k.entity(index)
		start := e.Cell()
		if !footprint.contains(start) {
			continue
		}
		if r.PushOutFromCentre {
			start = k.centre(origin)
		}
		cell, found := k.findPushOutCell(start)
		if !found {
			continue
		}
		e.X, e.Y = fix.FromInt(int(cell.X)), fix.FromInt(int(cell.Y))
		if r.PushOutToMiddle {
			e.X, e.Y = e.X+fix.Half, e.Y+fix.Half
		}
		k.grid.rebin(int(index), e)
		if r.PushOutStops {
			e.Stop()
		} else if e.Moving != 0 && footprint.contains(e.Goal) {
			e.Order(cell, cell)
		}
	}
}

//game:replaces Kernel.findPushOutCell if r.Construction.SearchVariants != usual.Construction.SearchVariants
func (k *Kernel) findPushOutCellVariant(start state.Cell) (cell state.Cell, found bool) {
	r := &k.Rules.Construction
	for x, y := range scannedRings(start, r.SearchFirstRing, r.SearchRings, r.SearchScan) {
		if k.isCellFree(x, y) && k.isWalkable(x, y) && !k.hasEntityOn(x, y) {
			return state.CellAt(x, y), true
		}
	}
	return state.Cell{}, false
}
