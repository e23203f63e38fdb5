package sim

import (
	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

const (
	// A vector whose squared length is at most this, in raw units, moves nothing.
	negligible   nova.Fixed = 7
	longestNudge            = fix.One / 4
)

// A course is an index into directions, or one of these.
type course int8

const (
	steerStraight course = -1
	arrived       course = -2
)

// A vector is a direction or an offset, in cells.
type vector struct{ x, y nova.Fixed }

func travelling(e *state.Entity) bool { return e.Moving != 0 && e.Goal.Valid() }

// stepMovement moves the entities one by one. Each sees those before it at their
// new positions, but finds its neighbours by where they stood at the start.
func (k *Kernel) stepMovement() {
	k.enter(movementPhase)
	slots, crowd := k.state.Entities.Slots, &k.crowd
	for _, index := range k.counted().mobile {
		k.at.entity = int(index)
		if e, m := &slots[index], &crowd.members[index]; travelling(e) {
			k.travel(index, e, m)
		} else if crowd.isAwake(m) {
			k.nudge(index, e)
		}
	}
	crowd.endPass(slots)
}

func (k *Kernel) travel(index int32, e *state.Entity, m *member) {
	if plan := (plan{m.cell, e.Target, e.Goal, k.terrain.version}); m.plan != plan {
		m.plan, m.course = plan, k.chooseCourse(m.cell, e)
	}
	var drive vector
	switch m.course {
	case arrived:
		k.order(int(index), state.NoCell, state.NoCell)
		return
	case steerStraight:
		drive = vector{fix.Sub(fix.FromInt(int(e.Goal.X))+fix.Half, e.X), fix.Sub(fix.FromInt(int(e.Goal.Y))+fix.Half, e.Y)}
	default:
		drive = flowHeadings[m.course].drive
	}
	push := k.separation(index, e)
	var unit vector
	if m.course != steerStraight && push == (vector{}) {
		unit = flowHeadings[m.course].unit
	} else {
		drive = vector{fix.Add(drive.x, fix.Mul(push.x, fix.Half)), fix.Add(drive.y, fix.Mul(push.y, fix.Half))}
		if fix.DistSq(drive.x, drive.y) <= negligible {
			return
		}
		unit = normalised(drive)
	}
	x, y := fix.Add(e.X, fix.Mul(unit.x, m.stride)), fix.Add(e.Y, fix.Mul(unit.y, m.stride))
	// Quirk: a step along one axis counts even if it goes nowhere, and turns the entity.
	if k.tryStep(index, e, x, y) || k.tryStep(index, e, x, e.Y) || k.tryStep(index, e, e.X, y) {
		m.heading, m.turned = unit, true
	}
}

func normalised(v vector) vector {
	length := fix.Sqrt(fix.DistSq(v.x, v.y))
	return vector{fix.Div(v.x, length), fix.Div(v.y, length)}
}

// flowHeadings spares the square root and the divisions when nothing pushes.
var flowHeadings = func() (headings [len(directions)]struct{ drive, unit vector }) {
	for i, d := range directions {
		headings[i].drive = vector{fix.FromInt(d.x), fix.FromInt(d.y)}
		headings[i].unit = normalised(headings[i].drive)
	}
	return headings
}()

func (k *Kernel) chooseCourse(from state.Cell, e *state.Entity) course {
	if from == e.Goal || !k.terrain.open.Has(int(e.Goal.X), int(e.Goal.Y)) && !k.canGetCloser(from, e.Goal) {
		return arrived
	}
	// Quirk: the field leads to the group's target, not to this entity's own goal.
	return k.terrain.flow(k.state.Pathfinding.Directory, e.Target, from)
}

func (k *Kernel) canGetCloser(from, goal state.Cell) bool {
	for _, d := range directions {
		x, y := int(from.X)+d.x, int(from.Y)+d.y
		if k.terrain.open.Has(x, y) && state.CellAt(x, y).Distance(goal) < from.Distance(goal) {
			return true
		}
	}
	return false
}

// separation sums the pushes of the entities that overlap e.
func (k *Kernel) separation(index int32, e *state.Entity) (push vector) {
	for _, otherIndex := range k.crowd.neighbours(index) {
		other := &k.state.Entities.Slots[otherIndex]
		dx, dy := fix.Sub(e.X, other.X), fix.Sub(e.Y, other.Y)
		squared, reach := fix.DistSq(dx, dy), fix.Add(e.Radius, other.Radius)
		switch {
		// Quirk: the square rounds to 0 up to 181 raw units apart, not only on one spot.
		case squared == 0 && int32(otherIndex) < index:
			push.x = fix.Add(push.x, reach)
		case squared == 0:
			push.x = fix.Sub(push.x, reach)
		case squared < fix.Mul(reach, reach):
			distance := fix.Sqrt(squared)
			force := fix.Div(fix.Sub(reach, distance), distance)
			push = vector{fix.Add(push.x, fix.Mul(dx, force)), fix.Add(push.y, fix.Mul(dy, force))}
		}
	}
	return push
}

func (k *Kernel) nudge(index int32, e *state.Entity) {
	push := k.separation(index, e)
	x, y := fix.Mul(push.x, fix.Half), fix.Mul(push.y, fix.Half)
	squared := fix.DistSq(x, y)
	if squared <= negligible {
		return
	}
	if length := fix.Sqrt(squared); length > longestNudge {
		x, y = fix.Div(fix.Mul(x, longestNudge), length), fix.Div(fix.Mul(y, longestNudge), length)
	}
	k.tryStep(index, e, fix.Add(e.X, x), fix.Add(e.Y, y))
}

func (k *Kernel) tryStep(index int32, e *state.Entity, x, y nova.Fixed) bool {
	if !k.terrain.open.Has(x.Cell(), y.Cell()) {
		return false
	}
	e.X, e.Y = x, y
	k.crowd.noteStep(index, e)
	return true
}
