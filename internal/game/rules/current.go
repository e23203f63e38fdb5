package rules

import "github.com/novarec/novarec/internal/game/fix"

// CurrentHashing is how the newest build makes its fingerprint.
var CurrentHashing = Hashing{Revision: 3}

// Current is what the newest build plays by. Nothing may change it: change a copy.
var Current = func() *Set {
	s := &Set{
		Execution: ExecutionRules{
			StopClears:     MoveOrder | AttackTarget | HarvestField | Returning | RepairOrder,
			HarvestClears:  Returning,
			ReturnClears:   HarvestField,
			FormationRings: 16,
		},
		Economy: EconomyRules{
			HQCapacity: 2000, StorageCapacity: 2000, HQsThatStore: 1,
			DecayPercent: 25, DecayInterval: 10, LeastDecay: 1,
			PowerInterval: 1, LowPowerWorkRate: fix.Half,
			HarvestRate: 2, HarvestReach: 1,
			DeliveryReach: 2, DeliveryPercent: 100, DeliveryRoles: Roles(Refinery), DeliveryClears: Cargo | Returning,
		},
		Construction: ConstructionRules{
			PlacementRules: PlacementRules{
				Footprint: 3, BuildRadius: 8, BuildingGap: 2, RefineryFieldMin: 1, RefineryFieldMax: 3, FieldGap: 2,
				PricePercent: 100, MaxSites: 64, MaxBuildings: 256, AnchorRoles: BuildingRoles,
				Search: CellSearch{Rings: 8},
			},
			SiteRules:   SiteRules{SiteHealth: 1, BuilderReach: 1, WorkRate: fix.One},
			RefundRules: RefundRules{CancelRefundPercent: 75, SellRefundPercent: 50},
			RepairRules: RepairRules{
				RepairRate: 10, LowPowerRepairRate: 5, RepairCostPercent: 30, RepairReach: 1, MaxRepairs: 64,
			},
		},
		Production: ProductionRules{
			MaxQueue: 5, MaxProducers: 64, PricePercent: 100, RefundPercent: 100, RallyOffsetX: 2,
			WorkRate: fix.One, Search: CellSearch{Rings: 8}, HealthPercent: 100, GenerationStep: 1,
		},
		Pathfinding: PathfindingRules{DirectorySize: 32},
		Movement: MovementRules{
			TicksPerSecond: 10, SeparationWeight: fix.Half, LongestNudge: fix.One / 4, GoalOffset: fix.Half,
			Negligible: 7, UnitRadius: fix.Half, BuildingRadius: fix.Half, ArrivalClears: MoveOrder,
		},
		Vision:  VisionRules{Interval: 2, UnitSight: 10 * fix.One, BuildingSight: 10 * fix.One},
		Victory: VictoryRules{TimeLimit: 27000, Interval: 1, LeastEngaged: 2, LastStand: 3, MaxRevealHold: 600},
		// The game makes none of these checks, but a changed build might.
		Checks: allChecksBut(
			MatchUndecided, ActorsMobile, DestinationOpen, ActorsArmed, TargetHostile, TargetVisible, TargetFinished,
			FieldHasSupply, HarvestersReturn, CellsEmpty, HasBuilder, SparesHQ, RallyOpen,
		),
		Definitions:   currentDefinitions,
		DamagePercent: currentDamagePercent,
	}
	s.Build = s.Fingerprint(CurrentHashing)
	return s
}()
