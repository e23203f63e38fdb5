package triage

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

const mostAlternatives = 4

// A proof is a fault that, put in after a tick, gives the client's state hash.
type proof struct {
	fault fault
	after nova.Tick
}

// A finding is a cause, with a proof of it if it has one.
type finding struct {
	cause   Cause
	subject string
	proof   *proof
}

// A trial is one piece of work for one core. It returns nil if it proves nothing.
type trial func(w *worker) *proof

// A search looks for the cause of one client's state.
type search struct {
	*window
	suspect *client
	workers []*worker
	// over reports that the time is up, unless unlimited is set.
	over      func() bool
	unlimited atomic.Bool
	// Most stages draw on these lists, so each is made once, and nobody may change it.
	changeableFields func() (fields []*state.Field, lively map[*state.Field]bool)
	livingEntities   func() []int
}

// A worker is a branch that remembers its nearest miss.
type worker struct {
	branch
	over      func() bool
	yardstick *yardstick
	// rating is that of the last branch, and nearest the best of all.
	rating, nearestRating float64
	nearest               proof
}

// try plays a fault after each of the ticks, until one reproduces the hash.
func (w *worker) try(f fault, ticks ...nova.Tick) *proof {
	for _, after := range ticks {
		if w.rating = -1; w.over() {
			return nil
		}
		finished, reproduced := w.play(f, after)
		if reproduced {
			return &proof{f, after}
		} else if finished && w.yardstick != nil {
			if w.rating = w.yardstick.rate(&w.branch); w.rating > w.nearestRating {
				w.nearestRating, w.nearest = w.rating, proof{f, after}
			}
		}
	}
	return nil
}

func trying(f fault, ticks ...nova.Tick) trial {
	return func(w *worker) *proof { return w.try(f, ticks...) }
}

// findCauses sets the client's findings, and its state too if it proves a cause from the hash alone.
func findCauses(ctx context.Context, w *window, c *client, budget time.Duration, progress func(done, total int)) {
	if budget <= 0 {
		return
	}
	start := time.Now()
	s := &search{window: w, suspect: c, changeableFields: sync.OnceValues(w.listChangeableFields), livingEntities: sync.OnceValue(w.listLivingEntities)}
	s.over = func() bool {
		spent := time.Since(start)
		if progress != nil {
			progress(int(spent.Milliseconds()), int(budget.Milliseconds()))
		}
		return (spent >= budget || ctx.Err() != nil) && !s.unlimited.Load()
	}
	for range runtime.GOMAXPROCS(0) {
		s.workers = append(s.workers, &worker{branch: branch{window: w, suspect: c}, over: s.over})
	}
	var proofs []proof
	if c.state == nil {
		if proofs = s.earliest(s.blindTrials()); len(proofs) == 0 {
			return
		}
		// The branch has the client's hash, so it is the client's state.
		s.workers[0].play(proofs[0].fault, proofs[0].after)
		c.state = s.workers[0].outcome.Clone()
		c.differences = simulationDifferences(w.end(), c.state)
	}
	yardstick := newYardstick(w.end(), c.state)
	for _, worker := range s.workers {
		worker.yardstick = yardstick
	}
	if proofs = s.guidedSearch(proofs); len(proofs) == 0 {
		c.findings = []finding{s.bestLead()}
		return
	}
	s.adopt(proofs)
	// A fault that fits only some ticks may be the mere consequence of another.
	if best := c.findings[0].cause; best.Command == nil && (best.FirstTick > w.first+1 || best.LastTick < w.last) {
		s.adopt(s.all(s.rivalTrials()))
	}
	c.findings = c.findings[:min(len(c.findings), mostAlternatives)]
}

// adopt turns proofs into findings, the likeliest first: a command explains much
// with little, and otherwise the fault that fits more ticks is the likelier.
func (s *search) adopt(proofs []proof) {
	// Working out a range is cheap, and an unfinished one would be wrong.
	s.unlimited.Store(true)
	defer s.unlimited.Store(false)
	findings := s.suspect.findings
	for _, p := range proofs {
		if len(findings) < 2*mostAlternatives && !slices.ContainsFunc(findings, func(f finding) bool { return f.subject == p.fault.subject() }) {
			findings = append(findings, s.widen(p))
		}
	}
	weight := func(f finding) int64 {
		if f.cause.Command != nil {
			return math.MaxInt64
		}
		return int64(f.cause.LastTick - f.cause.FirstTick)
	}
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(weight(b), weight(a)) })
	s.suspect.findings = findings
}

// all runs every trial, and returns the proofs in the order of the trials.
func (s *search) all(trials []trial) []proof { return s.run(trials, false) }

// earliest returns the proof of the earliest trial that has one, whichever core is faster.
func (s *search) earliest(trials []trial) []proof {
	proofs := s.run(trials, true)
	return proofs[:min(len(proofs), 1)]
}

func (s *search) run(trials []trial, stopAtFirst bool) (proofs []proof) {
	var next atomic.Int64
	var stop atomic.Bool
	var group sync.WaitGroup
	results := make([]*proof, len(trials))
	for _, w := range s.workers {
		group.Go(func() {
			for !stop.Load() && !s.over() {
				i := next.Add(1) - 1
				if i >= int64(len(trials)) {
					return
				} else if results[i] = trials[i](w); results[i] != nil && stopAtFirst {
					stop.Store(true)
				}
			}
		})
	}
	group.Wait()
	for _, p := range results {
		if p != nil {
			proofs = append(proofs, *p)
		}
	}
	return proofs
}

// widen finds every tick at which the proof's fault, by any amount, reproduces the hash.
func (s *search) widen(p proof) finding {
	proofs := s.all(s.variations(p))
	if len(proofs) == 0 {
		proofs = []proof{p}
	}
	// The description is that of the variation which holds for the most ticks, and then of the simplest.
	causes, count := make([]Cause, len(proofs)), map[string]int{}
	for i, variation := range proofs {
		causes[i] = variation.fault.describe(s.window, variation.after)
		if causes[i].Command == nil {
			causes[i].FirstTick, causes[i].LastTick = max(variation.after, s.first+1), min(variation.after+1, s.last)
		}
		count[causes[i].Description]++
	}
	best := 0
	for i, cause := range causes {
		if cmp.Or(cmp.Compare(count[cause.Description], count[causes[best].Description]), cmp.Compare(magnitude(causes[best]), magnitude(cause))) > 0 {
			best = i
		}
	}
	cause := causes[best]
	cause.Slot, cause.Proven = s.suspect.slot, true
	for _, other := range causes {
		cause.FirstTick, cause.LastTick = min(cause.FirstTick, other.FirstTick), max(cause.LastTick, other.LastTick)
	}
	if len(count) > 1 && cause.AfterTick != nil {
		cause.Description += fmt.Sprintf(" (that is after tick %d; at some other ticks it takes other values)", *cause.AfterTick)
	}
	return finding{cause, p.fault.subject(), &proofs[best]}
}

func magnitude(cause Cause) int64 {
	if cause.Amount == nil {
		return 0
	}
	return max(*cause.Amount, -*cause.Amount)
}

// bestLead is the branch that came nearest, if it got something right, or else the first difference.
func (s *search) bestLead() finding {
	best := slices.MaxFunc(s.workers, func(a, b *worker) int { return cmp.Compare(a.nearestRating, b.nearestRating) })
	d := s.suspect.differences[0]
	cause := fieldCause(d.Field(), d.Subject(s.end(), s.suspect.state))
	cause.Description += " differs"
	if best.nearestRating > 1 {
		cause = best.nearest.fault.describe(s.window, best.nearest.after)
		cause.Description += ", which explains some of the differences"
	}
	cause.Slot, cause.FirstTick, cause.LastTick, cause.Amount, cause.AfterTick = s.suspect.slot, s.first+1, s.last, nil, nil
	return finding{cause: cause}
}
