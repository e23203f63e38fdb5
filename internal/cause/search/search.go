// Package search looks for a fault that turns the clean run of a match into what one client had at the desync.
//
// A [Hypothesis] is a fault as a plain value. A strategy proposes hypotheses, a branch plays each over the [Window]
// between the last agreed checkpoint and the desync, and one that ends with the client's state hash is a [Proof].
//
// A search is bounded by [Work], which is counted and not timed, so its answer is the same on every machine.
package search

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// MaxFindings is the most alternatives that a search returns.
const MaxFindings = 4

// A Target is what is known of the client whose state is to be reproduced.
type Target struct {
	Hash nova.Hash
	// State is nil if only the hash is known.
	State *state.State
	// Commands are those that the client says it ran in the window, or nil if that is unknown.
	Commands []command.Record
	// Logged, if set, reports whether a state agrees with the hashes that the client logged for its tick.
	Logged func(*state.State) bool
}

// Options bound a search.
type Options struct {
	Work Work
	// Only, if set, names the strategies to use.
	Only []string
	// Progress, if set, is told how much of the work is done. It is called from several goroutines.
	Progress func(done, total Work)
}

// A Finding is a proof, with every tick at which a fault like it reproduces the client.
type Finding struct {
	Proof
	// FirstTick and LastTick span those ticks. A change between two ticks counts for both.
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
	// State is the client's: the target's own, or that of the branch which gave its bare hash. It is nil if unknown.
	State *state.State
	// Exhausted reports that the work ran out before everything was tried.
	Exhausted bool
}

// A searcher is one search while it runs.
type searcher struct {
	*Window
	ctx     context.Context
	target  Target
	options Options
	// differences are those of the target's state from the clean run.
	differences []state.Difference
	// latest is the last tick after which a fault can have been put in.
	latest nova.Tick

	workers []*worker
	spent   Work
	// Most strategies draw on these lists, so each is made once, and nobody may change it.
	fields   func() fieldList
	entities func() []int
}

// Run searches for one-off faults. If ctx ends first, it returns what it has by then.
func Run(ctx context.Context, w *Window, target Target, options Options) Outcome {
	s := newSearcher(ctx, w, target, options)
	var proofs []Proof
	if target.State == nil {
		proofs = s.apply(hashStrategies, nil)
		if len(proofs) == 0 {
			return Outcome{Exhausted: s.spent >= options.Work}
		}
		// The branch has the client's hash, so it is the client's state.
		s.workers[0].play(proofs[0])
		s.target.State = s.workers[0].outcome.Clone()
	}
	s.differences = Differences(w.End(), s.target.State)
	scorer := newScorer(w.End(), s.target.State)
	for _, worker := range s.workers {
		worker.scorer = scorer
	}
	findings := s.rank(nil, s.apply(stateStrategies, proofs))
	// A fault that fits only some ticks may be the mere consequence of another.
	if len(findings) > 0 && weight(findings[0]) < int64(w.Last-w.First-1) {
		findings = s.rank(findings, s.runAll(s.alternativeTrials(findings)))
	}
	return Outcome{findings[:min(len(findings), MaxFindings)], s.target.State, s.spent >= options.Work}
}

func newSearcher(ctx context.Context, w *Window, target Target, options Options) *searcher {
	s := &searcher{Window: w, ctx: ctx, target: target, options: options, latest: w.Last}
	s.fields, s.entities = sync.OnceValue(w.listFields), sync.OnceValue(w.listEntities)
	if target.Logged != nil {
		if parted := slices.IndexFunc(w.States, func(at *state.State) bool { return !target.Logged(at) }); parted >= 0 {
			s.latest = w.First + nova.Tick(parted)
		}
	}
	prices := pricesOf(w.End())
	for range runtime.GOMAXPROCS(0) {
		s.workers = append(s.workers, &worker{branch: branch{Window: w, target: &s.target}, ctx: ctx, prices: prices})
	}
	return s
}

// ticks returns every stride-th tick after which a fault can be put in, from offset on.
func (s *searcher) ticks(offset, stride int) (ticks []nova.Tick) {
	for i := offset; i <= int(s.latest-s.First); i += stride {
		ticks = append(ticks, s.First+nova.Tick(i))
	}
	// The client's log points at these two, so no stride may step over them.
	if s.target.Logged != nil && stride > 1 && s.latest > s.First {
		ticks = append(ticks, s.latest-1, s.latest)
	}
	return ticks
}

func (s *searcher) everyTick() []nova.Tick { return s.ticks(0, 1) }

// rank adds a finding for each proof of a new subject, and sorts them, the likeliest first.
func (s *searcher) rank(findings []Finding, proofs []Proof) []Finding {
	for _, p := range proofs {
		known := slices.ContainsFunc(findings, func(f Finding) bool { return f.Subject() == p.Subject() })
		if !known && len(findings) < 2*MaxFindings {
			findings = append(findings, s.widen(p))
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(weight(b), weight(a)) })
	return findings
}

// weight says how likely a finding is. A fault of a command explains much with little, and so does a signature.
// Of the others, one that fits more ticks is the likelier.
func weight(f Finding) int64 {
	switch f.Hypothesis.(type) {
	case commandFault:
		return math.MaxInt64
	case Interference:
		return math.MaxInt64 - 1
	}
	return int64(f.LastTick - f.FirstTick)
}
