package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/pkg/nova"
)

// A trial of one-off faults is one piece of work for one core. It returns nil if it proves nothing.
type trial func(w *Worker) *Proof

// findFaults returns the one-off faults that reproduce the client, the likeliest first.
func (s *searcher) findFaults() []Finding {
	var proofs []Proof
	if s.target.State == nil {
		if proofs = s.apply(hashStrategies, nil); len(proofs) == 0 {
			return nil
		}
		// With the state, this pass has the same share of a larger allowance.
		s.Limit *= max(s.options.Work/s.allowance(), 1)
		s.revealState(proofs[0])
	}
	findings := s.rank(nil, s.apply(stateStrategies, proofs))
	// A fault that fits only some ticks may be the mere consequence of another.
	if len(findings) > 0 && weight(findings[0]) < int64(s.Last-s.First-1) {
		findings = s.rank(findings, s.runAll(s.alternativeTrials(findings)))
	}
	return findings
}

// try plays a hypothesis after each of the ticks, until one reproduces the client.
func (s *searcher) try(w *Worker, h Hypothesis, ticks ...nova.Tick) *Proof {
	for i := 0; i < len(ticks) && !w.starved; i++ {
		p := Proof{h, ticks[i]}
		if w.finished = s.branch(w, p); w.finished && s.isTarget(w) && s.agreesWithLog(w, p) && s.holds(p) {
			return &p
		}
	}
	w.finished = w.finished && !w.starved
	return nil
}

func (s *searcher) trying(h Hypothesis, ticks ...nova.Tick) trial {
	return func(w *Worker) *Proof { return s.try(w, h, ticks...) }
}

// agreesWithLog plays a proof again, and reports whether it has every hash that the client logged on the way.
func (s *searcher) agreesWithLog(w *Worker, p Proof) bool {
	if s.target.Logged == nil {
		return true
	}
	// The client may have logged a tick before the fault struck, or after.
	agrees := make([]bool, len(s.States))
	return s.replay(w, p, s.First, s.Last, func(k *sim.Kernel, _ bool) {
		agrees[k.Tick()-s.First] = agrees[k.Tick()-s.First] || s.target.Logged(k.State())
	}) && !slices.Contains(agrees, false)
}

// runAll runs every trial, and returns the proofs in the order of the trials.
func (r *Runner) runAll(trials []trial) []Proof { return r.runTrials(trials, false) }

func (r *Runner) runTrials(trials []trial, stopAtProof bool) []Proof {
	return Run(r, len(trials), stopAtProof, func(w *Worker, i int) (Proof, bool) {
		p := trials[i](w)
		return *cmp.Or(p, &Proof{}), p != nil
	})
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
