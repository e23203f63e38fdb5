package sim_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// These are the rules that no match of the corpus reaches.

func TestTheOpeningHasTheGamesHashes(t *testing.T) {
	for factions, want := range map[[2]nova.Faction]nova.Hash{
		{0, 1}: 0xB6D4CC5BA97BC3C3, {0, 0}: 0x146DAF848AE090AF, {1, 0}: 0x6E3522E1BB9CF3C7, {1, 1}: 0xE87E2140E508DCD1,
	} {
		k := builds.Newest.Opening(0xDE7E000000010271, factions)
		expect(t, "the state hash", k.Hash(), want)
		expect(t, "the seed from the PRNG words", k.State().Kernel.Seeds(),
			[2]nova.Seed{0xDE7E000000010271, 0xDE7E000000010271})
	}
}

func TestASiteWithPackedIDZero(t *testing.T) {
	s := newStage(t, 1030)
	s.put(0, rules.HQ, 4, 4)
	for i := range 1023 {
		s.put(0, rules.Harvester, 20+i%100, 20+i/100)
	}
	expect(t, "the id above index 1023", s.put(0, rules.Power, 4, 14), 0)
	s.Edit(func(st *state.State) { st.Construction.Buildings = st.Construction.Buildings[:1] })
	s.tick()
	expect(t, "the power before", s.State().Economy.Players[0].PowerProvided, 130)

	expect(t, "the result", s.tick(place(rules.Power, 10, 4))[0], command.Applied)
	expect(t, "the power while every nameless entity counts as a site", s.State().Economy.Players[0].PowerProvided, 30)
	expect(t, "the number of sites after the sweep", len(s.State().Construction.Sites), 0)
	expect(t, "the footprint's occupancy", s.State().Construction.Occupied.Has(10, 4), false)
	expect(t, "the health of the entity that stays", s.State().Entities.Slots[1025].Health, 1)
	s.tick()
	expect(t, "the power once it works with no row", s.State().Economy.Players[0].PowerProvided, 230)
}

func TestAGenerationWrapsToZero(t *testing.T) {
	s := newStage(t, 8)
	s.Edit(func(st *state.State) { st.Entities.Generations[0] = math.MaxUint16 })
	s.tick(command.Payload{Kind: command.Sell, Actors: one(s.put(0, rules.Radar, 4, 4))})
	expect(t, "the id of the next entity", s.put(0, rules.Builder, 9, 9), 0)
	if s.State().Validate(s.Rules, s.Active) == nil {
		t.Error("a living entity of generation 0 restores")
	}
}

func TestWhereTheGameThrows(t *testing.T) {
	for name, c := range map[string]struct {
		arrange   func(s stage) []command.Record
		condition string
		// places are methods of the game that must be among those named.
		places string
	}{
		"PlaceBuilding with the store full": {func(s stage) []command.Record {
			s.put(0, rules.HQ, 4, 4)
			s.fillStore()
			return records(place(rules.Power, 10, 4))
		}, "entity store is full", "EntityManager.SpawnUnit ConstructionSystem.SpawnBuildingEntity"},
		"SetRallyPoint with every producer row taken": {func(s stage) []command.Record {
			var orders []command.Payload
			for i := range rules.Current.Production.MaxProducers + 1 {
				orders = append(orders, rally(s.put(0, rules.Barracks, 4*(i%20), 4*(i/20))))
			}
			return records(orders...)
		}, "producer rows", "ProductionSystem.GetOrCreateRow ProductionSystem.SetRallyPoint"},
		"steering straight at a goal 181 cells away": {func(s stage) []command.Record {
			s.edit(s.put(0, rules.Builder, 0, 0), func(e *state.Entity) {
				e.Order(state.Cell{X: 128, Y: 128}, state.Cell{X: 128, Y: 128})
			})
			return nil
		}, "Q16.16", "SimFixed.CheckedRaw MovementSystem.ExecuteTick"},
		"a default rally point out of range": {func(s stage) []command.Record {
			hq := s.put(0, rules.HQ, 4, 4)
			s.edit(hq, func(e *state.Entity) { e.X = math.MaxInt32 })
			return records(rally(hq))
		}, "Q16.16", "SimFixed.CheckedRaw ProductionSystem.GetOrCreateRow"},
		"an owner above 7 in combat": {func(s stage) []command.Record {
			s.edit(s.put(0, rules.Builder, 0, 0), func(e *state.Entity) { e.Owner = 8 })
			return nil
		}, "slot above 7", "EconomySystem.GetSlotFaction CombatSystem.ExecuteTick"},
		"a command of a slot above 7": {func(stage) []command.Record {
			return []command.Record{command.New(command.Header{Slot: 8}, place(rules.Power, 1, 1))}
		}, "slot above 7", "EconomySystem.GetPlayerEconomy CommandExecutor.Execute"},
		"a radius that overflows the reach, however far away": {func(s stage) []command.Record {
			s.put(0, rules.BasicInfantry, 0, 0)
			s.edit(s.put(1, rules.Radar, 120, 120), func(e *state.Entity) { e.Radius = math.MaxInt32 })
			return nil
		}, "radius", "SimFixed.CheckedRaw CombatSystem.IsInRange"},
		"a negative sight": {func(s stage) []command.Record {
			s.edit(s.put(0, rules.Builder, 0, 0), func(e *state.Entity) { e.Sight = -1 })
			s.change("vision.interval=1")
			return nil
		}, "sight", "FogOfWarSystem.RevealCircle FogOfWarSystem.Recompute"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, 80)
			throw := s.RunWith(c.arrange(s))
			if throw == nil || throw.Tick != 1 || !strings.Contains(throw.Condition, c.condition) {
				t.Fatalf("got %+v", throw)
			}
			for method := range strings.FieldsSeq(c.places) {
				if !slices.ContainsFunc(throw.Places, func(p places.Place) bool { return p.Method == method }) {
					t.Errorf("%s is not among %v", method, throw.Places)
				}
			}
		})
	}
}

func TestAStepWithNoPassableCandidateChangesNothing(t *testing.T) {
	s := newStage(t, 8)
	s.put(0, rules.Radar, 4, 4)
	unit := s.put(0, rules.Builder, 20, 20)
	s.edit(unit, func(e *state.Entity) {
		e.X, e.Y, e.Rotation = 5*fix.One, 5*fix.One+fix.Half, 123
		e.Order(state.Cell{X: 30, Y: 40}, state.Cell{X: 30, Y: 40})
	})
	before := *s.entity(unit)
	s.tick()
	expect(t, "the unit inside the footprint", *s.entity(unit), before)
}

func TestRepairOfABuildingWithNoHealthCountsFromZero(t *testing.T) {
	s := newStage(t, 8)
	hq, builder := s.put(0, rules.HQ, 4, 4), s.put(0, rules.Builder, 7, 5)
	s.edit(hq, func(e *state.Entity) { e.Health = -50 })
	s.tick(command.Payload{Kind: command.Repair, Actors: one(builder), Target: hq})
	expect(t, "the health", s.entity(hq).Health, 10)
	expect(t, "the credits", s.State().Economy.Players[0].Credits, 2000-750*10/2000)
}

func TestStoredFogHoldsUntilAFullRecompute(t *testing.T) {
	s := newStage(t, 8)
	attacker, target := s.put(0, rules.Artillery, 10, 10), s.put(1, rules.Harvester, 25, 10)
	s.Edit(func(st *state.State) {
		st.Vision.Teams[0].Seen.Set(25, 10, true)
		st.Vision.Teams[0].Now.Set(25, 10, true)
	})
	s = s.restored()
	s.tick()
	expect(t, "the target seen in the stored mask", s.entity(attacker).Attack, s.entity(target).Self)
	s.tick()
	expect(t, "that cell after the recompute", s.State().Vision.Teams[0].At(25, 10), state.Explored)
	expect(t, "the attacker's own cell", s.State().Vision.Teams[0].At(10, 10), state.Visible)
}

func TestAnAttackerSeesFromWhereItStoodAtTheRecompute(t *testing.T) {
	s := newStage(t, 8)
	attacker := s.put(0, rules.Artillery, 10, 10)
	s.put(1, rules.Harvester, 23, 10)
	s.edit(attacker, func(e *state.Entity) {
		e.Y, e.Speed = e.Y+fix.Half, 10*fix.One
		e.Order(state.Cell{X: 20, Y: 10}, state.Cell{X: 20, Y: 10})
	})
	s.wait(3)
	expect(t, "the attacker's cell, 10 from the target", s.entity(attacker).Cell().X, 12+1)
	expect(t, "its target in the odd tick", s.entity(attacker).Attack, state.NoHandle)
	s.tick()
	expect(t, "its target after the recompute", s.entity(attacker).Attack.Index, 1)
}

func TestALargeRadiusBringsAFarTargetInRange(t *testing.T) {
	s := newStage(t, 8)
	attacker, target := s.put(0, rules.BasicInfantry, 10, 10), s.put(1, rules.Harvester, 50, 10)
	s.put(0, rules.Builder, 50, 15)
	s.edit(target, func(e *state.Entity) { e.Radius = 33 * fix.One })
	s.wait(2)
	expect(t, "the target", s.entity(attacker).Attack, s.entity(target).Self)
}

func TestASnapshotLosesTheGapsInTheProducerTable(t *testing.T) {
	s := newStage(t, 8)
	a, b, c := s.put(0, rules.Barracks, 4, 4), s.put(0, rules.Barracks, 14, 4), s.put(0, rules.Barracks, 24, 4)
	s.tick(rally(a), rally(b))
	s.tick(command.Payload{Kind: command.Sell, Actors: one(a)})
	restored, fork := s.restored(), stage{sim.New(s.Host, s.State()), t}
	expect(t, "the restored hash", restored.Hash(), s.Hash())
	for _, each := range []stage{s, restored, fork} {
		each.tick(rally(c))
	}
	expect(t, "the fork's hash", fork.Hash(), s.Hash())
	expect(t, "the first row of the running match", s.State().Production.Positions[0].Entity, c)
	expect(t, "the first row of the restored match", restored.State().Production.Positions[0].Entity, b)
}

func TestASnapshotLosesTheCellsOfAnOrphanBuilding(t *testing.T) {
	s := newStage(t, 300)
	for i := range rules.Current.Construction.MaxBuildings {
		s.put(0, rules.HQ, 3*(i%40), 3*(i/40))
	}
	s.put(0, rules.Builder, 9, 24)
	expect(t, "the result", s.tick(place(rules.Power, 10, 24))[0], command.Applied)
	s.wait(150)
	expect(t, "the number of sites", len(s.State().Construction.Sites), 0)
	expect(t, "the occupancy in the running match", s.State().Construction.Occupied.Has(10, 24), true)
	expect(t, "the occupancy in the restored match", s.restored().State().Construction.Occupied.Has(10, 24), false)
}
