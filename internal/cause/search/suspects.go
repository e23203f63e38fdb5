package search

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
)

// A Suspect is a system that may have run differently, with the evidence.
type Suspect struct {
	System rules.System
	// Closest is the change to the system that came closest to the client, or nil if none came near.
	Closest *Near
	Clues   []Clue

	points float64
}

// A Near is a change that gives some or all of a client's differences.
type Near struct {
	Change rules.Change
	// Of the client's differences, the change has Touched in the same fields, and Reproduced with the same values.
	Touched, Reproduced, Of int
	// IsNew reports that the change keeps every agreed checkpoint: its rule first mattered in this window.
	IsNew bool
}

// The most points that each kind of evidence gives a system. Partial evidence gives a share of them.
const (
	// closePoints are for a change to the system that gives all of the client's differences,
	// and newPoints come on top if that change keeps every agreed checkpoint.
	closePoints = 4
	newPoints   = 4
	// writerPoints are for being the usual writer of all the fields that differ.
	writerPoints = 3
	// A system this far behind the first is not listed.
	farBehind = 4
)

var cluePoints = [...]float64{LastBits: 4, StoredFigure: 4, Spawned: 3, Ordered: 1, Steered: 1}

const mostSuspects = 4

// suspects ranks the systems by the changes that were proven or, if none was, by all the other evidence.
func (s *searcher) suspects(changes []Finding) []Suspect {
	if len(changes) > 0 {
		return provenSuspects(changes)
	}
	all := make([]Suspect, rules.SystemCount)
	for system := range rules.SystemCount {
		all[system] = Suspect{System: system, points: writerPoints * s.scorer.written[system]}
	}
	for _, t := range s.closestTrials() {
		if suspect := &all[t.change.Parameter.System]; suspect.Closest == nil {
			suspect.Closest = &Near{t.change, t.touched, t.reproduced, len(s.differences), t.history == kept}
			suspect.points += t.points()
		}
	}
	for _, clue := range s.clues() {
		suspect := &all[clue.System]
		suspect.Clues = append(suspect.Clues, clue)
		suspect.points += cluePoints[clue.Kind] * float64(clue.Count) / float64(clue.Of)
	}
	slices.SortStableFunc(all, func(a, b Suspect) int { return cmp.Compare(b.points, a.points) })
	least := max(0, all[0].points-farBehind)
	return slices.DeleteFunc(all[:mostSuspects], func(s Suspect) bool { return s.points <= least })
}

// provenSuspects lists the systems of the changes, in their order.
func provenSuspects(changes []Finding) (suspects []Suspect) {
	add := func(system rules.System) {
		if !slices.ContainsFunc(suspects, func(s Suspect) bool { return s.System == system }) {
			suspects = append(suspects, Suspect{System: system})
		}
	}
	for _, f := range changes {
		h := f.Rule()
		add(h.Parameter.System)
		// A step that moved is as much a change to the step that it passed.
		if other, isMove := rules.Turn(h.Value).Other(); h.Parameter.Turn && isMove {
			add(other)
		}
	}
	return between(suspects, 0, mostSuspects)
}

// points say how much a trial speaks for its system and its method.
func (t *ruleTrial) points() float64 {
	if t.history == kept {
		return (closePoints + newPoints) * t.score
	}
	return closePoints * t.score
}

// closestTrials lists the trials that have something in common with the client, those with the most points first.
func (s *searcher) closestTrials() (trials []*ruleTrial) {
	for _, c := range s.candidates {
		trials = append(trials, c.trials...)
	}
	trials = slices.DeleteFunc(trials, func(t *ruleTrial) bool { return t.score == 0 })
	slices.SortStableFunc(trials, func(a, b *ruleTrial) int { return cmp.Compare(b.points(), a.points()) })
	return trials
}

// testClosest settles for the closest few trials of the closest parameters whether they keep the agreed checkpoints.
func (s *searcher) testClosest() {
	const mostTrials, mostOfOne = 48, 2
	taken := map[*rules.Parameter]int{}
	trials := slices.DeleteFunc(s.closestTrials(), func(t *ruleTrial) bool {
		taken[t.change.Parameter]++
		return t.history != untested || taken[t.change.Parameter] > mostOfOne
	})
	s.testHistories(s.Runner, between(trials, 0, mostTrials))
}
