package triage

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/fix"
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
	trials := slices.Concat(s.commandTrials(0, 3), s.ownListTrial(), s.entityTrials())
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
	if proofs := s.earliest(slices.Concat(small, s.commandTrials(4, s.last-s.first), direct, solved, s.remoteEntityTrials())); len(proofs) > 0 {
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

// lifeDiffers reports whether an entity was born or died on one side only.
func (s *search) lifeDiffers(index int) bool {
	clean, actual := &s.end().Entities, &s.suspect.state.Entities
	return index < len(actual.Slots) && (clean.Slots[index].Active != actual.Slots[index].Active || clean.Generations[index] != actual.Generations[index])
}

func (s *search) hasExtraEntity() bool {
	clean, actual := &s.end().Entities, &s.suspect.state.Entities
	return !slices.Equal(clean.Free, actual.Free) || !slices.Equal(clean.Generations, actual.Generations)
}

func (s *search) entityTrials() (trials []trial) {
	for _, index := range s.livingEntities() {
		if s.lifeDiffers(index) {
			trials = append(trials, trying(missingEntity{index: index}, s.everyTick()...))
		}
	}
	if s.hasExtraEntity() {
		for _, origin := range []func(state.Entity, *state.State) (state.Entity, bool){asSpawned(false, 0, 0), asSpawned(true, 0, 0), asFound} {
			trials = append(trials, trying(extraEntity{actual: s.suspect.state, origin: origin}, s.everyTick()...))
		}
	}
	return trials
}

// remoteEntityTrials cover an entity that would have died anyway, and an extra one that was pushed about.
func (s *search) remoteEntityTrials() (trials []trial) {
	for _, index := range s.livingEntities() {
		if s.end().Entities.At(index) == nil {
			trials = append(trials, trying(missingEntity{index: index}, s.everyTick()...))
		}
		if s.hasExtraEntity() {
			trials = append(trials, trying(extraEntity{actual: s.suspect.state, origin: asTwinOf(index)}, s.everyTick()...))
		}
	}
	for i := nova.Fixed(0); i < 25 && s.hasExtraEntity(); i++ {
		origin := asSpawned(true, (i%5-1)*fix.Half, (i/5-1)*fix.Half)
		trials = append(trials, trying(extraEntity{actual: s.suspect.state, origin: origin}, s.everyTick()...))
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
