package sim_test

import (
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

const hold = "victory.slots[0].reveal_hold_ticks"

func (s stage) wantOutcome(outcome state.Outcome, winner, tick int64) {
	s.t.Helper()
	s.want("victory.outcome", int64(outcome))
	s.want("victory.winner_slot", winner)
	s.want("victory.decided_tick", tick)
}

// twoBases gives each slot an HQ and a Builder.
func twoBases(s stage) (hqs [2]nova.EntityID) {
	for slot := range nova.Slot(2) {
		hqs[slot] = s.put(slot, rules.HQ, 4+60*int(slot), 4)
		s.put(slot, rules.Builder, 13+60*int(slot), 7)
	}
	return hqs
}

func TestVictory(t *testing.T) {
	cases{
		"losing the last HQ eliminates, whatever else stands, and the result is final": func(s stage) {
			hqs := twoBases(s)
			s.put(0, rules.Power, 20, 20)
			s.tick()
			s.wantOutcome(state.Undecided, 255, 0)
			s.apply(order(command.Sell, hqs[0]))
			s.wantOutcome(state.VictoryElimination, 1, 2)
			s.put(0, rules.HQ, 4, 4)
			s.tick()
			s.wantOutcome(state.VictoryElimination, 1, 2)
		},
		"a second HQ saves a slot": func(s stage) {
			hqs := twoBases(s)
			s.put(0, rules.HQ, 20, 20)
			s.tick()
			s.apply(order(command.Sell, hqs[0]))
			s.wantOutcome(state.Undecided, 255, 0)
		},
		"the site of an HQ does not": func(s stage) {
			hqs := twoBases(s)
			s.set(credits, 2500)
			s.apply(place(rules.HQ, 10, 4))
			s.apply(order(command.Sell, hqs[0]))
			s.wantOutcome(state.VictoryElimination, 1, 2)
		},
		"an HQ that is sold in tick 1 was never had": func(s stage) {
			s.apply(order(command.Sell, twoBases(s)[0]))
			s.wantOutcome(state.Undecided, 255, 0)
			s.want(hold, 1)
		},
		"a slot without an HQ loses with its last entity, in the tick of the kill": func(s stage) {
			s.put(0, rules.BattleTank, 10, 10)
			s.set(health(s.put(1, rules.Builder, 14, 10)), 1)
			s.wait(2)
			s.wantOutcome(state.VictoryElimination, 0, 2)
		},
		"two defeats in one tick are a draw": func(s stage) {
			hqs := twoBases(s)
			s.put(0, rules.BattleTank, 60, 5)
			s.set(health(hqs[1]), 1)
			s.tick()
			s.apply(order(command.Sell, hqs[0]))
			s.wantOutcome(state.DrawMutualAnnihilation, 255, 2)
		},
		"a slot that plays alone neither wins nor loses": func(s stage) {
			building := s.put(0, rules.HQ, 4, 4)
			s.tick()
			s.apply(order(command.Sell, building))
			s.wantOutcome(state.Undecided, 255, 0)
		},
		"tick 27000 is a draw": func(s stage) {
			twoBases(s)
			s.set("kernel.tick", 26998)
			s.tick()
			s.wantOutcome(state.Undecided, 255, 0)
			s.tick()
			s.wantOutcome(state.DrawTimeLimit, 255, 27000)
		},
		"an elimination in that tick comes first": func(s stage) {
			hqs := twoBases(s)
			s.set("kernel.tick", 26998)
			s.tick()
			s.apply(order(command.Sell, hqs[0]))
			s.wantOutcome(state.VictoryElimination, 1, 27000)
		},
		"the hold counts to 600 while a slot has three units at most and no building": func(s stage) {
			for i := range 3 {
				s.put(0, rules.Builder, 10+2*i, 10)
			}
			s.wait(601)
			s.want(hold, 600)
			s.put(0, rules.Builder, 20, 10)
			s.tick()
			s.want(hold, 0)
		},
	}.run(t)
}
