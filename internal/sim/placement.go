package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// CheckPlacement returns the result that PlaceBuilding would have now.
func (k *Kernel) CheckPlacement(slot nova.Slot, id rules.DefinitionID, origin state.Cell) command.Result {
	if !id.IsBuilding() || id.Faction() != k.player(slot).Faction {
		return command.RejectedInvalidTarget
	}
	player, d := k.player(slot), k.Rules.Definition(id)
	if player.Credits < d.Cost {
		return command.RejectedInsufficientResources
	}
	if !k.footprintIsOpen(origin) || !k.fitsAmongBuildings(slot, origin) || !k.fitsAmongFields(id.Role(), origin) {
		return command.RejectedInvalidTarget
	}
	// Quirk: these are the power figures of the tick before, so 0 in tick 1.
	lacksPower := d.PowerRequired > 0 && player.PowerProvided-player.PowerRequired < d.PowerRequired
	if d.Prerequisites&^k.finishedRoles(slot) != 0 || lacksPower || len(k.state.Construction.Sites) >= state.MaxSites {
		return command.RejectedPrerequisitesNotMet
	}
	return command.Applied
}

func (k *Kernel) footprintIsOpen(origin state.Cell) bool {
	for x, y := range state.Footprint(origin) {
		if !k.terrain.open.Has(x, y) {
			return false
		}
	}
	return max(origin.X, origin.Y) <= state.MaxOrigin
}

func (k *Kernel) fitsAmongBuildings(slot nova.Slot, origin state.Cell) (anchored bool) {
	gap := func(row state.Building) int { return row.Origin.Distance(origin) - (rules.Footprint - 1) }
	for _, site := range k.state.Construction.Sites {
		if gap(site.Building) < k.Rules.BuildingGap {
			return false
		}
	}
	for _, row := range k.state.Construction.Buildings {
		if e := k.state.Entities.ByID(row.Entity); e != nil {
			if gap(row) < k.Rules.BuildingGap {
				return false
			}
			anchored = anchored || e.Owner == slot && gap(row) <= k.Rules.BuildRadius && !k.counted().isSite[row.Entity.Index()]
		}
	}
	return anchored
}

func (k *Kernel) fitsAmongFields(role rules.Role, origin state.Cell) bool {
	centre, nearest := state.Cell{X: origin.X + 1, Y: origin.Y + 1}, 1<<16
	for _, field := range k.state.Economy.Fields { // exhausted ones too
		nearest = min(nearest, field.Cell.Distance(centre)-rules.Footprint/2)
	}
	if role == rules.Refinery {
		return nearest >= k.Rules.RefineryFieldMin && nearest <= k.Rules.RefineryFieldMax
	}
	return nearest >= k.Rules.FieldGap
}

func (k *Kernel) finishedRoles(slot nova.Slot) (roles rules.RoleSet) {
	for _, row := range k.state.Construction.Buildings {
		if e := k.state.Entities.ByID(row.Entity); e != nil && e.Owner == slot {
			roles |= rules.Roles(row.Definition.Role())
		}
	}
	return roles
}

func (k *Kernel) placeBuilding(slot nova.Slot, id rules.DefinitionID, origin state.Cell) command.Result {
	if result := k.CheckPlacement(slot, id, origin); result != command.Applied {
		return result
	}
	if k.state.Entities.Full() {
		panic(storeFull)
	}
	k.player(slot).Credits -= k.Rules.Definition(id).Cost
	row, site := k.erect(slot, id, origin)
	site.Health = 1
	construction := &k.state.Construction
	construction.Sites = append(construction.Sites, state.Site{Building: row, Builder: k.counted().slots[slot].firstBuilder})
	k.census.stale = true
	k.staleRows = k.staleRows || row.Entity == 0
	return command.Applied
}

// erect spawns a building's entity, blocks its cells and clears them of units.
func (k *Kernel) erect(slot nova.Slot, id rules.DefinitionID, origin state.Cell) (state.Building, *state.Entity) {
	row := state.Building{Definition: id, Origin: origin}
	e := k.spawn(state.NewEntity(slot, id.Role(), k.Rules.Definition(id), row.Centre()))
	row.Entity = e.ID()
	k.writeFootprint(origin, true)
	k.pushOut(row.Centre())
	return row, e
}

func (k *Kernel) pushOut(centre state.Cell) {
	for _, index := range k.counted().mobile {
		e := &k.state.Entities.Slots[index]
		if e.Cell().Distance(centre) > rules.Footprint/2 {
			continue
		}
		if cell, found := k.freeCell(e.Cell(), onMap); found {
			e.X, e.Y = nova.Fixed(cell.X)<<16, nova.Fixed(cell.Y)<<16
			k.crowd.rebin(int(index), e)
			if e.Moving != 0 && e.Goal.Distance(centre) <= rules.Footprint/2 {
				e.Order(cell, cell)
			}
		}
	}
}

func (k *Kernel) cancelConstruction(slot nova.Slot, id nova.EntityID) command.Result {
	construction := &k.state.Construction
	row := construction.SiteRow(id)
	if row < 0 {
		return command.RejectedInvalidTarget
	}
	k.demolish(slot, construction.Sites[row].Building, k.Rules.CancelRefundPercent)
	construction.Sites = slices.Delete(construction.Sites, row, row+1)
	return command.Applied
}

func (k *Kernel) sell(slot nova.Slot, id nova.EntityID) command.Result {
	construction := &k.state.Construction
	row := construction.BuildingRow(id)
	if row < 0 {
		return command.RejectedInvalidTarget
	}
	k.demolish(slot, construction.Buildings[row], k.Rules.SellRefundPercent)
	construction.Buildings = slices.Delete(construction.Buildings, row, row+1)
	return command.Applied
}

// demolish refunds first, so that a Storage being sold still holds its own refund.
func (k *Kernel) demolish(slot nova.Slot, row state.Building, refundPercent int64) {
	k.deposit(slot, percent(k.Rules.Definition(row.Definition).Cost, refundPercent))
	k.despawn(row.Entity.Index())
	k.writeFootprint(row.Origin, false)
}
