package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

// In each switch of this file the default case is the game's. The others are the
// same sum in another order or in floats, which changes the last bits.

// stepAlong returns a course with length 1, and with the length of one tick's step.
func (m *mover) stepAlong(course vector) (direction, step vector) {
	length, stride := m.sqrt(m.squaredLength(course)), m.stride()
	direction = m.direction(course, length)
	switch {
	case m.r.Stride == rules.DivideLast:
		return direction, m.divided(m.scaled(direction, m.e.Speed), fix.FromInt(m.r.TicksPerSecond))
	case m.r.Normalising == rules.MultiplyThenDivide:
		return direction, m.divided(m.scaled(course, stride), length)
	case m.r.Normalising == rules.ByRatio:
		return direction, m.scaled(course, m.div(stride, length))
	case m.r.Normalising == rules.FloatStep:
		return direction, scaledInFloats(course, toFloat(stride), rules.FloatToNearest)
	case m.r.Normalising == rules.FloatStepTruncated:
		return direction, scaledInFloats(course, toFloat(stride), rules.FloatToZero)
	default:
		return direction, m.scaled(direction, stride)
	}
}

func (m *mover) direction(course vector, length nova.Fixed) vector {
	switch m.r.Normalising {
	case rules.NotNormalised:
		return course
	case rules.ByReciprocal:
		return m.scaled(course, m.div(fix.One, length))
	case rules.FloatLength:
		return m.divided(course, fromFloat(floatLength(course), rules.FloatToNearest))
	case rules.FloatLengthTruncated:
		return m.divided(course, fromFloat(floatLength(course), rules.FloatToZero))
	case rules.FloatRoot:
		return m.divided(course, fromFloat(sqrtFloat(toFloat(m.squaredLength(course))), rules.FloatToNearest))
	case rules.FloatRootTruncated:
		return m.divided(course, fromFloat(sqrtFloat(toFloat(m.squaredLength(course))), rules.FloatToZero))
	case rules.FloatDirection:
		return scaledInFloats(course, 1, rules.FloatToNearest)
	case rules.FloatDirectionTruncated:
		return scaledInFloats(course, 1, rules.FloatToZero)
	case rules.DoubleDirection:
		return normalisedInDoubles(course, rules.FloatToNearest)
	case rules.DoubleDirectionTruncated:
		return normalisedInDoubles(course, rules.FloatToZero)
	default:
		return m.divided(course, length)
	}
}

func scaledInFloats(v vector, wanted float32, rounding rules.FixedRounding) vector {
	length := floatLength(v)
	x, y := toFloat(v.x)/length, toFloat(v.y)/length
	return vector{fromFloat(x*wanted, rounding), fromFloat(y*wanted, rounding)}
}

func normalisedInDoubles(v vector, rounding rules.FixedRounding) vector {
	x, y := float64(v.x), float64(v.y)
	length := math.Sqrt(float64(x*x) + float64(y*y))
	return vector{fromFloat(x/length, rounding), fromFloat(y/length, rounding)}
}

// stride is the length of one tick's step.
func (m *mover) stride() (stride nova.Fixed) {
	rate := m.r.TicksPerSecond
	switch m.r.Stride {
	case rules.DivideTruncating:
		stride = m.e.Speed / nova.Fixed(rate)
	case rules.TimesTickLength:
		stride = m.mul(m.e.Speed, fix.Div(fix.One, fix.FromInt(rate)))
	case rules.TimesTruncatedTickLength:
		stride = m.mul(m.e.Speed, fix.One/nova.Fixed(rate))
	default:
		stride = m.div(m.e.Speed, fix.FromInt(rate))
	}
	if m.r.ShortensLastStep {
		return min(stride, m.sqrt(m.squaredLength(m.aimAt(m.e.Goal).minus(positionOf(m.e)))))
	}
	return stride
}

// limited shortens a vector that is longer than limit.
func (m *mover) limited(v vector, limit nova.Fixed) vector {
	length := m.sqrt(m.squaredLength(v))
	switch {
	case length <= limit:
		return v
	case m.r.NudgeLimit == rules.LimitDivideFirst:
		return m.scaled(m.divided(v, length), limit)
	case m.r.NudgeLimit == rules.LimitByRatio:
		return m.scaled(v, m.div(limit, length))
	case m.r.NudgeLimit == rules.LimitEachAxis:
		return vector{min(max(v.x, -limit), limit), min(max(v.y, -limit), limit)}
	default:
		return m.divided(m.scaled(v, limit), length)
	}
}

// pushAlong is the push of a neighbour at offset away, which overlaps the unit if it is within reach.
func (m *mover) pushAlong(away vector, reach nova.Fixed) vector {
	distance := m.sqrt(m.squaredLength(away))
	if m.r.Push == rules.FloatDistance {
		distance = fromFloat(floatLength(away), rules.FloatToNearest)
	}
	overlap := fix.Sub(reach, distance)
	switch m.r.Push {
	case rules.DirectionTimesOverlap:
		return m.scaled(m.divided(away, distance), overlap)
	case rules.ProductOverDistance:
		return m.divided(m.scaled(away, overlap), distance)
	case rules.OffsetTimesOverlap:
		return m.scaled(away, overlap)
	case rules.DirectionOnly:
		return m.divided(away, distance)
	case rules.FloatPush:
		return scaledInFloats(away, toFloat(reach)-floatLength(away), rules.FloatToNearest)
	default:
		return m.scaled(away, m.div(overlap, distance))
	}
}
