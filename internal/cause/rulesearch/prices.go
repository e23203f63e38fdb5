package rulesearch

import (
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/pkg/nova"
)

// prices are what the parts of a trial count as, in a match like one window's. They are fitted to measurements.
type prices struct {
	// trial covers loading the state, hashing the outcome and comparing it.
	trial search.Work
	tick  search.Work
	// plainFlowTick is what the plain form of the flow fields adds to a tick.
	plainFlowTick search.Work
}

func pricesOf(w *search.Window) prices {
	var living, moving search.Work
	for _, s := range w.States {
		for i := range s.Entities.Slots {
			if e := s.Entities.At(i); e != nil {
				living++
				moving += search.Work(min(e.Moving, 1))
			}
		}
	}
	living, moving = living/search.Work(len(w.States)), moving/search.Work(len(w.States))
	size := w.End().Size()
	cells := search.Work(size.Width * size.Height)
	return prices{
		trial: 6*cells + 50*search.Work(size.Capacity) + 4000*living + 10_000*moving,
		// Moving units crowd each other, so their cost grows with the square.
		tick:          500 + 70*living + 150*moving + moving*moving,
		plainFlowTick: cells * min(1+moving, 16) / 8,
	}
}

// price is what it counts as to load a state and play this many ticks under a change.
func (s *searcher) price(change rules.Change, ticks nova.Tick) search.Work {
	const plainFactor = 4
	changed, tick := s.base.With(change), s.prices.tick
	if sim.HasPlainSteps(changed) {
		tick *= plainFactor
	}
	if changed.Pathfinding.FlowLogic != (rules.FlowLogic{}) {
		tick += s.prices.plainFlowTick
	}
	return s.prices.trial + search.Work(ticks)*tick
}
