package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

// stepCombatFast visits only those who can fight, and finds their foes through an index.
//
//game:method CombatSystem.ExecuteTick
func (k *Kernel) stepCombatFast() {
	// Kills mark the census stale. It is not taken again before the step ends.
	c, slots := k.counted(), k.state.Entities.Slots
	k.foes.forget()
	aiming := k.aiming[:0]
	for i, f := range c.fighters {
		e := &slots[f.index]
		if e.Cooldown > 0 {
			e.Cooldown--
		}
		if f.quietTicks > 0 {
			c.fighters[i].quietTicks--
		} else if e.Attack.Index < 0 {
			c.fighters[i].quietTicks = k.acquireFast(f, e)
		}
		// One whose weapon is not ready does nothing at its turn, unless the game throws there.
		if e.Attack.Index >= 0 && (e.Cooldown == 0 || !c.cannotOverflow || f.weapon == nil) {
			aiming = append(aiming, f)
		}
	}
	k.aiming = aiming
	for _, f := range aiming {
		if e := &slots[f.index]; e.Active {
			k.fireFast(f, e)
		}
	}
	if k.staleTargets {
		k.clearStaleTargets()
	}
}

// acquireTargetsFast is the pass of acquisition by itself, for when a changed rule lies in another.
func (k *Kernel) acquireTargetsFast() {
	fighters := k.counted().fighters
	for i, f := range fighters {
		if e := k.entity(f.index); f.quietTicks > 0 {
			fighters[i].quietTicks--
		} else if e.Attack.Index < 0 {
			fighters[i].quietTicks = k.acquireFast(f, e)
		}
	}
}

//game:method EconomySystem.GetSlotFaction
func (k *Kernel) isArmed(f fighter) bool {
	k.at.entity = int(f.index)
	if f.weapon == nil {
		panic(slotOutOfRange)
	}
	return f.weapon.IsArmed()
}

// acquireFast returns the number of ticks in which the fighter cannot find a target, and so need not look.
func (k *Kernel) acquireFast(f fighter, e *state.Entity) (quietTicks int32) {
	if k.census.isActiveSite[f.index] || !k.isArmed(f) || int(e.Owner) >= len(k.state.Vision.Teams) {
		return 0
	}
	near := k.foesNear(e, f.weapon.Range)
	if len(near) == 0 && k.hasNoFoeNear(e, f.weapon.Range+quietMargin) {
		return k.census.ticksToCloseIn
	}
	best, nearest := int32(-1), int64(math.MaxInt64)
	for _, index := range near {
		squared, inRange := rangeTest(e, f.weapon, &k.state.Entities.Slots[index])
		if inRange && (squared < nearest || squared == nearest && index < best) && k.seesFast(f.index, e, index) {
			best, nearest = index, squared
		}
	}
	if best >= 0 {
		e.Attack = state.Handle{Index: best, Generation: k.state.Entities.Generations[best]}
	}
	return 0
}

//game:method CombatSystem.IsInRange
func rangeTest(attacker *state.Entity, weapon *rules.Weapon, target *state.Entity) (squared int64, inRange bool) {
	reach := int64(weapon.Range)<<16 + int64(target.Radius)
	requireReach(reach)
	dx, dy := int64(attacker.X)-int64(target.X), int64(attacker.Y)-int64(target.Y)
	squared = dx*dx + dy*dy
	return squared, squared <= reach*reach
}

func (k *Kernel) seesFast(index int32, attacker *state.Entity, target int32) bool {
	return k.sight.sees(&k.state.Vision, attacker.Owner, index, k.grid.members[target].cell)
}

// targetOf returns nil if the attack can come to nothing. Sites neither shoot nor take damage.
func (k *Kernel) targetOf(index int32, e *state.Entity) *state.Entity {
	target := k.state.Entities.ByHandle(e.Attack)
	if target == nil || k.census.isActiveSite[index] || k.census.isActiveSite[e.Attack.Index] {
		return nil
	}
	return target
}

func (k *Kernel) fireFast(f fighter, e *state.Entity) {
	target := k.targetOf(f.index, e)
	if target == nil || !k.isArmed(f) {
		return
	}
	_, inRange := rangeTest(e, f.weapon, target)
	if !inRange || e.Cooldown != 0 || !k.seesFast(f.index, e, e.Attack.Index) {
		return
	}
	armor, victim := k.definitionOf(target).Armor, int(e.Attack.Index)
	health, percent := target.Health-k.Rules.Damage(*f.weapon, armor), k.Rules.DamagePercent[f.weapon.Type][armor]
	k.changeHealth(because(Hit, victim, int(f.index)).noting(int64(f.weapon.Damage), int64(percent)), health)
	e.Cooldown = f.weapon.Cooldown
	if health <= 0 {
		k.despawn(because(Killed, victim, int(f.index)))
	}
}

// clearStaleTargets does in one sweep what the game does at each kill and each
// turn. That is the same, because an entity with a stale target does not fire.
func (k *Kernel) clearStaleTargets() {
	for _, index := range k.census.groups[everyone] {
		if e := &k.state.Entities.Slots[index]; e.Attack.Index >= 0 && k.targetOf(index, e) == nil {
			e.Attack = state.NoHandle
		}
	}
	k.staleTargets = false
}
