package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

// A mover is one unit's turn to move.
type mover struct {
	*Kernel
	r     *rules.MovementRules
	index int32
	e     *state.Entity
}

// stepMovement moves the units one by one. Each sees those before it at their
// new positions, but finds its neighbours by where they stood at the start.
//
//game:method MovementSystem.ExecuteTick
func (k *Kernel) stepMovement() {
	for _, index := range k.visit(mobile, k.Plain) {
		m := k.moverAt(index)
		if !m.e.Active || !isMobile(m.e) {
			continue
		}
		if isTravelling(m.e) {
			//game:rule movement.travels a unit with a move order travels
			m.travel()
		} else {
			//game:rule movement.nudges a standing unit is pushed by those that overlap it
			m.nudge()
		}
	}
	k.endMovement()
}

//game:inline
func isMobile(e *state.Entity) bool { return e.Speed > 0 }

//game:inline
func isTravelling(e *state.Entity) bool { return e.Moving != 0 && e.Goal.Valid() }

//game:method MovementSystem.ExecuteTick where a unit steps
func (m *mover) travel() {
	if m.hasArrived() {
		m.arrive()
		return
	}
	course := m.drive().plus(m.separation().times(m.r.SeparationWeight))
	if course.squaredLength() <= m.r.Negligible {
		return
	}
	direction, step := m.stepAlong(course)
	if m.slide(step) {
		//game:rule movement.turns a unit faces its course
		m.e.Rotation = angleOf(direction)
	}
}

//game:method MovementSystem.ExecuteTick where it takes a unit's cell
func (m *mover) cell() state.Cell { return m.cellOnMap(positionOf(m.e)) }

//game:method MovementSystem.ExecuteTick where a unit arrives
func (m *mover) hasArrived() bool {
	here, goal := m.cell(), m.e.Goal
	return here.X == goal.X && here.Y == goal.Y || m.isGoalUnreachable(here, goal)
}

// Quirk: a unit gives up a blocked goal at any obstacle, however far away.
//
//game:method MovementSystem.IsGoalUnreachable
func (k *Kernel) isGoalUnreachable(from, goal state.Cell) bool {
	goalX, goalY := int(goal.X), int(goal.Y)
	if k.isWalkable(goalX, goalY) {
		return false
	}
	distance := from.Distance(goal)
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			if dx == 0 && dy == 0 {
				continue
			}
			x, y := int(from.X)+dx, int(from.Y)+dy
			if !k.isWalkable(x, y) {
				continue
			}
			if max(fix.Abs(x-goalX), fix.Abs(y-goalY)) < distance {
				return false
			}
		}
	}
	return true
}

//game:method MovementSystem.ExecuteTick where a unit arrives
func (m *mover) arrive() {
	//game:rule movement.arrival_stops a unit that has arrived loses its move order
	m.e.Stop()
	m.grid.wake(m.index)
}

// drive is where the unit would go if nothing pushed it. Its length is not 1.
//
//game:method MovementSystem.ExecuteTick where a unit takes its course
func (m *mover) drive() vector {
	// Quirk: the field leads to the group's target, not to this unit's own goal.
	step := offsetOf(m.flow(m.e.Target, m.cell()))
	//game:rule movement.follows_field a unit follows the flow field
	if step.x != 0 || step.y != 0 {
		return vector{fix.FromInt(step.x), fix.FromInt(step.y)}
	}
	return m.aimAt(m.e.Goal).minus(positionOf(m.e))
}

// aimAt returns the point within a cell at which a unit steers.
//
//game:method MovementSystem.ExecuteTick where a unit takes its course
func (k *Kernel) aimAt(cell state.Cell) vector {
	inset := k.Rules.Movement.GoalOffset
	return vector{fix.FromInt(int(cell.X)), fix.FromInt(int(cell.Y))}.plus(vector{inset, inset})
}

// stepAlong returns a course with length 1, and with the length of one tick's step.
//
//game:method MovementSystem.ExecuteTick where a unit steps
func (m *mover) stepAlong(course vector) (direction, step vector) {
	direction = course.over(course.length())
	stride := fix.Div(m.e.Speed, fix.FromInt(m.r.TicksPerSecond))
	return direction, direction.times(stride)
}

// slide takes the whole step if it can, and otherwise its part along one axis.
// Quirk: a step along one axis counts even if it goes nowhere.
//
//game:method MovementSystem.ExecuteTick where a unit slides along an obstacle
func (m *mover) slide(step vector) bool {
	from := positionOf(m.e)
	to := from.plus(step)
	return m.stepTo(to) || m.stepTo(vector{to.x, from.y}) || m.stepTo(vector{from.x, to.y})
}

// stepTo puts the unit at a position, and reports whether it could.
//
//game:inline
func (m *mover) stepTo(to vector) bool {
	if !m.isWalkablePosition(to) {
		return false
	}
	m.e.X = to.x
	m.e.Y = to.y
	m.grid.noteStep(m.index, m.e)
	return true
}

//game:method MovementSystem.IsWalkablePosition
func (k *Kernel) isWalkablePosition(position vector) bool {
	x, y := position.x.Cell(), position.y.Cell()
	return x >= 0 && y >= 0 && k.isWalkable(x, y)
}

// nudge moves a standing unit away from those that overlap it.
//
//game:method MovementSystem.ExecuteTick where a standing unit is pushed
func (m *mover) nudge() {
	//game:upkeep
	if m.isAtRest() {
		return
	}
	push := m.separation().times(m.r.SeparationWeight)
	squared := push.squaredLength()
	if squared <= m.r.Negligible {
		return
	}
	if length := fix.Sqrt(squared); length > m.r.LongestNudge {
		push = push.times(m.r.LongestNudge).over(length)
	}
	m.stepTo(positionOf(m.e).plus(push))
}
