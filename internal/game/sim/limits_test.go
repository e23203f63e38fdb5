package sim_test

import (
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// Each fast form rests on a margin or a bound that a random match seldom reaches. These tests go there.

// requireAsPlain plays on in the fast forms and in the plain ones, and compares the entities after each tick.
func (s stage) requireAsPlain(ticks int) {
	s.t.Helper()
	plain := sim.New(sim.Host{Rules: s.Rules, Active: s.Active, Plain: true}, s.State())
	for range ticks {
		want, got := plain.Run(), s.Run()
		if (want == nil) != (got == nil) || want != nil && want.Place != got.Place {
			s.t.Fatalf("tick %d: the throw is %+v, want %+v", s.Tick(), got, want)
		}
		if want != nil {
			return
		}
		if s.State().Entities.CountDifferent(&plain.State().Entities) > 0 {
			break
		}
	}
	requireEqual(s.t, plain, s.Kernel)
}

func (s stage) send(id nova.EntityID, x, y int) {
	s.edit(id, func(e *state.Entity) { e.Order(state.CellAt(x, y), state.CellAt(x, y)) })
}

func (s stage) change(rule string) {
	s.t.Helper()
	changes, err := rules.ParseChanges(strings.Fields(rule)...)
	if err != nil {
		s.t.Fatal(err)
	}
	s.SetRules(s.Rules.With(changes...))
}

// The sectors are 8 cells wide, so only some starts leave a fighter no more than the margin.
func TestFightersThatRestWakeInTimeForAHeadOnMeeting(t *testing.T) {
	// The second rule takes the passes of combat apart, and the third makes steps longer than any speed does.
	const longSteps = "movement.normalising=none movement.ticks_per_second=100"
	strip := state.Empty(state.Size{Width: 96, Height: 1, Capacity: 2, Teams: 2}, 1)
	for _, rule := range []string{"", "combat.extra_damage=1", longSteps} {
		for x := 24; x < 32; x++ {
			for distance := 21; distance < 55; distance++ {
				s := stage{sim.New(sim.StandardHost, strip), t}
				s.change(rule)
				west, east := s.put(0, rules.ScoutVehicle, x, 0), s.put(1, rules.ScoutVehicle, x+distance, 0)
				s.send(west, 95, 0)
				s.send(east, 0, 0)
				s.requireAsPlain(distance)
				expect(t, "a target", s.entity(west).Attack.Index >= 0, true)
			}
		}
	}
}

func TestALargeTargetIsFoundAcrossTheEdgeOfASector(t *testing.T) {
	for _, radius := range []nova.Fixed{cell / 2, 3 * cell} {
		for x := 24; x < 32; x++ {
			for _, side := range []int{-1, 1} {
				for _, step := range [][2]int{{side, 0}, {0, side}} {
					s := newStage(t, 4)
					// An infantryman's range is 7, and the target stands at the very end of it.
					attacker, victim := s.put(0, rules.BasicInfantry, x, x), s.put(1, rules.Builder, x, x)
					s.edit(victim, func(e *state.Entity) {
						reach := 7*cell + radius
						e.X, e.Y, e.Radius = e.X+nova.Fixed(step[0])*reach, e.Y+nova.Fixed(step[1])*reach, radius
					})
					s.wait(2)
					expect(t, "the target", s.entity(attacker).Attack, s.entity(victim).Self)
				}
			}
		}
	}
}

func TestEntitiesThatBarelyOverlapPushEachOther(t *testing.T) {
	for _, radius := range []nova.Fixed{0, 60, cell / 2, 3 * cell / 4} {
		for short := nova.Fixed(-200); short <= 1200; short += 100 {
			s := newStage(t, 4)
			walker, other := s.put(0, rules.Builder, 10, 10), s.put(0, rules.Builder, 10, 10)
			s.edit(walker, func(e *state.Entity) { e.Radius = radius })
			s.edit(other, func(e *state.Entity) { e.Radius, e.X = radius, e.X+2*radius-short })
			s.send(walker, 10, 30)
			s.requireAsPlain(2)
		}
	}
}

func TestStatesThatMayOverflowPlayOrThrowAsInThePlainForms(t *testing.T) {
	for name, change := range map[string]func(*state.Entity){
		"far to the west":    func(e *state.Entity) { e.X = -200 * cell },
		"far to the east":    func(e *state.Entity) { e.X = 330 * cell },
		"far to the south":   func(e *state.Entity) { e.Y = -200 * cell },
		"far to the north":   func(e *state.Entity) { e.Y = 330 * cell },
		"at the very end":    func(e *state.Entity) { e.X = 32767 * cell },
		"at the very start":  func(e *state.Entity) { e.X = -32768 * cell },
		"at the very top":    func(e *state.Entity) { e.Y = 32767 * cell },
		"at the very bottom": func(e *state.Entity) { e.Y = -32768 * cell },
		"bound for afar":     func(e *state.Entity) { e.Order(state.CellAt(0, 400), state.CellAt(0, 400)) },
		"of no slot":         func(e *state.Entity) { e.Owner = 8 },
		"wide":               func(e *state.Entity) { e.Radius = 200 * cell },
		"as wide as can be":  func(e *state.Entity) { e.Radius = 32767 * cell },
		"a negative radius":  func(e *state.Entity) { e.Radius = -30 * cell },
		"fast":               func(e *state.Entity) { e.Speed = 32767 * cell },
	} {
		t.Run(name, func(t *testing.T) {
			for i := range 4 {
				s, corner := newStage(t, 4), i%2*127
				odd := s.put(0, rules.BasicInfantry, corner, corner)
				if i < 2 {
					s.send(odd, 60, 60)
				}
				s.put(1, rules.BasicInfantry, corner, corner)
				s.put(1, rules.BasicInfantry, 20, 1)
				s.edit(odd, change)
				s.requireAsPlain(6)
			}
			// Two that stand still and are changed alike are in each other's range, wherever that is.
			s := newStage(t, 4)
			for slot := range nova.Slot(2) {
				s.edit(s.put(slot, rules.DefensePlatform, 20, 20+4*int(slot)), change)
			}
			s.requireAsPlain(6)
		})
	}
}

func TestAPileWhosePushesOverflowThrows(t *testing.T) {
	// Each of the others pushes the first by 16 cells, and 4096 such pushes wrap to nothing.
	const count = 4097
	s := newStage(t, count)
	s.Edit(func(st *state.State) {
		for i := range count {
			e := state.NewEntity(s.Rules, 0, rules.DefinitionOf(nova.Alliance, rules.Builder), state.CellAt(9, 9))
			e.Radius = 8 * cell
			if i > 0 {
				e.Speed = 0
			}
			st.Entities.Spawn(e)
		}
	})
	expect(t, "a throw", s.Run() != nil, true)
}

// At these sizes a map gets another row of sectors, larger sectors, or cells beyond the construction grid.
func TestFoesAreFoundAllAlongMapsOfOtherSizes(t *testing.T) {
	for _, length := range []int{9, 17, 129, 256, 257, 620} {
		for last := length - 1; last >= 6; last -= 37 {
			for kind := range 4 {
				size, near, far := state.Size{Width: length, Height: 1}, state.CellAt(last-6, 0), state.CellAt(last, 0)
				if kind%2 == 1 {
					size = state.Size{Width: 1, Height: length}
					near, far = state.CellAt(0, last-6), state.CellAt(0, last)
				}
				size.Capacity, size.Teams = 3, 2
				s := stage{sim.New(sim.StandardHost, state.Empty(size, 1)), t}
				attacker, victim := s.Stage(0, rules.BasicInfantry, near), s.Stage(1, rules.Builder, far)
				if kind >= 2 { // An entity this far out makes every search cover the whole map.
					s.edit(s.Stage(0, rules.Builder, near), func(e *state.Entity) { e.X, e.Speed = 9000*cell, 0 })
					s.edit(attacker, func(e *state.Entity) { e.Speed = 0 })
					s.edit(victim, func(e *state.Entity) { e.Speed = 0 })
				}
				s.wait(2)
				expect(t, "the target", s.entity(attacker).Attack, s.entity(victim).Self)
			}
		}
	}
}

// The game's map has a drawing of its own, which works on whole rows.
func TestSightAtTheEdgesAndTheMiddleOfTheGamesMap(t *testing.T) {
	places := []int{0, 9, 10, 53, 63, 64, 74, 117, 118, 127}
	for _, x := range places {
		s := newStage(t, 24)
		for i, y := range places {
			s.put(nova.Slot(i%2), rules.Builder, x, y)
			s.put(nova.Slot(i%2), rules.Builder, (x+13*i)%128, y)
		}
		s.requireAsPlain(2)
	}
}

// A disc is drawn from ready rows only while it is at most 63 cells wide.
func TestSightOfEverySize(t *testing.T) {
	for _, cells := range []string{"0", "0.9", "1", "31.9", "32", "70"} {
		s := newStage(t, 4)
		s.change("vision.unit_sight=" + cells)
		s.put(0, rules.Builder, 40, 90)
		s.requireAsPlain(2)
	}
}

func TestAnIndexThatChangesHandsOnTheSpotGivesItsSightToTheNewOwner(t *testing.T) {
	s := newStage(t, 4)
	radar := s.put(0, rules.Radar, 20, 20)
	s.wait(2)
	s.apply(order(command.Sell, radar))
	s.put(1, rules.Radar, 20, 20)
	s.tick()
	teams := s.State().Vision.Teams
	expect(t, "the old owner's fog", teams[0].At(21, 21), state.Explored)
	expect(t, "the new owner's fog", teams[1].At(21, 21), state.Visible)
}

func TestAnEmptyStateLoadedIntoAUsedKernelHasNobody(t *testing.T) {
	s := newStage(t, 4)
	empty := s.State().Clone()
	s.put(0, rules.HQ, 20, 20)
	s.tick()
	s.Load(s.Host, empty)
	s.requireAsPlain(2)
}
