package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

// separation sums the pushes of the entities that overlap the unit.
func (m *mover) separation() (sum vector) {
	pushes := 0
	for _, other := range m.grid.around(m.index, 1+m.r.ExtraBins, m.census.all) {
		if m.r.IgnoredNeighbours != 0 && m.r.IgnoredNeighbours&m.kindsOf(other) != 0 {
			continue
		}
		push, overlaps := m.pushOf(other)
		if !overlaps {
			continue
		}
		sum = sum.plus(push)
		pushes++
		if pushes == m.r.MaxNeighbours {
			break
		}
	}
	if m.r.AveragesPushes && pushes > 1 {
		return m.divided(sum, fix.FromInt(pushes))
	}
	return sum
}

func (m *mover) pushOf(index int32) (push vector, overlaps bool) {
	other := m.entity(index)
	at := positionOf(other)
	if !m.r.SeesNewPositions.On() {
		at = m.positions[index]
	}
	away := positionOf(m.e).minus(at)
	squared := m.squaredLength(away)
	reach := fix.Add(fix.Add(m.e.Radius, other.Radius), m.r.ExtraSpacing)
	switch {
	// Quirk: the square rounds to 0 up to 181 raw units apart, not only on one spot.
	case squared == 0:
		return m.pushOnSameSpot(index, reach), true
	case squared < m.mul(reach, reach):
		return m.pushAlong(away, reach), true
	}
	return vector{}, false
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

func (m *mover) kindsOf(index int32) (kinds rules.Neighbours) {
	other := m.entity(index)
	switch {
	case !isMobile(other):
		kinds = rules.ImmobileNeighbours
	case travelling(other):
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
