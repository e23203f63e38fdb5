// Package fix is the game's Q16.16 arithmetic. Like the game's, it neither wraps
// nor saturates: a result out of range panics with an [Error], which the kernel
// reports as the point at which the game throws.
package fix

import (
	"math"

	"github.com/novarec/novarec/pkg/nova"
)

// One is a whole map cell, or a whole tick of work.
const (
	One  nova.Fixed = 1 << 16
	Half            = One / 2
)

// An Error is the value of every panic in this package.
type Error string

// The errors.
const (
	Overflow       Error = "a result leaves the Q16.16 range"
	DivisionByZero Error = "a Q16.16 division by zero"
	NegativeRoot   Error = "the square root of a negative number"
)

// Checked narrows an exact result.
func Checked(exact int64) nova.Fixed {
	if exact != int64(int32(exact)) {
		panic(Overflow)
	}
	return nova.Fixed(exact)
}

// FromInt converts whole cells.
func FromInt(n int) nova.Fixed { return Checked(int64(n) << 16) }

// Add returns a + b.
func Add(a, b nova.Fixed) nova.Fixed { return Checked(int64(a) + int64(b)) }

// Sub returns a - b.
func Sub(a, b nova.Fixed) nova.Fixed { return Checked(int64(a) - int64(b)) }

// Mul returns a × b, rounded to the nearest value and ties to even.
func Mul(a, b nova.Fixed) nova.Fixed { return Checked(product(a, b)) }

func product(a, b nova.Fixed) int64 {
	p := int64(a) * int64(b)
	// Adding just under a half rounds ties down. The result's lowest bit, if set, tips them up to the even value.
	return (p + 32767 + p>>16&1) >> 16
}

// Div returns a / b, rounded like [Mul].
func Div(a, b nova.Fixed) nova.Fixed {
	if b == 0 {
		panic(DivisionByZero)
	}
	return Checked(roundedQuotient(int64(a)<<16, int64(b)))
}

func roundedQuotient(n, d int64) int64 {
	sign := (n ^ d) >> 63 // all ones if the quotient is negative, so that the last line negates it
	un, ud := uint64(max(n, -n)), uint64(max(d, -d))
	q, r := un/ud, un%ud
	// The top bit is set if twice the remainder passes the divisor, or ties with q odd.
	q += (ud - (2*r + q&1)) >> 63
	return (int64(q) ^ sign) - sign
}

// DistSq returns dx² + dy², each square rounded by itself.
func DistSq(dx, dy nova.Fixed) nova.Fixed { return Checked(product(dx, dx) + product(dy, dy)) }

// Sqrt returns the value nearest to the square root.
func Sqrt(a nova.Fixed) nova.Fixed {
	if a < 0 {
		panic(NegativeRoot)
	}
	n := int64(a) << 16
	root := FloorSqrt(n)
	// The top bit is set if n is nearer to the next square, and rounds up without a branch.
	return nova.Fixed(root + int64(uint64(root-(n-root*root))>>63))
}

// FloorSqrt returns the largest integer whose square is at most n, for n in
// [0, 2^52). IEEE 754 rounds a square root
// correctly, so in that range it is exact on every processor.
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
