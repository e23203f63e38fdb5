package sim

import (
	"math"
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// acquire aims at the nearest visible foe in range, and among equals at the lowest index.
// It reports whether the entity took a new target.
func (b *battle) acquire(index int32) bool {
	e := b.entity(index)
	if !b.seeksTarget(index, e) {
		return false
	}
	weapon := &b.profile(e).Weapon
	if weapon.Damage <= 0 || int(e.Owner) >= len(b.state.Vision.Teams) {
		return false
	}
	choice, best := int32(nobody), int64(math.MaxInt64)
	for _, candidate := range b.candidates(e, weapon) {
		target := b.entity(candidate)
		if !b.isEligible(e, candidate) || candidate == index || !b.inRange(e, weapon, target, b.r.ExtraAimRange) {
			continue
		}
		score := b.score(e, candidate)
		if b.r.Tie.Beats(score, best) && b.sees(e, target, b.r.AimNeedsSight) {
			choice, best = candidate, score
		}
	}
	if choice == nobody || b.handleAt(int(choice)) == e.Attack {
		return false
	}
	e.Attack = b.handleAt(int(choice))
	return true
}

func (b *battle) seeksTarget(index int32, e *state.Entity) bool {
	hasTarget := e.Attack.Index >= 0
	// Quirk: a target that is gone still counts, and costs its attacker this tick.
	if b.r.AimsPastDead {
		hasTarget = b.state.Entities.ByHandle(e.Attack) != nil
	}
	return (!hasTarget || b.r.AimsAnew) && !b.holdsFire(index) && b.isDue(b.r.AimSkipsTicks+1, 0) &&
		(e.Moving == 0 || b.r.AimsWhileMoving.On()) && (e.Cooldown <= 0 || b.r.AimsOnCooldown.On())
}

// candidates lists at least the eligible entities within range of e, by ascending index.
func (b *battle) candidates(e *state.Entity, weapon *rules.Weapon) []int32 {
	indexHasAll := !b.r.AimsAtFriends && b.r.SitesAreSpared.On() && b.r.SitesAreHidden.On()
	if b.Plain || !indexHasAll {
		return b.census.all
	}
	// The margin covers the measures that round down.
	margin := int32(max(0, b.r.ExtraRange+b.r.ExtraAimRange).Cell()+b.census.largestRadius.Cell()) + 4
	near := b.foesNear(e, weapon.Range+margin)
	slices.Sort(near)
	return near
}

func (b *battle) isEligible(e *state.Entity, index int32) bool {
	target := b.entity(index)
	isHidden := b.census.isInert[index] && b.r.SitesAreSpared.On() && b.r.SitesAreHidden.On()
	isIgnored := b.r.IgnoredTargets != 0 && target.Active && b.r.IgnoredTargets&b.kindsOf(target) != 0
	return target.Active && (target.Owner != e.Owner || b.r.AimsAtFriends) && !isHidden && !isIgnored
}

func (b *battle) kindsOf(target *state.Entity) (kinds rules.Targets) {
	switch {
	case target.Role.IsBuilding():
		kinds = rules.BuildingTargets
	case target.Role == rules.Harvester:
		kinds = rules.UnitTargets | rules.HarvesterTargets
	case target.Role == rules.Builder:
		kinds = rules.UnitTargets | rules.BuilderTargets
	default:
		kinds = rules.UnitTargets
	}
	if b.profile(target).Damage <= 0 {
		kinds |= rules.UnarmedTargets
	}
	return kinds
}

// score is lower for a better target.
func (b *battle) score(e *state.Entity, index int32) int64 {
	target := b.entity(index)
	switch b.r.Preference {
	case rules.Farthest:
		return -measure(b.r.NearestMeasure, e, target)
	case rules.AnyTarget:
		return 0
	case rules.LastTarget:
		return -int64(index)
	case rules.Weakest:
		return int64(target.Health)
	case rules.Strongest:
		return -int64(target.Health)
	default:
		return measure(b.r.NearestMeasure, e, target)
	}
}

func (b *battle) inRange(e *state.Entity, weapon *rules.Weapon, target *state.Entity, extra nova.Fixed) bool {
	reach := int64(weapon.Range)<<16 + int64(b.r.ExtraRange+extra)
	if b.r.RangeAddsTargetRadius.On() {
		reach += int64(target.Radius)
	}
	if b.r.RangeAddsOwnRadius {
		reach += int64(e.Radius)
	}
	if reach > math.MaxInt32 {
		panic(reachOverflowed)
	}
	squared, least := measure(b.r.RangeMeasure, e, target), int64(b.r.LeastRange)
	if least > 0 && squared < least*least {
		return false
	}
	return squared < reach*reach || squared == reach*reach && b.r.RangeIncludesEdge.On()
}

// measure returns the squared distance between two entities, in raw units.
// Quirk: it wraps, and a negative one counts as in range.
func measure(how rules.Measure, a, b *state.Entity) int64 {
	dx, dy := int64(a.X)-int64(b.X), int64(a.Y)-int64(b.Y)
	exact := dx*dx + dy*dy
	switch how {
	case rules.RoundedSquares:
		return ((dx*dx+int64(fix.Half))>>16 + (dy*dy+int64(fix.Half))>>16) << 16
	case rules.FloatSquares:
		x, y := float32(dx), float32(dy)
		return int64(min(float32(x*x)+float32(y*y), 1<<62))
	case rules.WholeSquares:
		return exact >> 32 << 32
	case rules.WholeDistance:
		cells := fix.FloorSqrt(max(0, exact>>32))
		return cells * cells << 32
	case rules.CellDistance:
		return squaredDistance(rules.Euclidean, a.Cell(), b.Cell()) << 32
	case rules.ChebyshevDistance:
		return rules.Chebyshev.Squared(dx, dy)
	case rules.ManhattanDistance:
		return rules.Manhattan.Squared(dx, dy)
	default:
		return exact
	}
}

// sees pairs the target's present position with the fog of the last update.
func (b *battle) sees(e, target *state.Entity, needed rules.Switch) bool {
	cell, teams := b.terrain.clamp(target.X, target.Y), b.state.Vision.Teams
	switch {
	case !needed.On() || !b.r.NeedsSight.On():
		return true
	case b.r.ExploredIsSeen && int(e.Owner) < len(teams):
		return teams[e.Owner].Seen.Has(int(cell.X), int(cell.Y))
	}
	return b.isVisible(e.Owner, cell)
}
