package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

// variesNeighbours takes in the rounded cell, which leaves the search for neighbours where it was.
func variesNeighbours(r *rules.MovementRules) bool {
	return r.NeighbourVariants != usual.Movement.NeighbourVariants || !r.SeesNewPositions.On() || r.CellRoundsToNearest
}

//game:replaces mover.separation if variesNeighbours(&r.Movement)
func (m *mover) separationVariant() (sum vector) {
	here, reach, pushes := m.grid.members[m.index].cell, 1+m.r.ExtraBins, 0
	for y := int(here.Y) - reach; y <= int(here.Y)+reach; y++ {
		for x := int(here.X) - reach; x <= int(here.X)+reach; x++ {
			for _, other := range m.grid.inBin(x, y, m.census.groups[everyone]) {
				hasRoom := pushes < m.r.MaxNeighbours || m.r.MaxNeighbours == 0
				if push := m.pushOfNeighbour(other); push != (vector{}) && hasRoom {
					sum = sum.plus(push)
					pushes++
				}
			}
		}
	}
	if m.r.AveragesPushes && pushes > 1 {
		return sum.over(fix.FromInt(pushes))
	}
	return sum
}

func (m *mover) pushOfNeighbour(other int32) vector {
	switch {
	case other == m.index || m.r.IgnoredNeighbours&m.kindsOfNeighbour(other) != 0:
		return vector{}
	case m.r.SeesNewPositions.On():
		return m.pushOf(other, positionOf(m.entity(other)))
	}
	return m.pushOf(other, m.positions[other])
}

func (m *mover) kindsOfNeighbour(index int32) (kinds rules.Neighbours) {
	other := m.entity(index)
	switch {
	case !isMobile(other):
		kinds = rules.ImmobileNeighbours
	case isTravelling(other):
		kinds = rules.TravellingNeighbours
	default:
		kinds = rules.StandingNeighbours
	}
	if other.Owner == m.e.Owner {
		kinds |= rules.FriendlyNeighbours
	} else {
		kinds |= rules.EnemyNeighbours
	}
	if index < m.index {
		kinds |= rules.EarlierNeighbours
	} else {
		kinds |= rules.LaterNeighbours
	}
	if here, there := m.grid.members[m.index].cell, m.grid.members[index].cell; here.X != there.X && here.Y != there.Y {
		kinds |= rules.DiagonalNeighbours
	}
	return kinds
}

// variesOnlyArithmetic reports whether pushes are worked out in another way, between the same entities.
func variesOnlyArithmetic(r *rules.Set) bool {
	varies := r.Movement.Push != rules.OffsetTimesRatio || !r.Numerics.RoundsEachSquare.On() ||
		max(r.Numerics.Multiply, r.Numerics.Divide, r.Numerics.Rounding, r.Numerics.SquareRoot) != rules.ToNearestEven
	return varies && r.Movement.ExtraSpacing == 0 && len(r.Sites.On()) == 0
}

// neighboursInReach changes no result. It keeps the fast form's filter,
// whose margin covers every rounding of the squares of small radii.
//
//game:replaces mover.neighbours if variesOnlyArithmetic(r)
func (m *mover) neighboursInReach() []int32 {
	if m.shunsShortcuts() || !m.census.cannotOverflow || m.census.largestRadius > 2*fix.One {
		return m.neighbours()
	}
	return m.mayOverlap(m.index, m.e, m.grid.members[m.index].cell)
}

//game:replaces mover.pushOf if r.Movement.PushVariants != usual.Movement.PushVariants
func (m *mover) pushOfVariant(other int32, at vector) vector {
	away := positionOf(m.e).minus(at)
	squared, reach := away.squaredLength(), fix.Add(fix.Add(m.e.Radius, m.entity(other).Radius), m.r.ExtraSpacing)
	switch {
	case squared == 0:
		return m.pushOnSameSpot(other, reach)
	case squared < fix.Mul(reach, reach):
		return pushAlong(away, reach, m.r.Push)
	}
	return vector{}
}

func (m *mover) pushOnSameSpot(other int32, reach nova.Fixed) vector {
	push := [...]vector{
		rules.PlusX: {x: reach}, rules.MinusX: {x: -reach}, rules.PlusY: {y: reach}, rules.MinusY: {y: -reach},
		rules.BothPlusX: {x: reach}, rules.NoPush: {},
	}[m.r.SameSpotPush]
	if other > m.index && m.r.SameSpotPush != rules.BothPlusX {
		return vector{}.minus(push)
	}
	return push
}

// pushAlong is the push of an overlapping neighbour at offset away. The default case is the game's.
func pushAlong(away vector, reach nova.Fixed, formula rules.Push) vector {
	distance := away.length()
	if formula == rules.FloatDistance {
		distance = fromFloat(floatLength(away), rules.FloatToNearest)
	}
	switch overlap := fix.Sub(reach, distance); formula {
	case rules.DirectionTimesOverlap:
		return away.over(distance).times(overlap)
	case rules.ProductOverDistance:
		return away.times(overlap).over(distance)
	case rules.OffsetTimesOverlap:
		return away.times(overlap)
	case rules.DirectionOnly:
		return away.over(distance)
	case rules.FloatPush:
		return scaledInFloats(away, toFloat(reach)-floatLength(away), rules.FloatToNearest)
	default:
		return away.times(fix.Div(overlap, distance))
	}
}
