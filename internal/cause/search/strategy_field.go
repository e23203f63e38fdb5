package search

import (
	"math"
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// How many of the differences the cheap strategies look at, and how many the thorough ones.
const fewDifferences, manyDifferences = 4, 48

func between[T any](list []T, from, to int) []T { return list[min(from, len(list)):min(to, len(list))] }

// directTrials take a differing field for the fault itself, off by as much as it is at the desync.
func directTrials(from, to int) proposer {
	return func(s *searcher) (trials []trial) {
		for _, d := range between(s.numericDifferences(), from, to) {
			trials = append(trials, s.editTrials(d.A, directEdits(d), s.everyTick())...)
		}
		return trials
	}
}

// offByOneTrials cover a differing field whose error has grown since.
func (s *searcher) offByOneTrials() (trials []trial) {
	for _, d := range between(s.numericDifferences(), 0, manyDifferences) {
		trials = append(trials, s.editTrials(d.A, byOne, s.everyTick())...)
	}
	return trials
}

// solvedAmountTrials cover a differing field whose error of any size has grown or shrunk since.
func (s *searcher) solvedAmountTrials() (trials []trial) {
	for _, d := range between(s.numericDifferences(), 0, 2*fewDifferences) {
		trials = append(trials, s.solveTrial(d.A, d, d.B.Raw-d.A.Raw))
	}
	return trials
}

func (s *searcher) solveTrial(f *state.Field, effect state.Difference, guess int64) trial {
	return func(w *Worker) *Proof {
		for _, after := range s.everyTick() {
			if p := s.solve(w, f, effect, guess, after); p != nil {
				return p
			}
		}
		return nil
	}
}

// solve looks for the amount by which f must be off after a tick for another field, the effect, to come out as the
// client has it. It uses the secant method, and multiplies the amount while the effect does not move.
func (s *searcher) solve(w *Worker, f *state.Field, effect state.Difference, guess int64, after nova.Tick) *Proof {
	const maxSteps, maxStepsWithoutEffect = 8, 3
	try := func(amount int64) *Proof { return s.try(w, WrongField{f, Edit{Add, amount}}, after) }
	want, amount := effect.B.Raw, guess
	lastAmount, lastValue := int64(0), effect.A.Raw
	for step, withoutEffect := 0, 0; step < maxSteps && withoutEffect < maxStepsWithoutEffect; step++ {
		if p := try(amount); p != nil || !w.finished {
			return p
		}
		got, exists := w.encoder.Find(&w.outcome, effect.A)
		if !exists {
			return nil
		}
		next := amount * 4
		if got.Raw == lastValue {
			withoutEffect++
		} else {
			step := float64(want-got.Raw) * float64(amount-lastAmount) / float64(got.Raw-lastValue)
			next = amount + int64(max(min(math.Round(step), 1<<62), -1<<62))
		}
		if got.Raw == want || next == amount || next == lastAmount { // near, but rounding hides the last digit
			for _, offset := range []int64{1, -1, 2, -2} {
				if p := try(amount + offset); p != nil {
					return p
				}
			}
			return nil
		}
		amount, lastAmount, lastValue = next, amount, got.Raw
	}
	return nil
}

// rowKeyTrials serve a row that only one side has. The fault may be in a field that identifies a row, such as a
// destination's x, so that the same row looks like another.
func (s *searcher) rowKeyTrials() (trials []trial) {
	const maxFields = 8
	var lost, gained []*state.Field
	for _, d := range s.differences {
		if d.B == nil && d.A.Changeable() {
			lost = append(lost, d.A)
		} else if d.A == nil && d.B.Changeable() {
			gained = append(gained, d.B)
		}
	}
	if len(lost) > maxFields || len(gained) > maxFields {
		return nil
	}
	if len(gained) == 0 {
		for _, f := range lost {
			trials = append(trials, s.editTrials(f, append([]Edit{{Set, 0}}, byOne...), s.everyTick())...)
		}
		return trials
	}
	for _, f := range s.fields().all {
		for _, g := range gained {
			if f.Block == g.Block && f.Path.Name == g.Path.Name {
				trials = append(trials, s.editTrials(f, []Edit{{Set, g.Raw}}, s.everyTick())...)
			}
		}
	}
	return trials
}

// findWrongRow changes all the differing fields of one row together. Doing that at the desync itself would only copy
// the answer, so that tick is left out. It is the last resort, and short enough to run when the work is used up.
func (s *searcher) findWrongRow() []Proof {
	differing := s.numericDifferences()
	if len(differing) < 2 || len(differing) > fewDifferences {
		return nil
	}
	var added, set WrongRow
	for _, d := range differing {
		if d.A.Path.Table == differing[0].A.Path.Table && d.A.Path.Row == differing[0].A.Path.Row {
			added = append(added, WrongField{d.A, Edit{Add, d.B.Raw - d.A.Raw}})
			set = append(set, WrongField{d.A, Edit{Set, d.B.Raw}})
		}
	}
	ticks := between(s.everyTick(), 0, len(s.States)-1)
	return s.free().runAll([]trial{s.trying(added, ticks...), s.trying(set, ticks...)})
}

// neighbourTrials cover a unit whose position was off by one and has since come right,
// but that pushed others meanwhile.
func (s *searcher) neighbourTrials() []trial {
	const reach = 3
	differing := s.numericDifferences()
	isNear := func(at *state.State, index int) bool {
		e := at.Entities.At(index)
		return e != nil && slices.ContainsFunc(differing, func(d state.Difference) bool {
			other := at.Entities.At(d.A.Entity)
			return other != nil && e.Cell().Distance(other.Cell()) <= reach
		})
	}
	return s.fixedPointTrials(manyDifferences, func(f *state.Field) bool {
		differs := slices.ContainsFunc(differing, func(d state.Difference) bool { return d.A.ID() == f.ID() })
		return !differs && slices.ContainsFunc(s.States, func(at *state.State) bool { return isNear(at, f.Entity) })
	})
}

// alternativeTrials look for other faults of the affected entities that fit as well as those that were found.
func (s *searcher) alternativeTrials(found []Finding) []trial {
	const maxFields = 16
	affected := s.affectedEntities()
	return s.fixedPointTrials(maxFields, func(f *state.Field) bool {
		subject := WrongField{Field: f}.Subject()
		return affected[f.Entity] && !slices.ContainsFunc(found, func(f Finding) bool { return f.Subject() == subject })
	})
}

// fixedPointTrials put up to maxFields of the positions and progress counters that are changing off by one.
func (s *searcher) fixedPointTrials(maxFields int, wanted func(*state.Field) bool) (trials []trial) {
	fields := s.fields()
	for _, f := range fields.all {
		if len(trials) < maxFields*len(byOne) && fields.changing[f] && f.Unit == state.FixedPoint && wanted(f) {
			trials = append(trials, s.editTrials(f, byOne, s.everyTick())...)
		}
	}
	return trials
}
