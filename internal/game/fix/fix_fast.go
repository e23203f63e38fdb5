package fix

import (
	"math"

	"github.com/novarec/novarec/pkg/nova"
)

// product is shiftRounding of a × b, without a branch.
func product(a, b nova.Fixed) int64 {
	p := int64(a) * int64(b)
	// Adding just under a half rounds ties down. The result's lowest bit, if set, tips them up to the even value.
	return (p + 32767 + p>>16&1) >> 16
}

// roundedQuotient is divideRounding without a branch.
func roundedQuotient(n, d int64) int64 {
	sign := (n ^ d) >> 63 // all ones if the quotient is negative, so that the last line negates it
	un, ud := uint64(max(n, -n)), uint64(max(d, -d))
	q, r := un/ud, un%ud
	// The top bit is set if twice the remainder passes the divisor, or ties with q odd.
	q += (ud - (2*r + q&1)) >> 63
	return (int64(q) ^ sign) - sign
}

// DistSq returns dx² + dy², each square rounded by itself.
//
//game:method Transform2D.DistanceToSquared
func DistSq(dx, dy nova.Fixed) nova.Fixed { return Checked(product(dx, dx) + product(dy, dy)) }

// FloorSqrt returns the largest integer whose square is at most n, for n in [0, 2^52).
// IEEE 754 rounds a square root correctly, so in that range it is exact on every processor.
func FloorSqrt(n int64) int64 { return int64(math.Sqrt(float64(n))) }

// MulUnchecked is [Mul] for a caller that knows the result to be in range.
func MulUnchecked(a, b nova.Fixed) nova.Fixed { return nova.Fixed(product(a, b)) }

// DivUnchecked is [Div] for a caller that knows the result to be in range. The dividend has at most
// 47 bits, so the error of a division in doubles cannot carry the quotient across a half.
func DivUnchecked(a, b nova.Fixed) nova.Fixed { return nearest(float64(int64(a)<<16) / float64(b)) }

// SqrtUnchecked is [Sqrt] for a number from 0 up. It is exact for the reason that DivUnchecked is.
func SqrtUnchecked(a nova.Fixed) nova.Fixed { return nearest(math.Sqrt(float64(int64(a) << 16))) }

// nearest rounds ties to even. The sum has no room for a fraction, so the addition rounds, and leaves the
// whole number in its low bits.
func nearest(x float64) nova.Fixed { return nova.Fixed(math.Float64bits(x + 3<<51)) }

// cordicFast is cordicByBranches without the branch, which no processor can predict.
func cordicFast(p, q int64, steps int) (z int64) {
	for k := range steps {
		sign := (q-1)>>63 | 1 // 1 if q is above 0, and otherwise -1
		p, q, z = p+sign*(q>>k), q-sign*(p>>k), z+sign*arctangent(k)
	}
	return z
}
