// Package fix is the game's Q16.16 arithmetic. Like the game's, it neither wraps
// nor saturates: a result out of range panics with an [Error], which the kernel
// reports as the point at which the game throws.
package fix

import "github.com/novarec/novarec/pkg/nova"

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

// Plain is true only in the generated copies of this package's functions. There they take the game's own
// steps, so that a search can change those. Everywhere else they take the quicker ones of fix_fast.go.
const Plain = false

// Checked narrows an exact result.
//
//game:method SimFixed.CheckedRaw
func Checked(exact int64) nova.Fixed {
	//game:upkeep
	if exact != int64(int32(exact)) {
		panic(Overflow)
	}
	return nova.Fixed(exact)
}

// FromInt converts whole cells.
//
//game:method SimFixed.FromInt
func FromInt(n int) nova.Fixed { return Checked(int64(n) << 16) }

// Add returns a + b.
//
//game:method SimFixed.operator+
func Add(a, b nova.Fixed) nova.Fixed { return Checked(int64(a) + int64(b)) }

// Sub returns a - b.
//
//game:method SimFixed.operator-
func Sub(a, b nova.Fixed) nova.Fixed { return Checked(int64(a) - int64(b)) }

// Mul returns a × b, rounded to the nearest value and ties to even.
//
//game:method SimFixed.operator*
func Mul(a, b nova.Fixed) nova.Fixed {
	if !Plain {
		return Checked(product(a, b))
	}
	return Checked(shiftRounding(int64(a) * int64(b)))
}

// shiftRounding drops 16 bits, and rounds ties to even.
//
//game:method SimFixed.RoundShiftRightHalfEven
func shiftRounding(exact int64) int64 {
	const half = 1 << 15
	result := exact >> 16
	rest := exact - result<<16
	if rest > half || rest == half && result&1 != 0 {
		result++
	}
	return result
}

// Div returns a / b, rounded like [Mul].
//
//game:method SimFixed.operator/
func Div(a, b nova.Fixed) nova.Fixed {
	if b == 0 {
		panic(DivisionByZero)
	}
	if !Plain {
		return Checked(roundedQuotient(int64(a)<<16, int64(b)))
	}
	return Checked(divideRounding(int64(a)<<16, int64(b)))
}

// divideRounding divides, and rounds ties to even.
//
//game:inline
func divideRounding(n, d int64) int64 {
	quotient, twiceRest := n/d, 2*Abs(n%d)
	if twiceRest > Abs(d) || twiceRest == Abs(d) && quotient&1 != 0 {
		if (n < 0) != (d < 0) {
			quotient--
		} else {
			quotient++
		}
	}
	return quotient
}

// Abs returns a number without its sign.
//
//game:inline
func Abs[Number ~int | ~int32 | ~int64](n Number) Number {
	//game:upkeep
	return max(n, -n)
}

// Sqrt returns the value nearest to the square root.
//
//game:method SimTrig.Sqrt
func Sqrt(a nova.Fixed) nova.Fixed {
	if a < 0 {
		panic(NegativeRoot)
	}
	if !Plain {
		return SqrtUnchecked(a)
	}
	n := int64(a) << 16
	root := rootByBits(n)
	if n-root*root > root {
		root++
	}
	return nova.Fixed(root)
}

// rootByBits returns the largest integer whose square is at most n, and finds it bit by bit.
//
//game:method SimTrig.IntegerSqrtFloor
func rootByBits(n int64) (root int64) {
	bit := int64(1) << 62
	for bit > n {
		bit >>= 2
	}
	for bit != 0 {
		if n >= root+bit {
			n -= root + bit
			root = root>>1 + bit
		} else {
			root >>= 1
		}
		bit >>= 2
	}
	return root
}
