package learn

import (
	"slices"
	"sort"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
)

// The strategies in this file look for changes that first matter in the same window. So does combine.go.

// newlyAtWork lists the edits that change the window's outcome and keep every earlier mark, the plainest first.
// Any change that the build has, and that first shows in the window, is like one of these.
func (p *puzzle) newlyAtWork() []edit {
	if p.suspects != nil {
		return p.suspects
	}
	// In each row, the edits that keep the earlier marks come first. So a few plays sort all values of a number.
	var rows [][]edit
	type side struct {
		*rules.Parameter
		isAbove bool
	}
	rowOf, isPinned := map[side]int{}, p.pinnedByFingerprint(p.set)
	for _, change := range p.order {
		if p.tried[change] == p.missed || p.isOdd(change) || isUnlisted(change) || isPinned(change.Parameter) {
			continue
		}
		key := side{change.Parameter, change.Value > change.Parameter.Get(p.set)}
		if _, found := rowOf[key]; !found || !change.Parameter.IsNumber() {
			rowOf[key], rows = len(rows), append(rows, nil)
		}
		rows[rowOf[key]] = append(rows[rowOf[key]], editOf(change))
	}
	for _, rival := range p.rivals {
		if len(rival.changes) > 1 {
			rows = append(rows, []edit{rival})
		}
	}
	kept := search.Run(p.trials, len(rows), false, func(w *search.Worker, i int) ([]edit, bool) {
		row := rows[i]
		sortBy(row, func(e edit) float64 {
			off := e.changes[0].Value - e.first().Get(p.set)
			return float64(max(off, -off))
		})
		breaks := func(at int) bool { return !p.keeps(w, p.apply(p.guess, row[at])) }
		switch last := len(row) - 1; {
		case breaks(0):
			return nil, false
		case last > 0 && breaks(last):
			return row[:sort.Search(last, breaks)], true
		}
		return row, true
	})
	p.suspects = append([]edit{}, slices.Concat(kept...)...) // not nil, so that it is worked out once
	sortBy(p.suspects, p.surpriseOfEdit)
	return p.suspects
}

// tryFollowers covers a change that brings a second one into play, as a shorter build time does the health of the
// unit that it finishes. The window does not read the second by itself. The pairs are kept for combining.
func (p *puzzle) tryFollowers() {
	const mostLeaders, mostPairs = 16, 1500
	isRead, suspects := p.readParameters(), p.newlyAtWork()
	unread := p.parameters(func(f *rules.Parameter) bool { return f.IsNumber() && isFigure(f) && !isRead[f] })
	edits := only(p.distinct(suspects), func(e edit) bool { return len(e.changes) == 1 && isFigure(e.first()) })
	edits = firstOfEach(edits, mostLeaders, edit.first)
	type lead struct {
		edit
		followers []*rules.Parameter
	}
	var pairs []edit
	for _, l := range search.Run(p.trials, len(edits), false, func(w *search.Worker, i int) (lead, bool) {
		return lead{edits[i], p.readUnder(w, edits[i], unread)}, true
	}) {
		for _, follower := range l.followers {
			for _, change := range changesOf(follower, p.valuesToTry(follower, oddSurprise)) {
				if change.Value != follower.Get(p.set) {
					pairs = append(pairs, l.and(editOf(change)))
				}
			}
		}
	}
	sortBy(pairs, p.surpriseOfEdit)
	p.tryEdits(pairs)
	p.suspects = slices.Concat(suspects, pairs[:min(len(pairs), mostPairs)])
	sortBy(p.suspects, p.surpriseOfEdit)
}

// readUnder returns those of some numbers that the window reads under an edit. It changes many at once, and
// halves the list only where that makes a difference.
func (p *puzzle) readUnder(w *search.Worker, e edit, numbers []*rules.Parameter) []*rules.Parameter {
	var all edit
	for _, number := range numbers {
		raised := min(number.Max, number.Get(p.set)*5/4+1)
		all.changes = append(all.changes, rules.Change{Parameter: number, Value: raised})
	}
	switch half := len(numbers) / 2; {
	case len(numbers) == 0 || p.play(w, e.and(all)) == p.tried[e.changes[0]]:
		return nil
	case half > 0:
		return slices.Concat(p.readUnder(w, e, numbers[:half]), p.readUnder(w, e, numbers[half:]))
	}
	return numbers
}

// tryPairs plays the window under two edits at once, the plainest pairs first. It finds the pairs whose effects
// do not add up, such as a weapon's damage and an armor's share of it.
func (p *puzzle) tryPairs() {
	edits := p.weighedSuspects()
	for limit := 0.0; len(edits) > 1 && limit < 2*edits[len(edits)-1].surprise+1; limit++ {
		var pairs []edit
		for i, first := range edits {
			for j := i + 1; j < len(edits) && first.surprise+edits[j].surprise < limit+1; j++ {
				if second := edits[j]; first.surprise+second.surprise >= limit && !first.clashes(second.edit) {
					pairs = append(pairs, first.and(second.edit))
				}
			}
		}
		if p.tryEdits(pairs); len(p.checkHits()) > 0 || p.trials.IsOver() {
			return
		}
	}
}

// weighedSuspects lists the distinct edits that are newly at work, the plainest first.
func (p *puzzle) weighedSuspects() (weighed []weighedEdit) {
	for _, e := range p.distinct(p.newlyAtWork()) {
		weighed = append(weighed, weighedEdit{e, p.surpriseOfEdit(e)})
	}
	return weighed
}

// distinct keeps, of the values of one parameter that end the window alike, the plainest.
func (p *puzzle) distinct(edits []edit) []edit {
	type ending struct {
		*rules.Parameter
		outcome
	}
	seen := map[ending]bool{}
	return slices.DeleteFunc(slices.Clone(edits), func(e edit) bool {
		if len(e.changes) > 1 {
			return false
		}
		key := ending{e.first(), p.tried[e.changes[0]]}
		isRepeat := seen[key]
		seen[key] = true
		return isRepeat
	})
}
