package search

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// Work measures a search by what it plays and hashes. One unit takes about a nanosecond on one core.
type Work int64

// prices are what the parts of a branch count as, for states like those of one window.
type prices struct{ hash, fork, tick Work }

func pricesOf(s *state.State) prices {
	size := Work(len(new(state.Encoder).Encode(s, nil)))
	var living, moving Work
	for i := range s.Entities.Slots {
		if e := s.Entities.At(i); e != nil {
			living++
			moving += Work(min(e.Moving, 1))
		}
	}
	// The figures are fitted to measurements. Moving units crowd each other, so their cost grows with the square.
	tick := 500 + 70*living + 150*moving + moving*moving
	return prices{hash: size / 8, fork: 20_000 + size/2 + 300*living, tick: tick}
}

// A trial is one piece of work for one core. It returns nil if it proves nothing.
type trial func(w *worker) *Proof

// A worker runs trials on one core.
type worker struct {
	branch
	ctx    context.Context
	prices prices
	// left is the work that the present trial may still do.
	left Work

	scorer *scorer
	// finished reports that the last branch got to the desync, so that its outcome can be read.
	finished bool
}

// pay reports whether the present trial may go on, and if so counts the work.
func (w *worker) pay(price Work) bool {
	if w.left <= 0 || w.ctx.Err() != nil {
		return false
	}
	w.left -= price
	return true
}

// try plays a hypothesis after each of the ticks, until one reproduces the client.
func (w *worker) try(h Hypothesis, ticks ...nova.Tick) *Proof {
	for _, after := range ticks {
		w.finished = false
		if !w.pay(w.prices.fork + Work(w.Last-after)*w.prices.tick) {
			return nil
		}
		p := Proof{h, after}
		w.finished = w.play(p)
		if w.finished && w.hasTargetHash() && w.agreesWithLog(p) {
			return &p
		}
	}
	return nil
}

func trying(h Hypothesis, ticks ...nova.Tick) trial {
	return func(w *worker) *Proof { return w.try(h, ticks...) }
}

func (s *searcher) isOver() bool { return s.spent >= s.options.Work || s.ctx.Err() != nil }

// runAll runs every trial, and returns the proofs in the order of the trials.
func (s *searcher) runAll(trials []trial) []Proof { return s.run(trials, false) }

// runUntilProof returns the proof of the earliest trial that has one, whichever core is faster.
func (s *searcher) runUntilProof(trials []trial) []Proof { return s.run(trials, true) }

// runUnbounded is runAll for a few trials that must not be left out when the work is used up.
func (s *searcher) runUnbounded(trials []trial) (proofs []Proof) {
	const plenty = Work(1) << 60
	for _, result := range s.runInParallel(trials, plenty, false) {
		if result.proof != nil {
			proofs = append(proofs, *result.proof)
		}
	}
	return proofs
}

// run counts the trials as one core would have run them, in order. What other cores did beyond the point where that
// one would have stopped is dropped, so neither the number of cores nor their speed can change the answer.
func (s *searcher) run(trials []trial, stopAtProof bool) (proofs []Proof) {
	for _, result := range s.runInParallel(trials, s.options.Work-s.spent, stopAtProof) {
		if s.spent >= s.options.Work || stopAtProof && len(proofs) > 0 {
			break
		}
		s.spent += result.work
		if result.proof != nil {
			proofs = append(proofs, *result.proof)
		}
	}
	return proofs
}

type trialResult struct {
	proof *Proof
	work  Work
}

// runInParallel starts the trials in order, until those that have finished have used up the allowance.
func (s *searcher) runInParallel(trials []trial, allowance Work, stopAtProof bool) []trialResult {
	var next, done atomic.Int64
	var proven atomic.Bool
	var group sync.WaitGroup
	results := make([]trialResult, len(trials))
	for _, w := range s.workers {
		group.Go(func() {
			for Work(done.Load()) < allowance && !proven.Load() && s.ctx.Err() == nil {
				i := int(next.Add(1) - 1)
				if i >= len(trials) {
					return
				}
				w.left = allowance
				results[i].proof = trials[i](w)
				results[i].work = allowance - w.left
				if results[i].proof != nil && stopAtProof {
					proven.Store(true)
				}
				s.report(s.spent + Work(done.Add(int64(results[i].work))))
			}
		})
	}
	group.Wait()
	return results
}

func (s *searcher) report(done Work) {
	if s.options.Progress != nil {
		s.options.Progress(min(done, s.options.Work), s.options.Work)
	}
}
