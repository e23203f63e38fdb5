package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:replaces Kernel.acquire if r.Combat.PreferenceVariants != usual.Combat.PreferenceVariants
func (k *Kernel) acquireVariant(index int32, weapon *rules.Weapon) {
	e, best := k.entity(index), int64(math.MaxInt64)
	for _, foe := range k.foesInRange(index, fix.FromInt(int(weapon.Range))) {
		if score := k.score(e, foe); score < best && k.sees(index, foe) {
			e.Attack, best = k.handleAt(int(foe)), score
		}
	}
}

// score is lower for a better target.
func (k *Kernel) score(e *state.Entity, foe int32) int64 {
	r, target := &k.Rules.Combat, k.entity(foe)
	switch r.Preference {
	case rules.Farthest:
		return -measure(r.NearestMeasure, e, target)
	case rules.AnyTarget:
		return 0
	case rules.LastTarget:
		return -int64(foe)
	case rules.Weakest:
		return int64(target.Health)
	case rules.Strongest:
		return -int64(target.Health)
	default:
		return measure(r.NearestMeasure, e, target)
	}
}

// variesFoes takes in the variants of range, so that those too find their foes through the index.
func variesFoes(r *rules.CombatRules) bool {
	return r.CandidateVariants != usual.Combat.CandidateVariants || r.RangeVariants != usual.Combat.RangeVariants ||
		!r.SitesAreSpared.On()
}

//game:replaces Kernel.foesInRange if variesFoes(&r.Combat)
func (k *Kernel) foesInRangeVariant(index int32, weaponRange nova.Fixed) []int32 {
	r, e, foes := &k.Rules.Combat, k.entity(index), k.listed[:0]
	weaponRange += r.ExtraAimRange
	// The margin covers the measures that round down.
	farthest := max(weaponRange+r.ExtraRange, -weaponRange-r.ExtraRange) + 4*fix.One
	if r.RangeAddsOwnRadius {
		farthest += k.census.largestRadius
	}
	for _, other := range k.candidates(e, farthest, k.Host.shunsShortcuts() || !r.SitesAreSpared.On()) {
		target := k.entity(other)
		if !target.Active || target.Owner == e.Owner || r.SitesAreSpared.On() && k.isActiveSite(target) {
			continue
		}
		if (r.IgnoredTargets == 0 || r.IgnoredTargets&k.kindsOf(target) == 0) && k.isInRange(e, target, weaponRange) {
			foes = append(foes, other)
		}
	}
	k.listed = foes
	return foes
}

func (k *Kernel) kindsOf(target *state.Entity) (kinds rules.Targets) {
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
	if !k.profile(target).IsArmed() {
		kinds |= rules.UnarmedTargets
	}
	return kinds
}

//game:replaces Kernel.isInRange if r.Combat.RangeVariants != usual.Combat.RangeVariants
func (k *Kernel) isInRangeVariant(e, target *state.Entity, weaponRange nova.Fixed) bool {
	r := &k.Rules.Combat
	reach := int64(weaponRange) + int64(r.ExtraRange) + int64(target.Radius)
	if r.RangeAddsOwnRadius {
		reach += int64(e.Radius)
	}
	requireReach(reach)
	squared, least := measure(r.RangeMeasure, e, target), int64(r.LeastRange)
	return squared <= reach*reach && (least == 0 || squared >= least*least)
}

// measure returns the squared distance between two entities, in raw units.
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

//game:replaces Kernel.sees if r.Combat.ExploredIsSeen
func (k *Kernel) seesVariant(index, target int32) bool {
	team, teams, cell := k.entity(index).Owner, k.state.Vision.Teams, k.cellOnMap(positionOf(k.entity(target)))
	return int(team) < len(teams) && teams[team].Seen.Has(int(cell.X), int(cell.Y))
}
