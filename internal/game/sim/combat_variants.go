package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A battle is one tick's combat under the variants of its turns.
type battle struct {
	*Kernel
	r *rules.CombatRules
	// fresh lists those who may not fire at their new target yet, and dying the kills that wait for their removal.
	fresh []int32
	dying []cause
}

//game:replaces Kernel.stepCombat if r.Combat.TurnVariants != usual.Combat.TurnVariants
func (k *Kernel) stepCombatVariant() {
	b, all := battle{Kernel: k, r: &k.Rules.Combat}, k.living()
	k.foes.forget()
	for _, index := range all {
		e := k.entity(index)
		if b.r.Cooling == rules.BeforeFiring || b.r.Cooling == rules.OnlyWithTarget && e.Attack.Index >= 0 {
			k.cool(e)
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

func (b *battle) aim(index int32) {
	e := b.turnOf(index)
	before := e.Attack
	if !b.seeksTarget(e) {
		return
	}
	if weapon := &b.profile(e).Weapon; weapon.IsArmed() && int(e.Owner) < len(b.state.Vision.Teams) {
		b.acquire(index, weapon)
	}
	if e.Attack != before && !b.r.FiresAtOnce.On() {
		b.fresh = append(b.fresh, index)
	}
}

func (b *battle) seeksTarget(e *state.Entity) bool {
	hasTarget := e.Attack.Index >= 0
	if b.r.AimsPastDead {
		hasTarget = b.state.Entities.ByHandle(e.Attack) != nil
	}
	return (!hasTarget || b.r.AimsAnew) && !b.holdsFire(e) && b.isDue(b.r.AimSkipsTicks+1, 0) &&
		(e.Moving == 0 || b.r.AimsWhileMoving.On()) && (e.Cooldown <= 0 || b.r.AimsOnCooldown.On())
}

func (b *battle) holdsFire(e *state.Entity) bool {
	return b.r.SitesHoldFire.On() && b.isActiveSite(e) ||
		!b.r.FiresOnLowPower.On() && e.Role.IsBuilding() && b.isLowOnPower(e.Owner)
}

func (b *battle) takeTurn(index int32) {
	e := b.turnOf(index)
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

// engage fires at the entity's target if it can.
func (b *battle) engage(index int32, e *state.Entity) {
	target := b.state.Entities.ByHandle(e.Attack)
	if target == nil || b.dropsTarget(e, target) {
		e.Attack = state.NoHandle
		return
	}
	weapon, victim := &b.profile(e).Weapon, e.Attack.Index
	if !weapon.IsArmed() {
		return
	}
	var obstacle rules.Release
	if !b.isInRange(e, target, fix.FromInt(int(weapon.Range))+b.r.ExtraFireRange) {
		obstacle |= rules.OutOfRange
	}
	if !b.sees(index, victim) {
		obstacle |= rules.OutOfSight
	}
	if obstacle&b.r.Release != 0 {
		e.Attack = state.NoHandle
	}
	if obstacle == 0 && b.r.Cooling == rules.OnlyInRange {
		b.cool(e)
	}
	isReady := e.Cooldown == 0 && !b.holdsFire(e) && !slices.Contains(b.fresh, index)
	if obstacle == 0 && isReady && (e.Moving == 0 || b.r.FiresWhileMoving.On()) {
		b.fire(index, victim, weapon)
	}
}

func (b *battle) dropsTarget(e, target *state.Entity) bool {
	return b.r.SitesHoldFire.On() && b.isActiveSite(e) ||
		b.r.SitesAreSpared.On() && b.isActiveSite(target) ||
		!b.r.FiresAtFriends.On() && target.Owner == e.Owner ||
		!b.r.UnarmedKeepAim.On() && !b.profile(e).IsArmed()
}

func (b *battle) fire(index, victim int32, weapon *rules.Weapon) {
	b.hit(index, victim, weapon)
	if b.r.Release&rules.AfterShot != 0 {
		b.entity(index).Attack = state.NoHandle
	}
	if b.entity(victim).Health <= 0 {
		b.dying = append(b.dying, because(Killed, int(victim), int(index)))
	}
	if b.r.Death == rules.DiesAtOnce {
		b.removeDying()
	}
}

func (b *battle) removeDying() {
	if b.r.Death == rules.DiesAfterPassByIndex {
		slices.SortStableFunc(b.dying, func(x, y cause) int { return x.entity - y.entity })
	}
	for _, why := range b.dying {
		if b.state.Entities.At(why.entity) != nil {
			b.kill(why)
		}
	}
	b.dying = b.dying[:0]
}

//game:replaces Kernel.cool if r.Combat.ExtraCooling != 0
func (k *Kernel) coolVariant(e *state.Entity) {
	if e.Cooldown > 0 {
		e.Cooldown = max(0, e.Cooldown-1-k.Rules.Combat.ExtraCooling)
	}
}

//game:replaces Kernel.hit if r.Combat.HitVariants != usual.Combat.HitVariants
func (k *Kernel) hitVariant(index, victim int32, weapon *rules.Weapon) {
	r, e, target := &k.Rules.Combat, k.entity(index), k.entity(victim)
	k.hit(index, victim, weapon)
	e.Cooldown = max(0, e.Cooldown+r.ExtraCooldown)
	if target.Health <= 0 && !r.KillStartsCooldown.On() {
		e.Cooldown = 0
	}
	if r.FiringTurns {
		k.grid.settle(k.state.Entities.Slots, []int32{index})
		e.Rotation = fix.Atan2(target.Y-e.Y, target.X-e.X)
	}
	if r.VictimAimsBack && target.Attack.Index < 0 && k.profile(target).IsArmed() {
		target.Attack = k.handleAt(int(index))
	}
}

//game:replaces Kernel.damage if r.Combat.DamageVariants != usual.Combat.DamageVariants
func (k *Kernel) damageVariant(e, target *state.Entity, weapon *rules.Weapon) (damage, percent int32) {
	r := &k.Rules.Combat
	switch r.Armor {
	case rules.AttackerArmor:
		percent = k.Rules.DamagePercent[weapon.Type][k.profile(e).Armor]
	case rules.NoArmor:
		percent = 100
	default:
		percent = k.Rules.DamagePercent[weapon.Type][k.profile(target).Armor]
	}
	full := rules.Down.Percent(int64(weapon.Damage), 100+r.BonusPercent)
	return max(r.LeastDamage, int32(r.DamageRounding.Percent(full, int64(percent)))+r.ExtraDamage), percent
}

//game:replaces Kernel.profile if r.Combat.Profile != rules.OwnProfile
func (k *Kernel) profileVariant(e *state.Entity) *rules.Definition {
	faction := nova.Alliance
	if k.Rules.Combat.Profile == rules.LegionProfile {
		faction = nova.Legion
	}
	return k.Rules.Definition(rules.DefinitionOf(faction, e.Role))
}
