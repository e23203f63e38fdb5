package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

// spawn adds an entity to the store and the indexes, and returns its index.
//
//game:method EntityManager.SpawnUnit
func (k *Kernel) spawn(e state.Entity, why cause) int32 {
	//game:upkeep
	if k.state.Entities.Full() {
		panic(storeFull)
	}
	index := k.state.Entities.Spawn(e)
	k.noteSpawn(index, why)
	return int32(index)
}

// despawn removes why.entity.
//
//game:method EntityManager.DespawnUnit
func (k *Kernel) despawn(why cause) {
	k.noteDespawn(why)
	//game:upkeep
	k.state.Entities.Despawn(why.entity)
}

// changeHealth is the one way that the health of a living entity, why.entity, changes.
//
//game:inline
func (k *Kernel) changeHealth(why cause, health int32) {
	k.reportHealth(why, health)
	//game:upkeep
	k.state.Entities.Slots[why.entity].Health = health
}

//game:inline
func (k *Kernel) orderMove(index int32, target, goal state.Cell) {
	//game:upkeep
	k.entity(index).Order(target, goal)
	k.grid.wake(index)
}

// definitionOf returns the figures that go with an entity's role and its owner's faction.
//
//game:inline
func (k *Kernel) definitionOf(e *state.Entity) *rules.Definition {
	faction := k.account(e.Owner).Faction
	return k.Rules.Definition(rules.DefinitionOf(faction, e.Role))
}

// hasEntityOn reports whether an entity stands on a cell, which may be off the map.
//
//game:method EntityManager.HasActiveUnitOnCell
func (k *Kernel) hasEntityOn(x, y int) bool {
	if !k.Plain {
		return k.grid.anyoneOn(x, y, k.state.Entities.Slots)
	}
	for _, index := range k.visit(everyone, k.Plain) {
		if e := k.entity(index); e.Active && e.X.Cell() == x && e.Y.Cell() == y {
			return true
		}
	}
	return false
}
