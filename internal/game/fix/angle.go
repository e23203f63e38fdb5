package fix

import "github.com/novarec/novarec/pkg/nova"

// An Angle counts 65536 to the turn, from +x towards +y.
type Angle uint16

const (
	quarterTurn = 16384
	halfTurn    = 32768
	// CordicUnit is one Angle in the units of [Cordic].
	CordicUnit = 26986075409
	// CordicSteps is the number of steps that the game takes.
	CordicSteps = 40
)

// arctangents holds atan(2^-k) × 2^48. Past its end that is 2^(48-k).
var arctangents = [...]int64{
	221069929750889, 130505199945453, 68955363498242, 35002819193903, 17569333089919, 8793231387230,
	4397688649582, 2198978517948, 1099506035422, 549755114839, 274877819563, 137438942549,
	68719475371, 34359738197, 17179869163, 8589934589,
}

//game:method SimTrig.AtanLadder
func arctangent(k int) int64 {
	if k < len(arctangents) {
		return arctangents[k]
	}
	return 1 << (48 - k)
}

// Atan2 returns the direction of (x, y).
//
//game:method SimTrig.Atan2
func Atan2(y, x nova.Fixed) Angle {
	if y == 0 {
		if x < 0 {
			return halfTurn
		}
		return 0
	}
	if x == 0 {
		if y > 0 {
			return quarterTurn
		}
		return halfTurn + quarterTurn
	}
	sizeX, sizeY := Abs(int64(x)), Abs(int64(y))
	long, short := sizeX, sizeY
	isSteep := sizeY > sizeX
	if isSteep {
		long, short = sizeY, sizeX
	}
	angle := toAngle(Cordic(long<<24, short<<24, CordicSteps))
	if isSteep {
		angle = quarterTurn - angle
	}
	if x > 0 {
		if y > 0 {
			return Angle(angle)
		}
		return Angle(-angle)
	}
	if y > 0 {
		return Angle(halfTurn - angle)
	}
	return Angle(angle - halfTurn)
}

//game:method SimTrig.RoundDivHalfEven
func toAngle(z int64) int64 { return divideRounding(z, CordicUnit) }

// Cordic turns (p, q) onto the x axis in ever smaller steps, and returns the sum of the turns.
//
//game:method SimTrig.CordicVector
func Cordic(p, q int64, steps int) int64 {
	if !Plain {
		return cordicFast(p, q, steps)
	}
	return cordicByBranches(p, q, steps)
}

//game:method SimTrig.CordicVector
func cordicByBranches(p, q int64, steps int) (z int64) {
	for k := 0; k < steps; k++ {
		shiftedP, shiftedQ := p>>k, q>>k
		if q > 0 {
			p += shiftedQ
			q -= shiftedP
			z += arctangent(k)
		} else {
			p -= shiftedQ
			q += shiftedP
			z -= arctangent(k)
		}
	}
	return z
}
