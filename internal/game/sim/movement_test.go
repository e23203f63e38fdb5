package sim_test

import (
	"fmt"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Builder's step is 196608/10, rounded. Along a diagonal it is that times 46341/65536 on each axis.
const (
	builderStep     = 19661
	builderDiagonal = 13902
)

// steer gives a move order without a flow field, as a rally point does.
func (s stage) steer(id nova.EntityID, x, y int) {
	s.edit(id, func(e *state.Entity) { e.Order(state.CellAt(x, y), state.CellAt(x, y)) })
}

func TestTheFlowDirection(t *testing.T) {
	// The first of N, NE, E, SE, S, SW, W, NW that leads closer wins, and N is +y.
	for name, c := range map[string]struct {
		x, y             nova.Fixed
		dx, dy, rotation int64
	}{
		"north":                   {20, 25, 0, builderStep, 16384},
		"east begins north-east":  {25, 20, builderDiagonal, builderDiagonal, 8192},
		"south begins south-east": {20, 15, builderDiagonal, -builderDiagonal, 57344},
		"west begins south-west":  {15, 20, -builderDiagonal, -builderDiagonal, 40960},
		"north-west":              {15, 25, -builderDiagonal, builderDiagonal, 24576},
		"the next cell east":      {21, 20, builderStep, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, 8)
			unit := s.put(0, rules.Builder, 20, 20)
			s.apply(move(c.x, c.y, unit))
			s.wantAt(unit, 20*cell+c.dx, 20*cell+c.dy)
			s.want(of(unit, "rotation"), c.rotation)
		})
	}
}

// requestEach sends a building, one tick after another, to the cells from x,0 downwards.
func requestEach(s stage, x nova.Fixed, count int) (mover nova.EntityID) {
	mover = s.put(0, rules.Radar, 60, 60)
	for i := range nova.Fixed(count) {
		s.apply(move(x-i, 0, mover))
	}
	return mover
}

func TestPathfinding(t *testing.T) {
	cases{
		"a request is stamped with the tick before, and clamped to the map": func(s stage) {
			s.wait(4)
			s.apply(move(500, -3, s.put(0, rules.Builder, 20, 20)))
			s.want("pathfinding.entries[0].last_used_tick", 4)
			s.want("pathfinding.clock", 5)
			s.want("pathfinding.mru.x", 127)
			s.want("pathfinding.mru.y", 0)
		},
		"the 33rd destination evicts the oldest": func(s stage) {
			requestEach(s, 40, 33)
			s.want("pathfinding.entry_count", 32)
			s.want("pathfinding.entries[0].x", 8)
			s.want("pathfinding.entries[31].x", 39)
		},
		"a repeated request makes a destination young": func(s stage) {
			mover := requestEach(s, 40, 32)
			s.apply(move(40, 0, mover), move(9, 0, mover), move(8, 0, mover))
			s.want("pathfinding.entries[31].x", 40)
			s.want("pathfinding.entries[30].x", 38)
		},
		"of equally old ones the lowest cell goes, but never the last requested": func(s stage) {
			mover := s.put(0, rules.Radar, 60, 60)
			var orders []command.Payload
			for i := range nova.Fixed(32) {
				orders = append(orders, move(31-i, 0, mover))
			}
			s.apply(append(orders, move(50, 0, mover))...)
			s.want("pathfinding.entries[0].x", 0)
			s.want("pathfinding.entries[1].x", 2)
		},
		"the flow goes round a building, also one that is newer than the request": func(s stage) {
			unit := s.put(0, rules.Builder, 20, 20)
			s.apply(move(20, 30, unit))
			s.put(0, rules.Radar, 19, 22)
			s.wait(60)
			s.want(of(unit, "is_moving"), 0)
			expect(s.t, "the cell", s.entity(unit).Cell(), state.CellAt(20, 30))
		},
	}.run(t)
}

func TestMovement(t *testing.T) {
	cases{
		"a group gets the walkable cells in ring order": func(s stage) {
			s.put(0, rules.Radar, 10, 10)
			var units []nova.EntityID
			for i := range 6 {
				units = append(units, s.put(0, rules.Builder, 40+2*i, 40))
			}
			s.apply(move(13, 11, units...))
			for i, goal := range [][2]int64{{13, 11}, {13, 10}, {14, 10}, {14, 11}, {13, 12}, {14, 12}} {
				s.wantGoal(units[i], goal[0], goal[1])
				s.want(of(units[i], "target_cell.x"), 13)
			}
		},
		"the cells go by index, not by id": func(s stage) {
			s.set("entities.generations[0]", 2)
			first, second := s.put(0, rules.Builder, 40, 40), s.put(0, rules.Builder, 44, 40)
			s.apply(move(13, 11, second, first))
			s.wantGoal(first, 13, 11)
			s.wantGoal(second, 12, 10)
		},
		"a unit stops one tick after it enters its goal": func(s stage) {
			unit := s.put(0, rules.Builder, 20, 20)
			s.apply(move(20, 21, unit))
			s.wait(3)
			s.want(of(unit, "is_moving"), 1)
			s.tick()
			s.wantGoal(unit, noCell, noCell)
			s.wantAt(unit, 20*cell, 20*cell+4*builderStep)
		},
		"without a flow field it heads for the middle of its goal": func(s stage) {
			unit := s.put(0, rules.Builder, 20, 20)
			s.set(of(unit, "position_x"), 20*cell+cell/2)
			s.set(of(unit, "position_y"), 20*cell+cell/2)
			s.steer(unit, 23, 24)
			s.tick()
			// The vector is (3, 4), so the step is 3/5 and 4/5 of a whole one.
			s.wantAt(unit, 20*cell+cell/2+11797, 20*cell+cell/2+15729)
		},
		"at a wall it slides along x, or else along y": func(s stage) {
			s.put(0, rules.Radar, 20, 20)
			below, beside := s.put(0, rules.Builder, 21, 23), s.put(0, rules.Builder, 23, 21)
			s.steer(below, 11, 13)
			s.steer(beside, 13, 11)
			s.tick()
			s.want(of(below, "position_y"), 23*cell)
			s.want(of(beside, "position_x"), 23*cell)
			expect(s.t, "the first one's cell", s.entity(below).Cell(), state.CellAt(20, 23))
			expect(s.t, "the second one's cell", s.entity(beside).Cell(), state.CellAt(23, 20))
		},
		"bound for a blocked cell it gives up where no neighbour is closer": func(s stage) {
			s.put(0, rules.Radar, 20, 20)
			unit := s.put(0, rules.Builder, 19, 21)
			s.steer(unit, 21, 21)
			s.tick()
			s.want(of(unit, "is_moving"), 0)
		},
		"two on one spot part along x, a quarter cell at most": func(s stage) {
			first, second := s.put(0, rules.Builder, 20, 20), s.put(1, rules.Builder, 20, 20)
			s.tick()
			s.wantAt(first, 20*cell-cell/4, 20*cell)
			s.wantAt(second, 20*cell+cell/4, 20*cell)
		},
		"each is nudged by half the overlap, and the second sees the first one's move": func(s stage) {
			first, second := s.put(0, rules.Builder, 20, 20), s.put(0, rules.Builder, 20, 20)
			s.set(of(second, "position_y"), 20*cell+cell/2)
			s.tick()
			s.wantAt(first, 20*cell, 20*cell-cell/4)
			s.wantAt(second, 20*cell, 20*cell+cell/2+cell/8)
		},
		"a building takes a move order and keeps it until a Stop": func(s stage) {
			radar := s.put(0, rules.Radar, 20, 20)
			s.apply(move(30, 30, radar))
			s.wantAt(radar, 21*cell, 21*cell)
			s.want(of(radar, "is_moving"), 1)
			s.apply(order(command.Stop, radar))
			s.wantGoal(radar, noCell, noCell)
		},
	}.run(t)
}

func TestEachUnitsStep(t *testing.T) {
	for role, step := range map[rules.Role]int64{
		rules.Builder: 19661, rules.Harvester: 16384, rules.BasicInfantry: 26214, rules.AntiArmorInfantry: 22938,
		rules.ScoutVehicle: 39322, rules.LightTank: 26214, rules.BattleTank: 19661, rules.Artillery: 16384,
	} {
		t.Run(fmt.Sprint(role), func(t *testing.T) {
			s := newStage(t, 8)
			unit := s.put(0, role, 20, 20)
			s.apply(move(20, 30, unit))
			s.wantAt(unit, 20*cell, 20*cell+step)
		})
	}
}
