package sim

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

const formationRings = 16

// execute checks one command and, if it passes, applies it. A rejected command changes nothing.
func (k *Kernel) execute(record command.Record) command.Result {
	p, slot := &k.payload, record.Slot()
	record.Decode(p)
	k.actors = k.actors[:0]
	for _, id := range p.Actors {
		actor := k.state.Entities.ByID(id)
		if actor == nil {
			return command.RejectedInvalidTarget
		} else if actor.Owner != slot {
			return command.RejectedNotOwned
		}
		k.actors = append(k.actors, actor)
	}
	if (p.Kind == command.AttackTarget || p.Kind == command.Repair) && k.state.Entities.ByID(p.Target) == nil {
		return command.RejectedInvalidTarget
	}
	switch p.Kind {
	case command.Move:
		return k.move(p)
	case command.Stop:
		return k.stop(p)
	case command.AttackTarget:
		return k.attack(p)
	case command.Harvest:
		return k.orderHarvest(p)
	case command.ReturnCargo:
		return k.orderReturn()
	case command.PlaceBuilding:
		return k.placeBuilding(slot, rules.DefinitionID(p.Definition), state.Cell{X: p.GridX, Y: p.GridY})
	case command.CancelConstruction:
		return k.cancelConstruction(slot, p.Actors[0])
	case command.Repair:
		return k.orderRepair(slot, p)
	case command.Sell:
		return k.sell(slot, p.Actors[0])
	case command.QueueUnit:
		return k.queueUnit(slot, p)
	case command.CancelProduction:
		return k.cancelProduction(slot, p)
	case command.SetRallyPoint:
		return k.setRallyPoint(p)
	default: // InstallDefenseModule, which the game has yet to implement
		return command.RejectedPrerequisitesNotMet
	}
}

func (k *Kernel) move(p *command.Payload) command.Result {
	destination := k.terrain.clamp(p.X, p.Y)
	k.requestDestination(destination)
	slices.SortFunc(p.Actors, func(a, b nova.EntityID) int { return cmp.Compare(a.Index(), b.Index()) })
	waiting := p.Actors
	// Quirk: a building takes a place in the formation too, and stays "moving".
	for x, y := range rings(destination, formationRings) {
		if len(waiting) == 0 {
			break
		} else if k.terrain.open.Has(x, y) {
			k.order(waiting[0].Index(), destination, state.CellAt(x, y))
			waiting = waiting[1:]
		}
	}
	for _, id := range waiting {
		k.order(id.Index(), destination, destination)
	}
	return command.Applied
}

func (k *Kernel) order(index int, target, goal state.Cell) {
	k.state.Entities.Slots[index].Order(target, goal)
	k.crowd.wake(index)
}

func (k *Kernel) stop(p *command.Payload) command.Result {
	for i, actor := range k.actors {
		k.order(p.Actors[i].Index(), state.NoCell, state.NoCell)
		actor.Attack, actor.HarvestField, actor.Returning = state.NoHandle, 0, 0
		k.dropRepair(p.Actors[i])
	}
	return command.Applied
}

func (k *Kernel) attack(p *command.Payload) command.Result {
	for _, actor := range k.actors {
		actor.Attack = state.Handle{Index: int32(p.Target.Index()), Generation: uint16(p.Target.Generation())}
	}
	k.staleTargets = true
	return command.Applied
}

func (k *Kernel) orderHarvest(p *command.Payload) command.Result {
	if k.state.Economy.Field(p.Field) == nil || !k.actorsAre(rules.Harvester) {
		return command.RejectedInvalidTarget
	}
	for _, actor := range k.actors {
		actor.HarvestField, actor.Returning = p.Field, 0
	}
	return command.Applied
}

// Quirk: any role takes the order, and keeps the flag until a Stop.
func (k *Kernel) orderReturn() command.Result {
	for _, actor := range k.actors {
		actor.HarvestField, actor.Returning = 0, 1
	}
	return command.Applied
}

func (k *Kernel) actorsAre(role rules.Role) bool {
	return !slices.ContainsFunc(k.actors, func(actor *state.Entity) bool { return actor.Role != role })
}
