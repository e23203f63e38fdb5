package sim

import (
	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

func suitsFastMovement(set *rules.Set) bool {
	return set.Movement.MovementLogic == rules.MovementLogic{} && set.Numerics == rules.NumericsRules{} &&
		set.Pathfinding.FlowLogic == rules.FlowLogic{}
}

// stepMovementFast skips the standing units that nothing has disturbed, keeps each
// unit's course until something that decides it changes, and leaves rotations for later.
func (k *Kernel) stepMovementFast() {
	slots, grid := k.state.Entities.Slots, &k.grid
	for _, index := range k.counted().mobile {
		k.at.entity = int(index)
		if e, m := &slots[index], &grid.members[index]; travelling(e) {
			k.travelFast(index, e, m)
		} else if grid.isAwake(m) {
			k.nudgeFast(index, e)
		}
	}
	grid.endPass(slots)
}

func (k *Kernel) travelFast(index int32, e *state.Entity, m *member) {
	r := &k.Rules.Movement
	if plan := (plan{m.cell, e.Target, e.Goal, k.terrain.version}); m.plan != plan {
		m.plan, m.course = plan, k.chooseCourse(m.cell, e)
	}
	var drive vector
	switch m.course {
	case arrived:
		k.clearFields(index, r.ArrivalClears)
		return
	case steerStraight:
		drive = k.aimAt(e.Goal).minus(positionOf(e))
	default:
		drive = flowHeadings[m.course].drive
	}
	push := k.separationFast(index, e)
	var unit vector
	if m.course != steerStraight && push == (vector{}) {
		unit = flowHeadings[m.course].unit
	} else {
		drive = drive.plus(vector{fix.Mul(push.x, r.SeparationWeight), fix.Mul(push.y, r.SeparationWeight)})
		if fix.DistSq(drive.x, drive.y) <= nova.Fixed(r.Negligible) {
			return
		}
		unit = normalised(drive)
	}
	x, y := fix.Add(e.X, fix.Mul(unit.x, m.stride)), fix.Add(e.Y, fix.Mul(unit.y, m.stride))
	stepped := k.tryStep(index, e, x, y) || k.tryStep(index, e, x, e.Y) || k.tryStep(index, e, e.X, y)
	if stepped {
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
	return k.terrain.flowFast(k.state.Pathfinding.Directory, e.Target, from)
}

func (k *Kernel) separationFast(index int32, e *state.Entity) (push vector) {
	for _, otherIndex := range k.grid.neighbours(index) {
		other := &k.state.Entities.Slots[otherIndex]
		dx, dy := fix.Sub(e.X, other.X), fix.Sub(e.Y, other.Y)
		squared, reach := fix.DistSq(dx, dy), fix.Add(e.Radius, other.Radius)
		switch {
		case squared == 0 && otherIndex < index:
			push.x = fix.Add(push.x, reach)
		case squared == 0:
			push.x = fix.Sub(push.x, reach)
		case squared < fix.Mul(reach, reach):
			distance := fix.Sqrt(squared)
			force := fix.Div(fix.Sub(reach, distance), distance)
			push = push.plus(vector{fix.Mul(dx, force), fix.Mul(dy, force)})
		}
	}
	return push
}

func (k *Kernel) nudgeFast(index int32, e *state.Entity) {
	r, push := &k.Rules.Movement, k.separationFast(index, e)
	x, y := fix.Mul(push.x, r.SeparationWeight), fix.Mul(push.y, r.SeparationWeight)
	squared := fix.DistSq(x, y)
	if squared <= nova.Fixed(r.Negligible) {
		return
	}
	if length := fix.Sqrt(squared); length > r.LongestNudge {
		x, y = fix.Div(fix.Mul(x, r.LongestNudge), length), fix.Div(fix.Mul(y, r.LongestNudge), length)
	}
	k.tryStep(index, e, fix.Add(e.X, x), fix.Add(e.Y, y))
}

func (k *Kernel) tryStep(index int32, e *state.Entity, x, y nova.Fixed) bool {
	if !k.terrain.open.Has(x.Cell(), y.Cell()) {
		return false
	}
	e.X, e.Y = x, y
	k.grid.noteStep(index, e)
	return true
}
