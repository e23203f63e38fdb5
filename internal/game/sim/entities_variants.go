package sim

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

//game:replaces Kernel.spawn if r.Production.SpawnInherits != 0
func (k *Kernel) spawnVariant(e state.Entity, why cause) int32 {
	if free := k.state.Entities.Free; len(free) > 0 {
		// An index that was never used has no handle.
		if last := k.entity(free[len(free)-1]); last.Self != (state.Handle{}) {
			copyFields(&e, last, k.Rules.Production.SpawnInherits)
			k.staleTargets = true
		}
	}
	return k.spawn(e, why)
}

//game:replaces Kernel.despawn if r.Production.StoreVariants != usual.Production.StoreVariants
func (k *Kernel) despawnVariant(why cause) {
	r, entities := &k.Rules.Production, &k.state.Entities
	k.despawn(why)
	entities.Generations[why.entity] += r.GenerationStep - 1 // despawn has added 1
	switch r.IndexReuse {
	case rules.FirstFreed:
		copy(entities.Free[1:], entities.Free)
		entities.Free[0] = int32(why.entity)
	case rules.LowestFree:
		slices.SortFunc(entities.Free, func(a, b int32) int { return cmp.Compare(b, a) })
	default:
	}
}
