package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// MaxPlaces is the most methods that are named for a client or a cause.
const MaxPlaces = 8

// Interleave merges rankings: the first of each comes before the second of any, and nothing comes twice.
func Interleave[T comparable](lists ...[]T) (merged []T) {
	for rank, more := 0, true; more; rank++ {
		more = false
		for _, list := range lists {
			if more = more || rank < len(list); rank < len(list) && !slices.Contains(merged, list[rank]) {
				merged = append(merged, list[rank])
			}
		}
	}
	return merged
}

// Shortlist joins lists of places, and keeps the first of each method, up to MaxPlaces.
func Shortlist(lists ...[]places.Place) (short []places.Place) {
	for _, place := range slices.Concat(lists...) {
		isListed := slices.ContainsFunc(short, func(p places.Place) bool { return p.Method == place.Method })
		if !isListed && len(short) < MaxPlaces {
			short = append(short, place)
		}
	}
	return short
}

func named(methods ...string) (list []places.Place) {
	for _, method := range methods {
		list = append(list, places.Named(method))
	}
	return list
}

func firstMethod(p *rules.Parameter) string {
	if list := p.Places(); len(list) > 0 {
		return list[0].Method
	}
	return ""
}

// placesOfTrials ranks the methods by the summed odds of the changes in them that fit, and by the closest misses.
func (s *searcher) placesOfTrials() (exact, near []places.Place) {
	odds := map[string]float64{}
	for _, t := range s.fitting(func(t *ruleTrial) bool { return !IsFingerprinted(t.change) }) {
		for rank, place := range t.change.Parameter.Places() {
			exact = append(exact, place)
			odds[place.Method] += t.weight() / float64(1+rank)
		}
	}
	slices.SortStableFunc(exact, func(a, b places.Place) int { return cmp.Compare(odds[b.Method], odds[a.Method]) })
	for _, t := range s.closestTrials() {
		if near = Shortlist(near, between(t.change.Parameter.Places(), 0, 2)); len(near) == MaxPlaces {
			break
		}
	}
	return Shortlist(exact), near
}

// Places returns the methods of the game that a cause points to. For interference, those are the ones it calls.
func (p Proof) Places(w *Window) []places.Place {
	switch h := p.Hypothesis.(type) {
	case ChangedRule:
		return Shortlist(h.Parameter.Places())
	case OtherBuild:
		if h.Decisive != nil {
			return Shortlist(named(h.ChangedIn.Places...), h.Decisive.Parameter.Places())
		}
		return Shortlist(named(h.ChangedIn.Places...))
	case AcceptedCommand:
		return Shortlist(h.Waived[0].Parameter.Places(), w.placesOf(h.Record))
	case WrongCommand:
		if h.Mishap == Skipped {
			return w.placesOf(h.Record)
		}
		return named(commandPath()...)
	case OwnCommands:
		return named(commandPath()...)
	case WrongField, WrongRow:
		return named(writersOf(p.Field())...)
	case MissingEntity:
		return named("EntityManager.DespawnUnit", "CombatSystem.KillUnit", "ConstructionSystem.SellBuilding",
			"ConstructionSystem.CancelConstruction")
	case ExtraEntity:
		return named("EntityManager.SpawnUnit", "ProductionSystem.ExecuteTick",
			"ConstructionSystem.GrantFoundingHarvester", "ConstructionSystem.SpawnBuildingEntity")
	case FlowRequests:
		return named("PathfindingSystem.RequestFlowField")
	case UngivenOrder:
		return named("UnitState.SetTarget")
	case CostWrites:
		return named("CostField.SetCost")
	case ScaledStep:
		return named("MovementSystem.ExecuteTick")
	case RevealedCells, RevealedMap:
		return named("FogOfWarSystem.GetTeamView", "FogOfWarSystem.RevealCircle")
	}
	return nil
}

// commandPath lists the methods that take a command from the network to its tick.
func commandPath() []string {
	return []string{
		"CommandIngress.TryAcceptRecordBytes", "CommandIngress.SealTickBatch", "SimulationKernel.SubmitBatch",
		"SimulationKernel.ApplyDueBatches",
	}
}

// placesOf lists the methods that carry out a command, and those of the checks that it is put through.
func (w *Window) placesOf(record command.Record) []places.Place {
	var ofChecks []places.Place
	for _, result := range slices.Backward(w.ChecksOf(record)) { // the last are the most particular
		ofChecks = append(ofChecks, result.Check.Places()...)
	}
	return Shortlist(between(sim.PlacesOf(record.Kind()), 0, 2), ofChecks)
}

// PlacesOf ranks the systems and the methods that write some differing fields, which must have the likely origin first.
// It needs no playback.
func PlacesOf(differences []state.Difference) (systems []rules.System, methods []places.Place) {
	var ofSystems [][]rules.System
	var ofMethods [][]places.Place
	seen := map[fieldKind]bool{}
	for _, d := range differences {
		switch f := d.Field(); {
		case f.IsBytes():
			ofSystems = append(ofSystems, state.BlockBytes{Block: f.Block}.Writers())
		case !seen[kindOf(f)] && !f.IsBookkeeping():
			seen[kindOf(f)] = true
			ofSystems, ofMethods = append(ofSystems, f.Writers()), append(ofMethods, named(writersOf(f)...))
		}
	}
	systems, methods = Interleave(ofSystems...), Interleave(ofMethods...)
	for _, system := range systems {
		methods = append(methods, system.Places()...)
	}
	return systems, Shortlist(methods)
}

// writersOf lists the methods that write a stored field, the most usual first.
func writersOf(f *state.Field) []string {
	name, _, _ := strings.Cut(f.Path.Name, ".")
	var list string
	switch f.Block {
	case nova.BlockEntities:
		list = entityWriters(name)
	case nova.BlockEconomy:
		list = "EconomySystem.RecomputePower"
		if f.Is(state.Credits) {
			list = "EconomySystem.DepositCapped EconomySystem.DecayExcessBalances " +
				"PlayerEconomyState.TrySpendCredits ConstructionSystem.ProcessRepairOrders " +
				"ConstructionSystem.SellBuilding ProductionSystem.CancelProduction"
		} else if name == "remaining" {
			list = "EconomySystem.ExecuteHarvestOrder"
		}
	case nova.BlockPathfinding:
		list = "FlowFieldCache.Acquire FlowFieldCache.SelectEvictionVictim PathfindingSystem.RequestFlowField"
		if name == "epoch" {
			list = "CostField.SetCost ConstructionSystem.SetFootprint"
		}
	case nova.BlockConstruction:
		list = "ConstructionSystem.ProgressSites ConstructionSystem.CreateSite ConstructionSystem.CompleteSite"
		if name == "repair_count" || f.Path.Table == "construction.repairs" {
			list = "ConstructionSystem.ProcessRepairOrders ConstructionSystem.AssignRepairOrder"
		}
	case nova.BlockProduction:
		list = "ProductionSystem.ExecuteTick ProductionSystem.TryQueueUnit ProductionSystem.CancelProduction"
		if strings.HasPrefix(name, "rally") {
			list = "ProductionSystem.SetRallyPoint ProductionSystem.GetOrCreateRow"
		}
	case nova.BlockVision:
		list = "FogOfWarSystem.Recompute FogOfWarSystem.RevealCircle FogOfWarSystem.ExecuteTick"
	case nova.BlockVictory:
		list = "VictorySystem.ExecuteTick VictorySystem.Recount VictorySystem.Decide"
	default:
		if name == "sealed_watermark" {
			return commandPath()
		}
	}
	return strings.Fields(list)
}

func entityWriters(name string) string {
	switch name {
	case "position_x", "position_y":
		return "MovementSystem.ExecuteTick ProductionSystem.TryFindSpawnCell " +
			"ConstructionSystem.PushMobileUnitsOutOfFootprint"
	case "rotation":
		return "MovementSystem.ExecuteTick SimTrig.Atan2"
	case "target_cell", "goal_cell", "is_moving":
		return "UnitCommandStateView.ApplyMove MovementSystem.ExecuteTick UnitState.SetTarget UnitState.Stop"
	case "current_health":
		return "CombatSystem.ExecuteTick DamageMatrix.Resolve ConstructionSystem.ProcessRepairOrders " +
			"ConstructionSystem.CompleteSite"
	case "attack_target":
		return "CombatSystem.ExecuteTick UnitCommandStateView.Apply CombatSystem.KillUnit"
	case "weapon_cooldown_ticks":
		return "CombatSystem.ExecuteTick"
	case "cargo_ae", "harvest_field_id", "is_returning_cargo":
		return "EconomySystem.ExecuteHarvestOrder EconomySystem.ExecuteReturnOrder UnitCommandStateView.Apply"
	case "move_speed", "radius", "sight_radius", "max_health", "player_id", "role":
		return "UnitState.UnitState EntityManager.SpawnUnit"
	}
	// The other fields change on a spawn or a removal.
	return "EntityManager.SpawnUnit EntityManager.DespawnUnit ProductionSystem.ExecuteTick " +
		"ConstructionSystem.TryPlaceBuilding CombatSystem.KillUnit"
}
