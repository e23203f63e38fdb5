package search

import (
	"cmp"
	"slices"
	"sync"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// A history is the clean run before the window.
type history struct {
	// checkpoints has the state hash of each agreed checkpoint.
	checkpoints map[nova.Tick]nova.Hash
	// recent holds the states of the last few checkpoints before the window's own, the latest first.
	recent []*state.State
}

func (s *searcher) cleanHistory() *history {
	const mostRecent = 4
	h := &history{checkpoints: map[nova.Tick]nova.Hash{}}
	_ = s.Script.Play(s.ctx, sim.New(s.Host, s.Start), s.First, afterTick(func(k *sim.Kernel) bool {
		if k.Tick()%novarec2.CheckpointInterval != 0 {
			return true
		}
		h.checkpoints[k.Tick()] = k.Hash()
		if left := s.First - k.Tick(); left > 0 && left <= mostRecent*novarec2.CheckpointInterval {
			h.recent = slices.Insert(h.recent, 0, k.State().Clone())
		}
		return true
	}))
	return h
}

// afterTick makes hooks that stop the playing as soon as goOn says no.
func afterTick(goOn func(*sim.Kernel) bool) player.Hooks {
	return player.Hooks{AfterTick: func(k *sim.Kernel) error {
		if !goOn(k) {
			return player.ErrStop
		}
		return nil
	}}
}

// keepsHistory reports whether a change keeps every agreed checkpoint.
// One that fits the window is played on to the desync, so that a proof is one unbroken run from the start.
func (s *searcher) keepsHistory(w *Worker, t *ruleTrial) bool {
	checkpoints := s.history().checkpoints
	hooks := afterTick(func(k *sim.Kernel) bool {
		hash, isCheckpoint := checkpoints[k.Tick()]
		return (!isCheckpoint || k.Hash() == hash) && (!t.fits || s.target.Logged == nil || s.target.Logged(k.State()))
	})
	holds := func(from *state.State, to nova.Tick) bool {
		return s.start(w, t.change, from) && w.Play(s.Script, to, hooks)
	}
	// A rule that matters now has mostly mattered just before, which is quick to see.
	for _, from := range s.history().recent {
		if !t.change.Parameter.History && !holds(from, from.Kernel.Tick+novarec2.CheckpointInterval) {
			return false
		}
	}
	if !t.fits {
		return holds(s.Start, s.First)
	}
	return holds(s.Start, s.Last) && s.isTarget(w) && s.holds(Proof{Hypothesis: ChangedRule{Change: t.change}})
}

// testHistories tests trials in order, for as long as the runner's work lasts.
func (s *searcher) testHistories(r *Runner, trials []*ruleTrial) {
	type tested struct {
		*ruleTrial
		isKept bool
	}
	test := func(w *Worker, i int) (tested, bool) { return tested{trials[i], s.keepsHistory(w, trials[i])}, true }
	for _, t := range Run(r, len(trials), false, test) {
		if t.history = broken; t.isKept {
			t.history = kept
		}
	}
}

// prove tests the history of the changes that fit the window, until the likeliest few have been settled.
func (s *searcher) prove() {
	const rounds, mostInDoubt = 8, 32
	// Each fit counts in the ranking, so those that mattered before the window must show that they can.
	inDoubt := s.fitting(func(t *ruleTrial) bool {
		return isUntested(t) && t.change.Parameter.Site != nil && !s.isNewSite(t.change)
	})
	s.testHistories(s.Runner, between(inDoubt, 0, mostInDoubt))
	for round := range rounds {
		hopeful := worthListing(s.fitting(anyTrial))
		hopeful = hopeful[:min(len(hopeful), (1+round)*MaxFindings)]
		if len(hopeful) >= MaxFindings && !slices.ContainsFunc(hopeful[:MaxFindings], isUntested) {
			return
		}
		// The first round is free, or a long match could never have a proof.
		runner := s.Runner
		if round == 0 {
			runner = s.free()
		}
		s.testHistories(runner, slices.DeleteFunc(hopeful, (*ruleTrial).isProof))
	}
}

func isUntested(t *ruleTrial) bool { return t.history == untested }

func (s *searcher) proofs() []*ruleTrial { return s.fitting((*ruleTrial).isProof) }

// likelyProof returns the best proven change, unless a further value could rank far above it.
func (s *searcher) likelyProof() []Proof {
	if proofs := s.proofs(); len(proofs) > 0 && proofs[0].unlikeliness <= plainEnough {
		return []Proof{{Hypothesis: ChangedRule{Change: proofs[0].change}}}
	}
	return nil
}

func (s *searcher) ruleFindings() []Finding {
	// The range of a number bears on its rank, so it is found before the list is cut.
	for _, t := range between(worthListing(s.proofs()), 0, MaxFindings) {
		if c := s.byParameter[t.change.Parameter]; s.widenRule(c, t.change).isOpenEnded() {
			for _, own := range c.trials {
				own.unlikeliness += openEnded
			}
			s.prove() // the changes that it stood for may rank above it now
		}
	}
	var changes []ChangedRule
	for _, t := range between(worthListing(s.proofs()), 0, MaxFindings) {
		changes = append(changes, s.widenRule(s.byParameter[t.change.Parameter], t.change))
	}
	hashes := sync.OnceValue(s.hashEveryTick)
	return Run(s.free(), len(changes), false, func(w *Worker, i int) (Finding, bool) {
		// A difference can arise and heal between two checkpoints, so every tick is compared.
		isClean := func(k *sim.Kernel) bool { return k.Hash() == hashes()[k.Tick()] }
		_ = s.start(w, changes[i].Change, s.Start) && w.Play(s.Script, s.Last, afterTick(isClean))
		first := w.Kernel.Tick()
		return Finding{Proof: Proof{changes[i], first - 1}, FirstTick: first, LastTick: first}, s.ctx.Err() == nil
	})
}

// widenRule finds the range of values that fit around a proven one, and reports the likeliest of them.
func (s *searcher) widenRule(c *candidate, proven rules.Change) ChangedRule {
	f := ChangedRule{Change: proven, Was: c.was, Low: proven.Value, High: proven.Value}
	if c.IsNumber() {
		f.Low, f.High = s.farthestProof(c, proven.Value, c.Min), s.farthestProof(c, proven.Value, c.Max)
		for _, value := range append(c.likelyValues(), f.Low, f.High) {
			isBetter := value >= f.Low && value <= f.High && c.compareValues(value, f.Value) < 0
			if isBetter && s.valueFits(c, value, true) {
				f.Value = value
			}
		}
	}
	for _, value := range c.Alternatives(c.was) {
		// Many sets fit that differ only in members which played no part.
		isWorthListing := value != proven.Value && len(f.Others) < MaxFindings && c.Kind == rules.Choice &&
			c.Site == nil
		if isWorthListing && s.valueFits(c, value, true) {
			f.Others = append(f.Others, value)
		}
	}
	f.Contrived = s.isContrived(c, f.Value)
	return f
}

// farthestProof goes from a proven value towards a limit. It finds the end of what fits the
// window, which is cheap, and searches again only if that end breaks a checkpoint.
func (s *searcher) farthestProof(c *candidate, proven, limit rules.Value) rules.Value {
	if (c.was-proven > 0) == (limit-proven > 0) {
		limit = c.was
	}
	end := farthest(proven, limit, func(value rules.Value) bool { return s.valueFits(c, value, false) })
	isProof := func(value rules.Value) bool { return s.valueFits(c, value, true) }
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

// valueFits reports whether a value fits the window, or with whole the match. It says no when the work is used up.
func (s *searcher) valueFits(c *candidate, value rules.Value, whole bool) bool {
	s.screen(s.untried(c.propose(nil, value)), unlimited)
	t := c.trialOf(value)
	if t != nil && t.fits && whole && t.history == untested {
		s.testHistories(s.Runner, []*ruleTrial{t})
	}
	return t != nil && t.fits && (!whole || t.history == kept)
}

func (s *searcher) hashEveryTick() map[nova.Tick]nova.Hash {
	hashes := map[nova.Tick]nova.Hash{}
	_ = s.Script.Play(s.ctx, sim.New(s.Host, s.Start), s.Last, afterTick(func(k *sim.Kernel) bool {
		hashes[k.Tick()] = k.Hash()
		return true
	}))
	return hashes
}
