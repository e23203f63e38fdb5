package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A battle is one tick's combat.
type battle struct {
	*Kernel
	r *rules.CombatRules
	// fresh lists those who took a target in this tick, and dying the kills that wait for their removal.
	fresh []int32
	dying []cause
}

// stepCombat lets everyone choose a target before anyone fires.
func (k *Kernel) stepCombat() {
	b := battle{Kernel: k, r: &k.Rules.Combat}
	// Kills mark the census stale. It is not taken again before the step ends.
	all := k.counted().all
	k.foes.listed = 0
	for _, index := range all {
		e := k.entity(index)
		if b.r.Cooling == rules.BeforeFiring || b.r.Cooling == rules.OnlyWithTarget && e.Attack.Index >= 0 {
			b.cool(e)
		}
		if !b.r.AimsAtOwnTurn {
			b.aim(index)
		}
	}
	for _, index := range k.inOrder(b.r.Order, all) {
		if k.entity(index).Active {
			b.takeTurn(index)
		}
	}
	b.removeDying()
}

// Quirk: a negative cooldown never changes, and that entity never fires.
func (b *battle) cool(e *state.Entity) {
	if e.Cooldown > 0 {
		e.Cooldown = max(0, e.Cooldown-1-b.r.ExtraCooling)
	}
}

func (b *battle) aim(index int32) {
	b.at.entity = int(index)
	acquired := b.acquire(index)
	if acquired && !b.r.FiresAtOnce.On() {
		b.fresh = append(b.fresh, index)
	}
}

func (b *battle) takeTurn(index int32) {
	e := b.entity(index)
	if b.r.AimsAtOwnTurn {
		b.aim(index)
	}
	if b.r.Cooling == rules.InsteadOfFiring && e.Cooldown > 0 {
		b.cool(e)
	} else if e.Attack.Index >= 0 {
		b.engage(index, e)
	}
	if b.r.Cooling == rules.AfterFiring {
		b.cool(e)
	}
}

func (b *battle) profile(e *state.Entity) *rules.Definition {
	switch b.r.Profile {
	case rules.AllianceProfile:
		return b.Rules.Definition(rules.DefinitionOf(nova.Alliance, e.Role))
	case rules.LegionProfile:
		return b.Rules.Definition(rules.DefinitionOf(nova.Legion, e.Role))
	default:
		return b.definitionOf(e)
	}
}

func (b *battle) holdsFire(index int32) bool {
	e := b.entity(index)
	return b.census.isInert[index] && b.r.SitesHoldFire.On() ||
		!b.r.FiresOnLowPower.On() && e.Role.IsBuilding() && b.lowPower(e.Owner)
}

// engage fires at the entity's target if it can.
// Quirk: a target is held even out of range or sight, and an ordered one may be a friend.
func (b *battle) engage(index int32, e *state.Entity) {
	b.at.entity = int(index)
	target := b.state.Entities.ByHandle(e.Attack)
	if target == nil || b.isPointless(index, e, target) {
		e.Attack = state.NoHandle
		return
	}
	weapon := &b.profile(e).Weapon
	if weapon.Damage <= 0 {
		return
	}
	var obstacle rules.Release
	if !b.inRange(e, weapon, target, b.r.ExtraFireRange) {
		obstacle |= rules.OutOfRange
	}
	if !b.sees(e, target, b.r.FireNeedsSight) {
		obstacle |= rules.OutOfSight
	}
	if obstacle&b.r.Release != 0 {
		e.Attack = state.NoHandle
	}
	if obstacle == 0 && b.r.Cooling == rules.OnlyInRange {
		b.cool(e)
	}
	isReady := e.Cooldown == 0 && !b.holdsFire(index) && !slices.Contains(b.fresh, index)
	if obstacle == 0 && isReady && (e.Moving == 0 || b.r.FiresWhileMoving.On()) {
		b.fire(index, weapon, e.Attack.Index)
	}
}

// isPointless reports whether an attack on a living target is dropped. Sites neither shoot nor take damage.
func (b *battle) isPointless(index int32, e, target *state.Entity) bool {
	isInert := b.census.isInert
	return isInert[index] && b.r.SitesHoldFire.On() ||
		isInert[e.Attack.Index] && b.r.SitesAreSpared.On() && b.r.SitesAreImmune.On() ||
		target.Owner == e.Owner && !b.r.FiresAtFriends.On() ||
		!b.r.UnarmedKeepAim.On() && b.profile(e).Damage <= 0
}

func (b *battle) fire(index int32, weapon *rules.Weapon, victim int32) {
	e, target := b.entity(index), b.entity(victim)
	damage, percent := b.damage(e, *weapon, target)
	b.changeHealth(because(Hit, int(victim), int(index)), target.Health-damage, weapon.Damage, percent)
	isKilled := target.Health < 0 || target.Health == 0 && b.r.KillsAtZero.On()
	if b.r.ShotStartsCooldown.On() && (!isKilled || b.r.KillStartsCooldown.On()) {
		e.Cooldown = max(0, weapon.Cooldown+b.r.ExtraCooldown)
	}
	if b.r.FiringTurns {
		b.grid.settle(b.state.Entities.Slots, []int32{index})
		e.Rotation = fix.Atan2(target.Y-e.Y, target.X-e.X)
	}
	if b.r.VictimAimsBack && target.Attack.Index < 0 && b.profile(target).Damage > 0 {
		target.Attack = b.handleAt(int(index))
	}
	if b.r.Release&rules.AfterShot != 0 {
		e.Attack = state.NoHandle
	}
	if isKilled {
		b.dying = append(b.dying, because(Killed, int(victim), int(index)))
	}
	if b.r.Death == rules.DiesAtOnce {
		b.removeDying()
	}
}

// damage returns what a hit takes, and the percent of the weapon's damage that the armor lets through.
func (b *battle) damage(e *state.Entity, weapon rules.Weapon, target *state.Entity) (damage, percent int32) {
	armor := b.profile(target).Armor
	if b.r.Armor == rules.AttackerArmor {
		armor = b.profile(e).Armor
	}
	weapon.Damage = int32(rules.Down.Percent(int64(weapon.Damage), 100+b.r.BonusPercent))
	damage, percent = b.Rules.Damage(weapon, armor), b.Rules.DamagePercent[weapon.Type][armor]
	if b.r.Armor == rules.NoArmor {
		damage, percent = weapon.Damage, 100
	}
	return max(b.r.LeastDamage, damage+b.r.ExtraDamage), percent
}

func (b *battle) removeDying() {
	if b.r.Death == rules.DiesAfterPassByIndex {
		slices.SortStableFunc(b.dying, func(x, y cause) int { return x.entity - y.entity })
	}
	for _, kill := range b.dying {
		victim := b.handleAt(kill.entity)
		if b.state.Entities.At(kill.entity) == nil {
			continue
		}
		b.despawn(kill)
		for _, index := range b.census.all {
			if e := b.entity(index); e.Active && e.Attack == victim && b.r.KillClearsTargets.On() {
				e.Attack = state.NoHandle
			}
		}
	}
	b.dying = b.dying[:0]
}
