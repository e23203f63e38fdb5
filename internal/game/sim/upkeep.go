//game:upkeep
package sim

import (
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// This file has what the plain forms call to reach entities and to keep the indexes up to date.
// None of it is a rule of the game.

func (k *Kernel) entity(index int32) *state.Entity { return &k.state.Entities.Slots[index] }

// turnOf returns the entity that a step turns to, which a throw then names.
func (k *Kernel) turnOf(index int32) *state.Entity {
	k.at.entity = int(index)
	return k.entity(index)
}

func (k *Kernel) handleAt(index int) state.Handle {
	return state.Handle{Index: int32(index), Generation: k.state.Entities.Generations[index]}
}

// idAt is the id by which a command names the entity at an index below 1024.
func (k *Kernel) idAt(index int32) nova.EntityID {
	return nova.EntityID(k.state.Entities.Generations[index])<<10 | nova.EntityID(index)
}

// living lists the entities by ascending index. The list is valid until it is asked for after a spawn or despawn.
func (k *Kernel) living() []int32 { return k.counted().groups[everyone] }

// visit lists the entities of a group, for a loop that passes over all others.
// If all is set it lists every index instead, free ones too, as the game's loops do.
func (k *Kernel) visit(g group, all bool) []int32 { return k.counted().visit(g, all) }

// shunsShortcuts is Plain as the host has it. The generated form takes Plain itself to be true.
func (h *Host) shunsShortcuts() bool { return h.Plain }

func (k *Kernel) noteSpawn(index int, why cause) {
	e := &k.state.Entities.Slots[index]
	k.census.add(index)
	k.grid.add(index, e)
	why.entity = index
	k.report(Spawned, e.Owner, why, int64(e.Health), int64(e.X.Cell()), int64(e.Y.Cell()))
}

// noteDespawn is called while the entity still lives.
func (k *Kernel) noteDespawn(why cause) {
	slots := k.state.Entities.Slots
	k.report(Removed, slots[why.entity].Owner, why, 0)
	k.grid.settle(slots, []int32{int32(why.entity)})
	k.census.remove(why.entity)
	k.grid.remove(why.entity)
	k.staleRows, k.staleTargets = true, true
}

func (k *Kernel) moverAt(index int32) mover {
	return mover{k, &k.Rules.Movement, index, k.turnOf(index)}
}

// isAtRest reports whether nothing has changed around a standing unit since it last stayed put.
// It would then stay put again, however a changed rule works out its push.
func (m *mover) isAtRest() bool {
	return !m.grid.hasUsedBins && !m.grid.isAwake(&m.grid.members[m.index])
}

// endMovement ends a pass of the plain form, in which a changed rule may have moved a unit any distance.
func (k *Kernel) endMovement() {
	k.grid.endPass(k.state.Entities.Slots)
	k.census.endRest()
}

// noteGridChange is told when cells were blocked or opened.
func (k *Kernel) noteGridChange(origin state.Cell, blocked bool) {
	for x, y := range state.Footprint(origin, k.Rules.Construction.Footprint) {
		if !blocked && k.Rules.Terrain.Blocks(x, y) {
			k.state.Pathfinding.Cleared = append(k.state.Pathfinding.Cleared, state.CellAt(x, y))
		}
	}
	k.terrain.gridChanged()
	k.grid.allAwake = true
}
