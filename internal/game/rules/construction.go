package rules

import (
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

// ConstructionRules govern buildings from placement to removal.
type ConstructionRules struct {
	PlacementRules
	SiteRules
	RefundRules
	RepairRules

	Tables Tables `history:"yes" about:"what becomes of the gap when a site, building or repair row is removed"`
}

// PlacementRules say where a building may go. Distances are in cells, from the footprint's edge.
type PlacementRules struct {
	Footprint        int   `hashed:"yes" history:"yes" min:"1" max:"9" about:"the side of a building in cells"`
	BuildRadius      int   `hashed:"yes" max:"256" about:"the greatest distance from a new building to an anchor"`
	BuildingGap      int   `hashed:"yes" max:"256" about:"the least distance between buildings"`
	RefineryFieldMin int   `hashed:"yes" max:"256" about:"the least distance from a Refinery to any field"`
	RefineryFieldMax int   `hashed:"yes" max:"256" about:"the greatest distance from a Refinery to its nearest field"`
	FieldGap         int   `hashed:"yes" max:"256" about:"the least distance from other buildings to any field"`
	SparePower       int32 `min:"-1000" max:"1000" about:"the power that must be left beside a new building's"`
	PricePercent     int64 `max:"1000" about:"the share of a building's cost that is charged"`
	MaxSites         int   `max:"1024" about:"the number of rows in the site table"`
	MaxBuildings     int   `max:"1024" about:"the number of rows in the building table"`

	AnchorRoles            RoleSet `about:"the buildings near which others may be placed"`
	AnchorMetric           Metric  `about:"the measure of the distance to an anchor"`
	SitesAnchor            bool    `about:"unfinished buildings are anchors"`
	EnemiesAnchor          bool    `about:"another slot's buildings are anchors"`
	GapCountsSites         Switch  `about:"a new building keeps its distance from sites"`
	GapCountsEnemies       Switch  `about:"a new building keeps its distance from another slot's"`
	GapCountsExhausted     Switch  `about:"exhausted fields count in placement"`
	SitesMeetPrerequisites bool    `about:"unfinished buildings count as prerequisites"`
	OnePrerequisiteIsAll   bool    `about:"any one of a building's prerequisites is enough"`

	PushesOut         Switch `about:"units are pushed out of a new building's cells"`
	PushOutOrder      Order  `about:"the order in which units are pushed out"`
	PushOutFromCentre bool   `about:"the search for a pushed unit's cell starts at the building"`
	PushOutToMiddle   bool   `about:"a pushed unit lands in the middle of its cell, not on the corner"`
	PushOutRedirects  Switch `about:"a pushed unit whose goal was built over gets its new cell as its goal"`
	PushOutStops      bool   `about:"a pushed unit loses its move order"`

	Search CellSearch `about:"for a pushed unit or a granted harvester"`
}

// A CellSearch looks for a free cell in rings around another.
type CellSearch struct {
	Rings          int    `max:"64" about:"the last ring that is searched"`
	FirstRing      int    `max:"64" about:"the first ring that is searched"`
	Scan           Scan   `about:"the order in which each ring is searched"`
	AvoidsEntities Switch `about:"cells with an entity are passed over"`
	AvoidsBlocked  Switch `about:"cells under a building are passed over"`
}

// SiteRules govern the work on a site, and its completion.
type SiteRules struct {
	SiteHealth   int32      `max:"1e6" about:"the health of a new site"`
	BuilderReach int        `max:"256" about:"the distance in cells from which a builder works on a site"`
	WorkRate     nova.Fixed `max:"1000" about:"the work that a site gets in a tick"`

	SitesHaveRole       Switch        `about:"a site has its building's role, and takes no part in combat"`
	SitesStartHealthy   bool          `about:"a site starts with its building's full health"`
	SitesReversed       bool          `about:"sites are worked on from the last row to the first"`
	BuilderChoice       BuilderChoice `about:"the builder that a site is given"`
	ReplacesLostBuilder Switch        `about:"a site whose builder is gone gets another"`
	KeepsBuilder        Switch        `about:"a site keeps its builder for as long as that lives"`
	ReachMetric         Metric        `about:"the measure of a builder's distance from a building"`
	BuildsWhileMoving   Switch        `about:"a builder works while it moves"`
	Workers             Workers       `about:"who works on a site"`
	LowPowerSlowsWork   Switch        `about:"low power slows construction"`
	FinishesOnExactWork Switch        `about:"a site is finished when its work equals the build time"`
	FinishSkipsNextRow  bool          `about:"the row after a finished site loses its turn"`
	FinishHeals         Switch        `about:"a finished building gets its full health"`
	LabUnlocksTier2     Switch        `about:"a finished ResearchLab unlocks tier 2"`
	Tier2OutlivesLab    Switch        `about:"tier 2 stays unlocked when the ResearchLab is gone"`
	GrantsHarvester     Switch        `about:"a finished Refinery grants a harvester"`
	GrantsOnlyFirst     Switch        `about:"no harvester is granted to a slot that has one"`
	GrantOrdersHarvest  Switch        `about:"a granted harvester is given the nearest field"`
	SweepsDeadRows      Switch        `about:"the rows of destroyed buildings are removed"`
	SweepOpensCells     Switch        `about:"the cells of destroyed buildings are opened"`
}

// RefundRules govern Sell and CancelConstruction.
type RefundRules struct {
	CancelRefundPercent int64 `max:"1000" about:"the refund for a cancelled site"`
	SellRefundPercent   int64 `max:"1000" about:"the refund for a sold building"`

	RefundRounding       Rounding `about:"the rounding of a building's refund"`
	RefundIsCapped       Switch   `about:"storage limits a building's refund"`
	RefundsBeforeRemoval Switch   `about:"a building that is sold still stores its own refund"`
	SellHeedsHealth      bool     `about:"the refund for a sold building shrinks with its health"`
	CancelHeedsProgress  bool     `about:"the refund for a cancelled site shrinks with its progress"`
	RemovalOpensCells    Switch   `about:"the cells of a sold or cancelled building are opened"`
}

// RepairRules govern repair orders.
type RepairRules struct {
	RepairRate         int32 `hashed:"yes" max:"1e6" about:"the health that is repaired in a tick"`
	LowPowerRepairRate int32 `hashed:"yes" max:"1e6" about:"the health that is repaired in a tick on low power"`
	RepairCostPercent  int64 `hashed:"yes" max:"1000" about:"the share of a building's cost that a full repair takes"`
	RepairReach        int   `max:"256" about:"the distance in cells from which a builder repairs"`
	MaxRepairs         int   `max:"1024" about:"the number of rows in the repair table"`

	RepairIsPaid        Switch   `about:"repair costs credits, and one builder works on each building"`
	LowPowerSlowsRepair Switch   `about:"low power slows repair"`
	RepairersAddUp      bool     `about:"every builder in reach repairs, and is paid"`
	RepairsReversed     bool     `about:"repair orders are served from the last row to the first"`
	RepairsBeforeSites  bool     `about:"repairs come before the work on sites"`
	RepairRounding      Rounding `about:"the rounding of the price of repair"`
	RepairPricesEachHit bool     `about:"each tick of repair is priced by itself, with no carry"`
	RepairNeedsCredits  Switch   `about:"repair waits until it can be paid for"`
	RepairHeedsMaximum  Switch   `about:"repair stops at full health"`
	RepairEndsAtOnce    Switch   `about:"a repair order ends in the tick in which it is done"`
	RepairKeepsItsRow   Switch   `about:"a builder's new repair order takes the row of its old one"`
}

// Tables says how a table deals with a removed row.
type Tables uint8

// The kinds of table.
const (
	// CloseGaps moves the later rows up. A new row goes at the end.
	CloseGaps Tables = iota
	// KeepGaps moves nothing. A new row takes the lowest free position.
	KeepGaps
	// FillWithLast moves the last row into the gap.
	FillWithLast
)

func (Tables) names() []string { return strings.Fields("closed kept filled_with_last") }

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
