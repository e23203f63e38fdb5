package fix

import "github.com/novarec/novarec/pkg/nova"

// An Angle counts 65536 to the turn, from +x towards +y.
type Angle uint16

const (
	quarterTurn = 16384
	halfTurn    = 32768
	// cordicUnit is one Angle in the units of arctangents.
	cordicUnit = 26986075409
)

// arctangents holds atan(2^-k) × 2^48. Past its end that is 2^(48-k).
var arctangents = [...]int64{
	221069929750889, 130505199945453, 68955363498242, 35002819193903, 17569333089919, 8793231387230,
	4397688649582, 2198978517948, 1099506035422, 549755114839, 274877819563, 137438942549,
	68719475371, 34359738197, 17179869163, 8589934589,
}

// Atan2 returns the direction of (x, y) by the game's 40 CORDIC steps.
func Atan2(y, x nova.Fixed) Angle { return Cordic(y, x, CordicSteps, false) }

// CordicSteps is the number of steps that the game takes.
const CordicSteps = 40

// Cordic is [Atan2] with another number of steps, or with the last division truncated.
func Cordic(y, x nova.Fixed, steps int, truncate bool) Angle {
	ax, ay := max(int64(x), -int64(x)), max(int64(y), -int64(y))
	var angle int64
	if x != 0 && y != 0 {
		precise := firstOctant(max(ax, ay)<<24, min(ax, ay)<<24, steps)
		angle = roundedQuotient(precise, cordicUnit)
		if truncate {
			angle = precise / cordicUnit
		}
	}
	if ay > ax {
		angle = quarterTurn - angle
	}
	if x < 0 {
		angle = halfTurn - angle
	}
	if y < 0 {
		angle = -angle
	}
	return Angle(angle)
}

func firstOctant(p, q int64, steps int) int64 {
	var z int64
	for k := range steps {
		step := int64(1) << (48 - k)
		if k < len(arctangents) {
			step = arctangents[k]
		}
		sign := (q-1)>>63 | 1 // 1 if q is above 0, and otherwise -1
		p, q, z = p+sign*(q>>k), q-sign*(p>>k), z+sign*step
	}
	return z
}
