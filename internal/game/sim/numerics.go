package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

// arithmetic is package fix under changed rules. With the zero rules it is the same as that.
type arithmetic rules.NumericsRules

func (a *arithmetic) mul(x, y nova.Fixed) nova.Fixed {
	switch rounding := max(a.Multiply, a.Rounding); {
	case rounding == rules.ToNearestEven:
		return fix.Mul(x, y)
	case rounding >= rules.FloatToNearest:
		return fromFloat(toFloat(x)*toFloat(y), rounding)
	default:
		return rounded(int64(x)*int64(y), int64(fix.One), rounding)
	}
}

func (a *arithmetic) div(x, y nova.Fixed) nova.Fixed {
	switch rounding := max(a.Divide, a.Rounding); {
	case rounding == rules.ToNearestEven || y == 0:
		return fix.Div(x, y)
	case rounding >= rules.FloatToNearest:
		return fromFloat(toFloat(x)/toFloat(y), rounding)
	default:
		return rounded(int64(x)<<16, int64(y), rounding)
	}
}

// rounded divides with any of the roundings that are exact and do not go to the even value.
func rounded(n, d int64, rounding rules.FixedRounding) nova.Fixed {
	if d < 0 {
		n, d = -n, -d
	}
	floor, rest := n/d, n%d
	if rest < 0 {
		floor, rest = floor-1, rest+d
	}
	var up bool
	switch rounding {
	case rules.ToNearestAway:
		up = 2*rest > d || 2*rest == d && n > 0
	case rules.ToNearestUp:
		up = 2*rest >= d
	case rules.ToZero:
		up = rest > 0 && n < 0
	case rules.ToCeiling:
		up = rest > 0
	default:
	}
	if up {
		floor++
	}
	return fix.Checked(floor)
}

func (a *arithmetic) sqrt(x nova.Fixed) nova.Fixed {
	nearest := fix.Sqrt(x)
	excess := int64(nearest)*int64(nearest) - int64(x)<<16
	switch {
	case a.SquareRoot >= rules.FloatToNearest:
		return fromFloat(sqrtFloat(toFloat(x)), a.SquareRoot)
	case excess > 0 && (a.SquareRoot == rules.ToFloor || a.SquareRoot == rules.ToZero):
		return nearest - 1
	case excess < 0 && a.SquareRoot == rules.ToCeiling:
		return nearest + 1
	}
	return nearest
}

func (a *arithmetic) squaredLength(v vector) nova.Fixed {
	if a.RoundsEachSquare.On() {
		return fix.Add(a.mul(v.x, v.x), a.mul(v.y, v.y))
	}
	exact := uint64(int64(v.x)*int64(v.x)) + uint64(int64(v.y)*int64(v.y))
	return fix.Checked(int64((exact + uint64(fix.Half)) >> 16))
}

func (a *arithmetic) scaled(v vector, factor nova.Fixed) vector {
	return vector{a.mul(v.x, factor), a.mul(v.y, factor)}
}

func (a *arithmetic) divided(v vector, divisor nova.Fixed) vector {
	return vector{a.div(v.x, divisor), a.div(v.y, divisor)}
}

func (a *arithmetic) angleOf(v vector) fix.Angle {
	const unitsPerRadian = 65536 / (2 * math.Pi)
	if a.Atan2 <= rules.CordicTruncated {
		return fix.Cordic(v.y, v.x, fix.CordicSteps-a.FewerCordicSteps, a.Atan2 == rules.CordicTruncated)
	}
	radians := math.Atan2(float64(v.y), float64(v.x))
	units, single := radians*unitsPerRadian, float32(radians)
	if a.Atan2 == rules.FloatPositiveTurns && single < 0 {
		single += 2 * math.Pi
	}
	switch {
	case a.Atan2 >= rules.FloatTurns:
		units = float64(single/(2*math.Pi)) * 65536
	case a.Atan2 == rules.FloatRadiansOnly:
		units = float64(single) * unitsPerRadian
	case a.Atan2 >= rules.FloatAtan2:
		units = float64(single * unitsPerRadian)
	}
	switch a.Atan2 {
	case rules.DoubleAtan2Truncated, rules.FloatAtan2Truncated:
		return fix.Angle(int32(units))
	case rules.DoubleAtan2Floor, rules.FloatAtan2Floor:
		return fix.Angle(int32(math.Floor(units)))
	default:
		return fix.Angle(int32(math.RoundToEven(units)))
	}
}

func toFloat(x nova.Fixed) float32 { return float32(x) / float32(fix.One) }

func sqrtFloat(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// floatLength converts each product, so that no processor fuses it with the sum.
func floatLength(v vector) float32 {
	x, y := toFloat(v.x), toFloat(v.y)
	return sqrtFloat(float32(x*x) + float32(y*y))
}

// fromFloat takes FloatToNearest or FloatToZero.
func fromFloat[Float float32 | float64](x Float, rounding rules.FixedRounding) nova.Fixed {
	raw := math.Trunc(float64(x) * float64(fix.One))
	if rounding == rules.FloatToNearest {
		raw = math.RoundToEven(float64(x) * float64(fix.One))
	}
	if !(raw >= math.MinInt32 && raw <= math.MaxInt32) { // true of NaN too
		panic(fix.Overflow)
	}
	return nova.Fixed(raw)
}
