package rules

import "github.com/novarec/novarec/pkg/nova"

// VisionRules govern the fog of war. Lengths are in cells.
type VisionRules struct {
	Interval nova.Tick `min:"1" max:"30000" about:"the number of ticks between updates of the fog"`
	//game:method UnitState.DefaultSightRadius
	UnitSight nova.Fixed `max:"128" about:"the sight radius of a new unit"`
	//game:method UnitState.DefaultSightRadius
	BuildingSight nova.Fixed `max:"128" about:"the sight radius of a new building"`

	VisionVariants
}
