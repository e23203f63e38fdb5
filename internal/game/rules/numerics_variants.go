package rules

import "strings"

// NumericsRules are all variants. They change the Q16.16 arithmetic of movement.
type NumericsRules struct {
	Multiply   FixedRounding `about:"the rounding of a Q16.16 product"`
	Divide     FixedRounding `about:"the rounding of a Q16.16 quotient"`
	Rounding   FixedRounding `about:"the rounding of both products and quotients"`
	SquareRoot FixedRounding `about:"the rounding of a Q16.16 square root"`
	//game:method SimTrig.Atan2
	//game:method SimTrig.RoundDivHalfEven
	Atan2 Atan2 `about:"the method of the arc tangent"`

	RoundsEachSquare Switch `about:"each square in a squared length is rounded by itself"`
	FewerCordicSteps int    `max:"39" about:"the number of the arc tangent's 40 steps that are left out"`
}

// A FixedRounding says how an exact result becomes a Q16.16 number.
type FixedRounding uint8

// The roundings. The last two compute in single precision.
const (
	ToNearestEven FixedRounding = iota
	ToNearestUp
	ToNearestAway
	ToFloor
	ToZero
	ToCeiling
	FloatToNearest
	FloatToZero
)

func (FixedRounding) names() []string {
	return strings.Fields("half_even half_up half_away floor toward_zero ceiling float float_truncated")
}

// Atan2 is a way to compute an angle.
type Atan2 uint8

// The ways.
const (
	Cordic Atan2 = iota
	CordicTruncated
	DoubleAtan2
	DoubleAtan2Truncated
	DoubleAtan2Floor
	FloatAtan2
	FloatAtan2Truncated
	FloatAtan2Floor
	// The last three round to the nearest too, but scale the radians otherwise.
	FloatRadiansOnly
	FloatTurns
	FloatPositiveTurns
)

func (Atan2) names() []string {
	return strings.Fields(`cordic cordic_truncated double double_truncated double_floor
		float float_truncated float_floor float_radians_only float_turns float_positive_turns`)
}
