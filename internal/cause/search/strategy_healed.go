package search

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
)

// An influence is a field, and how much the effect of perturbing it resembles the client's differences.
type influence struct {
	field *state.Field
	score float64
}

// findHealedField finds a fault that has healed and left only its consequences, such as a wrong cooldown.
// It perturbs every field to see which of them reach what differs, and then tries those exhaustively, the most
// promising first, in rounds that double in size.
func (s *searcher) findHealedField() []Proof {
	const firstRoundSize, maxDoublings = 6, 8
	var near, far []*state.Field
	affected := s.affectedEntities()
	for _, f := range s.fields().all {
		if f.Entity < 0 || affected[f.Entity] {
			near = append(near, f)
		} else {
			far = append(far, f)
		}
	}
	unperturbed := [][]*state.Field{near, far}
	var waiting []influence
	for round := 0; len(unperturbed)+len(waiting) > 0 && !s.IsOver(); round++ {
		if len(unperturbed) > 0 {
			found, proofs := s.perturb(unperturbed[0])
			if len(proofs) > 0 {
				return proofs
			}
			unperturbed = unperturbed[1:]
			waiting = append(waiting, found...)
			slices.SortStableFunc(waiting, func(a, b influence) int { return cmp.Compare(b.score, a.score) })
		}
		taken := min(len(waiting), firstRoundSize<<min(round, maxDoublings))
		if proofs := s.runTrials(s.exhaustiveTrials(waiting[:taken]), true); len(proofs) > 0 {
			return proofs
		}
		waiting = waiting[taken:]
	}
	return nil
}

// perturb returns the fields that have any influence on what differs, unless it happens on a proof.
func (s *searcher) perturb(fields []*state.Field) ([]influence, []Proof) {
	found := make([]influence, len(fields))
	trials := make([]trial, len(fields))
	for i, f := range fields {
		found[i].field = f
		trials[i] = func(w *Worker) *Proof {
			for _, e := range perturbations(f) {
				for _, after := range s.ticks(2, 16) {
					if p := s.try(w, WrongField{f, e}, after); p != nil {
						return p
					}
					if w.finished {
						found[i].score = max(found[i].score, s.likenessOf(w).score)
					}
				}
			}
			return nil
		}
	}
	proofs := s.runTrials(trials, true)
	return slices.DeleteFunc(found, func(i influence) bool { return i.score <= 0 }), proofs
}

func perturbations(f *state.Field) []Edit {
	switch {
	case f.Unit == state.Boolean || f.Size == 1:
		return []Edit{{Flip, 1}}
	case f.Unit == state.FixedPoint:
		return []Edit{{Add, 100}, {Add, -2 * int64(fix.One)}}
	}
	return []Edit{{Add, 7}, {Add, -3}}
}

func (s *searcher) exhaustiveTrials(influences []influence) []trial {
	const stride = 5
	var small, coarse, solved, fine []trial
	for _, i := range influences {
		f := i.field
		small = append(small, s.editTrials(f, byOne, s.everyTick())...)
		coarse = append(coarse, s.editTrials(f, commonEdits(f), s.ticks(0, stride))...)
		if effect, found := s.nearestDifference(f); found && f.Size > 1 {
			solved = append(solved, s.solveTrial(f, effect, perturbations(f)[0].Operand))
		}
		for offset := 1; offset < stride; offset++ {
			fine = append(fine, s.editTrials(f, commonEdits(f), s.ticks(offset, stride))...)
		}
	}
	return slices.Concat(small, coarse, solved, fine)
}
