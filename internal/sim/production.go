package sim

import (
	"math/bits"

	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) queueUnit(slot nova.Slot, p *command.Payload) command.Result {
	id, building, production := rules.DefinitionID(p.Definition), p.Actors[0], &k.state.Production
	d, row := k.Rules.Definition(id), production.Row(building)
	price := d.Cost * int64(p.Count)
	switch {
	case !id.IsUnit() || id.Faction() != k.player(slot).Faction:
		return command.RejectedInvalidTarget
	case k.actors[0].Role != d.Producer || k.state.Construction.BuildingRow(building) < 0:
		return command.RejectedInvalidTarget
	case d.Tier == 2 && !k.state.Construction.Tier2.Has(slot):
		return command.RejectedPrerequisitesNotMet
	case row == nil && production.Full() || row != nil && row.Length == state.MaxQueue:
		return command.RejectedPrerequisitesNotMet
	case k.player(slot).Credits < price:
		return command.RejectedInsufficientResources
	}
	k.player(slot).Credits -= price
	row = k.producerRow(building)
	row.Entries[row.Length] = state.QueueEntry{Definition: id, Remaining: p.Count}
	row.Length++
	return command.Applied
}

func (k *Kernel) cancelProduction(slot nova.Slot, p *command.Payload) command.Result {
	row := k.state.Production.Row(p.Actors[0])
	if row == nil || p.QueueIndex >= uint16(row.Length) {
		return command.RejectedInvalidTarget
	}
	entry := row.Entries[p.QueueIndex]
	k.deposit(slot, k.Rules.Definition(entry.Definition).Cost*int64(entry.Remaining))
	row.Remove(int(p.QueueIndex))
	return command.Applied
}

func (k *Kernel) setRallyPoint(p *command.Payload) command.Result {
	construction := &k.state.Construction
	if !k.actors[0].Role.IsProducer() || construction.BuildingRow(p.Actors[0]) < 0 || !construction.Occupied.Contains(p.X.Cell(), p.Y.Cell()) {
		return command.RejectedInvalidTarget
	}
	row := k.producerRow(p.Actors[0])
	row.RallyX, row.RallyY = p.X, p.Y
	return command.Applied
}

// producerRow returns the building's row, made in the lowest free position if need be.
func (k *Kernel) producerRow(building nova.EntityID) *state.Producer {
	production := &k.state.Production
	if row := production.Row(building); row != nil {
		return row
	} else if production.Full() {
		panic(producersFull)
	}
	position, cell := bits.TrailingZeros64(^production.Taken), k.state.Entities.ByID(building).Cell()
	production.Taken |= 1 << position
	production.Positions[position] = state.Producer{Entity: building, RallyX: fix.FromInt(int(cell.X) + 2), RallyY: fix.FromInt(int(cell.Y))}
	return &production.Positions[position]
}

func (k *Kernel) stepProduction() {
	k.enter(productionPhase)
	production := &k.state.Production
	for position, row := range production.Rows() {
		if building := k.state.Entities.ByID(row.Entity); building == nil {
			production.Taken &^= 1 << position
		} else if row.Length > 0 {
			k.produce(row, building)
		}
	}
}

func (k *Kernel) produce(row *state.Producer, building *state.Entity) {
	k.at.entity = row.Entity.Index()
	head := &row.Entries[0]
	d := k.Rules.Definition(head.Definition)
	if head.Progress = fix.Add(head.Progress, k.workRate(building.Owner)); head.Progress < d.Work() {
		return
	}
	cell, found := state.Cell{}, false
	if !k.state.Entities.Full() {
		cell, found = k.freeCell(building.Cell(), onGrid)
	}
	if !found {
		head.Progress = d.Work()
		return
	}
	unit := k.spawn(state.NewEntity(building.Owner, head.Definition.Role(), d, cell))
	// Quirk: no flow field is requested, so the unit usually steers straight.
	if rally := state.CellAt(row.RallyX.Cell(), row.RallyY.Cell()); rally != cell {
		unit.Order(rally, rally)
	}
	head.Progress -= d.Work()
	if head.Remaining--; head.Remaining == 0 {
		row.Remove(0)
	}
}
