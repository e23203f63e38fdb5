package rules

import "strings"

// A variant is a way in which the game's code might be written, and is in no build. Each system lists
// its own in a file that ends in _variants, grouped by the function of the kernel that they replace.
// This file has the kinds of value that several systems share. A type with a names method is a choice
// of one name, and one with a members method is a set.

// An Order is an order of visiting entities.
type Order uint8

// The orders. Within an owner, and within a generation of ids, indices ascend.
const (
	ByIndex Order = iota
	ByIndexReversed
	ByID
	ByOwner
	ByOwnerReversed
)

func (Order) names() []string {
	return strings.Fields("by_index by_index_reversed by_id by_owner by_owner_reversed")
}

// A Metric measures the distance between two cells.
type Metric uint8

// The metrics. Chebyshev counts king's moves.
const (
	Chebyshev Metric = iota
	Manhattan
	Euclidean
)

func (Metric) names() []string { return strings.Fields("chebyshev manhattan euclidean") }

// Squared is the square of the length of (dx, dy), which is whole in every metric.
//
//game:upkeep
func (m Metric) Squared(dx, dy int64) int64 {
	dx, dy = max(dx, -dx), max(dy, -dy)
	switch m {
	case Manhattan:
		return (dx + dy) * (dx + dy)
	case Euclidean:
		return dx*dx + dy*dy
	default:
		return max(dx, dy) * max(dx, dy)
	}
}

// A Rounding says what becomes of the remainder when whole numbers are divided.
type Rounding uint8

// The roundings.
const (
	Down Rounding = iota
	HalfUp
	HalfEven
	Up
	// FloatDown multiplies by the share as a single-precision float, and drops the fraction.
	FloatDown
)

func (Rounding) names() []string { return strings.Fields("down half_up half_even up float_down") }

// Percent returns percent hundredths of amount.
//
//game:upkeep
func (r Rounding) Percent(amount, percent int64) int64 { return r.Share(amount, percent, 100) }

// Share returns amount × part / whole, for amount and part from 0 up.
//
//game:upkeep
func (r Rounding) Share(amount, part, whole int64) int64 {
	// The amount is split, so that the product cannot overflow where the result fits.
	rest := amount % whole * part
	share, remainder := amount/whole*part+rest/whole, rest%whole
	switch {
	case r == FloatDown:
		return int64(float32(amount) * (float32(part) / float32(whole)))
	case r == Up && remainder > 0, r == HalfUp && 2*remainder >= whole, r == HalfEven && 2*remainder+share&1 > whole:
		return share + 1
	}
	return share
}

// SearchVariants change the search for a free cell in rings around another.
type SearchVariants struct {
	SearchFirstRing int  `max:"64" about:"the first ring that is searched for a free cell"`
	SearchScan      Scan `about:"the order in which each ring is searched for a free cell"`
}

// A Scan is the order of the cells within each ring of a search around a cell.
type Scan uint8

// A Scan is a sum of these. The zero Scan goes row by row, with x and y ascending.
const (
	XDescending Scan = 1 << iota
	YDescending
	ByColumns
)

func (Scan) names() []string {
	return strings.Fields(`rows rows_x_descending rows_y_descending rows_reversed
		columns columns_x_descending columns_y_descending columns_reversed`)
}

// EntityFields is a set of the parts of an entity that orders and steps set or clear.
type EntityFields uint16

// The parts. Neighbours in this list are the ones that are likely to be forgotten together.
const (
	Moving EntityFields = 1 << iota
	TargetCell
	GoalCell
	AttackTarget
	HarvestField
	Returning
	RepairOrder
	Cargo
	Cooldown
	Rotation

	MoveOrder = Moving | TargetCell | GoalCell
)

// Has reports whether any of parts is in the set.
//
//game:upkeep
func (f EntityFields) Has(parts EntityFields) bool { return f&parts != 0 }

func (EntityFields) members() []string {
	return strings.Fields(`moving target_cell goal_cell attack_target harvest_field returning repair_order
		cargo cooldown rotation`)
}
