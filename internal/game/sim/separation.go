package sim

import "github.com/novarec/novarec/internal/game/fix"

// separation sums the pushes of the unit's neighbours.
//
//game:method MovementSystem.ExecuteTick where overlapping entities push each other
func (m *mover) separation() (sum vector) {
	if !m.Plain && m.census.cannotOverflow {
		return m.separationFast(m.index, m.e, m.grid.members[m.index].cell)
	}
	for _, other := range m.neighbours() {
		//game:rule movement.neighbours_push entities that overlap push each other apart
		sum = sum.plus(m.pushOf(other, positionOf(m.entity(other))))
	}
	return sum
}

// neighbours lists the others that began the step in the unit's cell or next to it.
// Their order matters only where a sum overflows. The list is valid until the next call.
//
//game:method MovementSystem.ExecuteTick where it finds a unit's neighbours
func (m *mover) neighbours() []int32 {
	if !m.Plain && m.census.cannotOverflow {
		return m.grid.nextTo(m.index)
	}
	here, found := m.cell(), m.listed[:0]
	firstX, lastX := max(0, int(here.X)-1), min(m.width()-1, int(here.X)+1)
	firstY, lastY := max(0, int(here.Y)-1), min(m.height()-1, int(here.Y)+1)
	for y := firstY; y <= lastY; y++ {
		for x := firstX; x <= lastX; x++ {
			for _, other := range m.grid.inBin(x, y, m.census.groups[everyone]) {
				if other == m.index {
					continue
				}
				found = append(found, other)
			}
		}
	}
	m.listed = found
	return found
}

// pushOf is the push of a neighbour that stands at a position.
//
//game:method MovementSystem.ExecuteTick where overlapping entities push each other
func (m *mover) pushOf(other int32, at vector) vector {
	away := positionOf(m.e).minus(at)
	squared, reach := away.squaredLength(), fix.Add(m.e.Radius, m.entity(other).Radius)
	// Quirk: the square rounds to 0 up to 181 raw units apart, not only on one spot.
	if squared == 0 {
		if other > m.index {
			return vector{x: fix.Sub(0, reach)}
		}
		return vector{x: reach}
	}
	if squared < fix.Mul(reach, reach) {
		distance := fix.Sqrt(squared)
		return away.times(fix.Div(fix.Sub(reach, distance), distance))
	}
	return vector{}
}
