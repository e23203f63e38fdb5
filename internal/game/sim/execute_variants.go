package sim

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

//game:replaces Kernel.stepExecution if r.Execution.CommandOrder != rules.BySlot
func (k *Kernel) stepExecutionVariant() {
	slices.SortStableFunc(k.executed, func(a, b command.Record) int {
		slots, sequences := cmp.Compare(a.Slot(), b.Slot()), cmp.Compare(a.Sequence(), b.Sequence())
		switch k.Rules.Execution.CommandOrder {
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
	k.stepExecution()
}

//game:replaces Kernel.findActors if r.Execution.SkipsBadActors
func (k *Kernel) findActorsVariant(slot nova.Slot, ids []nova.EntityID) {
	good := slices.DeleteFunc(slices.Clone(ids), func(id nova.EntityID) bool { return !k.isOwnedBy(id, slot) })
	if len(good) == 0 {
		good = ids
	}
	k.findActors(slot, good)
}

// makesMoreChecks reports whether the rules make a check that no build does.
func makesMoreChecks(r *rules.Set) bool {
	for check, isMade := range r.Checks {
		if isMade && !usual.Checks[check] {
			return true
		}
	}
	return false
}

//game:replaces Kernel.execute if makesMoreChecks(r)
func (k *Kernel) executeVariant(slot nova.Slot, p *command.Payload) {
	k.findActors(slot, p.Actors)
	if !k.refused() {
		k.require(rules.MatchUndecided, k.state.Victory.Outcome == state.Undecided)
		k.checkMore(slot, p)
	}
	if !k.refused() {
		k.actors = k.actors[:0]
		k.execute(slot, p)
	}
}

func (k *Kernel) checkMore(slot nova.Slot, p *command.Payload) {
	switch p.Kind {
	case command.Move:
		cell := k.destinationOf(vector{p.X, p.Y})
		//game:method UnitCommandStateView.ApplyMove
		k.require(rules.ActorsMobile, k.allActors(isMobile))
		//game:method UnitCommandStateView.ApplyMove
		k.require(rules.DestinationOpen, k.isWalkable(int(cell.X), int(cell.Y)), int64(cell.X), int64(cell.Y))
	case command.AttackTarget:
		k.checkAttack(slot, p.Target)
	case command.Harvest:
		field := k.state.Economy.Field(p.Field)
		//game:method UnitCommandStateView.AetheriumFieldExists
		k.require(rules.FieldHasSupply, field == nil || !isExhausted(field), int64(p.Field))
	case command.ReturnCargo:
		//game:method UnitCommandStateView.IsHarvester
		k.require(rules.HarvestersReturn, k.actorsAre(rules.Harvester))
	case command.PlaceBuilding:
		isCrowded := false
		for x, y := range state.Footprint(state.Cell{X: p.GridX, Y: p.GridY}, k.Rules.Construction.Footprint) {
			isCrowded = isCrowded || k.hasEntityOn(x, y)
		}
		//game:method ConstructionSystem.ValidatePlacement
		k.require(rules.CellsEmpty, !isCrowded)
		//game:method ConstructionSystem.ValidatePlacement
		k.require(rules.HasBuilder, k.owns(slot, rules.Builder))
	case command.Sell:
		//game:method ConstructionSystem.ValidateSell
		k.require(rules.SparesHQ, k.entity(k.actors[0]).Role != rules.HQ, int64(soleActor(p)))
	case command.SetRallyPoint:
		//game:method ProductionSystem.ValidateSetRallyPoint
		k.require(rules.RallyOpen, k.isWalkable(p.X.Cell(), p.Y.Cell()), int64(p.X.Cell()), int64(p.Y.Cell()))
	default:
	}
}

func (k *Kernel) checkAttack(slot nova.Slot, id nova.EntityID) {
	target := k.state.Entities.ByID(id)
	if target == nil {
		return
	}
	isSeen := int(slot) < len(k.state.Vision.Teams) && k.isVisible(slot, k.cellOnMap(positionOf(target)))
	//game:method UnitCommandStateView.ValidateDomain
	k.require(rules.ActorsArmed, k.allActors(func(e *state.Entity) bool { return k.definitionOf(e).IsArmed() }))
	//game:method UnitCommandStateView.ValidateDomain
	k.require(rules.TargetHostile, target.Owner != slot, int64(id))
	//game:method UnitCommandStateView.ValidateDomain
	k.require(rules.TargetVisible, isSeen, int64(id))
	//game:method UnitCommandStateView.ValidateDomain
	k.require(rules.TargetFinished, !k.isSite(target), int64(id))
}

func (k *Kernel) allActors(test func(*state.Entity) bool) bool {
	return !slices.ContainsFunc(k.actors, func(index int32) bool { return !test(k.entity(index)) })
}

func (k *Kernel) owns(slot nova.Slot, role rules.Role) bool {
	return slices.ContainsFunc(k.living(), func(index int32) bool {
		return k.entity(index).Owner == slot && k.entity(index).Role == role
	})
}

// applyVariant applies the order as the game does, and then clears, restores or sets what the variants say.
//
//game:replaces Kernel.apply if r.Execution.OrderVariants != usual.Execution.OrderVariants
func (k *Kernel) applyVariant(slot nova.Slot, p *command.Payload) {
	r, before := &k.Rules.Execution, map[int32]state.Entity{}
	for _, index := range k.actors {
		before[index] = *k.entity(index)
	}
	k.apply(slot, p)
	if k.refused() {
		return
	}
	for _, index := range k.actors {
		e, was := k.entity(index), before[index]
		switch p.Kind {
		case command.Move:
			k.clearFields(index, r.MoveClears&^rules.MoveOrder)
		case command.AttackTarget:
			k.clearFields(index, r.AttackClears&^rules.AttackTarget)
			if r.AttackKeepsOldAim && was.Attack.Index >= 0 {
				e.Attack = was.Attack
			}
			if cell := k.entity(int32(p.Target.Index())).Cell(); r.AttackMoves {
				k.orderMove(index, cell, cell)
			}
		case command.Harvest:
			e.Returning = was.Returning
			k.clearFields(index, r.HarvestClears&^rules.HarvestField)
			if field := k.state.Economy.Field(p.Field); r.HarvestMoves && field != nil {
				k.orderMove(index, field.Cell, field.Cell)
			}
		case command.ReturnCargo:
			e.HarvestField = was.HarvestField
			k.clearFields(index, r.ReturnClears&^rules.Returning)
		case command.Repair:
			k.clearFields(index, r.RepairClears&^rules.RepairOrder)
		default:
		}
	}
}

// Whether Stop clears the attack target is a switch of the builds, which the plain form reads.
//
//game:replaces Kernel.stop if r.Execution.StopClears|rules.AttackTarget != usual.Execution.StopClears
func (k *Kernel) stopVariant() {
	for _, index := range k.actors {
		k.clearFields(index, k.Rules.Execution.StopClears)
	}
}

//game:replaces Kernel.destinationOf if r.Execution.MoveRoundsToNearest
func (k *Kernel) destinationOfVariant(point vector) state.Cell { return k.nearestCorner(point) }

//game:replaces Kernel.formUp if r.Execution.FormationVariants != usual.Execution.FormationVariants
func (k *Kernel) formUpVariant(actors []int32, destination state.Cell) {
	r := &k.Rules.Execution
	if r.FormationSkipsImmobile {
		actors = slices.DeleteFunc(slices.Clone(actors), func(index int32) bool { return !isMobile(k.entity(index)) })
	}
	waiting := k.inOrder(r.FormationOrder, actors)
	for x, y := range scannedRings(destination, r.FormationFirstRing, r.FormationRings, r.FormationScan) {
		if len(waiting) == 0 {
			return
		}
		if !k.isWalkable(x, y) || r.FormationSkipsTaken && k.hasEntityOn(x, y) {
			continue
		}
		target := destination
		if !r.FormationSharesTarget.On() {
			target = state.CellAt(x, y)
		}
		k.orderMove(waiting[0], target, state.CellAt(x, y))
		waiting = waiting[1:]
	}
	for _, index := range waiting {
		k.orderMove(index, destination, destination)
	}
}
