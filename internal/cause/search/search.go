// Package search looks for what turns the clean run of a match into the state that one client had at the desync:
// a changed rule, or a one-off fault.
//
// A [Hypothesis] is such a cause as a plain value. A strategy proposes hypotheses, and a trial plays each over the
// [Window] between the last agreed checkpoint and the desync. One that ends with the client's state hash is a [Proof].
// A changed rule must also keep every agreed checkpoint from tick 0. If nothing is proven, the changes that came
// closest say what to suspect.
//
// A search is bounded by [Work], which is counted and not timed, so its answer is the same on every machine.
package search

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// MaxFindings is the most alternatives that a search returns.
const MaxFindings = 4

// DefaultWork takes about seven seconds on two cores. Most searches end with a fraction of it.
const DefaultWork = Work(14 * time.Second)

// A Target is what is known of the client whose state is to be reproduced.
type Target struct {
	Hash nova.Hash
	Form state.HashForm
	// State is nil if only the hash is known.
	State *state.State
	// Commands are those that the client says it ran in the window, or nil if that is unknown.
	Commands []command.Record
	// Logged, if set, reports whether a state agrees with the hashes that the client logged for its tick.
	Logged func(*state.State) bool
	// Is, if set, replaces the comparison with Hash. Holds, if set, is a further test of each proof.
	Is    func(*sim.Kernel) bool
	Holds func(Proof) bool
}

// Options bound a search.
type Options struct {
	// Work is the allowance, and DefaultWork if it is 0. HashWork, if set, replaces it while only a hash is known.
	Work, HashWork Work
	// Only, if set, names the strategies to use. Skip, if set, picks parameters to leave out.
	Only []string
	Skip func(*rules.Parameter) bool
	// Progress, if set, is told how much of the work is done. It is called from several goroutines.
	Progress func(done, total Work)
}

// A Finding is a proof, with every tick at which a fault like it reproduces the client.
type Finding struct {
	Proof
	// FirstTick and LastTick span those ticks. A change between two ticks counts for both.
	// For other rules, both are the first tick whose end state differs from the clean run's.
	FirstTick, LastTick nova.Tick
	// Varies reports that the fault takes other values at some of those ticks.
	Varies bool
	// Overwrites reports that the fault reproduces the client even when it is put in at the desync itself.
	// It then only restates the difference, and says nothing about how that arose.
	Overwrites bool
}

// An Outcome is what a search found.
type Outcome struct {
	// Findings are alternatives, the likeliest first.
	Findings []Finding
	// Edits counts, for each method, the sites at which a generated change fits, among the Findings or not.
	Edits map[string]int
	// Exact ranks the methods of all changes that fit, and Near those of the changes that came closest.
	Exact, Near []places.Place
	// Suspects are the systems that the evidence points to, the likeliest first.
	Suspects []Suspect
	// State is the client's: the target's own, or that of the trial which gave its bare hash. It is nil if unknown.
	State *state.State
	Spent Work
	// Exhausted reports that the work ran out before everything was tried.
	Exhausted bool
}

// A searcher is one search while it runs.
type searcher struct {
	Match
	*Runner
	base   *rules.Set
	target Target
	// differences are those of the target's state from the clean run, and scorer compares a trial's with them.
	differences []state.Difference
	scorer      scorer
	// latest is the last tick after which a fault can have been put in.
	latest nova.Tick
	// Most strategies draw on these lists, so each is made once, and nobody may change it.
	fields   func() fieldList
	entities func() []int
	// fruitless holds the strategies that ran to their end and proved nothing. A later turn goes on after them.
	fruitless map[*strategy]bool

	cleanHash   nova.Hash
	history     func() *history
	candidates  []*candidate
	byParameter map[*rules.Parameter]*candidate
	// watched plays the clean run to see which generated changes would matter. uses and useOf hold its result,
	// once a strategy has asked for it.
	watched func() ([]SiteUse, Work)
	uses    []SiteUse
	useOf   map[rules.Change]SiteUse
}

// Search looks for any cause. If ctx ends first, it returns what it has proven by then.
//
// One-off faults and changed rules take turns, each time with more work, so that the easy ones of both come early.
func Search(ctx context.Context, m Match, target Target, options Options) Outcome {
	// The first two turns of the one-off faults get this much work. The rules get a little over half of all.
	const glance, look = Work(time.Second / 5), Work(time.Second)
	s := newSearcher(ctx, m, target, options)
	var faults []Finding
	tryFaults := func(work Work) {
		if len(faults) == 0 {
			wasExhausted := s.Exhausted
			s.Limit = min(s.Spent+work, s.allowance())
			faults = s.findFaults()
			s.Exhausted = wasExhausted
		}
	}
	tryFaults(min(glance, s.allowance()/16))
	if len(faults) > 0 && s.scorer.written[rules.Outside] > 0 { // no rule writes such a field
		return s.outcome(nil, faults)
	}
	s.Limit = s.allowance() * 4 / 7
	if s.findLikelyRules(); s.likelyProof() == nil && s.target.State != nil {
		tryFaults(min(look, s.allowance()/16))
		s.Limit = s.allowance() * 9 / 14
	}
	changes := s.findOtherRules(len(faults) > 0)
	searchedBareHash := s.target.State == nil
	if !slices.ContainsFunc(changes, isLikelyRule) {
		tryFaults(s.allowance())
		s.Exhausted = s.Exhausted || len(faults) == 0 && s.Spent >= s.Limit
	}
	if searchedBareHash && s.target.State != nil {
		s.Limit, s.Exhausted = s.Spent+s.allowance()/2, false
		clear(s.fruitless) // the state gives them more to go on
		s.findLikelyRules()
		changes = s.findOtherRules(true)
	}
	return s.outcome(changes, faults)
}

// Faults looks only for a one-off fault.
func Faults(ctx context.Context, m Match, target Target, options Options) Outcome {
	s := newSearcher(ctx, m, target, options)
	return s.outcome(nil, s.findFaults())
}

func isLikelyRule(f Finding) bool { return !f.Rule().Contrived }

func newSearcher(ctx context.Context, m Match, target Target, options Options) *searcher {
	options.Work = cmp.Or(options.Work, DefaultWork)
	s := &searcher{Match: m, Runner: NewRunner(ctx, options), base: m.Host.Rules, target: target, latest: m.Last}
	s.fields, s.entities = sync.OnceValue(m.listFields), sync.OnceValue(m.listEntities)
	s.history, s.fruitless = sync.OnceValue(s.cleanHistory), map[*strategy]bool{}
	s.watched = sync.OnceValues(func() ([]SiteUse, Work) { return m.SiteUses(ctx, s.allowance()/16) })
	s.cleanHash = new(state.Encoder).HashIn(target.Form, m.End())
	if target.Logged != nil {
		if first := slices.IndexFunc(m.States, func(at *state.State) bool { return !target.Logged(at) }); first >= 0 {
			s.latest = m.First + nova.Tick(first)
		}
	}
	if target.State != nil {
		s.noteState(target.State)
	}
	return s
}

func (s *searcher) outcome(changes, faults []Finding) Outcome {
	o := Outcome{Suspects: s.suspects(changes), State: s.target.State, Spent: s.Spent, Exhausted: s.Exhausted}
	o.Findings = likeliestCauses(changes, faults)
	o.Exact, o.Near = s.placesOfTrials()
	// A generated change that fits the window, and did not matter before it, is as good as proven.
	isSound := func(t *ruleTrial) bool {
		return t.change.Parameter.Site != nil && (t.history == kept || s.isNewSite(t.change))
	}
	o.Edits = map[string]int{}
	for _, t := range s.fitting(isSound) {
		o.Edits[firstMethod(t.change.Parameter)]++
	}
	return o
}

func (s *searcher) holds(p Proof) bool { return s.target.Holds == nil || s.target.Holds(p) }

func (s *searcher) allowance() Work {
	if s.target.State == nil {
		return cmp.Or(s.options.HashWork, s.options.Work)
	}
	return s.options.Work
}

// revealState takes the state that a proof ends in as the client's, since it has the client's hash.
// It ignores the deadline: the proof needs this state.
func (s *searcher) revealState(p Proof) {
	s.Replay(context.WithoutCancel(s.ctx), p, s.Last, s.Last, func(k *sim.Kernel) { s.noteState(k.State().Clone()) })
}

// isTarget reports whether a worker's kernel, at the end of the window, is the client's.
// It sets the worker's outcome and hash, both with the client's commands in flight.
func (s *searcher) isTarget(w *Worker) bool {
	w.outcome.CopyFrom(w.Kernel.State())
	if s.target.State != nil {
		CopyBookkeeping(&w.outcome, s.target.State)
	}
	w.hash = w.encoder.HashIn(s.target.Form, &w.outcome)
	if s.target.Is != nil {
		return s.target.Is(&w.Kernel)
	}
	return w.hash == s.target.Hash
}

func (s *searcher) isSkipped(p *rules.Parameter) bool {
	return s.options.Skip != nil && s.options.Skip(p)
}

// Reproduces reports whether a cause gives the target's hash at the end of the window, and all that it logged.
func (m Match) Reproduces(ctx context.Context, p Proof, target Target) bool {
	s, w := &searcher{Match: m, target: target}, &Worker{ctx: ctx, left: unlimited}
	return m.replay(w, p, m.First, m.Last, func(*sim.Kernel, bool) {}) && s.isTarget(w) && s.agreesWithLog(w, p)
}
