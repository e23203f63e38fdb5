package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// stepExecution runs the commands that are due, by slot and then by sequence.
//
//game:method SimulationKernel.ApplyDueBatches
func (k *Kernel) stepExecution() {
	for _, record := range k.executed {
		p := k.beginCommand(record)
		k.execute(record.Slot(), p)
		k.endCommand(record)
	}
}

// execute checks one command and, if it passes, applies it. A refused command changes nothing.
//
//game:method CommandExecutor.Execute
func (k *Kernel) execute(slot nova.Slot, p *command.Payload) {
	k.findActors(slot, p.Actors)
	if p.Kind == command.AttackTarget || p.Kind == command.Repair {
		k.require(rules.TargetAlive, k.exists(p.Target), int64(p.Target))
	}
	if k.refused() {
		return
	}
	k.apply(slot, p)
}

// findActors lists the actors' indices in k.actors. The first bad id refuses the command for them all.
//
//game:method CommandExecutor.Execute
func (k *Kernel) findActors(slot nova.Slot, ids []nova.EntityID) {
	for _, id := range ids {
		if !k.Plain && !k.log.listening && k.isOwnedBy(id, slot) {
			k.actors = append(k.actors, int32(id.Index()))
			continue
		}
		k.forgetChecks()
		k.require(rules.ActorsAlive, k.exists(id), int64(id))
		if k.refused() {
			return
		}
		k.require(rules.ActorsOwned, k.isOwnedBy(id, slot), int64(id), k.ownerOf(id))
		if k.refused() {
			return
		}
		if k.state.Entities.ByID(id) != nil {
			k.actors = append(k.actors, int32(id.Index()))
		}
	}
}

//game:method UnitCommandStateView.EntityExists
func (k *Kernel) exists(id nova.EntityID) bool { return k.state.Entities.ByID(id) != nil }

//game:method UnitCommandStateView.IsOwnedBy
func (k *Kernel) isOwnedBy(id nova.EntityID, slot nova.Slot) bool {
	e := k.state.Entities.ByID(id)
	return e != nil && e.Owner == slot
}

// apply makes the checks of the command's own kind, and carries it out.
//
//game:method UnitCommandStateView.Apply
//game:method UnitCommandStateView.ValidateDomain
func (k *Kernel) apply(slot nova.Slot, p *command.Payload) {
	switch p.Kind {
	case command.Move:
		k.move(vector{p.X, p.Y})
	case command.Stop:
		k.stop()
	case command.AttackTarget:
		k.attack(p.Target)
	case command.Harvest:
		k.orderHarvest(p.Field)
	case command.ReturnCargo:
		k.orderReturn()
	case command.PlaceBuilding:
		k.placeBuilding(slot, rules.DefinitionID(p.Definition), state.Cell{X: p.GridX, Y: p.GridY})
	case command.CancelConstruction:
		k.cancelConstruction(soleActor(p))
	case command.Repair:
		k.orderRepair(slot, p.Target)
	case command.Sell:
		k.sell(soleActor(p))
	case command.QueueUnit:
		k.queueUnit(slot, soleActor(p), rules.DefinitionID(p.Definition), p.Count)
	case command.CancelProduction:
		k.cancelProduction(soleActor(p), int(p.QueueIndex))
	case command.SetRallyPoint:
		k.setRallyPoint(soleActor(p), vector{p.X, p.Y})
	default: // InstallDefenseModule
		k.require(rules.ModulesAvailable, false)
	}
}

//game:upkeep
func soleActor(p *command.Payload) nova.EntityID { return p.Actors[0] }

//game:method UnitCommandStateView.ApplyMove
func (k *Kernel) move(point vector) {
	destination := k.destinationOf(point)
	//game:rule execution.move_requests_field Move requests a flow field for its destination
	k.requestDestination(destination)
	//game:rule execution.move_sorts_actors the actors of a Move take their places by entity index
	slices.Sort(k.actors)
	k.formUp(k.actors, destination)
}

//game:method UnitCommandStateView.ApplyMove
func (k *Kernel) destinationOf(point vector) state.Cell { return k.cellOnMap(point) }

// formUp gives each actor a goal of its own around the destination, for as long as there are cells.
// Quirk: a building takes a place too, and stays "moving".
//
//game:method UnitCommandStateView.ApplyMove where it hands out the cells of the formation
func (k *Kernel) formUp(actors []int32, destination state.Cell) {
	placed := 0
	for x, y := range rings(destination, k.Rules.Execution.FormationRings) {
		if placed >= len(actors) {
			break
		}
		if !k.isOnMap(x, y) {
			continue
		}
		//game:rule execution.formation_skips_blocked a formation leaves out blocked cells
		if !k.isWalkable(x, y) {
			continue
		}
		k.orderMove(actors[placed], destination, state.CellAt(x, y))
		placed++
	}
	for _, index := range actors[placed:] {
		k.orderMove(index, destination, destination)
	}
}

//game:method UnitCommandStateView.Apply where it applies Stop
func (k *Kernel) stop() {
	for _, index := range k.actors {
		e := k.entity(index)
		e.Stop()
		k.grid.wake(index)
		if k.Rules.Execution.StopClears.Has(rules.AttackTarget) {
			e.Attack = state.NoHandle
		}
		e.HarvestField = 0
		e.Returning = 0
		k.dropRepair(k.idAt(index))
	}
}

//game:method UnitCommandStateView.Apply where it applies AttackTarget
func (k *Kernel) attack(target nova.EntityID) {
	for _, index := range k.actors {
		e := k.entity(index)
		//game:rule execution.attack_aims AttackTarget sets the attack target of its actors
		e.Attack = k.handleAt(target.Index())
	}
	k.staleTargets = true
}

//game:method UnitCommandStateView.Apply where it applies Harvest
func (k *Kernel) orderHarvest(field uint16) {
	//game:method UnitCommandStateView.AetheriumFieldExists
	k.require(rules.FieldExists, k.state.Economy.Field(field) != nil, int64(field))
	//game:method UnitCommandStateView.IsHarvester
	k.require(rules.HarvestersHarvest, k.actorsAre(rules.Harvester))
	if k.refused() {
		return
	}
	for _, index := range k.actors {
		e := k.entity(index)
		//game:rule execution.harvest_sets_field Harvest gives its actors the field
		e.HarvestField = field
		e.Returning = 0
	}
}

//game:inline
func (k *Kernel) actorsAre(role rules.Role) bool {
	for _, index := range k.actors {
		if k.entity(index).Role != role {
			return false
		}
	}
	return true
}

// Quirk: any role takes the order, and keeps the flag until a Stop.
//
//game:method UnitCommandStateView.Apply where it applies ReturnCargo
func (k *Kernel) orderReturn() {
	for _, index := range k.actors {
		e := k.entity(index)
		//game:rule execution.return_sets_flag ReturnCargo makes its actors return
		e.Returning = 1
		e.HarvestField = 0
	}
}
