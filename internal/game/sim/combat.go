package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

// stepCombat makes three passes, each complete before the next starts.
//
//game:method CombatSystem.ExecuteTick
func (k *Kernel) stepCombat() {
	k.coolWeapons()
	k.acquireTargets()
	k.fireWeapons()
}

//game:method CombatSystem.ExecuteTick where weapons cool down
func (k *Kernel) coolWeapons() {
	for _, index := range k.visit(everyone, k.Plain) {
		if e := k.entity(index); e.Active {
			k.cool(e)
		}
	}
}

// Quirk: a negative cooldown never changes, and that entity never fires.
//
//game:method CombatSystem.ExecuteTick where weapons cool down
func (k *Kernel) cool(e *state.Entity) {
	if e.Cooldown > 0 {
		e.Cooldown--
	}
}

// Quirk: a target is held even out of range or sight, and an ordered one may be a friend.
//
//game:method CombatSystem.ExecuteTick where it fires
func (k *Kernel) fireWeapons() {
	for _, index := range k.visit(everyone, k.Plain) {
		e := k.turnOf(index)
		if !e.Active || e.Attack.Index < 0 {
			continue
		}
		target := k.state.Entities.ByHandle(e.Attack)
		if target == nil || k.isActiveSite(e) || k.isActiveSite(target) {
			//game:rule combat.drops_lost_target an attack target that is gone or unfinished is dropped
			e.Attack = state.NoHandle
			continue
		}
		weapon := &k.profile(e).Weapon
		if !weapon.IsArmed() {
			continue
		}
		if !k.isInRange(e, target, fix.FromInt(int(weapon.Range))) || !k.sees(index, e.Attack.Index) {
			continue
		}
		if e.Cooldown != 0 {
			continue
		}
		victim := e.Attack.Index
		k.hit(index, victim, weapon)
		//game:rule combat.kills an entity whose health is used up is killed
		if target.Health <= 0 {
			k.kill(because(Killed, int(victim), int(index)))
		}
	}
}

//game:method CombatSystem.ExecuteTick where it fires
func (k *Kernel) hit(index, victim int32, weapon *rules.Weapon) {
	e, target := k.entity(index), k.entity(victim)
	damage, percent := k.damage(e, target, weapon)
	why := because(Hit, int(victim), int(index)).noting(int64(weapon.Damage), int64(percent))
	//game:rule combat.hit_takes_health a hit takes health from its target
	k.changeHealth(why, target.Health-damage)
	//game:rule combat.shot_starts_cooldown a shot starts the weapon's cooldown
	e.Cooldown = weapon.Cooldown
}

// damage returns what a hit takes, and for the log the percent that the armor lets through.
//
//game:method DamageMatrix.Resolve
//game:method WeaponProfiles.GetArmorClass
func (k *Kernel) damage(_, target *state.Entity, weapon *rules.Weapon) (damage, percent int32) {
	armor := k.profile(target).Armor
	return k.Rules.Damage(*weapon, armor), k.Rules.DamagePercent[weapon.Type][armor]
}

// kill removes why.entity.
//
//game:method CombatSystem.KillUnit
func (k *Kernel) kill(why cause) {
	victim := k.handleAt(why.entity)
	//game:rule combat.kill_removes a killed entity is removed
	k.despawn(why)
	// The pass that is firing walks this list too, so it must not be taken anew.
	for _, index := range k.census.visit(everyone, k.Plain) {
		if e := k.entity(index); e.Active && e.Attack == victim {
			//game:rule combat.kill_clears_targets a kill clears the target of all who aim at the victim
			e.Attack = state.NoHandle
		}
	}
}

// profile returns an entity's weapon and armor.
//
//game:method WeaponProfiles.Get
func (k *Kernel) profile(e *state.Entity) *rules.Definition { return k.definitionOf(e) }
