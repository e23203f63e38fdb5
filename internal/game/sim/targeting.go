package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:method CombatSystem.ExecuteTick where it picks a target
func (k *Kernel) acquireTargets() {
	k.foes.forget()
	if !k.Plain {
		k.acquireTargetsFast()
		return
	}
	for _, index := range k.visit(everyone, k.Plain) {
		e := k.turnOf(index)
		// Quirk: a target that is gone still counts, and costs its attacker this tick.
		if !e.Active || e.Attack.Index >= 0 || k.isActiveSite(e) {
			continue
		}
		weapon := &k.profile(e).Weapon
		if !weapon.IsArmed() || int(e.Owner) >= len(k.state.Vision.Teams) {
			continue
		}
		k.acquire(index, weapon)
	}
}

// acquire aims at the nearest visible foe in range, and among equals at the lowest index.
//
//game:method CombatSystem.ExecuteTick where it picks a target
func (k *Kernel) acquire(index int32, weapon *rules.Weapon) {
	e, choice, nearest := k.entity(index), int32(nobody), int64(math.MaxInt64)
	for _, foe := range k.foesInRange(index, fix.FromInt(int(weapon.Range))) {
		if !k.sees(index, foe) {
			continue
		}
		if squared := squaredSpan(e, k.entity(foe)); squared < nearest {
			nearest = squared
			choice = foe
		}
	}
	if choice != nobody {
		//game:rule combat.acquires an entity with no target aims at the nearest foe
		e.Attack = k.handleAt(int(choice))
	}
}

// foesInRange lists them by ascending index. The list is valid until the next call.
//
//game:method CombatSystem.ExecuteTick where it picks a target
func (k *Kernel) foesInRange(index int32, weaponRange nova.Fixed) []int32 {
	e, foes := k.entity(index), k.listed[:0]
	for _, other := range k.candidates(e, weaponRange, k.Plain) {
		target := k.entity(other)
		if !target.Active || other == index || target.Owner == e.Owner {
			continue
		}
		if k.isActiveSite(target) {
			continue
		}
		if !k.isInRange(e, target, weaponRange) {
			continue
		}
		foes = append(foes, other)
	}
	k.listed = foes
	return foes
}

//game:method CombatSystem.IsInRange
func (k *Kernel) isInRange(e, target *state.Entity, weaponRange nova.Fixed) bool {
	reach := int64(weaponRange)
	//game:rule combat.range_adds_target_radius the target's radius is added to a weapon's range
	reach += int64(target.Radius)
	requireReach(reach)
	return squaredSpan(e, target) <= reach*reach
}

// squaredSpan returns the squared distance between two entities, in raw units.
// Quirk: it wraps, and a negative one counts as in range.
//
//game:inline
func squaredSpan(a, b *state.Entity) int64 {
	dx, dy := int64(a.X)-int64(b.X), int64(a.Y)-int64(b.Y)
	return dx*dx + dy*dy
}

// sees pairs the target's present position with the fog of the last update.
//
//game:method CombatSystem.IsVisibleToAttacker
func (k *Kernel) sees(index, target int32) bool {
	e := k.entity(index)
	if !k.Plain {
		return k.seesFast(index, e, target)
	}
	if int(e.Owner) >= len(k.state.Vision.Teams) {
		return false
	}
	return k.isVisible(e.Owner, k.cellOnMap(positionOf(k.entity(target))))
}
