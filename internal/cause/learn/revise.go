package learn

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
)

// The strategies in this file go back on an earlier choice.

// tryRepairs covers two changes that were taken for one, as two prices are that were first paid together. A change
// that meets this mark then misses that earlier one, until the other change is found there.
func (p *puzzle) tryRepairs() {
	const most, mostAlike = 16, 4
	sortBy(p.refuted, p.surpriseOf)
	firstChanged := func(hit guess) *rules.Parameter { return p.between(p.guess, hit).first() }
	for i, hit := range firstOfEach(p.refuted, mostAlike, firstChanged) {
		if i == most || p.trials.IsOver() {
			return
		}
		if earlier := p.firstLoss(hit); earlier != nil {
			made := p.between(p.guess, hit).changes
			earlier.tryParameters(earlier.parameters(func(other *rules.Parameter) bool {
				return !made.has(other) && (isFigure(other) || hit.has(other))
			}))
			if p.hits = earlier.hits; len(p.checkHits()) > 0 {
				return
			}
		}
	}
}

// tryOtherRivals solves the earlier puzzles again, with all the single changes that were not needed then.
func (p *puzzle) tryOtherRivals() {
	known := len(p.rivals)
	for _, change := range slices.Backward(p.guess) {
		if p.isGiven(change.Parameter) || p.reconsidered[change] {
			continue
		}
		p.reconsidered[change] = true
		earlier := p.puzzleOf(change)
		if earlier == nil {
			continue
		}
		earlier.tryParameters(earlier.parameters(isFigure))
		earlier.tryLogic()
		rivals := search.Run(p.trials, len(earlier.hits), false, func(w *search.Worker, i int) (edit, bool) {
			rival := p.between(p.guess, earlier.hits[i])
			return rival, len(rival.replaces) > 0 && p.keeps(w, earlier.hits[i])
		})
		p.rivals = append(p.rivals, rivals...)
	}
	p.tryEdits(p.rivals[known:])
	p.suspects = slices.Concat(p.newlyAtWork(), p.rivals[known:])
	sortBy(p.suspects, p.surpriseOfEdit)
}

// puzzleOf returns the first mark that the present guess would miss without one of its changes, or nil.
func (l *learner) puzzleOf(change rules.Change) *puzzle {
	return l.firstLoss(l.changes.without(change.Parameter))
}

// firstLoss returns the first mark that the present guess meets and another misses, or nil.
func (l *learner) firstLoss(g guess) *puzzle {
	for _, m := range l.matches {
		if m.isActive && m.reached > 0 {
			if reached := l.reachOf(m, g); reached < m.reached {
				return l.newPuzzle(m, reached, g)
			}
		}
	}
	return nil
}
