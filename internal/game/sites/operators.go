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

// operatorWords has each operator's value for --rule, its family, and a sentence in which CODE stands for the code.
var operatorWords = [operatorCount]struct{ name, family, sentence string }{
	AsIs:         {"as_is", "", "CODE is unchanged"},
	Skipped:      {"skipped", "statement", "the statement CODE is left out"},
	Never:        {"never", "forced", "the test CODE never holds"},
	Always:       {"always", "forced", "the test CODE always holds"},
	Inverted:     {"inverted", "negate", "CODE is inverted"},
	Edge:         {"edge", "edge", "the test CODE goes the other way when both sides are equal"},
	Logical:      {"and_or", "logical", `"and" and "or" are swapped in CODE`},
	Opposite:     {"opposite", "arithmetic", "CODE uses the opposite operator"},
	OtherExtreme: {"min_max", "minmax", "min and max are swapped in CODE"},
	OtherAxis:    {"other_axis", "xy", "CODE is read from the other axis"},
	XFromY:       {"x_from_y", "xy", "CODE takes its x from its y"},
	YFromX:       {"y_from_x", "xy", "CODE takes its y from its x"},
	EndsLoop:     {"ends_loop", "jump", "the loop ends, instead of going on to the next item, when CODE"},
	GoesOn:       {"goes_on", "jump", "the loop goes on, instead of ending, when CODE"},
	SkipsFirst:   {"skips_first", "literal", "the loop over CODE misses its first item"},
	SkipsLast:    {"skips_last", "literal", "the loop over CODE misses its last item"},
	OneMore:      {"one_more", "literal", "CODE is one more"},
	OneLess:      {"one_less", "literal", "CODE is one less"},
	Zero:         {"zero", "value", "CODE is taken as 0"},
	Negated:      {"negated", "value", "CODE has the opposite sign"},
	XZero:        {"x_zero", "value", "the x of CODE is taken as 0"},
	YZero:        {"y_zero", "value", "the y of CODE is taken as 0"},
	Blank:        {"blank", "value", "CODE is blank"},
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
