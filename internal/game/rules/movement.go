package rules

import (
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

// MovementRules govern steps, and the pushes between entities that overlap. Lengths are in cells.
type MovementRules struct {
	TicksPerSecond   int        `min:"1" max:"1000" about:"the number of steps into which a second's way is divided"`
	SeparationWeight nova.Fixed `max:"16" about:"the weight of the pushes between overlapping entities"`
	LongestNudge     nova.Fixed `max:"16" about:"the farthest that a standing unit is pushed in a tick"`
	GoalOffset       nova.Fixed `max:"1" about:"the point within its goal cell at which a unit steers"`
	Negligible       int32      `max:"65535" about:"the squared length, in raw units, up to which nothing moves"`
	UnitRadius       nova.Fixed `max:"16" about:"the radius of a new unit"`
	BuildingRadius   nova.Fixed `max:"16" about:"the radius of a new building"`

	ArrivalClears EntityFields `about:"what arrival clears"`

	MovementLogic
}

// MovementLogic holds the decisions of movement. Any change here takes its plain form.
type MovementLogic struct {
	Order               Order  `about:"the order in which units move"`
	SeesNewPositions    Switch `about:"a unit sees those that moved before it at their new positions"`
	BinsStayFixed       Switch `about:"neighbours are found by where they stood at the start of the tick"`
	CellRoundsToNearest bool   `about:"a unit's cell is the nearest one, not the one that it is in"`
	MovesWithTarget     Switch `about:"a unit travels while it has an attack target"`

	ArrivalReach  int `max:"64" about:"the distance from its goal at which a unit has arrived"`
	SteeringReach int `max:"256" about:"the distance from its goal within which a unit leaves the flow field"`

	ArrivesAtTarget  bool   `about:"a unit also arrives at its group's destination"`
	ArrivesAtOnce    bool   `about:"a unit arrives in the tick in which it enters its goal"`
	ArrivalSnaps     bool   `about:"a unit that arrives is put in the middle of its cell"`
	ArrivalIsNudged  bool   `about:"a unit is pushed in the tick in which it arrives"`
	GivesUp          GiveUp `about:"when a unit gives up a blocked goal"`
	GiveUpMetric     Metric `about:"the measure by which a cell is closer to a blocked goal"`
	FollowsField     Switch `about:"a unit follows the flow field"`
	FollowsOwnField  bool   `about:"a unit looks up the flow field of its own goal, not its group's"`
	SteersAtTarget   bool   `about:"a unit with no flow direction steers at its group's destination"`
	SteersUnguided   Switch `about:"a unit with no flow direction steers straight, and does not wait"`
	NormalisesFlow   bool   `about:"a flow direction is given length 1 before pushes are added"`
	NormalisesAim    bool   `about:"a straight course is given length 1 before pushes are added"`
	ShortensLastStep bool   `about:"a step is no longer than the way that is left"`

	ExtraBins     int `min:"-1" max:"8" about:"the extra cells around a unit that are searched for neighbours"`
	MaxNeighbours int `max:"64" about:"the number of neighbours that can push a unit, or 0 for all"`

	ExtraSpacing      nova.Fixed `min:"-1" max:"16" about:"the distance that entities keep beyond their radii"`
	ExtraTravelWeight nova.Fixed `min:"-16" max:"16" about:"the extra weight of pushes on a travelling unit"`
	ExtraNudgeWeight  nova.Fixed `min:"-16" max:"16" about:"the extra weight of pushes on a standing unit"`

	IgnoredNeighbours Neighbours `about:"the neighbours that do not push"`
	SameSpotPush      SameSpot   `about:"the push on the later of two entities on one spot"`
	Push              Push       `about:"the formula of a push"`
	AveragesPushes    bool       `about:"the pushes on a unit are averaged, not summed"`

	Normalising Normalising `about:"the arithmetic that turns a course into a step"`
	Stride      Stride      `about:"the arithmetic that turns a speed into a step's length"`
	Slide       Slide       `about:"the axes along which a blocked step is tried"`
	Heading     Heading     `about:"the vector from which a unit's rotation is taken"`

	StepHeedsGrid    Switch `about:"a step cannot end on a blocked cell"`
	TurnsWhenSliding Switch `about:"a unit turns when it slides along an obstacle"`
	TurnsWhenBlocked bool   `about:"a unit turns even when it cannot step"`
	StopsWhenBlocked bool   `about:"a unit that cannot step loses its move order"`
	NudgeHeedsGrid   Switch `about:"a push cannot end on a blocked cell"`
	NudgeSlides      bool   `about:"a blocked push is tried along each axis"`
	NudgeTurns       bool   `about:"a push turns a standing unit"`
	NudgeLimit       Limit  `about:"the arithmetic that limits a push"`
}

// GiveUp says when a unit whose goal is blocked stops.
type GiveUp uint8

// The times to give up.
const (
	WhenNoCellIsCloser GiveUp = iota
	WhenNoCellIsAsClose
	WhenAdjacent
	AtOnce
	NeverGivesUp
)

func (GiveUp) names() []string {
	return strings.Fields("when_no_cell_is_closer when_no_cell_is_as_close when_adjacent at_once never")
}

// Neighbours is a set of kinds of neighbour.
type Neighbours uint8

// The kinds of neighbour.
const (
	ImmobileNeighbours Neighbours = 1 << iota
	StandingNeighbours
	TravellingNeighbours
	EnemyNeighbours
	FriendlyNeighbours
	EarlierNeighbours
	LaterNeighbours
	DiagonalNeighbours
)

func (Neighbours) members() []string {
	return strings.Fields("immobile standing travelling enemy friendly earlier later diagonal")
}

// SameSpot is the direction in which the entity with the higher index is pushed. The other goes the opposite way.
type SameSpot uint8

// The directions. BothPlusX pushes both entities alike.
const (
	PlusX SameSpot = iota
	MinusX
	PlusY
	MinusY
	BothPlusX
	NoPush
)

func (SameSpot) names() []string {
	return strings.Fields("plus_x minus_x plus_y minus_y both_plus_x none")
}

// Push is a formula for the push of a neighbour at some offset and distance.
type Push uint8

// The formulas. The first three differ only in their rounding.
const (
	OffsetTimesRatio Push = iota
	DirectionTimesOverlap
	ProductOverDistance
	OffsetTimesOverlap
	DirectionOnly
	FloatDistance
	FloatPush
)

func (Push) names() []string {
	return strings.Fields(`offset_times_ratio direction_times_overlap product_over_distance offset_times_overlap
		direction_only float_distance float`)
}

// Normalising is a way to scale a vector to a given length.
type Normalising uint8

// The ways. Those with floats round the result to the nearest raw value unless they say otherwise.
const (
	DivideThenMultiply Normalising = iota
	MultiplyThenDivide
	ByReciprocal
	ByRatio
	NotNormalised
	FloatLength
	FloatLengthTruncated
	FloatRoot
	FloatRootTruncated
	FloatDirection
	FloatDirectionTruncated
	DoubleDirection
	DoubleDirectionTruncated
	FloatStep
	FloatStepTruncated
)

func (Normalising) names() []string {
	return strings.Fields(`divide_then_multiply multiply_then_divide by_reciprocal by_ratio none
		float_length float_length_truncated float_root float_root_truncated float_direction float_direction_truncated
		double_direction double_direction_truncated float_step float_step_truncated`)
}

// Stride is a way to divide a speed by the tick rate.
type Stride uint8

// The ways. A tick's length is 1 over the tick rate, as a Q16.16 number.
const (
	DivideByRate Stride = iota
	DivideTruncating
	TimesTickLength
	TimesTruncatedTickLength
	DivideLast
)

func (Stride) names() []string {
	return strings.Fields("divide divide_truncating times_tick_length times_truncated_tick_length divide_last")
}

// Slide lists the axes along which a blocked step is tried.
type Slide uint8

// The orders of axes.
const (
	XThenY Slide = iota
	YThenX
	LongerFirst
	OnlyX
	OnlyY
	NoSlide
)

func (Slide) names() []string {
	return strings.Fields("x_then_y y_then_x longer_first only_x only_y none")
}

// Heading is what a unit faces after a step.
type Heading uint8

// The headings.
const (
	UnitCourse Heading = iota
	RawCourse
	CourseWithoutPush
	IntendedStep
	ActualStep
	SwappedAxes
	NoTurning
)

func (Heading) names() []string {
	return strings.Fields("unit_course raw_course course_without_push intended_step actual_step swapped_axes none")
}

// Limit is a way to shorten a vector that is too long.
type Limit uint8

// The ways.
const (
	LimitMultiplyFirst Limit = iota
	LimitDivideFirst
	LimitByRatio
	LimitEachAxis
)

func (Limit) names() []string {
	return strings.Fields("multiply_first divide_first by_ratio each_axis")
}
