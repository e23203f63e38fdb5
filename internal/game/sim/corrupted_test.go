package sim_test

import (
	"math"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
)

// No snapshot with these values restores, but a faulty client plays on with them, and triage must follow it.
func TestCorruptedStates(t *testing.T) {
	cases{
		"work for several units spawns them all in one tick": func(s stage) {
			s.apply(queue(poweredBarracks(s), rules.BasicInfantry, 5))
			s.set(unitWork, 320*cell)
			s.tick()
			s.want(living, 2+3)
			s.want("production.producers[0].entries[0].remaining_count", 2)
			s.want(unitWork, 21*cell)
		},
		"but none of the next entry": func(s stage) {
			building := poweredBarracks(s)
			s.apply(queue(building, rules.BasicInfantry, 2), queue(building, rules.BasicInfantry, 2))
			s.set(unitWork, 900*cell)
			s.tick()
			s.want(living, 2+2)
			s.want(unitWork, 0)
		},
		"and the surplus is lost when the store fills up": func(s stage) {
			s = newStage(s.t, 3)
			s.apply(queue(poweredBarracks(s), rules.BasicInfantry, 5))
			s.set(unitWork, 900*cell)
			s.tick()
			s.want(living, 3)
			s.want(unitWork, 100*cell)
		},
		"a queue's progress wraps": func(s stage) {
			s.apply(queue(poweredBarracks(s), rules.BasicInfantry, 1))
			s.set(unitWork, math.MaxInt32)
			s.tick()
			s.want(unitWork, math.MinInt32+cell-1)
		},
		"a site's progress wraps": func(s stage) {
			powerSite(s)
			s.set(siteWork, math.MaxInt32)
			s.tick()
			s.want(siteWork, math.MinInt32+cell-1)
		},
		"a cargo below 0 counts as none, and stays": func(s stage) {
			unit := s.put(0, rules.Harvester, 10, 10)
			s.set(of(unit, "cargo_ae"), -5)
			s.apply(order(command.ReturnCargo, unit))
			s.want(of(unit, "is_returning_cargo"), 0)
			s.want(of(unit, "cargo_ae"), -5)
		},
	}.run(t)
}
