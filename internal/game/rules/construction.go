package rules

import (
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

// ConstructionRules govern buildings from placement to removal.
type ConstructionRules struct {
	//game:method SimDefinitions.BuildingFootprintCells
	Footprint        int     `hashed:"yes" history:"yes" min:"1" max:"9" about:"the side of a building in cells"`
	BuildRadius      int     `hashed:"yes" max:"256" about:"the greatest distance from a new building to an anchor"`
	BuildingGap      int     `hashed:"yes" max:"256" about:"the least distance between buildings"`
	RefineryFieldMin int     `hashed:"yes" max:"256" about:"the least distance from a Refinery to any field"`
	RefineryFieldMax int     `hashed:"yes" max:"256" about:"the greatest distance from a Refinery to its nearest field"`
	FieldGap         int     `hashed:"yes" max:"256" about:"the least distance from other buildings to any field"`
	AnchorRoles      RoleSet `about:"the buildings near which others may be placed"`

	MaxSites     int `max:"1024" about:"the number of rows in the site table"`
	MaxBuildings int `max:"1024" about:"the number of rows in the building table"`
	MaxRepairs   int `max:"1024" about:"the number of rows in the repair table"`
	//game:method ConstructionSystem.CompactSites
	//game:method ConstructionSystem.CompactBuildings
	//game:method ConstructionSystem.CompactRepairOrders
	Tables Tables `history:"yes" about:"what becomes of the gap when a site, building or repair row is removed"`

	SiteHealth   int32 `max:"1e6" about:"the health of a new site"`
	BuilderReach int   `max:"256" about:"the distance in cells from which a builder works on a site"`
	//game:method PlayerEconomyState.ProductionSpeedMultiplierQ16
	WorkRate           nova.Fixed `max:"1000" about:"the work that a site gets in a tick"`
	SearchRings        int        `max:"64" about:"the last ring that is searched for a pushed or granted unit"`
	SitesHaveRole      Switch     `about:"a site has its building's role, and takes no part in combat"`
	GrantsHarvester    Switch     `about:"a finished Refinery grants a harvester"`
	GrantsOnlyFirst    Switch     `about:"no harvester is granted to a slot that has one"`
	GrantOrdersHarvest Switch     `about:"a granted harvester is given the nearest field"`

	CancelRefundPercent int64 `max:"1000" about:"the refund for a cancelled site"`
	SellRefundPercent   int64 `max:"1000" about:"the refund for a sold building"`

	RepairRate          int32  `hashed:"yes" max:"1e6" about:"the health that is repaired in a tick"`
	LowPowerRepairRate  int32  `hashed:"yes" max:"1e6" about:"the health that is repaired in a tick on low power"`
	RepairCostPercent   int64  `hashed:"yes" max:"1000" about:"the share of a building's cost that a full repair takes"`
	RepairReach         int    `max:"256" about:"the distance in cells from which a builder repairs"`
	RepairIsPaid        Switch `about:"repair costs credits, and one builder works on each building"`
	LowPowerSlowsRepair Switch `about:"low power slows repair"`

	ConstructionVariants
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
