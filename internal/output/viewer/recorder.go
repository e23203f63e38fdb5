package viewer

import (
	"cmp"
	"math"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// matchBudget is about the most bytes, before compression, of a match's frames, and
// again of its events. A browser goes through that much in a fraction of a second.
const matchBudget = 48 << 20

// A recorder adds the ticks of a playback to a match.
type recorder struct {
	match *Match
	last  nova.Tick
	// keepFrom is the tick from which on nothing is left out.
	keepFrom nova.Tick
	budget   int
}

// newRecorder begins where k is, turns its events on, and expects ticks up to last.
// A budget of 0 is the usual one.
func newRecorder(k *sim.Kernel, last nova.Tick, budget int) *recorder {
	k.Listen(true)
	match := newMatch(k.Rules, k.Tick(), k.State())
	return &recorder{match: match, last: last, keepFrom: last, budget: cmp.Or(budget, matchBudget)}
}

// allowance is the most bytes to have spent by a tick. Half of the budget is free to
// use at once. The other half is spread over the match, so that its end gets a share.
func (r *recorder) allowance(tick nova.Tick) int {
	if tick >= r.keepFrom {
		return math.MaxInt
	}
	elapsed := float64(tick-r.match.FirstTick) / float64(r.last-r.match.FirstTick)
	return int(float64(r.budget) * (1 + elapsed) / 2)
}

// observe takes the tick that the kernel has just run.
func (r *recorder) observe(k *sim.Kernel) {
	m := r.match
	if len(m.data.Run.Frames) <= r.allowance(k.Tick()) {
		m.data.Run.add(k.Tick(), k.State())
	}
	events := k.Events()
	for i := range events {
		if isNotable(events[i].Kind) || len(m.data.Events) <= r.allowance(k.Tick()) {
			m.addEvent(newEvent(k, &events[i]))
		} else {
			m.SkippedEvents++
		}
	}
}

func (r *recorder) finish(last *state.State) *Match {
	r.match.finish(last.Kernel.Tick, last)
	return r.match
}
