package builds

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

var earlierAnchors = rules.Roles(rules.HQ, rules.Power, rules.Storage)

// history lists the builds, newest first. The first plays by [rules.Current],
// and each says how to undo its change, which gives the build below it.
var history = []*Build{
	{
		Name: "adff15f", Commits: []string{"31fdeba", "56bf7e3", "5a5d08b", "b4a616e"}, Date: "2026-08-18",
		System: rules.Construction, Trigger: command.PlaceBuilding,
		Change: "a new building may be placed near any finished one, not only near an HQ, Power or Storage",
		Places: []string{"ConstructionSystem.IsInsideBuildInfluence"},
		undo:   func(older *Build) { older.Rules.Construction.AnchorRoles = earlierAnchors },
		mayTouch: func(k *sim.Kernel, slot nova.Slot, p *command.Payload, tick []command.Record) bool {
			origin := state.Cell{X: p.GridX, Y: p.GridY}
			return k.HasAnchor(slot, origin, rules.BuildingRoles) &&
				(!k.HasAnchor(slot, origin, earlierAnchors) || hasKind(tick, command.Sell))
		},
	},
	{
		Name: "75973d3", Commits: []string{"e3f13a2"}, Package: "4053c15", Date: "2026-08-10",
		System: rules.Execution, Trigger: command.Stop,
		Change: "Stop clears the attack target",
		Places: []string{"UnitCommandStateView.Apply"},
		undo:   func(older *Build) { older.Rules.Execution.StopClears &^= rules.AttackTarget },
		mayTouch: func(k *sim.Kernel, _ nova.Slot, p *command.Payload, tick []command.Record) bool {
			return hasKind(tick, command.AttackTarget) || slices.ContainsFunc(p.Actors, func(id nova.EntityID) bool {
				actor := k.Peek().Entities.ByID(id)
				return actor != nil && actor.Attack != state.NoHandle
			})
		},
	},
	{
		Name: "4cdcf07", Date: "2026-08-10", System: rules.Construction,
		Change: "placement has rules of distance, repair is paid for, and the construction tables have no gaps",
		Places: []string{
			"ConstructionSystem.ValidatePlacement",
			"ConstructionSystem.ProcessRepairOrders",
			"ConstructionSystem.CompactSites",
		},
		undo: func(older *Build) {
			older.hashing.Revision = 2
			for _, check := range []rules.Check{
				rules.OnMap, rules.NearAnchor, rules.ClearOfBuildings, rules.ClearOfFields, rules.NearField,
			} {
				older.Rules.Checks[check] = false
			}
			older.Rules.Construction.Tables = rules.KeepGaps
			older.Rules.Construction.RepairIsPaid = rules.Off
			older.Setup.HQs[1] = state.Cell{X: 120, Y: 120}
		},
	},
	{
		Name: "58edde3", Date: "2026-08-10", System: rules.Construction,
		Change: "a building may have several prerequisites",
		Places: []string{"ConstructionSystem.HasFinishedBuildings", "SimDefinitions.Buildings"},
		undo: func(older *Build) {
			older.hashing.OnePrerequisite = true
			needs := map[rules.Role]rules.RoleSet{
				rules.VehicleFactory:  rules.Roles(rules.Refinery),
				rules.ResearchLab:     rules.Roles(rules.Barracks),
				rules.Radar:           rules.Roles(rules.Power),
				rules.DefensePlatform: rules.Roles(rules.Power),
			}
			for id := range rules.LastDefinition + 1 {
				older.Rules.Definitions[id].Prerequisites = needs[id.Role()]
			}
		},
	},
	{
		Name: "874dc72", Date: "2026-08-10", System: rules.Economy,
		Change: "the opening has five Aetherium fields, not two",
		Places: []string{"MatchRunner.InitializeMatch"},
		undo: func(older *Build) {
			older.Setup.Fields = []state.Deposit{
				{ID: 1, Cell: state.Cell{X: 7, Y: 7}, Remaining: 2_000_000},
				{ID: 2, Cell: state.Cell{X: 119, Y: 119}, Remaining: 2_000_000},
			}
			older.Setup.Builders[1] = state.Cell{X: 113, Y: 119}
		},
	},
	{
		Name: "8512e9f", Date: "2026-08-10", System: rules.Construction,
		Change: "low power slows repair",
		Places: []string{"ConstructionSystem.ProcessRepairOrders"},
		undo: func(older *Build) {
			older.hashing.Revision = 1
			older.Rules.Construction.LowPowerSlowsRepair = rules.Off
		},
	},
	{
		Name: "e1970a9", Date: "2026-08-10", System: rules.Economy,
		Change: "storage limits credits, and the excess decays",
		Places: []string{"EconomySystem.DepositCapped", "EconomySystem.DecayExcessBalances"},
		undo: func(older *Build) {
			older.hashing.Revision = 0
			older.Rules.Economy.CapsCredits = rules.Off
		},
	},
	{
		Name: "e4a4cb1", Date: "2026-08-10", System: rules.Construction,
		Change: "a construction site has its building's role, and does not fight",
		Places: []string{"ConstructionSystem.SpawnBuildingEntity"},
		undo:   func(older *Build) { older.Rules.Construction.SitesHaveRole = rules.Off },
	},
	{
		Name: "e80ccf2", Commits: []string{"7b804ad"}, Date: "2026-08-09", System: rules.Production,
		Change: "a new unit appears at its building, not at the rally point",
		Places: []string{"ProductionSystem.TryFindSpawnCell", "ProductionSystem.ExecuteTick"},
		undo:   func(older *Build) { older.Rules.Production.SpawnsAtBuilding = rules.Off },
	},
	{
		Name: "98fec23", Date: "2026-08-09", System: rules.Construction,
		Change: "a finished Refinery grants a harvester only to a slot with none, and gives it a field",
		Places: []string{"ConstructionSystem.GrantFoundingHarvester"},
		undo: func(older *Build) {
			older.Rules.Construction.GrantsOnlyFirst = rules.Off
			older.Rules.Construction.GrantOrdersHarvest = rules.Off
		},
	},
	{
		Name: "f4335a1", Commits: []string{"48df5fe", "2e26bfa"}, Package: "a434e2c", Date: "2026-08-09",
		System: rules.Construction,
		Change: "a finished Refinery grants a harvester",
		Places: []string{"ConstructionSystem.GrantFoundingHarvester", "ConstructionSystem.CompleteSite"},
		undo:   func(older *Build) { older.Rules.Construction.GrantsHarvester = rules.Off },
	},
	{
		Name: "42d659c", Commits: []string{"e15f5e6"}, Date: "2026-08-08", System: rules.Execution,
		Change: "the game has network play",
	},
}

// All lists the built-in builds, oldest first. They are code and not build files,
// since parsing those would delay the start of every command.
var All = func() List {
	all := make(List, len(history))
	for age, build := range history {
		build.rank = len(all) - 1 - age
		all[build.rank] = build
		if age == 0 {
			build.Rules, build.Setup, build.hashing = rules.Current, sim.StandardSetup, rules.CurrentHashing
			continue
		}
		newer := history[age-1]
		build.Rules, build.Setup, build.hashing = newer.Rules.With(), newer.Setup, newer.hashing
		newer.Base = build
		newer.undo(build)
		build.Rules.Build = build.Rules.Fingerprint(build.hashing)
	}
	return all
}()

// Newest is the built-in build that plays by [rules.Current].
var Newest = All[len(All)-1]
