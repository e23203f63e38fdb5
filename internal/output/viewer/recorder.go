package viewer

import (
	"cmp"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// matchBudget is about the most bytes, before compression, of a match's frames, and
// again of its events. A browser goes through that much in a fraction of a second.
const matchBudget = 48 << 20

// A recorder adds the ticks of a playback to a match.
type recorder struct {
	match  *Match
	last   nova.Tick
	budget int
	// mustKeep picks the ticks of which nothing is left out.
	mustKeep func(nova.Tick) bool
}

// newRecorder begins where k is, and expects ticks up to last. A budget of 0 is the usual one.
func newRecorder(k *sim.Kernel, last nova.Tick, budget int) *recorder {
	return &recorder{
		match: newMatch(k.Rules, k.Tick(), k.State()), last: last, budget: cmp.Or(budget, matchBudget),
		mustKeep: func(tick nova.Tick) bool { return tick == last },
	}
}

// hasRoom reports whether data of this size may grow at a tick. Half of the budget is free to
// use at once. The other half is spread over the match, so that its end gets a share.
func (r *recorder) hasRoom(data gzipped, tick nova.Tick) bool {
	elapsed := float64(tick-r.match.FirstTick) / float64(r.last-r.match.FirstTick)
	return r.mustKeep(tick) || float64(len(data)) <= float64(r.budget)*(1+elapsed)/2
}

// observe takes the tick that a kernel with a listener has just run.
func (r *recorder) observe(k *sim.Kernel) {
	reference := r.match.data.Reference
	if r.hasRoom(reference.Run.Frames, k.Tick()) {
		reference.Run.add(k.Tick(), k.State())
	}
	r.addEvents(reference, k, k.Events())
}

func (r *recorder) addEvents(to *side, k *sim.Kernel, events []sim.Event) {
	for i := range events {
		if isNotable(events[i].Kind) || r.hasRoom(*to.Events, k.Tick()) {
			to.Events.addLine(newEvent(k, &events[i]))
		} else {
			r.match.SkippedEvents++
		}
	}
}

func (r *recorder) finish(last *state.State) *Match {
	r.match.finish(last.Kernel.Tick, last)
	return r.match
}
