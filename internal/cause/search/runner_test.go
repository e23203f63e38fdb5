package search_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/sim"
)

// runWith has each trial load a state, and hit on every third.
func runWith(t *testing.T, cores int, work search.Work, stopAtHit bool) ([]int, *search.Runner) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	r := search.NewRunner(t.Context(), search.Options{Work: work})
	return search.Run(r, 30, stopAtHit, func(w *search.Worker, i int) (int, bool) {
		return i, w.Load(sim.StandardHost, smallMatch().start) && i%3 == 2
	}), r
}

func TestARunGivesWhatOneCoreWouldWithinTheWork(t *testing.T) {
	all, whole := runWith(t, 1, search.DefaultWork, false)
	if len(all) != 10 || whole.Exhausted {
		t.Fatalf("with work to spare the hits are %v", all)
	}
	each := whole.Spent / 30
	for _, cores := range []int{1, 7} {
		if hits, r := runWith(t, cores, 10*each, false); !slices.Equal(hits, all[:3]) || !r.Exhausted {
			t.Errorf("on %d cores, work for ten trials gives %v", cores, hits)
		}
		if hits, r := runWith(t, cores, search.DefaultWork, true); !slices.Equal(hits, all[:1]) || r.Spent != 3*each {
			t.Errorf("on %d cores, stopping at the first hit gives %v for the work of %d", cores, hits, r.Spent/each)
		}
	}
}
