package triage

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// guidedSearch lets the differences suggest the faults, from the cheap and likely
// to the dear and remote. It adds to the proofs that are already known.
func (s *search) guidedSearch(known []proof) []proof {
	const few, many = 4, 48
	differing := s.probes(nil)
	// These are all tried, since more than one may fit, and each is then worth knowing.
	trials := slices.Concat(s.commandTrials(0, 3), s.ownListTrial(), s.entityTrials(), s.rekeyingTrials())
	for _, d := range differing[:min(len(differing), few)] {
		trials = append(trials, editing(d.A, directEdits(d), s.everyTick())...)
	}
	if proofs := append(s.all(trials), known...); len(proofs) > 0 {
		return proofs
	}
	var small, direct, solved []trial
	for i, d := range differing[:min(len(differing), many)] {
		small = append(small, editing(d.A, byOne, s.everyTick())...)
		if i >= few {
			direct = append(direct, editing(d.A, directEdits(d), s.everyTick())...)
		}
		if i < 2*few {
			solved = append(solved, s.solving(d.A, d, d.B.Raw-d.A.Raw, s.everyTick()))
		}
	}
	fallback := s.earliest(s.rowTrials(differing))
	if proofs := s.earliest(slices.Concat(s.homingTrials(), small, s.neighbourTrials(differing), s.commandTrials(4, s.last-s.first), direct, solved, s.remoteEntityTrials())); len(proofs) > 0 {
		return proofs
	}
	if proofs := s.searchInfluentialFields(); len(proofs) > 0 {
		return proofs
	}
	return fallback
}

// probes lists the differences that are numbers on both sides, those nearest to a field first.
func (s *search) probes(near *state.Field) (probes []state.Difference) {
	const mostFogCells = 2
	fogCells := 0
	for _, d := range s.suspect.differences {
		if d.Field().Unit == state.FogName {
			fogCells++
		}
		if d.A != nil && d.B != nil && d.A.Changeable() && fogCells <= mostFogCells {
			probes = append(probes, d)
		}
	}
	if near != nil {
		distance := func(d state.Difference) int {
			return slices.Index([]bool{d.A.ID() == near.ID(), d.A.Entity == near.Entity, true}, true)
		}
		slices.SortStableFunc(probes, func(a, b state.Difference) int { return distance(a) - distance(b) })
	}
	return probes
}

func (s *search) solving(f *state.Field, probe state.Difference, guess int64, ticks []nova.Tick) trial {
	return func(w *worker) *proof {
		for _, after := range ticks {
			if p := w.solve(f, probe, guess, after); p != nil {
				return p
			}
		}
		return nil
	}
}

func (s *search) ownListTrial() []trial {
	if s.suspect.file == nil || s.suspect.file.Recording.Damage != nil {
		return nil
	}
	own := slices.DeleteFunc(commandsThrough(s.suspect.file.Recording, s.last), func(r command.Record) bool { return r.TargetTick() <= s.first })
	relays, owns := firstMismatch(s.commands, own)
	if relays == nil && owns == nil || owns == nil && len(own) == len(s.commands)-1 { // one skipped command is tried anyway
		return nil
	}
	return []trial{trying(ownList{commands: own, first: *cmp.Or(owns, relays)}, s.first)}
}

// rekeyingTrials serve a row that only one side has. The fault may be in a field that
// identifies a row, such as a destination's x, so that the same row looks like another.
func (s *search) rekeyingTrials() (trials []trial) {
	const mostFields = 8
	var lost, gained []*state.Field
	for _, d := range s.suspect.differences {
		if d.B == nil && d.A.Changeable() {
			lost = append(lost, d.A)
		} else if d.A == nil && d.B.Changeable() {
			gained = append(gained, d.B)
		}
	}
	if len(lost) > mostFields || len(gained) > mostFields {
		return nil
	}
	if len(gained) == 0 {
		for _, f := range lost {
			trials = append(trials, editing(f, append([]edit{{set, 0}}, byOne...), s.everyTick())...)
		}
		return trials
	}
	fields, _ := s.changeableFields()
	for _, f := range fields {
		for _, g := range gained {
			if f.Block == g.Block && f.Path.Name == g.Path.Name {
				trials = append(trials, editing(f, []edit{{set, g.Raw}}, s.everyTick())...)
			}
		}
	}
	return trials
}

// rowTrials change all the differing fields of one row together. Doing that at the
// desync itself would only copy the answer, so that tick is left out.
func (s *search) rowTrials(differing []state.Difference) (trials []trial) {
	const mostFields = 4
	if len(differing) < 2 || len(differing) > mostFields {
		return nil
	}
	for way := range 2 {
		var f wrongFields
		for _, d := range differing {
			if d.A.Path.Table == differing[0].A.Path.Table && d.A.Path.Row == differing[0].A.Path.Row {
				f.parts = append(f.parts, wrongField{field: d.A, edit: directEdits(d)[way]})
			}
		}
		trials = append(trials, trying(f, s.everyTick()[:len(s.states)-1]...))
	}
	return trials
}

// neighbourTrials serve a position that was off by one, pushed its neighbours, and has since come right.
func (s *search) neighbourTrials(differing []state.Difference) (trials []trial) {
	const reach, mostFields = 3, 48
	beside := func(index int) bool {
		return slices.ContainsFunc(s.states, func(at *state.State) bool {
			e := at.Entities.At(index)
			return e != nil && slices.ContainsFunc(differing, func(d state.Difference) bool {
				other := at.Entities.At(d.A.Entity)
				return other != nil && e.Cell().Distance(other.Cell()) <= reach
			})
		})
	}
	fields, lively := s.changeableFields()
	for _, f := range fields {
		differs := slices.ContainsFunc(differing, func(d state.Difference) bool { return d.A.ID() == f.ID() })
		if lively[f] && f.Unit == state.FixedPoint && !differs && len(trials) < mostFields*len(byOne) && beside(f.Entity) {
			trials = append(trials, editing(f, byOne, s.everyTick())...)
		}
	}
	return trials
}

// rivalTrials put the changing positions and progress of the affected entities off by one.
func (s *search) rivalTrials() (trials []trial) {
	const mostFields = 16
	fields, lively := s.changeableFields()
	for _, f := range fields {
		affected := slices.ContainsFunc(s.suspect.differences, func(d state.Difference) bool { return d.Field().Entity == f.Entity })
		known := slices.ContainsFunc(s.suspect.findings, func(found finding) bool { return found.subject == wrongField{field: f}.subject() })
		if f.Entity >= 0 && lively[f] && f.Unit == state.FixedPoint && affected && !known && len(trials) < mostFields*len(byOne) {
			trials = append(trials, editing(f, byOne, s.everyTick())...)
		}
	}
	return trials
}
