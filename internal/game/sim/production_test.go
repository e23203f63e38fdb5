package sim_test

import (
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// poweredBarracks stands on cell 11,11, beside an HQ that gives it power. The next entity is born(2).
func poweredBarracks(s stage) nova.EntityID {
	s.put(0, rules.HQ, 40, 40)
	return s.put(0, rules.Barracks, 10, 10)
}

func cancel(building nova.EntityID, index uint16) command.Payload {
	return command.Payload{Kind: command.CancelProduction, Actors: one(building), QueueIndex: index}
}

func TestEachUnitsProducerCostAndTime(t *testing.T) {
	for role, c := range map[rules.Role]struct {
		producer            rules.Role
		tier                int
		cost, ticks, health int64
	}{
		rules.Builder:           {rules.HQ, 1, 800, 300, 350},
		rules.Harvester:         {rules.Refinery, 1, 700, 250, 800},
		rules.BasicInfantry:     {rules.Barracks, 1, 120, 100, 90},
		rules.AntiArmorInfantry: {rules.Barracks, 2, 250, 150, 100},
		rules.ScoutVehicle:      {rules.VehicleFactory, 1, 300, 120, 220},
		rules.LightTank:         {rules.VehicleFactory, 1, 600, 200, 550},
		rules.BattleTank:        {rules.VehicleFactory, 2, 900, 280, 1100},
		rules.Artillery:         {rules.VehicleFactory, 2, 1000, 320, 350},
	} {
		t.Run(role.String(), func(t *testing.T) {
			s := newStage(t, 8)
			producer, power := s.put(0, c.producer, 10, 10), s.put(0, rules.Power, 40, 40)
			s.wantResult(queue(power, role, 1), invalid)
			s.wantResult(legion(queue(producer, role, 1)), invalid)
			if c.tier == 2 {
				s.wantResult(queue(producer, role, 1), unmet)
				s.set("construction.t2_unlocked_mask", 1)
			}
			s.set(credits, 2*c.cost-1)
			s.wantResult(queue(producer, role, 2), tooDear)
			s.apply(queue(producer, role, 1))
			s.want(credits, c.cost-1)
			s.wait(int(c.ticks) - 2)
			s.want(living, 2)
			s.tick()
			s.want(of(born(2), "role"), int64(role))
			s.want(health(born(2)), c.health)
		})
	}
}

func TestProduction(t *testing.T) {
	cases{
		"a unit appears on the first free cell, bound for the default rally point": func(s stage) {
			s.apply(queue(poweredBarracks(s), rules.BasicInfantry, 1))
			s.wait(99)
			expect(s.t, "the cell", [2]uint16{s.entity(born(2)).Cell().X, s.entity(born(2)).Cell().Y}, [2]uint16{9, 9})
			s.wantGoal(born(2), 13, 11)
			s.want("pathfinding.entry_count", 0)
			s.want(queued, 0)
		},
		"a unit that appears on its rally point gets no order": func(s stage) {
			building := poweredBarracks(s)
			s.set(of(s.put(1, rules.Builder, 9, 9), "radius"), 0)
			s.apply(rallyAt(building, 10, 9), queue(building, rules.BasicInfantry, 1))
			s.wait(99)
			s.wantAt(born(3), 10*cell, 9*cell)
			s.wantGoal(born(3), noCell, noCell)
		},
		"low power halves the work": func(s stage) {
			building := poweredBarracks(s)
			s.drainPower()
			s.apply(queue(building, rules.BasicInfantry, 1))
			s.want(unitWork, cell/2)
		},
		"surplus work goes to the entry's next unit, but not to the next entry": func(s stage) {
			building := poweredBarracks(s)
			s.apply(queue(building, rules.BasicInfantry, 2), queue(building, rules.BasicInfantry, 1))
			s.set(unitWork, 100*cell-cell/2)
			s.tick()
			s.want(unitWork, cell/2)
			s.wait(100)
			s.want(queued, 1)
			s.want(unitWork, 0)
		},
		"with the store full a finished unit waits": func(s stage) {
			building := poweredBarracks(s)
			s.fillStore()
			s.apply(queue(building, rules.BasicInfantry, 1))
			s.wait(110)
			s.want(unitWork, 100*cell)
		},
		"a queue holds five entries": func(s stage) {
			entry := queue(poweredBarracks(s), rules.BasicInfantry, 1)
			s.apply(entry, entry, entry, entry, entry)
			s.wantResult(entry, unmet)
		},
		"cancelling refunds every unit that is left, and loses the work": func(s stage) {
			building := poweredBarracks(s)
			s.apply(queue(building, rules.BasicInfantry, 4), queue(building, rules.BasicInfantry, 1))
			s.wait(120)
			s.wantResult(cancel(building, 2), invalid)
			s.apply(cancel(building, 0))
			s.want(credits, 2000-5*120+3*120)
			s.want(queued, 1)
			s.want(unitWork, cell)
		},
		"a sold producer loses its queue without refund": func(s stage) {
			building := poweredBarracks(s)
			s.apply(queue(building, rules.BasicInfantry, 5))
			s.apply(order(command.Sell, building))
			s.want("production.producer_count", 0)
			s.want(credits, 2000-600+250)
		},
		"a rally point is on the grid and belongs to a producer": func(s stage) {
			building := poweredBarracks(s)
			s.wantResult(rallyAt(building, 128, 0), invalid)
			s.wantResult(rallyAt(building, 0, -1), invalid)
			s.wantResult(rallyAt(s.put(0, rules.Power, 20, 20), 0, 0), invalid)
			s.apply(rallyAt(building, 127, 0))
			s.want("production.producers[0].rally_x", 127*cell)
		},
	}.run(t)
}
