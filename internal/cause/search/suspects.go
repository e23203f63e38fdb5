package search

import (
	"cmp"
	"maps"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
)

// A Suspect is a system that may have run differently, with the evidence.
type Suspect struct {
	System rules.System
	// Closest is the change to the system that came closest to the client, or nil if none came near.
	Closest *Near
	Clues   []Clue

	score float64
}

// A Near is a change that gives some or all of a client's differences.
type Near struct {
	Change rules.Change
	// Of the client's differences, the change has Touched in the same fields, and Reproduced with the same values.
	Touched, Reproduced, Of int
	// IsNew reports that the change keeps every agreed checkpoint: its rule first mattered in this window.
	IsNew bool
}

// What each kind of evidence adds to a system's score, at most. The scores are log odds: the weights come from
// a logistic regression over 786 changes like those of TestRatesForRules, with other seeds, that nothing proved.
const (
	closenessWeight = 3.8
	// A change that keeps every agreed checkpoint counts with this on top: its rule first mattered in this window.
	newRuleWeight = 1.1
	writerWeight  = 3.4
	// A kind of field that no trial touches is no knock-on effect, so its writer is likely the origin.
	untouchedWeight = 1.2
)

var clueWeights = [...]float64{LastBits: 4.5, Steered: 2.3, Spawned: 3.9, Ordered: 2.1, StoredFigure: 4.3}

const mostSuspects = 4

// provenSuspects lists the systems of the findings, in their order.
func (s *searcher) provenSuspects(findings []Finding) (suspects []Suspect) {
	add := func(system rules.System, closest *Near) {
		if !slices.ContainsFunc(suspects, func(s Suspect) bool { return s.System == system }) {
			suspects = append(suspects, Suspect{System: system, Closest: closest})
		}
	}
	for _, f := range findings {
		h := f.Rule()
		add(h.Parameter.System, s.near(s.byParameter[h.Parameter].trialOf(h.Value)))
		// A step that moved is as much a change to the step that it passed.
		if other, isMove := rules.Turn(h.Value).Other(); h.Parameter.Turn && isMove {
			add(other, nil)
		}
	}
	return suspects[:min(len(suspects), mostSuspects)]
}

// suspects ranks the systems by the changes that were proven or, if none was, by all the other evidence.
func (s *searcher) suspects(findings []Finding) []Suspect {
	if len(findings) > 0 {
		return s.provenSuspects(findings)
	}
	s.testHistories(s.Runner, s.closestTrials())
	all := make([]Suspect, rules.SystemCount)
	untouched := s.writersOfUntouched()
	for system := range rules.SystemCount {
		all[system] = s.suspectByTrials(system)
		all[system].score += writerWeight*s.scorer.written[system] + untouchedWeight*untouched[system]
	}
	for _, clue := range s.clues() {
		suspect := &all[clue.System]
		suspect.Clues = append(suspect.Clues, clue)
		suspect.score += clueWeights[clue.Kind] * float64(clue.Count) / float64(clue.Of)
	}
	slices.SortStableFunc(all, func(a, b Suspect) int { return cmp.Compare(b.score, a.score) })
	return shortlist(all)
}

// suspectByTrials scores a system by how close the changes to it came.
func (s *searcher) suspectByTrials(system rules.System) Suspect {
	suspect := Suspect{System: system}
	var closest, closestNew, mostTelling float64
	for _, c := range s.candidates {
		if c.System != system {
			continue
		}
		for _, t := range c.trials {
			closest = max(closest, t.score)
			if t.history == kept {
				closestNew = max(closestNew, t.score)
			}
			if reportPriority(t) > mostTelling {
				mostTelling, suspect.Closest = reportPriority(t), s.near(t)
			}
		}
	}
	suspect.score = closenessWeight*closest + newRuleWeight*closestNew
	return suspect
}

// writersOfUntouched is 1 for the usual writer of a kind of field that differs and
// that no trial touched, and less for its other writers.
func (s *searcher) writersOfUntouched() (weights [rules.SystemCount]float64) {
	touched := map[fieldKind]bool{}
	for _, c := range s.candidates {
		for _, t := range c.trials {
			maps.Copy(touched, t.kinds)
		}
	}
	for _, d := range s.differences {
		for rank, system := range s.writersOf(d) {
			if !touched[kindOf(d.Field())] {
				weights[system] = max(weights[system], 1/float64(1+rank))
			}
		}
	}
	return weights
}

// shortlist keeps the systems that are not far behind the first.
func shortlist(ranked []Suspect) []Suspect {
	const farBehind = 4 // odds of about 1 to 50
	least := max(0, ranked[0].score-farBehind)
	return slices.DeleteFunc(ranked[:mostSuspects], func(s Suspect) bool { return s.score <= least })
}

// reportPriority prefers a change that the client can have had to a closer one that breaks an agreed checkpoint.
func reportPriority(t *ruleTrial) float64 {
	const newRuleBonus, oldRuleShare = 0.15, 0.5
	if t.history == kept && t.score > 0 {
		return t.score + newRuleBonus
	}
	return t.score * oldRuleShare
}

func (s *searcher) near(t *ruleTrial) *Near {
	return &Near{
		Change: t.change, Touched: t.touched, Reproduced: t.reproduced, Of: len(s.differences),
		IsNew: t.history == kept,
	}
}

// closestTrials lists the trials whose history is worth knowing: the closest few of each of the closest parameters.
func (s *searcher) closestTrials() (trials []*ruleTrial) {
	const mostTrials, mostOfOne = 120, 2
	for _, c := range s.candidates {
		own := slices.DeleteFunc(slices.Clone(c.trials), func(t *ruleTrial) bool {
			return t.score == 0 || !isUntested(t)
		})
		slices.SortStableFunc(own, closerFirst)
		trials = append(trials, own[:min(len(own), mostOfOne)]...)
	}
	slices.SortStableFunc(trials, closerFirst)
	return trials[:min(len(trials), mostTrials)]
}

func closerFirst(a, b *ruleTrial) int { return cmp.Compare(b.score, a.score) }
