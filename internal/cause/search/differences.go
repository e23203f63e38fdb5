package search

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
)

// Differences compares two states, the likely origin first. It leaves out what depends on when commands arrived.
func Differences(expected, actual *state.State) []state.Difference {
	differences := slices.DeleteFunc(state.Compare(expected, actual), func(d state.Difference) bool {
		return d.Field().IsBookkeeping()
	})
	slices.SortStableFunc(differences, func(a, b state.Difference) int {
		return cmp.Compare(a.Remoteness(), b.Remoteness())
	})
	return differences
}

// numericDifferences lists the differences that are numbers on both sides, with only the first few fog cells.
func (s *searcher) numericDifferences() (numeric []state.Difference) {
	const maxFogCells = 2
	fogCells := 0
	for _, d := range s.differences {
		if d.Field().Unit == state.FogName {
			fogCells++
		}
		if d.A != nil && d.B != nil && d.A.Changeable() && fogCells <= maxFogCells {
			numeric = append(numeric, d)
		}
	}
	return numeric
}

// nearestDifference returns the numeric difference in the field itself, else one of its entity, else the first.
func (s *searcher) nearestDifference(f *state.Field) (nearest state.Difference, found bool) {
	numeric := s.numericDifferences()
	if len(numeric) == 0 {
		return nearest, false
	}
	distance := func(d state.Difference) int {
		switch {
		case d.A.ID() == f.ID():
			return 0
		case d.A.Entity == f.Entity:
			return 1
		}
		return 2
	}
	return slices.MinFunc(numeric, func(a, b state.Difference) int { return distance(a) - distance(b) }), true
}

// affectedEntities marks the indices of the entities that differ.
func (s *searcher) affectedEntities() map[int]bool {
	affected := map[int]bool{}
	for _, d := range s.differences {
		if index := d.Field().Entity; index >= 0 {
			affected[index] = true
		}
	}
	return affected
}

// FirstMismatch returns the first record that one list lacks, or both versions of one that differs.
func FirstMismatch(a, b []command.Record) (inA, inB *command.Record) {
	for len(a) > 0 && len(b) > 0 && a[0].Equal(b[0]) {
		a, b = a[1:], b[1:]
	}
	if len(a) > 0 && (len(b) == 0 || command.Compare(a[0], b[0]) <= 0) {
		inA = &a[0]
	}
	if len(b) > 0 && (len(a) == 0 || command.Compare(b[0], a[0]) <= 0) {
		inB = &b[0]
	}
	return inA, inB
}
