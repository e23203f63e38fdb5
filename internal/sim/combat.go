package sim

import (
	"math"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
)

// stepCombat lets everyone choose a target before anyone fires.
func (k *Kernel) stepCombat() {
	k.enter(combatPhase)
	// Kills mark the census stale. It is not taken again before the step ends.
	c, slots := k.counted(), k.state.Entities.Slots
	k.foes.listed = 0
	anyAiming := false
	for _, f := range c.fighters {
		e := &slots[f.index]
		// Quirk: a negative cooldown never changes, and that entity never fires.
		if e.Cooldown > 0 {
			e.Cooldown--
		}
		if e.Attack.Index < 0 && !c.isSite[f.index] && k.isArmed(f) && int(e.Owner) < len(k.state.Vision.Teams) {
			k.acquire(f, e)
		}
		anyAiming = anyAiming || e.Attack.Index >= 0
	}
	if anyAiming {
		for _, f := range c.fighters {
			if e := &slots[f.index]; e.Active && e.Attack.Index >= 0 {
				k.fire(f, e)
			}
		}
	}
	if k.staleTargets {
		k.clearStaleTargets()
	}
}

func (k *Kernel) isArmed(f fighter) bool {
	if k.at.entity = int(f.index); f.weapon == nil {
		panic(slotOutOfRange)
	}
	return f.weapon.Damage > 0
}

// acquire aims at the nearest visible foe in range, and among equals at the lowest index.
func (k *Kernel) acquire(f fighter, e *state.Entity) {
	best, nearest := int32(-1), int64(math.MaxInt64)
	for _, index := range k.foesNear(e, f.weapon.Range) {
		squared, inRange := rangeTest(e, f.weapon, &k.state.Entities.Slots[index])
		if inRange && (squared < nearest || squared == nearest && index < best) && k.sees(f.index, e, index) {
			best, nearest = index, squared
		}
	}
	if best >= 0 {
		e.Attack = state.Handle{Index: best, Generation: k.state.Entities.Generations[best]}
	}
}

// Quirk: the squared distance wraps, and a negative one counts as in range.
func rangeTest(attacker *state.Entity, weapon *rules.Weapon, target *state.Entity) (squared int64, inRange bool) {
	reach := int64(weapon.Range)<<16 + int64(target.Radius)
	if reach > math.MaxInt32 {
		panic(reachOverflowed)
	}
	dx, dy := int64(attacker.X)-int64(target.X), int64(attacker.Y)-int64(target.Y)
	squared = dx*dx + dy*dy
	return squared, squared <= reach*reach
}

func (k *Kernel) sees(index int32, attacker *state.Entity, target int32) bool {
	return k.sight.sees(&k.state.Vision, attacker.Owner, index, k.crowd.members[target].cell)
}

// targetOf returns nil if the attack can come to nothing. Sites neither shoot nor take damage.
func (k *Kernel) targetOf(index int32, e *state.Entity) *state.Entity {
	target := k.state.Entities.ByHandle(e.Attack)
	if target == nil || k.census.isSite[index] || k.census.isSite[e.Attack.Index] {
		return nil
	}
	return target
}

// Quirk: a target is held even out of range or sight, and an ordered one may be a friend.
func (k *Kernel) fire(f fighter, e *state.Entity) {
	target := k.targetOf(f.index, e)
	if target == nil || !k.isArmed(f) {
		return
	}
	if _, inRange := rangeTest(e, f.weapon, target); !inRange || e.Cooldown != 0 || !k.sees(f.index, e, e.Attack.Index) {
		return
	}
	armor := k.Rules.Definition(rules.DefinitionOf(k.player(target.Owner).Faction, target.Role)).Armor
	e.Cooldown = f.weapon.Cooldown
	if target.Health -= k.Rules.Damage(*f.weapon, armor); target.Health <= 0 {
		k.despawn(int(e.Attack.Index))
	}
}

// clearStaleTargets does in one sweep what the game does at each kill and each
// turn. That is the same, because an entity with a stale target does not fire.
func (k *Kernel) clearStaleTargets() {
	for _, index := range k.census.all {
		if e := &k.state.Entities.Slots[index]; e.Attack.Index >= 0 && k.targetOf(index, e) == nil {
			e.Attack = state.NoHandle
		}
	}
	k.staleTargets = false
}
