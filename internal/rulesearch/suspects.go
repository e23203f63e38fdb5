package rulesearch

import (
	"cmp"
	"maps"
	"slices"

	"github.com/novarec/novarec/internal/rules"
)

// A Suspect is a system that may have run differently, with the evidence.
type Suspect struct {
	System rules.System
	// Fields counts the differing fields that the system writes.
	Fields int
	// Closest is the change to the system that came closest to the client, or nil if none came near.
	Closest *Near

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

// What each kind of evidence adds to a system's score.
const (
	writerWeight = 0.25
	// A kind of field that no trial touches is no knock-on effect, so its writer is likely the origin.
	untouchedWeight = 0.5
	// A rule that mattered before an agreed checkpoint is probably not the one that was changed.
	oldRuleWeight = 0.5
	newRuleBonus  = 0.15
	lastBitsBonus = 0.3
	proofScore    = 10
)

// suspects ranks the systems by the changes that were proven, those that came close, and who writes what differs.
func (s *searcher) suspects(findings []Finding) []Suspect {
	all := make([]Suspect, rules.SystemCount)
	for system := range rules.SystemCount {
		all[system].System = system
	}
	if len(findings) == 0 && s.client != nil {
		s.testHistories(s.closestTrials(), 0)
	}
	for _, c := range s.candidates {
		for _, t := range c.trials {
			if suspect, score := &all[c.System], evidenceOf(t); score > suspect.score {
				suspect.score, suspect.Closest = score, s.near(t)
			}
		}
	}
	for rank, f := range slices.Backward(findings) {
		suspect := &all[f.Change.Parameter.System]
		suspect.score = proofScore * float64(2*MaxFindings-rank)
		suspect.Closest = s.near(s.byParameter[f.Change.Parameter].trialOf(f.Change.Value))
		// A step that moved is as much a change to the step that it passed.
		if other, isMove := rules.Turn(f.Change.Value).Other(); f.Change.Parameter.IsTurn() && isMove {
			all[other].score = max(all[other].score, suspect.score-proofScore/2)
		}
	}
	for _, d := range s.differences.list {
		for _, system := range s.writersOf(d) {
			all[system].Fields++
		}
	}
	if s.differences.areLastBits() {
		all[rules.Numerics].score += lastBitsBonus
	}
	untouched := s.writersOfUntouched()
	for i := range all {
		all[i].score += writerWeight*s.differences.written[i] + untouchedWeight*untouched[i]
	}
	slices.SortStableFunc(all, func(a, b Suspect) int { return cmp.Compare(b.score, a.score) })
	return shortlist(all, len(findings) > 0)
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
	for _, d := range s.differences.list {
		for rank, system := range s.writersOf(d) {
			if !touched[kindOf(d.Field())] {
				weights[system] = max(weights[system], 1/float64(1+rank))
			}
		}
	}
	return weights
}

// shortlist keeps the systems that are not far behind the first.
func shortlist(ranked []Suspect, hasProof bool) []Suspect {
	const most = 4
	least := ranked[0].score / 3
	if hasProof {
		least = proofScore
	}
	return slices.DeleteFunc(ranked[:most], func(s Suspect) bool { return s.score == 0 || s.score < least })
}

func evidenceOf(t *trial) float64 {
	switch {
	case t.score == 0:
		return 0
	case t.history == kept:
		return t.score + newRuleBonus
	}
	return t.score * oldRuleWeight
}

func (s *searcher) near(t *trial) *Near {
	return &Near{
		Change: t.change, Touched: t.touched, Reproduced: t.reproduced, Of: len(s.differences.list),
		IsNew: t.history == kept,
	}
}

// closestTrials lists the trials whose history is worth knowing: the closest few of each of the closest parameters.
func (s *searcher) closestTrials() (trials []*trial) {
	const mostTrials, mostOfOne = 120, 2
	for _, c := range s.candidates {
		own := slices.DeleteFunc(slices.Clone(c.trials), func(t *trial) bool { return t.score == 0 || !isUntested(t) })
		slices.SortStableFunc(own, closerFirst)
		trials = append(trials, own[:min(len(own), mostOfOne)]...)
	}
	slices.SortStableFunc(trials, closerFirst)
	return trials[:min(len(trials), mostTrials)]
}

func closerFirst(a, b *trial) int { return cmp.Compare(b.score, a.score) }
