package rules

import "github.com/novarec/novarec/internal/game/fix"

// CurrentHashing is how the newest build makes its fingerprint.
var CurrentHashing = Hashing{Revision: 3}

// Current is what the newest build plays by. Nothing may change it: change a copy.
var Current = func() *Set {
	s := &Set{
		Execution: ExecutionRules{
			StopClears: MoveOrder | AttackTarget | HarvestField | Returning | RepairOrder, FormationRings: 16,
		},
		Economy: EconomyRules{
			HQCapacity: 2000, StorageCapacity: 2000, DecayPercent: 25, DecayInterval: 10, LeastDecay: 1,
			LowPowerWorkRate: fix.Half, HarvestRate: 2, HarvestReach: 1, DeliveryReach: 2,
		},
		Construction: ConstructionRules{
			Footprint: 3, BuildRadius: 8, BuildingGap: 2, RefineryFieldMin: 1, RefineryFieldMax: 3, FieldGap: 2,
			AnchorRoles: BuildingRoles, MaxSites: 64, MaxBuildings: 256, MaxRepairs: 64,
			SiteHealth: 1, BuilderReach: 1, WorkRate: fix.One, SearchRings: 8,
			CancelRefundPercent: 75, SellRefundPercent: 50,
			RepairRate: 10, LowPowerRepairRate: 5, RepairCostPercent: 30, RepairReach: 1,
		},
		Production:  ProductionRules{MaxQueue: 5, MaxProducers: 64, RallyOffsetX: 2, WorkRate: fix.One, SearchRings: 8},
		Pathfinding: PathfindingRules{DirectorySize: 32},
		Movement: MovementRules{
			TicksPerSecond: 10, SeparationWeight: fix.Half, LongestNudge: fix.One / 4, GoalOffset: fix.Half,
			Negligible: 7, UnitRadius: fix.Half, BuildingRadius: fix.Half,
		},
		Vision:  VisionRules{Interval: 2, UnitSight: 10 * fix.One, BuildingSight: 10 * fix.One},
		Victory: VictoryRules{TimeLimit: 27000, LeastEngaged: 2, LastStand: 3, MaxRevealHold: 600},
		// The game makes none of these checks, but a changed build might.
		Checks: allChecksBut(
			MatchUndecided, ActorsMobile, DestinationOpen, ActorsArmed, TargetHostile, TargetVisible, TargetFinished,
			FieldHasSupply, HarvestersReturn, CellsEmpty, HasBuilder, SparesHQ, RallyOpen,
		),
		Definitions:   currentDefinitions,
		DamagePercent: currentDamagePercent,
	}
	s.turnVariantsOff()
	s.Build = s.Fingerprint(CurrentHashing)
	return s
}()

// turnVariantsOff gives the value that describes the game to each variant for which that is not 0.
func (s *Set) turnVariantsOff() {
	s.Execution.HarvestClears, s.Execution.ReturnClears = Returning, HarvestField
	s.Economy.PowerInterval, s.Economy.HQsThatStore, s.Economy.DeliveryPercent = 1, 1, 100
	s.Economy.DeliveryRoles, s.Economy.DeliveryClears = Roles(Refinery), Cargo|Returning
	s.Construction.PricePercent = 100
	s.Production.PricePercent, s.Production.RefundPercent, s.Production.HealthPercent = 100, 100, 100
	s.Production.GenerationStep = 1
	s.Movement.ArrivalClears = MoveOrder
	s.Victory.Interval = 1
}
