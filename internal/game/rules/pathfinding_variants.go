package rules

import (
	"slices"
	"strings"
	"sync"
)

// PathfindingVariants are ways in which pathfinding might be written, and is in no build.
type PathfindingVariants struct {
	GridVariants
	FlowVariants

	ClockLead int      `min:"-10" max:"10" about:"the number of ticks by which the pathfinding clock is ahead"`
	StampLead int      `min:"-10" max:"10" about:"the number of ticks added to the clock in a request's stamp"`
	Eviction  Eviction `about:"the destination that makes room in a full directory"`
}

// GridVariants change what a write to the cost grid does.
type GridVariants struct {
	//game:method CostField.SetCost
	Epoch Epoch `about:"what the epoch of the cost grid counts"`
	//game:method PathfindingSystem.SyncCostFieldEpoch
	WritesClearDirectory bool `about:"blocking or opening cells empties the directory"`
}

// FlowVariants change the flow fields.
type FlowVariants struct {
	//game:method IntegrationField.Generate
	ExtraDiagonalPercent int `max:"400" about:"what a diagonal step costs more than a straight one"`
	//game:method Direction2DUtility.AllCardinalAndDiagonal
	//game:method FlowField.Generate
	Directions Directions `about:"the order in which equally good directions win"`
	//game:method FlowField.Generate
	PrefersStraightAim bool `about:"among equally good directions, the one that ends nearest wins"`
	//game:method IntegrationField.Generate
	//game:method FlowField.Generate
	Diagonals Diagonals `about:"where a path may go diagonally"`
	//game:method IntegrationField.Generate
	SearchDiagonals Diagonals `about:"where the search for distances may go diagonally"`
	//game:method FlowField.Generate
	StepDiagonals Diagonals `about:"where a flow direction may be diagonal"`
	//game:method IntegrationField.Generate
	LeadsToBlocked    Switch `about:"a blocked destination has a flow field"`
	LookupRenewsStamp bool   `about:"following a flow field renews its stamp"`
	//game:method PathfindingSystem.SyncCostFieldEpoch
	Refresh Refresh `history:"yes" about:"when flow fields catch up with the cost grid"`
}

// VariesFlow reports whether a variant of the flow fields is on, under which each is searched in full.
func (r *PathfindingVariants) VariesFlow() bool { return r.FlowVariants != FlowVariants{} }

// An Eviction picks the destination to drop.
type Eviction uint8

// The evictions. EvictAny takes the first in the directory.
const (
	EvictOldest Eviction = iota
	EvictNewest
	EvictAny
)

func (Eviction) names() []string { return strings.Fields("oldest newest any") }

// An Epoch says which writes to the cost grid are counted.
type Epoch uint8

// The ways to count.
const (
	EveryCell Epoch = iota
	EveryFootprint
	BlockedCells
	OpenedCells
	NoCells
)

func (Epoch) names() []string {
	return strings.Fields("cells footprints blocked_cells opened_cells nothing")
}

// Diagonals limits diagonal steps by the two cells beside them.
type Diagonals uint8

// The limits.
const (
	Anywhere Diagonals = iota
	NotBetweenBlocked
	NotPastCorners
	Nowhere
)

func (Diagonals) names() []string {
	return strings.Fields("anywhere not_between_blocked not_past_corners nowhere")
}

// Refresh says when a flow field is built again.
type Refresh uint8

// The times of refresh.
const (
	OnEveryWrite Refresh = iota
	NoRefresh
	OnBlocking
	OnOpening
	OnAnyRequest
	OnOwnRequest
)

func (Refresh) names() []string {
	return strings.Fields("on_every_write never on_blocking on_opening on_any_request on_own_request")
}

// Directions is one of the likely orders of the eight directions.
type Directions uint8

// Order lists the directions. They are numbered clockwise from 0, which is north, towards +y.
//
//game:upkeep
func (d Directions) Order() []int { return directionOrders()[d] }

func (Directions) names() (names []string) {
	compass := strings.Fields("N NE E SE S SW W NW")
	for _, order := range directionOrders() {
		var parts []string
		for _, direction := range order {
			parts = append(parts, compass[direction])
		}
		names = append(names, strings.Join(parts, "_"))
	}
	return names
}

var directionOrders = sync.OnceValue(func() (orders [][]int) {
	clockwise := []int{0, 1, 2, 3, 4, 5, 6, 7}
	for first := range clockwise {
		orders = append(orders, slices.Concat(clockwise[first:], clockwise[:first]))
	}
	for _, straight := range [][]int{{0, 2, 4, 6}, {0, 4, 2, 6}, {2, 6, 0, 4}, {2, 0, 6, 4}} {
		for _, diagonal := range [][]int{{1, 3, 5, 7}, {1, 7, 3, 5}} {
			orders = append(orders, slices.Concat(straight, diagonal), slices.Concat(diagonal, straight))
		}
	}
	byRows, byColumns := []int{5, 4, 3, 6, 2, 7, 0, 1}, []int{5, 6, 7, 4, 0, 3, 2, 1}
	orders = append(orders, byRows, byColumns)
	for _, order := range orders {
		reversed := slices.Clone(order)
		slices.Reverse(reversed)
		orders = append(orders, reversed)
	}
	for first := range 7 {
		swapped := slices.Clone(clockwise)
		swapped[first], swapped[first+1] = first+1, first
		orders = append(orders, swapped)
	}
	return orders
})
