package rules

import (
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

// MovementVariants are ways in which movement might be written, and is in no build.
type MovementVariants struct {
	PassVariants
	TravelVariants
	ArrivalVariants
	StopVariants
	DriveVariants
	StepVariants
	NeighbourVariants
	PushVariants
	NudgeVariants

	CellRoundsToNearest bool  `about:"a unit's cell is the nearest one, not the one that it is in"`
	Slide               Slide `about:"the axes along which a blocked step is tried"`
}

// PassVariants change the pass over the units.
type PassVariants struct {
	Order            Order  `about:"the order in which units move"`
	SeesNewPositions Switch `about:"a unit sees those that moved before it at their new positions"`
	BinsStayFixed    Switch `about:"neighbours are found by where they stood at the start of the tick"`
	MovesWithTarget  Switch `about:"a unit travels while it has an attack target"`
}

// TravelVariants change the turn of a travelling unit.
type TravelVariants struct {
	//game:method MovementSystem.SeparationWeight
	ExtraTravelWeight nova.Fixed `min:"-16" max:"16" about:"the extra weight of pushes on a travelling unit"`
	Heading           Heading    `about:"the vector from which a unit's rotation is taken"`
	TurnsWhenSliding  Switch     `about:"a unit turns when it slides along an obstacle"`
	TurnsWhenBlocked  bool       `about:"a unit turns even when it cannot step"`
	StopsWhenBlocked  bool       `about:"a unit that cannot step loses its move order"`
	ArrivesAtOnce     bool       `about:"a unit arrives in the tick in which it enters its goal"`
}

// ArrivalVariants change when a unit has arrived.
type ArrivalVariants struct {
	ArrivalReach    int  `max:"64" about:"the distance from its goal at which a unit has arrived"`
	ArrivesAtTarget bool `about:"a unit also arrives at its group's destination"`
	//game:method MovementSystem.IsGoalUnreachable
	GivesUp GiveUp `about:"when a unit gives up a blocked goal"`
	//game:method MovementSystem.IsGoalUnreachable
	GiveUpMetric Metric `about:"the measure by which a cell is closer to a blocked goal"`
}

// StopVariants change what arrival does.
type StopVariants struct {
	//game:method UnitState.Stop
	ArrivalClears   EntityFields `about:"what arrival clears"`
	ArrivalSnaps    bool         `about:"a unit that arrives is put in the middle of its cell"`
	ArrivalIsNudged bool         `about:"a unit is pushed in the tick in which it arrives"`
}

// DriveVariants change where a unit heads.
type DriveVariants struct {
	SteeringReach   int    `max:"256" about:"the distance from its goal within which a unit leaves the flow field"`
	FollowsOwnField bool   `about:"a unit looks up the flow field of its own goal, not its group's"`
	SteersAtTarget  bool   `about:"a unit with no flow direction steers at its group's destination"`
	SteersUnguided  Switch `about:"a unit with no flow direction steers straight, and does not wait"`
	NormalisesFlow  bool   `about:"a flow direction is given length 1 before pushes are added"`
	NormalisesAim   bool   `about:"a straight course is given length 1 before pushes are added"`
}

// StepVariants change the arithmetic of a step.
type StepVariants struct {
	Normalising      Normalising `about:"the arithmetic that turns a course into a step"`
	Stride           Stride      `about:"the arithmetic that turns a speed into a step's length"`
	ShortensLastStep bool        `about:"a step is no longer than the way that is left"`
}

// NeighbourVariants change who pushes a unit.
type NeighbourVariants struct {
	ExtraBins         int        `min:"-1" max:"8" about:"the extra cells that are searched for neighbours"`
	MaxNeighbours     int        `max:"64" about:"the number of neighbours that can push a unit, or 0 for all"`
	IgnoredNeighbours Neighbours `about:"the neighbours that do not push"`
	AveragesPushes    bool       `about:"the pushes on a unit are averaged, not summed"`
}

// PushVariants change the push of one neighbour.
type PushVariants struct {
	ExtraSpacing nova.Fixed `min:"-1" max:"16" about:"the distance that entities keep beyond their radii"`
	SameSpotPush SameSpot   `about:"the push on the later of two entities on one spot"`
	Push         Push       `about:"the formula of a push"`
}

// NudgeVariants change how a standing unit is pushed.
type NudgeVariants struct {
	//game:method MovementSystem.StandingSeparationWeight
	ExtraNudgeWeight nova.Fixed `min:"-16" max:"16" about:"the extra weight of pushes on a standing unit"`
	NudgeSlides      bool       `about:"a blocked push is tried along each axis"`
	NudgeTurns       bool       `about:"a push turns a standing unit"`
	NudgeLimit       Limit      `about:"the arithmetic that limits a push"`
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
