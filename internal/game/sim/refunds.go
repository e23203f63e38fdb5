package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

//game:method ConstructionSystem.ValidateCancel
func (k *Kernel) cancelConstruction(id nova.EntityID) {
	row := k.state.Construction.SiteRow(id)
	k.require(rules.IsSite, row >= 0, int64(id))
	if k.refused() {
		return
	}
	k.cancelSite(row)
}

//game:method ConstructionSystem.CancelConstruction
func (k *Kernel) cancelSite(row int) {
	site := k.state.Construction.Sites[row]
	why := because(Cancelled, site.Entity.Index(), nobody).of(site.Definition)
	refund := k.Rules.Definition(site.Definition).Cost * k.Rules.Construction.CancelRefundPercent / 100
	//game:rule construction.cancel_refunds cancelling a site refunds part of its cost
	k.deposit(k.state.Entities.ByID(site.Entity).Owner, refund, why)
	k.despawn(why)
	//game:rule construction.cancel_opens_cells the cells of a cancelled site are opened
	k.vacate(site.Origin)
	k.removeSite(row)
}

//game:method ConstructionSystem.ValidateSell
func (k *Kernel) sell(id nova.EntityID) {
	row := k.state.Construction.BuildingRow(id)
	k.require(rules.IsFinished, row >= 0, int64(id))
	if k.refused() {
		return
	}
	k.sellBuilding(row)
}

// sellBuilding refunds first, so that a Storage being sold still holds its own refund.
//
//game:method ConstructionSystem.SellBuilding
func (k *Kernel) sellBuilding(row int) {
	building := k.state.Construction.Buildings[row]
	why := because(Sold, building.Entity.Index(), nobody).of(building.Definition)
	refund := k.Rules.Definition(building.Definition).Cost * k.Rules.Construction.SellRefundPercent / 100
	//game:rule construction.sell_refunds selling a building refunds part of its cost
	k.deposit(k.state.Entities.ByID(building.Entity).Owner, refund, why)
	k.despawn(why)
	//game:rule construction.sell_opens_cells the cells of a sold building are opened
	k.vacate(building.Origin)
	k.removeBuilding(row)
}
