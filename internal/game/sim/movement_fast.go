package sim

import (
	"math/bits"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// stepMovementFast skips the standing units that nothing has disturbed, keeps each
// unit's course until something that decides it changes, and leaves rotations for later.
func (k *Kernel) stepMovementFast() {
	slots, grid := k.state.Entities.Slots, &k.grid
	if !k.counted().cannotOverflow {
		grid.settle(slots, k.census.groups[mobile])
		k.stepMovement()
		grid.allAwake = true
		return
	}
	for _, index := range k.census.groups[mobile] {
		k.at.entity = int(index)
		if e, m := &slots[index], &grid.members[index]; isTravelling(e) {
			k.travelFast(index, e, m)
		} else if grid.isAwake(m) {
			k.nudgeFast(index, e, m)
		}
	}
	grid.endPass(slots)
}

// arrived stands in a member's way once it has none left to go.
const arrived way = -2

//game:method MovementSystem.ExecuteTick where a unit steps
func (k *Kernel) travelFast(index int32, e *state.Entity, m *member) {
	r := &k.Rules.Movement
	if p := &m.plan; p.from != m.cell || p.target != e.Target || p.goal != e.Goal || p.version != k.terrain.version {
		p.from, p.target, p.goal, p.version = m.cell, e.Target, e.Goal, k.terrain.version
		m.way = k.chooseWay(m, e)
	}
	var drive vector
	switch m.way {
	case arrived:
		e.Stop()
		k.grid.wake(index)
		return
	case steerStraight:
		drive = k.aimAt(e.Goal).minus(positionOf(e))
	default:
		drive = flowHeadings[m.way].drive
	}
	push := k.separationFast(index, e, m.cell)
	var unit vector
	if m.way != steerStraight && push == (vector{}) {
		unit = flowHeadings[m.way].unit
	} else {
		drive = drive.plus(vector{fix.Mul(push.x, r.SeparationWeight), fix.Mul(push.y, r.SeparationWeight)})
		squared := fix.DistSq(drive.x, drive.y)
		if squared <= r.Negligible {
			return
		}
		unit = normalised(drive, squared)
	}
	x, y := e.X+fix.MulUnchecked(unit.x, m.stride), e.Y+fix.MulUnchecked(unit.y, m.stride)
	stepped := k.tryStep(index, e, x, y) || k.tryStep(index, e, x, e.Y) || k.tryStep(index, e, e.X, y)
	if stepped {
		m.heading, m.turned = unit, true
	}
}

// normalised takes a vector with its squared length, which must be above 0.
func normalised(v vector, squared nova.Fixed) vector {
	length := fix.SqrtUnchecked(squared)
	return vector{fix.DivUnchecked(v.x, length), fix.DivUnchecked(v.y, length)}
}

// flowHeadings spares the square root and the divisions when nothing pushes.
var flowHeadings = func() (headings [len(directions)]struct{ drive, unit vector }) {
	for i, d := range directions {
		headings[i].drive = vector{fix.FromInt(d.x), fix.FromInt(d.y)}
		headings[i].unit = normalised(headings[i].drive, fix.FromInt(d.x*d.x+d.y*d.y))
	}
	return headings
}()

func (k *Kernel) chooseWay(m *member, e *state.Entity) way {
	from := m.cell
	if from == e.Goal || k.isGoalUnreachable(from, e.Goal) {
		return arrived
	}
	return k.terrain.flowFast(m, e.Target, from)
}

// separationFast takes the neighbours in any order, and checks no range. Both are
// exact only because the census has shown that nothing here can overflow.
func (k *Kernel) separationFast(index int32, e *state.Entity, cell state.Cell) (push vector) {
	slots := k.state.Entities.Slots
	for _, otherIndex := range k.mayOverlap(index, e, cell) {
		other := &slots[otherIndex]
		dx, dy, reach := e.X-other.X, e.Y-other.Y, e.Radius+other.Radius
		switch squared := fix.MulUnchecked(dx, dx) + fix.MulUnchecked(dy, dy); {
		case squared == 0 && otherIndex < index:
			push.x += reach
		case squared == 0:
			push.x -= reach
		case squared < fix.MulUnchecked(reach, reach):
			distance := fix.SqrtUnchecked(squared)
			force := fix.DivUnchecked(reach-distance, distance)
			push.x += fix.MulUnchecked(dx, force)
			push.y += fix.MulUnchecked(dy, force)
		}
	}
	return push
}

// mayOverlap lists at least the neighbours that overlap a unit. The list is valid until the next call.
func (k *Kernel) mayOverlap(index int32, e *state.Entity, cell state.Cell) []int32 {
	slots, found, count := k.state.Entities.Slots, k.overlapping, 0
	x, y, limit := int64(e.X), int64(e.Y), k.census.overlapLimit
	column, row := k.grid.setsAt(cell)
	own, ownBit := &column[index>>6], uint64(1)<<(index&63)
	*own ^= ownBit // the unit is out of its own set for this loop
	for word, inColumn := range column {
		for near := inColumn & row[word]; near != 0; near &= near - 1 {
			other := word<<6 + bits.TrailingZeros64(near)
			dx, dy := x-int64(slots[other].X), y-int64(slots[other].Y)
			// No processor can predict who overlaps. So each is written down, and kept by adding a sign bit.
			found[count] = int32(other)
			count += int(uint64(dx*dx+dy*dy-limit) >> 63)
		}
	}
	*own ^= ownBit
	return found[:count]
}

//game:method MovementSystem.ExecuteTick where a standing unit is pushed
func (k *Kernel) nudgeFast(index int32, e *state.Entity, m *member) {
	r, push := &k.Rules.Movement, k.separationFast(index, e, m.cell)
	if push == (vector{}) {
		return
	}
	x, y := fix.Mul(push.x, r.SeparationWeight), fix.Mul(push.y, r.SeparationWeight)
	squared := fix.DistSq(x, y)
	if squared <= r.Negligible {
		return
	}
	if length := fix.SqrtUnchecked(squared); length > r.LongestNudge {
		x = fix.DivUnchecked(fix.MulUnchecked(x, r.LongestNudge), length)
		y = fix.DivUnchecked(fix.MulUnchecked(y, r.LongestNudge), length)
	}
	k.tryStep(index, e, e.X+x, e.Y+y)
}

func (k *Kernel) tryStep(index int32, e *state.Entity, x, y nova.Fixed) bool {
	if !k.terrain.open.Has(x.Cell(), y.Cell()) {
		return false
	}
	e.X, e.Y = x, y
	k.grid.noteStep(index, e)
	return true
}
