package sim_test

import (
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
)

func (s stage) block(cells ...[2]int) {
	set := s.Rules.With()
	set.Terrain = rules.NewTerrain(cells)
	s.SetRules(set)
}

func TestTerrain(t *testing.T) {
	cases{
		"a path leads around it": func(s stage) {
			s.block([2]int{10, 11}, [2]int{11, 11})
			unit := s.put(0, rules.Builder, 10, 10)
			s.apply(move(10, 20, unit))
			// North and north-east are blocked, so the first way that gets closer is north-west.
			expect(s.t, "a step to the west", s.entity(unit).X < 10*cell, true)
		},
		"a formation leaves it out": func(s stage) {
			s.block([2]int{20, 20})
			unit := s.put(0, rules.Builder, 10, 10)
			s.apply(move(20, 20, unit))
			s.wantGoal(unit, 19, 19)
		},
		"no building is placed on it": func(s stage) {
			s.block([2]int{12, 6})
			s.put(0, rules.HQ, 4, 4)
			s.wantResult(place(rules.Power, 10, 4), command.RejectedInvalidTarget)
			s.wantResult(place(rules.Power, 9, 4), command.Applied)
		},
		"a footprint that is freed opens it for good": func(s stage) {
			s.block([2]int{20, 20})
			s.apply(order(command.Sell, s.put(0, rules.Radar, 19, 19)))
			s.Load(s.Host, s.State().Clone())
			unit := s.put(0, rules.Builder, 10, 10)
			s.apply(move(20, 20, unit))
			s.wantGoal(unit, 20, 20)
		},
	}.run(t)
}
