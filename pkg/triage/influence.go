package triage

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/state"
)

// An influence is a field, and how much the effect of jolting it resembles the client's differences.
type influence struct {
	field  *state.Field
	rating float64
}

// searchInfluentialFields finds a fault that has healed and left only its
// consequences, such as a cooldown. It jolts every field to see which of them reach
// what differs, and then tries those in earnest, in rounds that take in ever more.
func (s *search) searchInfluentialFields() []proof {
	fields, _ := s.changeableFields()
	affected := map[int]bool{-1: true}
	for _, d := range s.suspect.differences {
		affected[d.Field().Entity] = true
	}
	near := slices.DeleteFunc(slices.Clone(fields), func(f *state.Field) bool { return !affected[f.Entity] })
	far := slices.DeleteFunc(slices.Clone(fields), func(f *state.Field) bool { return affected[f.Entity] })

	var waiting []influence
	for round := 0; round < 2 || len(waiting) > 0 && !s.over(); round++ {
		if round < 2 {
			found, proofs := s.jolt([][]*state.Field{near, far}[round])
			if len(proofs) > 0 {
				return proofs
			}
			waiting = append(waiting, found...)
			slices.SortStableFunc(waiting, func(a, b influence) int { return cmp.Compare(b.rating, a.rating) })
		}
		taken := min(len(waiting), 6<<min(round, 8))
		if proofs := s.earliest(s.earnestTrials(waiting[:taken])); len(proofs) > 0 {
			return proofs
		}
		waiting = waiting[taken:]
	}
	return nil
}

// jolt returns the fields that have any influence on what differs, unless it stumbles on a proof.
func (s *search) jolt(fields []*state.Field) ([]influence, []proof) {
	found, trials := make([]influence, len(fields)), make([]trial, len(fields))
	for i, f := range fields {
		trials[i] = func(w *worker) *proof {
			found[i].field = f
			for _, e := range jolts(f) {
				for _, after := range s.ticks(2, 16) {
					if p := w.try(wrongField{field: f, edit: e}, after); p != nil {
						return p
					}
					found[i].rating = max(found[i].rating, w.rating)
				}
			}
			return nil
		}
	}
	proofs := s.earliest(trials)
	return slices.DeleteFunc(found, func(i influence) bool { return i.rating <= 0 }), proofs
}

func jolts(f *state.Field) []edit {
	switch {
	case f.Unit == state.Boolean || f.Size == 1:
		return []edit{{flip, 1}}
	case f.Unit == state.FixedPoint:
		return []edit{{add, 100}, {add, -2 * int64(fix.One)}}
	}
	return []edit{{add, 7}, {add, -3}}
}

func (s *search) earnestTrials(influences []influence) []trial {
	const stride = 5
	var small, coarse, solved, fine []trial
	for _, i := range influences {
		small = append(small, editing(i.field, byOne, s.everyTick())...)
		coarse = append(coarse, editing(i.field, wideEdits(i.field), s.ticks(0, stride))...)
		if probes := s.probes(i.field); len(probes) > 0 && i.field.Size > 1 {
			solved = append(solved, s.solving(i.field, probes[0], jolts(i.field)[0].operand, s.everyTick()))
		}
		for offset := 1; offset < stride; offset++ {
			fine = append(fine, editing(i.field, wideEdits(i.field), s.ticks(offset, stride))...)
		}
	}
	return slices.Concat(small, coarse, solved, fine)
}
