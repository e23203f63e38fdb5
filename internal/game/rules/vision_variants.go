package rules

import (
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

// VisionVariants are ways in which vision might be written, and is in no build.
type VisionVariants struct {
	ViewerVariants
	SightVariants

	Phase             nova.Tick `max:"30000" about:"the tick of the interval in which the fog is updated"`
	RemembersExplored Switch    `about:"a cell that nobody sees any more stays explored"`
}

// ViewerVariants change who reveals cells.
type ViewerVariants struct {
	SitesSee       Switch `about:"unfinished buildings reveal cells"`
	BuildingsSee   Switch `about:"buildings reveal cells"`
	UnitsSee       Switch `about:"units reveal cells"`
	SeesOnLowPower Switch `about:"buildings reveal cells on low power"`
}

// SightVariants change which cells an entity reveals.
type SightVariants struct {
	ExtraSight      nova.Fixed `min:"-10" max:"128" about:"the distance that every entity sees beyond its radius"`
	ExtraRadarSight nova.Fixed `max:"128" about:"the distance that a Radar sees beyond its radius"`
	//game:method FogOfWarSystem.CellCenterWithinRadius
	//game:method FogOfWarSystem.RevealCircle
	ExtraSquared int `min:"-100" max:"1000" about:"what is added to the squared radius of sight"`
	//game:method FogOfWarSystem.CellCenterWithinRadius
	//game:method FogOfWarSystem.RevealCircle
	Shape     Shape `about:"the shape of what an entity sees"`
	LostEdges Edges `about:"the outermost rows and columns of sight that are left out"`
	//game:method FogOfWarSystem.GridXOf
	//game:method FogOfWarSystem.GridYOf
	CentreRoundsToNearest bool `about:"sight is centred on the nearest cell, not the one that the entity is in"`
	SharesSight           bool `about:"every team sees what any entity sees"`
}

// A Shape is the form of an entity's sight.
type Shape uint8

// The shapes. The last two measure from the entity's exact position, to a cell's middle or corner.
const (
	Disc Shape = iota
	Square
	Diamond
	DiscToMiddles
	DiscToCorners
)

func (Shape) names() []string {
	return strings.Fields("disc square diamond disc_to_middles disc_to_corners")
}

// Edges is a set of the sides of a square.
type Edges uint8

// The sides.
const (
	HighX Edges = 1 << iota
	HighY
	LowX
	LowY
)

func (Edges) members() []string { return strings.Fields("high_x high_y low_x low_y") }
