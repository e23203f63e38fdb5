package sim

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

func (k *Kernel) entity(index int32) *state.Entity { return &k.state.Entities.Slots[index] }

func (k *Kernel) handleAt(index int) state.Handle {
	return state.Handle{Index: int32(index), Generation: k.state.Entities.Generations[index]}
}

// idAt is the id by which a command names the entity at an index below 1024.
func (k *Kernel) idAt(index int32) nova.EntityID {
	return nova.EntityID(k.state.Entities.Generations[index])<<10 | nova.EntityID(index)
}

// definitionOf returns the figures that go with an entity's role and its owner's faction.
func (k *Kernel) definitionOf(e *state.Entity) *rules.Definition {
	return k.Rules.Definition(rules.DefinitionOf(k.account(e.Owner).Faction, e.Role))
}

// spawn adds an entity to the store and the indexes, and returns its index. The store must not be full.
func (k *Kernel) spawn(e state.Entity, why cause) int32 {
	entities := &k.state.Entities
	if inherited := k.Rules.Production.SpawnInherits; inherited != 0 {
		// An index that was never used has no handle.
		if last := k.entity(entities.Free[len(entities.Free)-1]); last.Self != (state.Handle{}) {
			copyFields(&e, last, inherited)
			k.staleTargets = true
		}
	}
	why.entity = entities.Spawn(e)
	k.census.add(why.entity)
	k.grid.add(why.entity, &entities.Slots[why.entity])
	k.report(Spawned, e.Owner, why, int64(e.Health), int64(e.X.Cell()), int64(e.Y.Cell()))
	return int32(why.entity)
}

// despawn removes why.entity.
func (k *Kernel) despawn(why cause) {
	r, entities, index := &k.Rules.Production, &k.state.Entities, why.entity
	k.report(Removed, entities.Slots[index].Owner, why, 0)
	k.grid.settle(entities.Slots, []int32{int32(index)})
	entities.Despawn(index)
	entities.Generations[index] += r.GenerationStep - 1 // Despawn has added 1
	switch r.IndexReuse {
	case rules.FirstFreed:
		copy(entities.Free[1:], entities.Free)
		entities.Free[0] = int32(index)
	case rules.LowestFree:
		slices.SortFunc(entities.Free, func(a, b int32) int { return cmp.Compare(b, a) })
	default:
	}
	k.census.remove(index)
	k.grid.remove(index)
	k.staleRows, k.staleTargets = true, true
}

// changeHealth is the one way that the health of a living entity, why.entity, changes.
func (k *Kernel) changeHealth(why cause, health int32, damage, percent int32) {
	e := &k.state.Entities.Slots[why.entity]
	change := int64(health) - int64(e.Health)
	e.Health = health
	k.report(HealthChanged, e.Owner, why, change, int64(health), int64(damage), int64(percent))
}

func (k *Kernel) orderMove(index int32, target, goal state.Cell) {
	k.entity(index).Order(target, goal)
	k.grid.wake(index)
}

var blankEntity = state.Entity{Target: state.NoCell, Goal: state.NoCell, Attack: state.NoHandle}

// clearFields puts parts of an entity back as they are when it spawns.
func (k *Kernel) clearFields(index int32, parts rules.EntityFields) {
	if parts.Has(rules.Rotation) {
		k.grid.settle(k.state.Entities.Slots, []int32{index})
	}
	copyFields(k.entity(index), &blankEntity, parts)
	if parts.Has(rules.MoveOrder) {
		k.grid.wake(index)
	}
	if parts.Has(rules.RepairOrder) {
		k.dropRepair(k.idAt(index))
	}
}

func copyFields(to, from *state.Entity, parts rules.EntityFields) {
	for ; parts != 0; parts &= parts - 1 {
		switch parts & -parts { // the lowest member
		case rules.Moving:
			to.Moving = from.Moving
		case rules.TargetCell:
			to.Target = from.Target
		case rules.GoalCell:
			to.Goal = from.Goal
		case rules.AttackTarget:
			to.Attack = from.Attack
		case rules.HarvestField:
			to.HarvestField = from.HarvestField
		case rules.Returning:
			to.Returning = from.Returning
		case rules.Cargo:
			to.Cargo = from.Cargo
		case rules.Cooldown:
			to.Cooldown = from.Cooldown
		case rules.Rotation:
			to.Rotation = from.Rotation
		default:
		}
	}
}

// inOrder returns ascending entity indices in another order. The list is valid until the next call.
func (k *Kernel) inOrder(order rules.Order, ascending []int32) []int32 {
	if order == rules.ByIndex {
		return ascending
	}
	k.sorted = append(k.sorted[:0], ascending...)
	slices.SortStableFunc(k.sorted, func(a, b int32) int {
		switch order {
		case rules.ByID:
			return cmp.Compare(k.state.Entities.Generations[a], k.state.Entities.Generations[b])
		case rules.ByOwner:
			return cmp.Compare(k.entity(a).Owner, k.entity(b).Owner)
		case rules.ByOwnerReversed:
			return cmp.Compare(k.entity(b).Owner, k.entity(a).Owner)
		default:
			return cmp.Compare(b, a)
		}
	})
	return k.sorted
}
