package sim

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) stepExecution() {
	if order := k.Rules.Execution.CommandOrder; order != rules.BySlot {
		sortCommands(order, k.executed)
	}
	for _, record := range k.executed {
		k.execute(record)
		first := nobody
		if len(k.actors) > 0 {
			first = int(k.actors[0])
		}
		k.report(Ordered, record.Slot(), because(NoReason, first, nobody), int64(k.result))
		k.results = append(k.results, k.result)
	}
}

func sortCommands(order rules.CommandOrder, records []command.Record) {
	slices.SortStableFunc(records, func(a, b command.Record) int {
		slots, sequences := cmp.Compare(a.Slot(), b.Slot()), cmp.Compare(a.Sequence(), b.Sequence())
		switch order {
		case rules.BySlotReversed:
			return -slots
		case rules.BySequence:
			return sequences
		case rules.BySequenceReversed:
			return -sequences
		case rules.BySlotThenSequenceReversed:
			return cmp.Or(slots, -sequences)
		case rules.AllReversed:
			return cmp.Or(-slots, -sequences)
		default:
			return cmp.Compare(a.Kind(), b.Kind())
		}
	})
}

// execute checks one command and, if it passes, applies it. A refused command changes nothing.
func (k *Kernel) execute(record command.Record) {
	p, slot := &k.payload, record.Slot()
	record.Decode(p)
	k.result = command.Applied
	k.require(rules.MatchUndecided, k.state.Victory.Outcome == state.Undecided)
	k.findActors(slot, p.Actors)
	if p.Kind == command.AttackTarget || p.Kind == command.Repair {
		k.require(rules.TargetAlive, k.state.Entities.ByID(p.Target) != nil, int64(p.Target))
	}
	if k.refused() {
		return
	}
	switch p.Kind {
	case command.Move:
		k.move(p)
	case command.Stop:
		k.clearActors(k.Rules.Execution.StopClears)
	case command.AttackTarget:
		k.attack(slot, p.Target)
	case command.Harvest:
		k.orderHarvest(p.Field)
	case command.ReturnCargo:
		k.orderReturn()
	case command.PlaceBuilding:
		k.placeBuilding(slot, rules.DefinitionID(p.Definition), state.Cell{X: p.GridX, Y: p.GridY})
	case command.CancelConstruction:
		k.cancelConstruction(p.Actors[0])
	case command.Repair:
		k.orderRepair(slot, p.Target)
	case command.Sell:
		k.sell(p.Actors[0])
	case command.QueueUnit:
		k.queueUnit(slot, p.Actors[0], rules.DefinitionID(p.Definition), p.Count)
	case command.CancelProduction:
		k.cancelProduction(p.Actors[0], int(p.QueueIndex))
	case command.SetRallyPoint:
		k.setRallyPoint(p.Actors[0], p.X, p.Y)
	default: // InstallDefenseModule
		k.require(rules.ModulesAvailable, false)
	}
}

// findActors lists the actors' indices in k.actors. The first bad id refuses the command for them all.
func (k *Kernel) findActors(slot nova.Slot, ids []nova.EntityID) {
	k.actors = k.actors[:0]
	for i, id := range ids {
		actor := k.state.Entities.ByID(id)
		good := actor != nil && (actor.Owner == slot || !k.Rules.Checks[rules.ActorsOwned])
		isLast := i == len(ids)-1
		if good {
			k.actors = append(k.actors, int32(id.Index()))
		} else if k.Rules.Execution.SkipsBadActors && (!isLast || len(k.actors) > 0) {
			continue
		}
		// The log gets the checks of one actor only: the bad one, or else the last.
		if !good || isLast {
			k.require(rules.ActorsAlive, actor != nil, int64(id))
			if actor != nil {
				k.require(rules.ActorsOwned, actor.Owner == slot, int64(id), int64(actor.Owner))
			}
			return
		}
	}
}

func (k *Kernel) allActors(test func(*state.Entity) bool) bool {
	return !slices.ContainsFunc(k.actors, func(index int32) bool { return !test(k.entity(index)) })
}

func (k *Kernel) actorsAre(role rules.Role) bool {
	return k.allActors(func(actor *state.Entity) bool { return actor.Role == role })
}

func (k *Kernel) clearActors(parts rules.EntityFields) {
	for i := 0; i < len(k.actors) && parts != 0; i++ {
		k.clearFields(k.actors[i], parts)
	}
}

func isMobile(e *state.Entity) bool { return e.Speed > 0 }

func (k *Kernel) move(p *command.Payload) {
	r := &k.Rules.Execution
	destination := k.terrain.clamp(p.X, p.Y)
	if r.MoveRoundsToNearest {
		destination = k.terrain.nearest(p.X, p.Y)
	}
	x, y := int(destination.X), int(destination.Y)
	k.require(rules.ActorsMobile, k.allActors(isMobile))
	k.require(rules.DestinationOpen, k.terrain.open.Has(x, y), int64(x), int64(y))
	if k.refused() {
		return
	}
	k.clearActors(r.MoveClears)
	if r.MoveRequestsField.On() {
		k.requestDestination(destination)
	}
	// Quirk: a building takes a place in the formation too, and stays "moving".
	if r.FormationSkipsImmobile {
		k.actors = slices.DeleteFunc(k.actors, func(index int32) bool { return !isMobile(k.entity(index)) })
	}
	slices.Sort(k.actors)
	k.formUp(k.inOrder(r.FormationOrder, k.actors), destination)
}

// formUp gives each actor a goal of its own around the destination, for as long as there are cells.
func (k *Kernel) formUp(waiting []int32, destination state.Cell) {
	r, open := &k.Rules.Execution, &k.terrain.open
	for x, y := range rings(destination, r.FormationFirstRing, r.FormationRings, r.FormationScan) {
		switch {
		case len(waiting) == 0:
			return
		case !open.Contains(x, y) || r.FormationSkipsBlocked.On() && !open.Has(x, y):
		case r.FormationSkipsTaken && k.grid.anyoneOn(x, y, k.state.Entities.Slots):
		case r.FormationSharesTarget.On():
			k.orderMove(waiting[0], destination, state.CellAt(x, y))
			waiting = waiting[1:]
		default:
			k.orderMove(waiting[0], state.CellAt(x, y), state.CellAt(x, y))
			waiting = waiting[1:]
		}
	}
	for _, index := range waiting {
		k.orderMove(index, destination, destination)
	}
}

func (k *Kernel) attack(slot nova.Slot, id nova.EntityID) {
	r, target := &k.Rules.Execution, k.state.Entities.ByID(id)
	k.checkAttack(slot, id, target)
	if k.refused() {
		return
	}
	k.clearActors(r.AttackClears)
	for _, index := range k.actors {
		if actor := k.entity(index); actor.Attack.Index < 0 || !r.AttackKeepsOldAim {
			actor.Attack = k.handleAt(id.Index())
		}
		if r.AttackMoves {
			k.orderMove(index, target.Cell(), target.Cell())
		}
	}
	k.staleTargets = true
}

// No build makes any of these checks, so the costly ones are guarded.
func (k *Kernel) checkAttack(slot nova.Slot, id nova.EntityID, target *state.Entity) {
	if k.Rules.Checks[rules.ActorsArmed] {
		k.require(rules.ActorsArmed, k.allActors(func(e *state.Entity) bool { return k.definitionOf(e).Damage > 0 }))
	}
	k.require(rules.TargetHostile, target.Owner != slot, int64(id))
	if k.Rules.Checks[rules.TargetVisible] {
		k.require(rules.TargetVisible, k.isVisible(slot, k.terrain.clamp(target.X, target.Y)), int64(id))
	}
	k.require(rules.TargetFinished, k.state.Construction.SiteRow(id) < 0, int64(id))
}

func (k *Kernel) orderHarvest(id uint16) {
	r, field := &k.Rules.Execution, k.state.Economy.Field(id)
	k.require(rules.FieldExists, field != nil, int64(id))
	k.require(rules.FieldHasSupply, field == nil || field.Remaining > 0, int64(id))
	k.require(rules.HarvestersHarvest, k.actorsAre(rules.Harvester))
	if k.refused() {
		return
	}
	k.clearActors(r.HarvestClears)
	for _, index := range k.actors {
		k.entity(index).HarvestField = id
		if r.HarvestMoves && field != nil {
			k.orderMove(index, field.Cell, field.Cell)
		}
	}
}

// Quirk: any role takes the order, and keeps the flag until a Stop.
func (k *Kernel) orderReturn() {
	k.require(rules.HarvestersReturn, k.actorsAre(rules.Harvester))
	if k.refused() {
		return
	}
	k.clearActors(k.Rules.Execution.ReturnClears)
	for _, index := range k.actors {
		k.entity(index).Returning = 1
	}
}
