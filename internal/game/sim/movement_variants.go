package sim

import (
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

//game:replaces Kernel.stepMovement if r.Movement.PassVariants != usual.Movement.PassVariants
func (k *Kernel) stepMovementVariant() {
	r := &k.Rules.Movement
	if !r.SeesNewPositions.On() {
		k.positions = resized(k.positions, len(k.state.Entities.Slots))
		for _, index := range k.living() {
			k.positions[index] = positionOf(k.entity(index))
		}
	}
	for _, index := range k.inOrder(r.Order, k.visit(mobile, false)) {
		m := k.moverAt(index)
		switch {
		case !isTravelling(m.e):
			m.nudge()
		case m.e.Attack.Index >= 0 && !r.MovesWithTarget.On():
			k.grid.wake(index)
			m.nudge()
		default:
			m.travel()
		}
		if !r.BinsStayFixed.On() && k.cellOnMap(positionOf(m.e)) != k.grid.members[index].cell {
			k.grid.rebin(int(index), m.e)
		}
	}
	k.endMovement()
}

//game:replaces mover.travel if r.Movement.TravelVariants != usual.Movement.TravelVariants
func (m *mover) travelVariant() {
	if m.hasArrived() {
		m.arrive()
		return
	}
	drive, from := m.drive(), positionOf(m.e)
	course := drive.plus(m.separation().times(m.r.SeparationWeight + m.r.ExtraTravelWeight))
	if course.squaredLength() <= m.r.Negligible {
		return
	}
	direction, step := m.stepAlong(course)
	stepped := m.slide(step)
	taken := positionOf(m.e).minus(from)
	turns := stepped && (taken == step || m.r.TurnsWhenSliding.On()) || !stepped && m.r.TurnsWhenBlocked
	if turns && m.r.Heading != rules.NoTurning {
		m.e.Rotation = angleOf([...]vector{
			rules.UnitCourse: direction, rules.RawCourse: course, rules.CourseWithoutPush: drive,
			rules.IntendedStep: step, rules.ActualStep: taken, rules.SwappedAxes: {direction.y, direction.x},
		}[m.r.Heading])
	}
	if !stepped && m.r.StopsWhenBlocked || m.r.ArrivesAtOnce && m.cell() == m.e.Goal {
		m.arrive()
	}
}

//game:replaces mover.cell if r.Movement.CellRoundsToNearest
func (m *mover) cellVariant() state.Cell { return m.nearestCorner(positionOf(m.e)) }

//game:replaces mover.hasArrived if r.Movement.ArrivalVariants != usual.Movement.ArrivalVariants
func (m *mover) hasArrivedVariant() bool {
	here, goal := m.cell(), m.e.Goal
	switch {
	case here.Distance(goal) <= m.r.ArrivalReach, m.r.ArrivesAtTarget && here == m.e.Target:
		return true
	case m.isWalkable(int(goal.X), int(goal.Y)) || m.r.GivesUp == rules.NeverGivesUp:
		return false
	case m.r.GivesUp == rules.WhenAdjacent:
		return here.Distance(goal) <= 1
	case m.r.GivesUp == rules.AtOnce:
		return true
	}
	limit := squaredDistance(m.r.GiveUpMetric, here, goal)
	if m.r.GivesUp == rules.WhenNoCellIsAsClose {
		limit++
	}
	for _, step := range directions {
		x, y := int(here.X)+step.x, int(here.Y)+step.y
		if m.isWalkable(x, y) && squaredDistance(m.r.GiveUpMetric, state.CellAt(x, y), goal) < limit {
			return false
		}
	}
	return true
}

//game:replaces mover.arrive if r.Movement.StopVariants != usual.Movement.StopVariants
func (m *mover) arriveVariant() {
	if m.r.ArrivalSnaps {
		m.stepTo(m.aimAt(m.cell()))
	}
	m.clearFields(m.index, m.r.ArrivalClears)
	if m.r.ArrivalIsNudged {
		m.grid.wake(m.index)
		m.nudge()
	}
}

//game:replaces mover.drive if r.Movement.DriveVariants != usual.Movement.DriveVariants
func (m *mover) driveVariant() vector {
	field, aim, way := m.e.Target, m.e.Goal, steerStraight
	if m.r.FollowsOwnField {
		field = m.e.Goal
	}
	if m.r.SteersAtTarget {
		aim = m.e.Target
	}
	if m.cell().Distance(m.e.Goal) > m.r.SteeringReach {
		way = m.flow(field, m.cell())
	}
	switch step := offsetOf(way); {
	case way != steerStraight:
		return normalisedIf(m.r.NormalisesFlow, vector{fix.FromInt(step.x), fix.FromInt(step.y)})
	case m.r.SteersUnguided.On():
		return normalisedIf(m.r.NormalisesAim, m.aimAt(aim).minus(positionOf(m.e)))
	}
	return vector{}
}

func normalisedIf(wanted bool, v vector) vector {
	if !wanted || v.squaredLength() == 0 {
		return v
	}
	return v.over(v.length())
}

//game:replaces mover.slide if r.Movement.Slide != rules.XThenY
func (m *mover) slideVariant(step vector) bool {
	from := positionOf(m.e)
	to := from.plus(step)
	alongX, alongY := vector{to.x, from.y}, vector{from.x, to.y}
	switch axes := m.r.Slide; {
	case m.stepTo(to):
		return true
	case axes == rules.NoSlide:
		return false
	case axes == rules.OnlyX:
		return m.stepTo(alongX)
	case axes == rules.OnlyY:
		return m.stepTo(alongY)
	case axes == rules.YThenX || fix.Abs(step.y) > fix.Abs(step.x):
		return m.stepTo(alongY) || m.stepTo(alongX)
	}
	return m.stepTo(alongX) || m.stepTo(alongY)
}

//game:replaces mover.nudge if r.Movement.NudgeVariants != usual.Movement.NudgeVariants
func (m *mover) nudgeVariant() {
	if m.isAtRest() {
		return
	}
	push := m.separation().times(m.r.SeparationWeight + m.r.ExtraNudgeWeight)
	if push.squaredLength() <= m.r.Negligible {
		return
	}
	push = limited(push, m.r.LongestNudge, m.r.NudgeLimit)
	var stepped bool
	if m.r.NudgeSlides {
		stepped = m.slide(push)
	} else {
		stepped = m.stepTo(positionOf(m.e).plus(push))
	}
	if stepped && m.r.NudgeTurns {
		m.e.Rotation = angleOf(push)
	}
}

// limited shortens a vector that is longer than limit.
func limited(v vector, limit nova.Fixed, how rules.Limit) vector {
	switch length := v.length(); {
	case length <= limit:
		return v
	case how == rules.LimitDivideFirst:
		return v.over(length).times(limit)
	case how == rules.LimitByRatio:
		return v.times(fix.Div(limit, length))
	case how == rules.LimitEachAxis:
		return vector{min(max(v.x, -limit), limit), min(max(v.y, -limit), limit)}
	default:
		return v.times(limit).over(length)
	}
}

// In each switch from here on the default case is the game's. The others are the
// same sum in another order or in floats, which changes the last bits.

//game:replaces mover.stepAlong if r.Movement.StepVariants != usual.Movement.StepVariants
func (m *mover) stepAlongVariant(course vector) (direction, step vector) {
	length, stride := course.length(), m.stride()
	direction = directionOf(course, length, m.r.Normalising)
	switch {
	case m.r.Stride == rules.DivideLast:
		return direction, direction.times(m.e.Speed).over(fix.FromInt(m.r.TicksPerSecond))
	case m.r.Normalising == rules.MultiplyThenDivide:
		return direction, course.times(stride).over(length)
	case m.r.Normalising == rules.ByRatio:
		return direction, course.times(fix.Div(stride, length))
	case m.r.Normalising == rules.FloatStep:
		return direction, scaledInFloats(course, toFloat(stride), rules.FloatToNearest)
	case m.r.Normalising == rules.FloatStepTruncated:
		return direction, scaledInFloats(course, toFloat(stride), rules.FloatToZero)
	default:
		return direction, direction.times(stride)
	}
}

func directionOf(course vector, length nova.Fixed, how rules.Normalising) vector {
	switch how {
	case rules.NotNormalised:
		return course
	case rules.ByReciprocal:
		return course.times(fix.Div(fix.One, length))
	case rules.FloatLength:
		return course.over(fromFloat(floatLength(course), rules.FloatToNearest))
	case rules.FloatLengthTruncated:
		return course.over(fromFloat(floatLength(course), rules.FloatToZero))
	case rules.FloatRoot:
		return course.over(fromFloat(sqrtFloat(toFloat(course.squaredLength())), rules.FloatToNearest))
	case rules.FloatRootTruncated:
		return course.over(fromFloat(sqrtFloat(toFloat(course.squaredLength())), rules.FloatToZero))
	case rules.FloatDirection:
		return scaledInFloats(course, 1, rules.FloatToNearest)
	case rules.FloatDirectionTruncated:
		return scaledInFloats(course, 1, rules.FloatToZero)
	case rules.DoubleDirection:
		return normalisedInDoubles(course, rules.FloatToNearest)
	case rules.DoubleDirectionTruncated:
		return normalisedInDoubles(course, rules.FloatToZero)
	default:
		return course.over(length)
	}
}

// stride is the length of one tick's step.
func (m *mover) stride() (stride nova.Fixed) {
	rate := m.r.TicksPerSecond
	switch m.r.Stride {
	case rules.DivideTruncating:
		stride = m.e.Speed / nova.Fixed(rate)
	case rules.TimesTickLength:
		stride = fix.Mul(m.e.Speed, fix.DivUnchecked(fix.One, fix.FromInt(rate)))
	case rules.TimesTruncatedTickLength:
		stride = fix.Mul(m.e.Speed, fix.One/nova.Fixed(rate))
	default:
		stride = fix.Div(m.e.Speed, fix.FromInt(rate))
	}
	if m.r.ShortensLastStep {
		return min(stride, m.aimAt(m.e.Goal).minus(positionOf(m.e)).length())
	}
	return stride
}
