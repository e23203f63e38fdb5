package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) cancelConstruction(id nova.EntityID) {
	r, construction := &k.Rules.Construction, &k.state.Construction
	row := construction.SiteRow(id)
	k.require(rules.IsSite, row >= 0, int64(id))
	if k.refused() {
		return
	}
	site := construction.Sites[row]
	d := k.Rules.Definition(site.Definition)
	refund := r.RefundRounding.Percent(d.Cost, r.CancelRefundPercent)
	if r.CancelHeedsProgress {
		refund = refund * int64(d.Work()-site.Progress) / max(1, int64(d.Work()))
	}
	k.demolish(site.Building, refund, Cancelled)
	construction.Sites = removeRow(r.Tables, construction.Sites, row)
	k.census.stale = true
}

func (k *Kernel) sell(id nova.EntityID) {
	r, construction, e := &k.Rules.Construction, &k.state.Construction, k.state.Entities.ByID(id)
	row := construction.BuildingRow(id)
	k.require(rules.IsFinished, row >= 0, int64(id))
	k.require(rules.SparesHQ, e.Role != rules.HQ, int64(id))
	if k.refused() {
		return
	}
	building := construction.Buildings[row]
	refund := r.RefundRounding.Percent(k.Rules.Definition(building.Definition).Cost, r.SellRefundPercent)
	if r.SellHeedsHealth {
		refund = refund * int64(e.Health) / max(1, int64(e.MaxHealth))
	}
	k.demolish(building, refund, Sold)
	construction.Buildings = removeRow(r.Tables, construction.Buildings, row)
}

// demolish refunds first, so that a Storage being sold still holds its own refund.
func (k *Kernel) demolish(row state.Building, refund int64, reason Reason) {
	r, owner := &k.Rules.Construction, k.state.Entities.ByID(row.Entity).Owner
	why := because(reason, row.Entity.Index(), nobody).of(row.Definition)
	if r.RefundsBeforeRemoval.On() {
		k.deposit(owner, refund, r.RefundIsCapped, why)
	}
	k.despawn(why)
	if !r.RefundsBeforeRemoval.On() {
		k.deposit(owner, refund, r.RefundIsCapped, why)
	}
	if r.RemovalOpensCells.On() {
		k.writeFootprint(row.Origin, false)
	}
}
