package sites

import (
	"math/bits"
	"strings"
)

// An Operator is one way to change the code at a site.
type Operator uint8

// The operators.
const (
	AsIs Operator = iota
	Skipped
	Never
	Always
	Inverted
	Edge
	Logical
	Opposite
	OtherExtreme
	OtherAxis
	XFromY
	YFromX
	EndsLoop
	GoesOn
	SkipsFirst
	SkipsLast
	OneMore
	OneLess
	Zero
	Negated
	XZero
	YZero
	Blank

	operatorCount
)

// operatorWords has each operator's value for --rule, its family, and the edit in words.
var operatorWords = [operatorCount]struct{ name, family, sentence string }{
	AsIs:         {"as_is", "", "the code is unchanged"},
	Skipped:      {"skipped", "statement", "an assignment or a call is left out"},
	Never:        {"never", "forced", "a condition never holds"},
	Always:       {"always", "forced", "a condition always holds"},
	Inverted:     {"inverted", "negate", "a condition is inverted"},
	Edge:         {"edge", "edge", "a comparison goes the other way when both sides are equal"},
	Logical:      {"and_or", "logical", "a condition has && and || swapped"},
	Opposite:     {"opposite", "arithmetic", "an arithmetic operator is swapped for its opposite"},
	OtherExtreme: {"min_max", "minmax", "Min and Max are swapped"},
	OtherAxis:    {"other_axis", "xy", "a coordinate is read from the other axis"},
	XFromY:       {"x_from_y", "xy", "a y is read in place of an x"},
	YFromX:       {"y_from_x", "xy", "an x is read in place of a y"},
	EndsLoop:     {"ends_loop", "jump", "a loop ends instead of passing over one item"},
	GoesOn:       {"goes_on", "jump", "a loop goes on instead of ending"},
	SkipsFirst:   {"skips_first", "literal", "a loop misses its first item"},
	SkipsLast:    {"skips_last", "literal", "a loop misses its last item"},
	OneMore:      {"one_more", "literal", "a number is one too high"},
	OneLess:      {"one_less", "literal", "a number is one too low"},
	Zero:         {"zero", "value", "a number is taken as 0"},
	Negated:      {"negated", "value", "a number has the wrong sign"},
	XZero:        {"x_zero", "value", "an x is taken as 0"},
	YZero:        {"y_zero", "value", "a y is taken as 0"},
	Blank:        {"blank", "value", "a value is left blank"},
}

func (o Operator) String() string { return operatorWords[o].name }

// Family is the kind of edit: edge, negate, forced, logical, arithmetic, literal, statement, jump, minmax, xy or value.
func (o Operator) Family() string { return operatorWords[o].family }

// Operators is a set with bit n for operator n.
type Operators uint32

// Of makes a set.
func Of(operators ...Operator) (set Operators) {
	for _, operator := range operators {
		set |= 1 << operator
	}
	return set
}

// Has reports whether the operator is in the set.
func (set Operators) Has(operator Operator) bool { return set>>operator&1 != 0 }

// All yields the members in order.
func (set Operators) All(yield func(Operator) bool) {
	for set != 0 && yield(Operator(bits.TrailingZeros32(uint32(set)))) {
		set &= set - 1
	}
}

func (set Operators) String() string {
	var names []string
	for operator := range set.All {
		names = append(names, operator.String())
	}
	return strings.Join(names, " ")
}

// when is the set of one operator if the condition holds, and otherwise empty.
func when(condition bool, operator Operator) Operators {
	if condition {
		return 1 << operator
	}
	return 0
}
