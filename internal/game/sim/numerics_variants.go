package sim

import (
	"math"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

//game:replaces fix.Mul if max(r.Numerics.Multiply, r.Numerics.Rounding) != rules.ToNearestEven
func mulVariant(r *rules.Set, a, b nova.Fixed) nova.Fixed {
	rounding := max(r.Numerics.Multiply, r.Numerics.Rounding)
	if rounding >= rules.FloatToNearest {
		return fromFloat(toFloat(a)*toFloat(b), rounding)
	}
	return rounded(int64(a)*int64(b), int64(fix.One), rounding)
}

//game:replaces fix.Div if max(r.Numerics.Divide, r.Numerics.Rounding) != rules.ToNearestEven
func divVariant(r *rules.Set, a, b nova.Fixed) nova.Fixed {
	switch rounding := max(r.Numerics.Divide, r.Numerics.Rounding); {
	case b == 0:
		panic(fix.DivisionByZero)
	case rounding >= rules.FloatToNearest:
		return fromFloat(toFloat(a)/toFloat(b), rounding)
	default:
		return rounded(int64(a)<<16, int64(b), rounding)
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

//game:replaces fix.Sqrt if r.Numerics.SquareRoot != rules.ToNearestEven
func sqrtVariant(r *rules.Set, a nova.Fixed) nova.Fixed {
	if a < 0 {
		panic(fix.NegativeRoot)
	}
	rounding, nearest := r.Numerics.SquareRoot, fix.SqrtUnchecked(a)
	excess := int64(nearest)*int64(nearest) - int64(a)<<16
	switch {
	case rounding >= rules.FloatToNearest:
		return fromFloat(sqrtFloat(toFloat(a)), rounding)
	case excess > 0 && (rounding == rules.ToFloor || rounding == rules.ToZero):
		return nearest - 1
	case excess < 0 && rounding == rules.ToCeiling:
		return nearest + 1
	}
	return nearest
}

//game:replaces dot if !r.Numerics.RoundsEachSquare.On()
func dotVariant(firstX, firstY, secondX, secondY nova.Fixed) nova.Fixed {
	exact := uint64(int64(firstX)*int64(secondX)) + uint64(int64(firstY)*int64(secondY))
	return fix.Checked(int64((exact + uint64(fix.Half)) >> 16))
}

//game:replaces fix.Cordic if r.Numerics.FewerCordicSteps != 0 || r.Numerics.Atan2 == rules.CordicTruncated
func cordicVariant(r *rules.Set, p, q int64, steps int) int64 {
	z := fix.Cordic(p, q, steps-r.Numerics.FewerCordicSteps)
	if r.Numerics.Atan2 == rules.CordicTruncated {
		return z - z%fix.CordicUnit // which leaves nothing to round
	}
	return z
}

//game:replaces fix.Atan2 if r.Numerics.Atan2 > rules.CordicTruncated
func atan2Variant(r *rules.Set, y, x nova.Fixed) fix.Angle {
	const unitsPerRadian = 65536 / (2 * math.Pi)
	method, radians := r.Numerics.Atan2, math.Atan2(float64(y), float64(x))
	units, single := radians*unitsPerRadian, float32(radians)
	if method == rules.FloatPositiveTurns && single < 0 {
		single += 2 * math.Pi
	}
	switch {
	case method >= rules.FloatTurns:
		units = float64(single/(2*math.Pi)) * 65536
	case method == rules.FloatRadiansOnly:
		units = float64(single) * unitsPerRadian
	case method >= rules.FloatAtan2:
		units = float64(single * unitsPerRadian)
	}
	switch method {
	case rules.DoubleAtan2Truncated, rules.FloatAtan2Truncated:
		return fix.Angle(int32(units))
	case rules.DoubleAtan2Floor, rules.FloatAtan2Floor:
		return fix.Angle(int32(math.Floor(units)))
	default:
		return fix.Angle(int32(math.RoundToEven(units)))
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
