// Package rulesearch looks for the one changed rule that turns the clean run of a match into what a client had.
//
// Each parameter of package rules is tried with other values on the last window, from the last agreed
// checkpoint to the desync. A change that ends with the client's state is then played from tick 0, where it
// must keep every agreed checkpoint. If none does, the trials that came closest say which system to suspect.
//
// The search is bounded by work that is counted and not timed, so its answer is the same on every machine.
package rulesearch

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// DefaultWork takes about five seconds on two cores. Most searches end with a fraction of it.
const DefaultWork = search.Work(12 * time.Second)

// A Match is a clean run from its first tick to the desync.
type Match struct {
	Start *state.State
	// Commands are those of every tick after Start, in canonical order.
	Commands []command.Record
	Window   *search.Window
}

// Options bound a search.
type Options struct {
	// Work is DefaultWork if it is 0.
	Work search.Work
	// Without, if set, is left out of the search, to measure how it does on a rule that it lacks.
	Without *rules.Parameter
	// Progress, if set, is told how much of the work is done.
	Progress func(done, total search.Work)
}

// A Finding is a change under which the whole match keeps every agreed checkpoint and ends as the client did.
type Finding struct {
	Change rules.Change
	Rules  *rules.Set
	Was    rules.Value
	// Low and High span the values of a number that fit too, as far as the ends were tried.
	Low, High rules.Value
	// Others are the other values of a choice that fit too.
	Others []rules.Value
	// Contrived reports that no value that fits is one that a programmer would write.
	Contrived bool
	// FirstTick is the first tick whose end state differs from the clean run's.
	FirstTick nova.Tick
	// Checkpoints is the number of agreed checkpoints that the change keeps.
	Checkpoints int
}

// An Outcome is what a search found.
type Outcome struct {
	// Findings are alternatives, the likeliest first.
	Findings []Finding
	// Suspects are the systems that the evidence points to, the likeliest first.
	Suspects []Suspect
	// Exhausted reports that the work ran out before everything was tried.
	Exhausted bool
}

// Search looks for a changed rule that reproduces a client. If ctx ends, it returns what it has proven by then.
func Search(ctx context.Context, m Match, target search.Target, options Options) Outcome {
	s := newSearcher(ctx, m, options)
	s.client, s.logged = target.State, target.Logged
	s.isTarget = func(w *worker) bool {
		if target.State == nil {
			return w.hash == target.Hash
		}
		w.withBookkeeping.CopyFrom(w.kernel.State())
		search.CopyBookkeeping(&w.withBookkeeping, target.State)
		return w.encoder.Hash(&w.withBookkeeping) == target.Hash
	}
	return s.run()
}

// A strategy proposes the next changes to try, from what the earlier trials showed.
type strategy struct {
	name    string
	propose func(*searcher) []rules.Change
	// rounds is how often it may be asked. It is not asked again once it has nothing new.
	rounds int
	// isLastResort leaves it out once a likely change is proven.
	isLastResort bool
}

// strategies run in this order.
var strategies = []strategy{
	{name: "the likely decisions, and probes of the likely numbers", propose: (*searcher).probeLikely, rounds: 1},
	{name: "values inferred from the differences", propose: (*searcher).inferValues, rounds: 1},
	{name: "near and round values", propose: (*searcher).roundValues, rounds: 1},
	{name: "all other decisions and probes", propose: (*searcher).probeAll, rounds: 1, isLastResort: true},
	{name: "inferred values of the other numbers", propose: (*searcher).inferValues, rounds: 1, isLastResort: true},
	{name: "round values of the other numbers", propose: (*searcher).roundValues, rounds: 1, isLastResort: true},
	{name: "narrowing in", propose: (*searcher).narrowIn, rounds: 16, isLastResort: true},
	{name: "every value near the best", propose: (*searcher).sweep, rounds: 1, isLastResort: true},
}

func (s *searcher) run() Outcome {
	s.noteDifferences()
	s.listCandidates()
	for _, strategy := range strategies {
		for round := 0; round < strategy.rounds && (!strategy.isLastResort || !s.hasLikelyProof()); round++ {
			changes := s.untried(strategy.propose(s))
			if len(changes) == 0 {
				break
			}
			s.screen(changes)
			s.prove()
		}
	}
	findings := s.findings()
	return Outcome{Findings: findings, Suspects: s.suspects(findings), Exhausted: s.exhausted}
}

// A candidate is one parameter, with what its trials showed.
type candidate struct {
	*rules.Parameter
	was    rules.Value
	trials []*trial
}

// A trial is one value of a parameter, played on the last window.
type trial struct {
	change rules.Change
	// matters reports that the window ends otherwise than in the clean run, and fits that it ends as the client did.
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

func (t *trial) isProof() bool { return t.fits && t.history == kept }

func (c *candidate) trialOf(value rules.Value) *trial {
	for _, t := range c.trials {
		if t.change.Value == value {
			return t
		}
	}
	return nil
}

// closest returns the trial that came closest to the client, or nil if none mattered.
func (c *candidate) closest() (best *trial) {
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
