package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A vector is a position, a direction or an offset, in cells.
type vector struct{ x, y nova.Fixed }

func (v vector) plus(w vector) vector  { return vector{fix.Add(v.x, w.x), fix.Add(v.y, w.y)} }
func (v vector) minus(w vector) vector { return vector{fix.Sub(v.x, w.x), fix.Sub(v.y, w.y)} }

func positionOf(e *state.Entity) vector { return vector{e.X, e.Y} }

func travelling(e *state.Entity) bool { return e.Moving != 0 && e.Goal.Valid() }

// A mover is one unit's turn to move.
type mover struct {
	*Kernel
	*arithmetic
	r     *rules.MovementRules
	index int32
	e     *state.Entity
}

// stepMovement moves the units one by one. Each sees those before it at their
// new positions, but finds its neighbours by where they stood at the start.
func (k *Kernel) stepMovement() {
	r, slots := &k.Rules.Movement, k.state.Entities.Slots
	if !r.SeesNewPositions.On() {
		k.positions = resized(k.positions, len(slots))
		for _, index := range k.counted().all {
			k.positions[index] = positionOf(&slots[index])
		}
	}
	for _, index := range k.inOrder(r.Order, k.counted().mobile) {
		k.at.entity = int(index)
		m := mover{k, (*arithmetic)(&k.Rules.Numerics), r, index, &slots[index]}
		if travelling(m.e) && (m.e.Attack.Index < 0 || r.MovesWithTarget.On()) {
			m.travel()
		} else {
			m.nudge()
		}
		if !r.BinsStayFixed.On() {
			k.grid.rebin(int(index), m.e)
		}
	}
	k.grid.endPass(slots)
}

func (m *mover) cell() state.Cell {
	if m.r.CellRoundsToNearest {
		return m.terrain.nearest(m.e.X, m.e.Y)
	}
	return m.terrain.clamp(m.e.X, m.e.Y)
}

func (m *mover) travel() {
	if m.hasArrived() {
		m.arrive()
		if m.r.ArrivalIsNudged {
			m.nudge()
		}
		return
	}
	drive := m.drive()
	course := drive.plus(m.scaled(m.separation(), m.r.SeparationWeight+m.r.ExtraTravelWeight))
	if m.squaredLength(course) <= nova.Fixed(m.r.Negligible) {
		return
	}
	direction, step := m.stepAlong(course)
	from := positionOf(m.e)
	stepped, slid := m.slide(step, m.r.Slide, m.r.StepHeedsGrid)
	if stepped && (!slid || m.r.TurnsWhenSliding.On()) || !stepped && m.r.TurnsWhenBlocked {
		headings := [...]vector{
			rules.UnitCourse: direction, rules.RawCourse: course, rules.CourseWithoutPush: drive,
			rules.IntendedStep: step, rules.ActualStep: positionOf(m.e).minus(from),
			rules.SwappedAxes: {direction.y, direction.x},
		}
		if m.r.Heading != rules.NoTurning {
			m.e.Rotation = m.angleOf(headings[m.r.Heading])
		}
	}
	if !stepped && m.r.StopsWhenBlocked || m.r.ArrivesAtOnce && m.cell() == m.e.Goal {
		m.arrive()
	}
}

func (m *mover) hasArrived() bool {
	here, goal := m.cell(), m.e.Goal
	switch {
	case here.Distance(goal) <= m.r.ArrivalReach, m.r.ArrivesAtTarget && here == m.e.Target:
		return true
	case m.terrain.open.Has(int(goal.X), int(goal.Y)) || m.r.GivesUp == rules.NeverGivesUp:
		return false
	case m.r.GivesUp == rules.WhenAdjacent:
		return here.Distance(goal) <= 1
	}
	// Quirk: a unit gives up a blocked goal at any obstacle, however far away.
	return m.r.GivesUp == rules.AtOnce || !m.canGetCloser(here, goal)
}

func (k *Kernel) canGetCloser(from, goal state.Cell) bool {
	r := &k.Rules.Movement
	limit := squaredDistance(r.GiveUpMetric, from, goal)
	if r.GivesUp == rules.WhenNoCellIsAsClose {
		limit++
	}
	for _, step := range directions {
		x, y := int(from.X)+step.x, int(from.Y)+step.y
		if k.terrain.open.Has(x, y) && squaredDistance(r.GiveUpMetric, state.CellAt(x, y), goal) < limit {
			return true
		}
	}
	return false
}

func (m *mover) arrive() {
	if m.r.ArrivalSnaps {
		m.stepTo(m.aimAt(m.cell()), rules.Off)
	}
	m.clearFields(m.index, m.r.ArrivalClears)
}

// aimAt returns the point within a cell at which a unit steers.
func (k *Kernel) aimAt(cell state.Cell) vector {
	inset := k.Rules.Movement.GoalOffset
	return vector{fix.FromInt(int(cell.X)), fix.FromInt(int(cell.Y))}.plus(vector{inset, inset})
}

// drive is where the unit would go if nothing pushed it. It does not have length 1.
func (m *mover) drive() vector {
	// Quirk: the field leads to the group's target, not to this unit's own goal.
	field, aim := m.e.Target, m.e.Goal
	if m.r.FollowsOwnField {
		field = m.e.Goal
	}
	if m.r.SteersAtTarget {
		aim = m.e.Target
	}
	way := steerStraight
	if m.r.FollowsField.On() && m.cell().Distance(m.e.Goal) > m.r.SteeringReach {
		way = m.flow(field, m.cell())
	}
	switch {
	case way != steerStraight:
		step := directions[way]
		return m.normalisedIf(m.r.NormalisesFlow, vector{fix.FromInt(step.x), fix.FromInt(step.y)})
	case m.r.SteersUnguided.On():
		return m.normalisedIf(m.r.NormalisesAim, m.aimAt(aim).minus(positionOf(m.e)))
	}
	return vector{}
}

func (m *mover) normalisedIf(wanted bool, v vector) vector {
	if !wanted || m.squaredLength(v) == 0 {
		return v
	}
	return m.divided(v, m.sqrt(m.squaredLength(v)))
}

// nudge moves a standing unit away from those that overlap it.
func (m *mover) nudge() {
	push := m.scaled(m.separation(), m.r.SeparationWeight+m.r.ExtraNudgeWeight)
	if m.squaredLength(push) <= nova.Fixed(m.r.Negligible) {
		return
	}
	push = m.limited(push, m.r.LongestNudge)
	axes := rules.NoSlide
	if m.r.NudgeSlides {
		axes = rules.XThenY
	}
	stepped, _ := m.slide(push, axes, m.r.NudgeHeedsGrid)
	if stepped && m.r.NudgeTurns {
		m.e.Rotation = m.angleOf(push)
	}
}

// slide takes the whole step if it can, and otherwise its part along one axis.
// Quirk: a step along one axis counts even if it goes nowhere.
func (m *mover) slide(step vector, axes rules.Slide, heedsGrid rules.Switch) (stepped, slid bool) {
	from := positionOf(m.e)
	to := from.plus(step)
	alongX, alongY := vector{to.x, from.y}, vector{from.x, to.y}
	tries := []vector{to, alongX, alongY}
	yIsLonger := max(step.y, -step.y) > max(step.x, -step.x)
	if axes == rules.YThenX || axes == rules.OnlyY || axes == rules.LongerFirst && yIsLonger {
		tries[1], tries[2] = alongY, alongX
	}
	switch axes {
	case rules.OnlyX, rules.OnlyY:
		tries = tries[:2]
	case rules.NoSlide:
		tries = tries[:1]
	default:
	}
	for i, end := range tries {
		stepped = m.stepTo(end, heedsGrid)
		if stepped {
			return true, i > 0
		}
	}
	return false, false
}

// stepTo puts the unit at a position on the map, and reports whether it could.
func (m *mover) stepTo(to vector, heedsGrid rules.Switch) bool {
	open, x, y := &m.terrain.open, to.x.Cell(), to.y.Cell()
	if !open.Contains(x, y) || heedsGrid.On() && !open.Has(x, y) {
		return false
	}
	m.e.X, m.e.Y = to.x, to.y
	m.grid.noteStep(m.index, m.e)
	return true
}
