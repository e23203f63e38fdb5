package sites

import "cmp"

// The generated code calls these functions, one for each kind of site. Each takes the site's id and
// the values that the plain code has there, and returns what the code is to go on with.
//
// Most of the time of a trial goes to sites that are off. So the commonest of these functions only test for that,
// and leave the rest to a second function. That keeps them small enough for the compiler to inline.

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Applies reports whether an operator that matters wherever it is reached is on.
func Applies(b *Board, id int, operator Operator) bool {
	return b.armed[id] != 0 && b.pick(id, 1<<operator) != 0
}

// either returns changed if the operator is on, and otherwise usual.
func either[T comparable](b *Board, id int, operator Operator, usual, changed T) T {
	if b.armed[id] != 0 && usual != changed && b.pick(id, 1<<operator) != 0 {
		return changed
	}
	return usual
}

// Test is a condition, or a clause of one.
func Test(b *Board, id int, holds bool) bool {
	return holds != (b.armed[id] != 0 && b.inverts(id, holds))
}

func (b *Board) inverts(id int, holds bool) bool {
	return b.pick(id, 1<<Inverted|when(holds, Never)|when(!holds, Always)) != 0
}

// Clause is an operand of && or ||. To swap the two, it is inverted, and so is the whole.
func Clause(b *Board, id int, holds bool) bool { return holds != (b.armed[id] == isOn|1<<Logical) }

// And is the result of &&. A swap is taken to matter whenever that is false, since a clause may not have been tested.
func And(b *Board, id int, holds bool) bool {
	return holds != (b.armed[id] != 0 && b.swaps(id, !holds))
}

// Or is the result of ||.
func Or(b *Board, id int, holds bool) bool { return holds != (b.armed[id] != 0 && b.swaps(id, holds)) }

//go:noinline
func (b *Board) swaps(id int, matters bool) bool {
	return (matters || b.armed[id]&isOn != 0) && b.pick(id, 1<<Logical) != 0
}

// Less is x < y.
func Less[T cmp.Ordered](b *Board, id int, x, y T) bool {
	return x < y != (b.armed[id] != 0 && b.movesEdge(id, x == y))
}

// AtMost is x <= y.
func AtMost[T cmp.Ordered](b *Board, id int, x, y T) bool {
	return x <= y != (b.armed[id] != 0 && b.movesEdge(id, x == y))
}

// More is x > y.
func More[T cmp.Ordered](b *Board, id int, x, y T) bool {
	return x > y != (b.armed[id] != 0 && b.movesEdge(id, x == y))
}

// AtLeast is x >= y.
func AtLeast[T cmp.Ordered](b *Board, id int, x, y T) bool {
	return x >= y != (b.armed[id] != 0 && b.movesEdge(id, x == y))
}

//go:noinline
func (b *Board) movesEdge(id int, isAtEdge bool) bool { return b.pick(id, when(isAtEdge, Edge)) != 0 }

// Plus is x + y.
func Plus[T integer](b *Board, id int, x, y T) T {
	if b.armed[id] != 0 {
		y = opposite(b, id, y)
	}
	return x + y
}

// Minus is x - y.
func Minus[T integer](b *Board, id int, x, y T) T {
	if b.armed[id] != 0 {
		y = opposite(b, id, y)
	}
	return x - y
}

//go:noinline
func opposite[T integer](b *Board, id int, n T) T { return either(b, id, Opposite, n, -n) }

// Times is x * y.
func Times[T integer](b *Board, id int, x, y T) T {
	if b.armed[id] == 0 || y == 0 {
		return x * y
	}
	return either(b, id, Opposite, x*y, x/y)
}

// Over is x / y.
func Over[T integer](b *Board, id int, x, y T) T { return either(b, id, Opposite, x/y, x*y) }

// Modulo is x % y.
func Modulo[T integer](b *Board, id int, x, y T) T { return either(b, id, Opposite, x%y, x*y) }

// Up is x << n.
func Up[T, N integer](b *Board, id int, x T, n N) T { return either(b, id, Opposite, x<<n, x>>n) }

// Down is x >> n.
func Down[T, N integer](b *Board, id int, x T, n N) T { return either(b, id, Opposite, x>>n, x<<n) }

// Min is min(x, y).
func Min[T cmp.Ordered](b *Board, id int, x, y T) T {
	return either(b, id, OtherExtreme, min(x, y), max(x, y))
}

// Max is max(x, y).
func Max[T cmp.Ordered](b *Board, id int, x, y T) T {
	return either(b, id, OtherExtreme, max(x, y), min(x, y))
}

// Operation picks one of two opposite functions, such as a product and a quotient.
func Operation[F any](b *Board, id int, usual, opposite F) F {
	if Applies(b, id, Opposite) {
		return opposite
	}
	return usual
}

// Number is a whole or fixed-point number.
func Number[T integer](b *Board, id int, n T) T {
	if b.armed[id] != 0 {
		return changedNumber(b, id, n)
	}
	return n
}

func changedNumber[T integer](b *Board, id int, n T) T {
	switch b.pick(id, 1<<OneMore|1<<OneLess|when(n != 0, Zero)|when(n != -n, Negated)) {
	case 1 << OneMore:
		return n + 1
	case 1 << OneLess:
		return n - 1
	case 1 << Zero:
		return 0
	case 1 << Negated:
		return -n
	}
	return n
}

// Axis is a coordinate that has a counterpart on the other axis.
func Axis[T comparable](b *Board, id int, own, other T) T {
	if b.armed[id] != 0 {
		return either(b, id, OtherAxis, own, other)
	}
	return own
}

// Pair is a cell or a vector.
func Pair[T integer](b *Board, id int, x, y T) (T, T) {
	if b.armed[id] == 0 {
		return x, y
	}
	switch b.pick(id, when(x != y, XFromY)|when(x != y, YFromX)|when(x != 0, XZero)|when(y != 0, YZero)) {
	case 1 << XFromY:
		return y, y
	case 1 << YFromX:
		return x, x
	case 1 << XZero:
		return 0, y
	case 1 << YZero:
		return x, 0
	}
	return x, y
}

// Member is the value of a field in a struct literal.
func Member[T comparable](b *Board, id int, value T) T {
	var blank T
	return either(b, id, Blank, value, blank)
}

// Found is the result of a look-up.
func Found[T any](b *Board, id int, found *T) *T {
	if Applies(b, id, Blank) {
		return new(T)
	}
	return found
}

// Assign is the right side of an assignment.
func Assign[T comparable](b *Board, id int, old, value T) T {
	return either(b, id, Skipped, value, old)
}

// Items is the list of a range loop.
func Items[List ~[]T, T any](b *Board, id int, list List) List {
	if len(list) > 0 && Applies(b, id, SkipsLast) {
		return list[:len(list)-1]
	}
	return list
}

// PassOver is a point at which a loop gives up one item, and goes on with the next.
func PassOver(b *Board, id int) {
	if Applies(b, id, EndsLoop) {
		b.leaving = true
	}
}

// PassOverIf is one of several conditions on which a loop gives up an item.
func PassOverIf(b *Board, id int, holds bool) bool {
	if holds {
		PassOver(b, id)
	}
	return holds
}
