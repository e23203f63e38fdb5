package rules

import "strings"

// ConstructionVariants are ways in which construction might be written, and is in no build.
type ConstructionVariants struct {
	SpacingVariants
	PrerequisiteVariants
	PushOutVariants
	SearchVariants
	WorkVariants
	ReachVariants
	DemolitionVariants
	RepairPriceVariants

	PricePercent       int64         `max:"1000" about:"the share of a building's cost that is charged"`
	SparePower         int32         `min:"-1000" max:"1000" about:"the power that a new building must leave spare"`
	GapCountsExhausted Switch        `about:"exhausted fields count in placement"`
	BuilderChoice      BuilderChoice `about:"the builder that a site is given"`
	Tier2OutlivesLab   Switch        `about:"tier 2 stays unlocked when the ResearchLab is gone"`
	RepairsBeforeSites bool          `about:"repairs come before the work on sites"`
	RepairsReversed    bool          `about:"repair orders are served from the last row to the first"`
	RepairKeepsItsRow  Switch        `about:"a builder's new repair order takes the row of its old one"`
}

// SpacingVariants change the distances to other buildings.
type SpacingVariants struct {
	AnchorMetric Metric `about:"the measure of the distance to an anchor"`
	SitesAnchor  bool   `about:"unfinished buildings are anchors"`
	//game:method ConstructionSystem.HasMinimumBuildingSpacing
	GapCountsEnemies Switch `about:"a new building keeps its distance from another slot's"`
}

// PrerequisiteVariants change what meets a prerequisite.
type PrerequisiteVariants struct {
	SitesMeetPrerequisites bool `about:"unfinished buildings count as prerequisites"`
	OnePrerequisiteIsAll   bool `about:"any one of a building's prerequisites is enough"`
}

// PushOutVariants change how units leave a new footprint.
type PushOutVariants struct {
	PushOutOrder      Order `about:"the order in which units are pushed out"`
	PushOutFromCentre bool  `about:"the search for a pushed unit's cell starts at the building"`
	PushOutToMiddle   bool  `about:"a pushed unit lands in the middle of its cell, not on the corner"`
	PushOutStops      bool  `about:"a pushed unit loses its move order"`
}

// WorkVariants change the work on sites.
type WorkVariants struct {
	SitesReversed      bool    `about:"sites are worked on from the last row to the first"`
	Workers            Workers `about:"who works on a site"`
	FinishSkipsNextRow bool    `about:"the row after a finished site loses its turn"`
}

// ReachVariants change when a builder can work.
type ReachVariants struct {
	ReachMetric       Metric `about:"the measure of a builder's distance from a building"`
	BuildsWhileMoving Switch `about:"a builder works while it moves"`
}

// DemolitionVariants change Sell and CancelConstruction.
type DemolitionVariants struct {
	RefundRounding       Rounding `about:"the rounding of a building's refund"`
	RefundIsCapped       Switch   `about:"storage limits a building's refund"`
	RefundsBeforeRemoval Switch   `about:"a building that is sold still stores its own refund"`
	SellHeedsHealth      bool     `about:"the refund for a sold building shrinks with its health"`
	CancelHeedsProgress  bool     `about:"the refund for a cancelled site shrinks with its progress"`
}

// RepairPriceVariants change the price of repair.
type RepairPriceVariants struct {
	RepairRounding      Rounding `about:"the rounding of the price of repair"`
	RepairPricesEachHit bool     `about:"each tick of repair is priced by itself, with no carry"`
}

// A BuilderChoice picks one of a slot's builders.
type BuilderChoice uint8

// The choices of builder.
const (
	FirstBuilder BuilderChoice = iota
	LastBuilder
	NearestBuilder
)

func (BuilderChoice) names() []string { return strings.Fields("first last nearest") }

// Workers says whose presence advances a site.
type Workers uint8

// The kinds of workers.
const (
	OwnBuilder Workers = iota
	AnyBuilder
	EveryBuilder
	NoBuilderNeeded
)

func (Workers) names() []string {
	return strings.Fields("its_builder any_builder every_builder nobody")
}
