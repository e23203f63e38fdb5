package rules

import "github.com/novarec/novarec/pkg/nova"

// MovementRules govern steps, and the pushes between entities that overlap. Lengths are in cells.
type MovementRules struct {
	//game:method SimClock.TicksPerSecond
	TicksPerSecond int `min:"1" max:"1000" about:"the number of steps into which a second's way is divided"`
	//game:method MovementSystem.SeparationWeight
	//game:method MovementSystem.StandingSeparationWeight
	SeparationWeight nova.Fixed `max:"16" about:"the weight of the pushes between overlapping entities"`
	//game:method MovementSystem.MaxStandingStep
	LongestNudge nova.Fixed `max:"16" about:"the farthest that a standing unit is pushed in a tick"`
	//game:method MovementSystem.HalfCell
	GoalOffset nova.Fixed `max:"1" about:"the point within its goal cell at which a unit steers"`
	//game:method MovementSystem.MinSteeringLengthSquared
	Negligible nova.Fixed `raw:"yes" max:"65535" about:"the squared length, in raw units, up to which nothing moves"`
	//game:method UnitState.UnitState
	UnitRadius nova.Fixed `max:"16" about:"the radius of a new unit"`
	//game:method UnitState.UnitState
	BuildingRadius nova.Fixed `max:"16" about:"the radius of a new building"`

	MovementVariants
}
