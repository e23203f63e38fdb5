package rulesearch

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// MaxFindings is the most alternatives that a search returns.
const MaxFindings = 4

// A history is the clean run before the window.
type history struct {
	// checkpoints has the state hash of each agreed checkpoint.
	checkpoints map[nova.Tick]nova.Hash
	// recent holds the states of the last few checkpoints before the window's own, the latest first.
	recent []*state.State
	// ticks has the state hash after every tick. It is filled only when there is a finding.
	ticks []nova.Hash
}

func (s *searcher) cleanHistory() *history {
	const mostRecent = 4
	if s.history != nil {
		return s.history
	}
	h := &history{checkpoints: map[nova.Tick]nova.Hash{}}
	k := sim.New(s.Window.Host, s.Start)
	s.play(s.ctx, k, s.Window.First, func() bool {
		if k.Tick()%novarec2.CheckpointInterval != 0 {
			return true
		}
		h.checkpoints[k.Tick()] = k.Hash()
		if left := s.Window.First - k.Tick(); left > 0 && left <= mostRecent*novarec2.CheckpointInterval {
			h.recent = slices.Insert(h.recent, 0, k.State().Clone())
		}
		return true
	})
	s.history = h
	return h
}

// testHistory settles whether a change keeps every agreed checkpoint, and returns how many ticks that took.
// One that fits the window is played on to the desync, so that a proof is one unbroken run from the start.
func (s *searcher) testHistory(w *worker, t *trial) (played nova.Tick) {
	k := &w.kernel
	isSound := func() bool {
		played++
		hash, isCheckpoint := s.history.checkpoints[k.Tick()]
		return !isCheckpoint || k.Hash() == hash
	}
	t.history = broken
	// A rule that matters now has mostly mattered just before, which is quick to see.
	for _, from := range s.history.recent {
		s.start(w, t.change, from)
		holds := t.change.Parameter.History || s.play(s.ctx, k, from.Kernel.Tick+novarec2.CheckpointInterval, isSound)
		if !holds {
			return played
		}
	}
	s.start(w, t.change, s.Start)
	end, goOn := s.Window.First, isSound
	if t.fits {
		end = s.Window.Last
		goOn = func() bool { return isSound() && (s.logged == nil || s.logged(k.State())) }
	}
	holds := s.play(s.ctx, k, end, goOn)
	if holds && t.fits {
		w.hash = k.Hash()
		holds = s.isTarget(w) && (s.alsoRequired == nil || s.alsoRequired(&w.rules))
	}
	if holds {
		t.history = kept
	}
	return played
}

// testHistories tests trials in order, for as long as the work lasts. The first few are
// tested whatever is left, since without that a match that is long could never have a proof.
func (s *searcher) testHistories(trials []*trial, guaranteed int) {
	const batchSize = 4
	for batch := range slices.Chunk(trials, batchSize) {
		if s.spent >= s.options.Work && guaranteed <= 0 {
			s.exhausted = true
			return
		}
		guaranteed -= len(batch)
		s.cleanHistory()
		played := make([]nova.Tick, len(batch))
		s.inParallel(len(batch), func(w *worker, i int) { played[i] = s.testHistory(w, batch[i]) })
		for i, t := range batch {
			s.spent += s.price(t.change, played[i])
		}
	}
}

// fitting lists the trials that fit the window and pass a test, the likeliest first.
func (s *searcher) fitting(wanted func(*candidate, *trial) bool) (trials []*trial) {
	cost := map[*trial]float64{}
	for _, c := range s.candidates {
		for _, t := range c.trials {
			if t.fits && wanted(c, t) {
				trials, cost[t] = append(trials, t), s.unlikeliness(t.change)
			}
		}
	}
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(cost[a], cost[b]) })
	return trials
}

// likeliestOfEach keeps the first trial of each parameter.
func likeliestOfEach(trials []*trial) []*trial {
	seen := map[*rules.Parameter]bool{}
	return slices.DeleteFunc(trials, func(t *trial) bool {
		isRepeat := seen[t.change.Parameter]
		seen[t.change.Parameter] = true
		return isRepeat
	})
}

// prove tests the history of the changes that fit the window, until the likeliest few have been settled.
func (s *searcher) prove() {
	const rounds = 8
	for round := range rounds {
		hopeful := likeliestOfEach(s.fitting(func(_ *candidate, t *trial) bool { return t.history != broken }))
		hopeful = hopeful[:min(len(hopeful), (1+round)*MaxFindings)]
		if len(hopeful) >= MaxFindings && !slices.ContainsFunc(hopeful[:MaxFindings], isUntested) {
			return
		}
		s.testHistories(slices.DeleteFunc(hopeful, (*trial).isProof), MaxFindings-round*MaxFindings)
	}
}

func isUntested(t *trial) bool { return t.history == untested }

func (s *searcher) proofs() []*trial {
	return likeliestOfEach(s.fitting(func(_ *candidate, t *trial) bool { return t.isProof() }))
}

// hasLikelyProof reports whether a change is proven that no further value could rank far above.
func (s *searcher) hasLikelyProof() bool {
	const likely = 3
	proofs := s.proofs()
	return len(proofs) > 0 && s.unlikeliness(proofs[0].change) < likely
}

func (s *searcher) findings() []Finding {
	proofs := s.proofs()
	findings := make([]Finding, min(len(proofs), MaxFindings))
	for i := range findings {
		findings[i] = s.widen(s.byParameter[proofs[i].change.Parameter], proofs[i].change)
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Compare(s.unlikeliness(a.Change)+switchLike(a), s.unlikeliness(b.Change)+switchLike(b))
	})
	if len(findings) > 0 {
		s.hashEveryTick()
		s.inParallel(len(findings), func(w *worker, i int) {
			findings[i].FirstTick = s.firstTick(w, findings[i].Change)
		})
	}
	// A finding that the context cut off has no first tick.
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.FirstTick == 0 })
}

// widen finds the range of values that fit around a proven one, and reports the likeliest of them.
func (s *searcher) widen(c *candidate, proven rules.Change) Finding {
	f := Finding{Change: proven, Was: c.was, Low: proven.Value, High: proven.Value}
	if c.IsNumber() {
		f.Low, f.High = s.farthestProof(c, proven.Value, c.Min), s.farthestProof(c, proven.Value, c.Max)
		for _, value := range append(c.likelyValues(), f.Low, f.High) {
			isBetter := value >= f.Low && value <= f.High && c.oddness(value) < c.oddness(f.Change.Value)
			if isBetter && s.settle(c, value, true) {
				f.Change.Value = value
			}
		}
	}
	for _, value := range c.Alternatives(c.was) {
		// Many sets fit that differ only in members which played no part.
		isWorthListing := value != proven.Value && len(f.Others) < MaxFindings && c.Kind == rules.Choice
		if isWorthListing && s.settle(c, value, true) {
			f.Others = append(f.Others, value)
		}
	}
	f.Rules, f.Contrived = s.base.With(f.Change), s.isContrived(c, f.Change.Value)
	f.Checkpoints = len(s.history.checkpoints)
	return f
}

// farthestProof goes from a proven value towards a limit. It finds the end of what fits the
// window, which is cheap, and searches again only if that end breaks a checkpoint.
func (s *searcher) farthestProof(c *candidate, proven, limit rules.Value) rules.Value {
	if (c.was-proven > 0) == (limit-proven > 0) {
		limit = c.was
	}
	end := farthest(proven, limit, func(value rules.Value) bool { return s.settle(c, value, false) })
	isProof := func(value rules.Value) bool { return s.settle(c, value, true) }
	if isProof(end) {
		return end
	}
	return farthest(proven, end, isProof)
}

// farthest bisects for the last value that holds, on the way from one that does to limit.
func farthest(good, limit rules.Value, holds func(rules.Value) bool) rules.Value {
	if good == limit || !holds(good+rules.Value(cmp.Compare(limit, good))) {
		return good
	}
	if holds(limit) {
		return limit
	}
	for bad := limit; max(bad-good, good-bad) > 1; {
		if middle := (good + bad) / 2; holds(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good
}

// settle reports whether a value fits the window, or with whole the match. It says no when the work is used up.
func (s *searcher) settle(c *candidate, value rules.Value, whole bool) bool {
	change, t := rules.Change{Parameter: c.Parameter, Value: value}, c.trialOf(value)
	if t == nil {
		affordable := value != c.was && s.afford(s.price(change, s.Window.Last-s.Window.First), s.options.Work)
		if !affordable {
			return false
		}
		t = s.addTrial(change)
		s.tryWindow(s.workers[0], t)
	}
	if t.fits && whole && t.history == untested {
		s.testHistories([]*trial{t}, 0)
	}
	return t.fits && (!whole || t.history == kept)
}

func (s *searcher) hashEveryTick() {
	k := sim.New(s.Window.Host, s.Start)
	s.play(s.ctx, k, s.Window.Last, func() bool {
		s.history.ticks = append(s.history.ticks, k.Hash())
		return true
	})
}

// firstTick compares every tick, since a difference can arise and heal between two checkpoints.
func (s *searcher) firstTick(w *worker, change rules.Change) (first nova.Tick) {
	s.start(w, change, s.Start)
	s.play(s.ctx, &w.kernel, s.Window.Last, func() bool {
		if w.kernel.Hash() != s.history.ticks[w.kernel.Tick()-s.Start.Kernel.Tick-1] {
			first = w.kernel.Tick()
		}
		return first == 0
	})
	return first
}
