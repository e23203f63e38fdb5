package rules

import "github.com/novarec/novarec/pkg/command"

// A Check is one test that a command must pass.
//
//game:upkeep
type Check uint8

// The checks.
const (
	ActorsAlive Check = iota
	ActorsOwned
	TargetAlive
	MatchUndecided
	ActorsMobile
	DestinationOpen
	ActorsArmed
	TargetHostile
	TargetVisible
	TargetFinished
	FieldExists
	FieldHasSupply
	HarvestersHarvest
	HarvestersReturn
	ModulesAvailable

	IsBuilding
	BuildingOfFaction
	BuildingAffordable
	OnGrid
	OnMap
	CellsFree
	CellsWalkable
	CellsEmpty
	NearAnchor
	ClearOfBuildings
	ClearOfFields
	NearField
	HasPrerequisites
	HasPower
	HasBuilder
	SiteRoom
	IsSite
	IsFinished
	SparesHQ
	BuildersRepair
	RepairsFinished
	RepairsOwn
	RepairsDamaged
	RepairRoom

	IsUnit
	UnitOfFaction
	ProducerMakesUnit
	ProducerFinished
	TierUnlocked
	QueueRoom
	ProducerRoom
	UnitsAffordable
	EntryExists
	RallyOfProducer
	RallyOnGrid
	RallyOpen

	CheckCount
)

// A CheckInfo describes a check.
type CheckInfo struct {
	Name string
	// Result is that of a command that fails the check.
	Result command.Result
	// About says what holds if the check passes, and Refusal what does if it fails.
	About, Refusal string
	// Values words what was compared. {0} and {1} stand for the numbers that the kernel noted, and a
	// letter before the digit says that one is an (e)ntity id, (d)efinition, (r)ole or (s)et of roles.
	Values string
}

// Info describes the check.
func (c Check) Info() *CheckInfo { return &checks[c] }

// System is the one whose code makes the check.
func (c Check) System() System {
	switch {
	case c >= IsUnit:
		return Production
	case c >= IsBuilding:
		return Construction
	}
	return Execution
}

// isEssential reports whether a command cannot be applied without the check, which then is no parameter.
func (c Check) isEssential() bool {
	switch c {
	case ActorsAlive, TargetAlive, ModulesAvailable, IsBuilding, CellsWalkable, IsSite, IsFinished, IsUnit, QueueRoom,
		EntryExists:
		return true
	default:
		return false
	}
}

// allChecksBut turns on every check but those listed.
func allChecksBut(unused ...Check) (made [CheckCount]bool) {
	for check := range CheckCount {
		made[check] = true
	}
	for _, check := range unused {
		made[check] = false
	}
	return made
}

const (
	invalid = command.RejectedInvalidTarget
	unmet   = command.RejectedPrerequisitesNotMet
	unpaid  = command.RejectedInsufficientResources
	foreign = command.RejectedNotOwned
)

var checks = [CheckCount]CheckInfo{
	ActorsAlive: {
		Name: "actors_alive", Result: invalid, Values: "{e0}",
		About: "every actor is alive", Refusal: "an actor is not alive",
	},
	ActorsOwned: {
		Name: "actors_owned", Result: foreign, Values: "{e0} is slot {1}'s",
		About: "every actor belongs to the issuer", Refusal: "an actor belongs to another slot",
	},
	TargetAlive: {
		Name: "target_alive", Result: invalid, Values: "{e0}",
		About: "the target is alive", Refusal: "the target is not alive",
	},
	MatchUndecided: {
		Name: "match_undecided", Result: unmet,
		About: "the match is undecided", Refusal: "the match is decided",
	},
	ActorsMobile: {
		Name: "actors_mobile", Result: invalid,
		About: "every actor of a Move can move", Refusal: "an actor cannot move",
	},
	DestinationOpen: {
		Name: "destination_open", Result: invalid, Values: "cell {0},{1}",
		About: "the destination is walkable", Refusal: "the destination is blocked",
	},
	ActorsArmed: {
		Name: "actors_armed", Result: invalid,
		About: "every attacker is armed", Refusal: "an attacker is unarmed",
	},
	TargetHostile: {
		Name: "target_hostile", Result: invalid, Values: "{e0}",
		About: "the target belongs to another slot", Refusal: "the target is the issuer's own",
	},
	TargetVisible: {
		Name: "target_visible", Result: command.RejectedNotVisible, Values: "{e0}",
		About: "the issuer sees the target", Refusal: "the issuer does not see the target",
	},
	TargetFinished: {
		Name: "target_finished", Result: invalid, Values: "{e0}",
		About: "the target is no site", Refusal: "the target is a site",
	},
	FieldExists: {
		Name: "field_exists", Result: invalid, Values: "field {0}",
		About: "the field exists", Refusal: "there is no such field",
	},
	FieldHasSupply: {
		Name: "field_has_supply", Result: invalid, Values: "field {0}",
		About: "the field is not exhausted", Refusal: "the field is exhausted",
	},
	HarvestersHarvest: {
		Name: "harvesters_harvest", Result: invalid,
		About: "every actor of a Harvest is a Harvester", Refusal: "an actor is no Harvester",
	},
	HarvestersReturn: {
		Name: "harvesters_return", Result: invalid,
		About: "every actor of a ReturnCargo is a Harvester", Refusal: "an actor is no Harvester",
	},
	ModulesAvailable: {
		Name: "modules_available", Result: unmet,
		About: "modules are available", Refusal: "the game has no defense modules yet",
	},
	IsBuilding: {
		Name: "is_building", Result: invalid, Values: "{d0}",
		About: "the definition is a building's", Refusal: "the definition is no building's",
	},
	BuildingOfFaction: {
		Name: "building_of_faction", Result: invalid, Values: "{d0}",
		About: "the building is of the issuer's faction", Refusal: "the building is of the other faction",
	},
	BuildingAffordable: {
		Name: "building_affordable", Result: unpaid, Values: "{0} credits, and it costs {1}",
		About: "the issuer can pay for the building", Refusal: "the issuer cannot pay",
	},
	OnGrid: {
		Name: "on_grid", Result: invalid, Values: "origin {0},{1}",
		About: "the building lies on the construction grid", Refusal: "the building lies off the grid",
	},
	OnMap: {
		Name: "on_map", Result: invalid, Values: "origin {0},{1}",
		About: "the building lies on the map", Refusal: "the building lies off the map",
	},
	CellsFree: {
		Name: "cells_free", Result: invalid, Values: "{0} of {1} cells are taken",
		About: "the building's cells are free", Refusal: "another building is in the way",
	},
	CellsWalkable: {
		Name: "cells_walkable", Result: invalid, Values: "cell {0},{1}",
		About: "the building's cells are walkable", Refusal: "terrain is in the way",
	},
	CellsEmpty: {
		Name: "cells_empty", Result: invalid,
		About: "no entity stands on the building's cells", Refusal: "an entity is in the way",
	},
	NearAnchor: {
		Name: "near_anchor", Result: invalid, Values: "{0} cells away, at most {1}",
		About: "an anchor of the issuer's is near", Refusal: "no anchor of the issuer's is near",
	},
	ClearOfBuildings: {
		Name: "clear_of_buildings", Result: invalid, Values: "{0} cells away, at least {1}",
		About: "no other building is too close", Refusal: "another building is too close",
	},
	ClearOfFields: {
		Name: "clear_of_fields", Result: invalid, Values: "{0} cells away, at least {1}",
		About: "no field is too close", Refusal: "a field is too close",
	},
	NearField: {
		Name: "near_field", Result: invalid, Values: "{0} cells away, at most {1}",
		About: "a Refinery is near a field", Refusal: "no field is near the Refinery",
	},
	HasPrerequisites: {
		Name: "has_prerequisites", Result: unmet, Values: "needs {s0}, lacks {s1}",
		About: "the issuer has the buildings that it requires", Refusal: "a required building is missing",
	},
	HasPower: {
		Name: "has_power", Result: unmet, Values: "{0} to spare, and it needs {1}",
		About: "the issuer has the power for it", Refusal: "the issuer lacks the power",
	},
	HasBuilder: {
		Name: "has_builder", Result: unmet,
		About: "the issuer has a builder", Refusal: "the issuer has no builder",
	},
	SiteRoom: {
		Name: "site_room", Result: unmet, Values: "{0} of {1}",
		About: "the site table has room", Refusal: "the site table is full",
	},
	IsSite: {
		Name: "is_site", Result: invalid, Values: "{e0}",
		About: "the entity is a site", Refusal: "the entity is no site",
	},
	IsFinished: {
		Name: "is_finished", Result: invalid, Values: "{e0}",
		About: "the entity is a finished building", Refusal: "the entity is no finished building",
	},
	SparesHQ: {
		Name: "spares_hq", Result: invalid, Values: "{e0}",
		About: "the building that is sold is no HQ", Refusal: "an HQ cannot be sold",
	},
	BuildersRepair: {
		Name: "builders_repair", Result: invalid,
		About: "every actor of a Repair is a Builder", Refusal: "an actor is no Builder",
	},
	RepairsFinished: {
		Name: "repairs_finished", Result: invalid, Values: "{e0}",
		About: "the target of a Repair is a finished building", Refusal: "the target is no finished building",
	},
	RepairsOwn: {
		Name: "repairs_own", Result: invalid, Values: "{e0} is slot {1}'s",
		About: "the target of a Repair is the issuer's", Refusal: "the target belongs to another slot",
	},
	RepairsDamaged: {
		Name: "repairs_damaged", Result: invalid, Values: "health {0} of {1}",
		About: "the target of a Repair is damaged", Refusal: "the target is not damaged",
	},
	RepairRoom: {
		Name: "repair_room", Result: unmet, Values: "{0} rows needed, of {1}",
		About: "the repair table has room", Refusal: "the repair table is full",
	},
	IsUnit: {
		Name: "is_unit", Result: invalid, Values: "{d0}",
		About: "the definition is a unit's", Refusal: "the definition is no unit's",
	},
	UnitOfFaction: {
		Name: "unit_of_faction", Result: invalid, Values: "{d0}",
		About: "the unit is of the issuer's faction", Refusal: "the unit is of the other faction",
	},
	ProducerMakesUnit: {
		Name: "producer_makes_unit", Result: invalid, Values: "it is a {r0}, and the unit comes from a {r1}",
		About: "the building makes this unit", Refusal: "the building does not make this unit",
	},
	ProducerFinished: {
		Name: "producer_finished", Result: invalid, Values: "{e0}",
		About: "the producer is a finished building", Refusal: "the producer is no finished building",
	},
	TierUnlocked: {
		Name: "tier_unlocked", Result: unmet, Values: "{d0} is of tier {1}",
		About: "the unit's tier is unlocked", Refusal: "tier 2 takes a finished ResearchLab",
	},
	QueueRoom: {
		Name: "queue_room", Result: unmet, Values: "{0} of {1}",
		About: "the queue has room", Refusal: "the queue is full",
	},
	ProducerRoom: {
		Name: "producer_room", Result: unmet, Values: "{0} of {1}",
		About: "the producer table has room", Refusal: "the producer table is full",
	},
	UnitsAffordable: {
		Name: "units_affordable", Result: unpaid, Values: "{0} credits, and they cost {1}",
		About: "the issuer can pay for the units", Refusal: "the issuer cannot pay",
	},
	EntryExists: {
		Name: "entry_exists", Result: invalid, Values: "entry {0}, in a queue of {1}",
		About: "the queue has that entry", Refusal: "the queue has no such entry",
	},
	RallyOfProducer: {
		Name: "rally_of_producer", Result: invalid, Values: "it is a {r0}",
		About: "the building of a rally point makes units", Refusal: "the building makes no units",
	},
	RallyOnGrid: {
		Name: "rally_on_grid", Result: invalid, Values: "cell {0},{1}",
		About: "the rally point lies on the construction grid", Refusal: "the rally point lies off the grid",
	},
	RallyOpen: {
		Name: "rally_open", Result: invalid, Values: "cell {0},{1}",
		About: "the rally point is walkable", Refusal: "the rally point is blocked",
	},
}
