package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// The tests of the systems read and write the state by the field paths that
// users see. Every expected figure is worked out from the game's rules, and none
// is copied from this kernel's output.

const (
	credits   = "economy.players[0].credits"
	provided  = "economy.players[0].power_provided"
	required  = "economy.players[0].power_required"
	reserve   = "economy.fields[0].remaining"
	sites     = "construction.site_count"
	buildings = "construction.building_count"
	repairs   = "construction.repair_count"
	siteWork  = "construction.sites[0].progress"
	unitWork  = "production.producers[0].entries[0].progress"
	queued    = "production.producers[0].entry_count"
	living    = "entities.active_count"

	// cell is one map cell, or one tick of work, in Q16.16.
	cell   = 1 << 16
	noCell = 65535
)

// cases maps the statement of a rule to a test of it.
type cases map[string]func(s stage)

// run gives each case an empty map on which slot 0 has 2000 credits and field 1 has 100 AE at 100,100.
func (c cases) run(t *testing.T) {
	for rule, test := range c {
		t.Run(rule, func(t *testing.T) { test(newStage(t, 24)) })
	}
}

func (s stage) field(path string) *state.Field {
	s.t.Helper()
	fields := s.State().Fields()
	i := slices.IndexFunc(fields, func(f state.Field) bool { return f.Path.String() == path })
	if i < 0 {
		s.t.Fatalf("tick %d: there is no %s", s.Tick(), path)
	}
	return &fields[i]
}

func (s stage) want(path string, want int64) {
	s.t.Helper()
	expect(s.t, fmt.Sprintf("at tick %d, %s", s.Tick(), path), s.field(path).Raw, want)
}

func (s stage) set(path string, raw int64) {
	s.t.Helper()
	field := s.field(path)
	s.Edit(func(st *state.State) { new(state.Encoder).Change(st, field, func(int64) int64 { return raw }) })
}

func of(id nova.EntityID, name string) string {
	return fmt.Sprintf("entities[%d].%s", id.Index(), name)
}

func health(id nova.EntityID) string { return of(id, "current_health") }

func target(id nova.EntityID) string { return of(id, "attack_target.index") }

// wantAt checks a raw position.
func (s stage) wantAt(id nova.EntityID, x, y int64) {
	s.t.Helper()
	s.want(of(id, "position_x"), x)
	s.want(of(id, "position_y"), y)
}

func (s stage) wantGoal(id nova.EntityID, x, y int64) {
	s.t.Helper()
	s.want(of(id, "goal_cell.x"), x)
	s.want(of(id, "goal_cell.y"), y)
}

// wantResult runs a tick with one order of slot 0.
func (s stage) wantResult(order command.Payload, want command.Result) {
	s.t.Helper()
	expect(s.t, fmt.Sprintf("the result of %s", order.Kind), s.tick(order)[0], want)
}

// apply runs a tick with orders that must all be applied.
func (s stage) apply(orders ...command.Payload) {
	s.t.Helper()
	for i, result := range s.tick(orders...) {
		if result != command.Applied {
			s.t.Fatalf("%s gives %s", orders[i].Kind, result)
		}
	}
}

func (s stage) setFaction(slot nova.Slot, faction nova.Faction) {
	s.set(fmt.Sprintf("economy.players[%d].faction", slot), int64(faction))
}

func (s stage) addField(id uint16, x, y int, remaining int64) {
	s.Edit(func(st *state.State) {
		st.Economy.Fields = append(st.Economy.Fields, state.Deposit{
			ID: id, Cell: state.CellAt(x, y), Remaining: remaining,
		})
	})
}

// fillStore uses up the entity store with units that stand far from everything.
func (s stage) fillStore() {
	for i := 0; !s.State().Entities.Full(); i++ {
		s.put(0, rules.Harvester, 2*(i%60), 126-2*(i/60))
	}
}

// drainPower puts slot 0 into low power from the next tick, if it has no Power.
func (s stage) drainPower() {
	s.put(0, rules.ResearchLab, 60, 80)
	s.put(0, rules.Radar, 70, 80)
}

// born is the id of the first entity that held an index.
func born(index int) nova.EntityID { return nova.EntityID(1024 + index) }

func order(kind command.Kind, actors ...nova.EntityID) command.Payload {
	return command.Payload{Kind: kind, Actors: actors}
}

func aim(kind command.Kind, at nova.EntityID, actors ...nova.EntityID) command.Payload {
	return command.Payload{Kind: kind, Actors: actors, Target: at}
}

func move(x, y nova.Fixed, actors ...nova.EntityID) command.Payload {
	return command.Payload{Kind: command.Move, Actors: actors, X: x * cell, Y: y * cell}
}

func rallyAt(building nova.EntityID, x, y nova.Fixed) command.Payload {
	return command.Payload{Kind: command.SetRallyPoint, Actors: one(building), X: x * cell, Y: y * cell}
}

func harvest(field uint16, actors ...nova.EntityID) command.Payload {
	return command.Payload{Kind: command.Harvest, Actors: actors, Field: field}
}

func queue(building nova.EntityID, role rules.Role, count uint16) command.Payload {
	return command.Payload{Kind: command.QueueUnit, Actors: one(building), Definition: uint16(role), Count: count}
}

// legion turns an order for an Alliance unit or building into one for the Legion's.
func legion(p command.Payload) command.Payload {
	p.Definition += 17
	return p
}
