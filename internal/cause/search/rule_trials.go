package search

import (
	"cmp"
	"slices"
	"sync"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
)

// A candidate is one parameter, with what its trials showed.
type candidate struct {
	*rules.Parameter
	was    rules.Value
	trials []*ruleTrial
}

// A ruleTrial is one value of a parameter, played on the window.
type ruleTrial struct {
	change rules.Change
	// unlikeliness is set if the change fits.
	unlikeliness int
	// matters reports that the window ends differently from the clean run, and fits that it ends as the client did.
	matters, fits bool
	likeness
	// history says whether the change keeps the agreed checkpoints.
	history verdict
}

type verdict uint8

const (
	untested verdict = iota
	kept
	broken
)

func (t *ruleTrial) isProof() bool { return t.fits && t.history == kept }

func (s *searcher) findLikelyRules() {
	// Watching takes only one core, so it runs beside the first strategy, which does not need it.
	var watching sync.WaitGroup
	defer watching.Wait()
	watching.Go(func() { s.watched() })
	s.listCandidates()
	s.apply(ruleStrategies, nil)
}

// findOtherRules goes on from findLikelyRules. It returns all the changes under which the whole match ends as the
// client did, the likeliest first.
func (s *searcher) findOtherRules(hasFault bool) []Finding {
	// A one-off fault is a cause already. These strategies then get little work, and may run out of it unremarked.
	limit, wasExhausted := s.Limit, s.Exhausted
	if hasFault {
		s.Limit = min(limit, s.Spent+limit/6)
	}
	s.apply(furtherStrategies, s.likelyProof())
	var credible []Proof
	for _, t := range s.proofs() {
		if !s.isContrived(s.byParameter[t.change.Parameter], t.change.Value) {
			credible = append(credible, Proof{Hypothesis: ChangedRule{Change: t.change}})
		}
	}
	s.apply(lastResorts, credible)
	s.Limit = limit
	if hasFault {
		s.Exhausted = wasExhausted
	}
	findings := s.ruleFindings()
	if len(findings) == 0 && !hasFault {
		s.testClosest()
	}
	if s.target.State == nil && s.target.Is == nil && len(findings) > 0 {
		s.revealState(findings[0].Proof)
	}
	return findings
}

// changing makes a strategy of a function that proposes changes, from what the earlier trials showed.
// That is asked up to rounds times, for as long as it has something new.
func changing(propose func(*searcher) []rules.Change, rounds int) func(*searcher) []Proof {
	return func(s *searcher) (likely []Proof) {
		for round := 0; round < rounds && likely == nil; round++ {
			changes := s.untried(propose(s))
			if len(changes) == 0 {
				break
			}
			// Half of what is left is kept for the proofs and the later strategies, or a large match would
			// spend it all on the first. For the same reason, the costliest trials wait for the others.
			limit := s.Limit
			s.Limit -= (limit - s.Spent) / 2
			s.screen(changes, s.Limit/32)
			if len(s.fitting(anyTrial)) == 0 {
				s.screen(s.untried(changes), unlimited)
			}
			s.Limit = limit
			s.prove()
			likely = s.likelyProof()
		}
		return likely
	}
}

// candidateFor returns the candidate of a parameter, and adds it if it is new.
func (s *searcher) candidateFor(p *rules.Parameter) *candidate {
	if s.byParameter[p] == nil {
		s.byParameter[p] = &candidate{Parameter: p, was: p.Get(s.base)}
		s.candidates = append(s.candidates, s.byParameter[p])
	}
	return s.byParameter[p]
}

// untried keeps the changes that are legal and new.
func (s *searcher) untried(changes []rules.Change) []rules.Change {
	seen := map[rules.Change]bool{}
	return slices.DeleteFunc(changes, func(change rules.Change) bool {
		c, isRepeat := s.candidateFor(change.Parameter), seen[change]
		seen[change] = true
		isLegal := change.Value >= c.Min && change.Value <= c.Max && s.base.HasRoomFor(change)
		return isRepeat || !isLegal || change.Value == c.was || c.trialOf(change.Value) != nil
	})
}

// screen tries changes on the window, in order, for as long as the work lasts. It gives up on one that takes more
// work than mostEach.
func (s *searcher) screen(changes []rules.Change, mostEach Work) {
	tryOne := func(w *Worker, i int) (*ruleTrial, bool) {
		spare := max(0, w.left-mostEach)
		w.left -= spare
		defer func() { w.left += spare }()
		return s.tryWindow(w, changes[i]), true
	}
	for _, t := range Run(s.Runner, len(changes), false, tryOne) {
		c := s.byParameter[t.change.Parameter]
		c.trials = append(c.trials, t)
		// A proof is always played from the start. For the others it is enough that they did not matter before.
		if !t.fits && s.isNewSite(t.change) {
			t.history = kept
		}
	}
}

func anyTrial(*ruleTrial) bool { return true }

// start puts a worker at a state of the clean run, under a change.
func (s *searcher) start(w *Worker, change rules.Change, from *state.State) bool {
	w.rules = *s.base
	change.Parameter.Put(&w.rules, change.Value)
	return s.load(w, &w.rules, from)
}

func (s *searcher) tryWindow(w *Worker, change rules.Change) *ruleTrial {
	t, from := &ruleTrial{change: change, matters: true}, s.lastCleanState(change)
	if change.Parameter.History { // it acts on state that no checkpoint covers
		from = s.Start
	}
	if !s.start(w, change, from) || !w.Play(s.Script, s.Last, player.Hooks{}) {
		return t
	}
	isTarget := s.isTarget(w)
	t.matters = w.hash != s.cleanHash
	switch t.fits = t.matters && isTarget; {
	case t.fits:
		t.likeness, t.unlikeliness = s.scorer.perfect(), Unlikeliness(s.base, change)
	case t.matters && s.target.State != nil:
		t.likeness = s.likenessOf(w)
	}
	return t
}

func (c *candidate) trialOf(value rules.Value) *ruleTrial {
	for _, t := range c.trials {
		if t.change.Value == value {
			return t
		}
	}
	return nil
}

// closest returns the trial that came closest to the client, or nil if none mattered.
func (c *candidate) closest() (best *ruleTrial) {
	for _, t := range c.trials {
		if t.matters && (best == nil || t.score > best.score) {
			best = t
		}
	}
	return best
}

// byCloseness lists the candidates that matter in the window, the closest to the client first.
func (s *searcher) byCloseness() []*candidate {
	list := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool { return c.closest() == nil })
	slices.SortStableFunc(list, func(a, b *candidate) int { return cmp.Compare(b.closest().score, a.closest().score) })
	return list
}
