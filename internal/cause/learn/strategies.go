package learn

import (
	"slices"
	"sort"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// A strategy adds to a puzzle's hits, with a share of the work that the strategies before it have left.
type strategy struct {
	try   func(*puzzle)
	share float64
}

// solveQuickly tries what costs little, and reports whether it has adopted a new guess.
func (p *puzzle) solveQuickly() bool {
	p.meter.begin(p.trials.Spent, p.left)
	var solved bool
	p.spend(0.005, func() { solved = p.matchFingerprint(p.hashes, oddSurprise) })
	// The rules hash covers so few figures that several changes to them can be found from it alone.
	if !solved && len(p.hashes) > 0 && !p.hasTriedRulesHash {
		p.hasTriedRulesHash = true
		p.spend(0.1, func() { solved = p.matchFingerprint(p.hashes[:1], oddSurprise) })
	}
	if solved {
		return true
	}
	if p.isLong() {
		return p.solve(strategy{(*puzzle).tryDescent, 0.6}, strategy{(*puzzle).tryFigures, 0.6})
	}
	strategies := []strategy{{(*puzzle).tryFigures, 0.3}, {(*puzzle).tryLogic, 0.3}}
	if p.mark.states != nil {
		strategies = append(strategies, strategy{(*puzzle).tryDescent, 0.3})
	}
	return p.solve(strategies...)
}

// solveThoroughly tries all the rest.
func (p *puzzle) solveThoroughly() bool {
	if p.mark.isOptional || p.nextMet() > 0 || p.unstoredTerrain(p.match) > 0 {
		return false
	}
	p.meter.begin(p.trials.Spent, p.left)
	return p.solve(
		strategy{(*puzzle).tryLogic, 0.3},
		strategy{(*puzzle).tryOddValues, 0.2},
		strategy{(*puzzle).tryRepairs, 0.25},
		strategy{(*puzzle).tryFollowers, 0.1},
		strategy{(*puzzle).tryCombinations, 0.05},
		strategy{(*puzzle).tryOtherRivals, 0.2},
		strategy{(*puzzle).trySites, 0.2},
		strategy{(*puzzle).tryAgainstFingerprint, 0.1},
		strategy{(*puzzle).tryDescent, 0.2},
		strategy{(*puzzle).tryCombinations, 0.5},
		strategy{(*puzzle).tryPairs, 1},
	)
}

func (p *puzzle) solve(strategies ...strategy) bool {
	return slices.ContainsFunc(strategies, func(s strategy) bool {
		p.spend(s.share, func() { s.try(p) })
		return p.adoptBest()
	})
}

// isLong reports whether the window is longer than the ticks between two checkpoints.
func (p *puzzle) isLong() bool { return p.mark.tick-p.firstTick() > 2*novarec2.CheckpointInterval }

func (p *puzzle) firstTick() nova.Tick {
	switch {
	case p.from != nil:
		return p.from.Kernel.Tick
	case p.match.start != nil:
		return p.match.start.Kernel.Tick
	}
	return 0
}

// tryFigures tries the rivals of earlier choices, other values for those, and each figure.
func (p *puzzle) tryFigures() {
	p.tryEdits(p.rivals)
	p.tryParameters(p.parameters(p.guess.has))
	if len(p.checkHits()) > 0 {
		return // no new change is needed
	}
	p.tryParameters(p.parameters(isFigure))
	// A figure can stand in for logic of its own system, which may turn out to be the better choice.
	systems := map[rules.System]bool{}
	for _, held := range p.checkHits() {
		for _, change := range p.between(p.guess, held.guess).changes {
			systems[change.Parameter.System] = true
		}
	}
	p.tryParameters(p.parameters(func(parameter *rules.Parameter) bool {
		return systems[parameter.System] && !isFigure(parameter)
	}))
}

func (p *puzzle) tryLogic() {
	p.tryParameters(p.parameters(func(parameter *rules.Parameter) bool { return !isFigure(parameter) }))
	p.tryChanges(slices.DeleteFunc(p.newSites(), isUnlisted))
}

// trySites tries the generated changes that have no name.
func (p *puzzle) trySites() { p.tryChanges(p.newSites()) }

// newSites lists the generated changes that would have made a difference in the window, and never before it.
func (p *puzzle) newSites() []rules.Change {
	if !p.hasSites && p.allowsNewChanges() && len(p.set.Sites.On()) < len(p.set.Sites) {
		p.hasSites = true
		m := check(p.learner, func(w *search.Worker) (m search.Match) {
			p.match.begin(w, p.set, &p.setup)
			m.Start, m.Script = w.Kernel.State().Clone(), p.match.script
			p.load(w, edit{})
			m.Window = search.NewWindow(&w.Kernel)
			return m
		})
		if m.Window == nil {
			return nil
		}
		m.Last = p.missed.tick
		uses, spent := m.SiteUses(p.ctx, p.options.Work/16)
		p.trials.Spent += spent
		for _, use := range uses {
			if use.Since > m.First {
				p.sites = append(p.sites, use.Change)
			}
		}
	}
	return slices.Clone(p.sites)
}

// tryAgainstFingerprint tries the figures that the fingerprint says are unchanged. A game may alter them after it has
// made its fingerprint.
func (p *puzzle) tryAgainstFingerprint() {
	if p.allowsNewChanges() {
		isPinned := p.pinnedByFingerprint(p.set)
		p.tryParameters(slices.DeleteFunc(slices.Clone(rules.Parameters()), func(parameter *rules.Parameter) bool {
			_, isGiven := p.given[parameter]
			return isGiven || !isPinned(parameter)
		}))
	}
}

// tryOddValues tries every value near each number that no earlier mark has settled.
func (p *puzzle) tryOddValues() {
	const reach = 60
	var changes []rules.Change
	seen := map[*rules.Parameter]bool{}
	for _, e := range p.newlyAtWork() {
		if parameter := e.changes[0].Parameter; len(e.changes) == 1 && parameter.IsNumber() && !seen[parameter] {
			seen[parameter] = true
			changes = append(changes, changesOf(parameter, p.valuesToTry(parameter, anyValue))...)
		}
	}
	for _, change := range p.guess {
		if _, isGiven := p.given[change.Parameter]; !isGiven && change.Parameter.IsNumber() {
			changes = append(changes, changesOf(change.Parameter, append(neighboursOf(change, reach), p.valuesToTry(change.Parameter, anyValue)...))...)
		}
	}
	p.tryChanges(changes)
}

// tryRepairs covers two changes that were taken for one, as two prices are that were first paid together. A change
// that meets this mark then misses that earlier one, until the other change is found there.
func (p *puzzle) tryRepairs() {
	const most, mostAlike = 16, 4
	p.plainestFirst(p.refuted)
	alike, count := map[*rules.Parameter]int{}, 0
	for _, hit := range slices.Clone(p.refuted) {
		made := guess(p.between(p.guess, hit).changes)
		if alike[made[0].Parameter]++; alike[made[0].Parameter] > mostAlike {
			continue
		}
		if count++; count > most || p.trials.IsOver() {
			return
		}
		if earlier := p.firstLoss(hit); earlier != nil {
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
		if _, isGiven := p.given[change.Parameter]; isGiven || p.reconsidered[change] {
			continue
		}
		p.reconsidered[change] = true
		earlier := p.puzzleOf(change)
		if earlier == nil {
			continue
		}
		earlier.tryParameters(earlier.parameters(isFigure))
		earlier.tryLogic()
		p.rivals = append(p.rivals, search.Run(p.trials, len(earlier.hits), false, func(w *search.Worker, i int) (edit, bool) {
			rival := p.between(p.guess, earlier.hits[i])
			return rival, len(rival.replaces) > 0 && p.keeps(w, earlier.hits[i])
		})...)
	}
	p.tryEdits(p.rivals[known:])
	p.suspects = slices.Concat(p.newlyAtWork(), p.rivals[known:])
	sortBy(p.suspects, func(e edit) float64 { return p.surpriseOfEdit(p.guess, e) })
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
	p.suspects = append([]edit{}, slices.Concat(search.Run(p.trials, len(rows), false, func(w *search.Worker, i int) ([]edit, bool) {
		row := rows[i]
		sortBy(row, func(e edit) float64 {
			off := e.changes[0].Value - e.changes[0].Parameter.Get(p.set)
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
	})...)...)
	sortBy(p.suspects, func(e edit) float64 { return p.surpriseOfEdit(p.guess, e) })
	return p.suspects
}

// tryFollowers covers a change that brings a second one into play, as a shorter build time does the health of the
// unit that it finishes. The window does not read the second by itself. The pairs are kept for combining.
func (p *puzzle) tryFollowers() {
	const mostLeaders, mostPairs = 16, 1500
	isRead, suspects := p.readParameters(), p.newlyAtWork()
	unread := p.parameters(func(f *rules.Parameter) bool { return f.IsNumber() && isFigure(f) && !isRead[f] })
	leaders := map[*rules.Parameter][]edit{}
	var order []*rules.Parameter
	for _, e := range p.distinct(suspects) {
		if leader := e.changes[0].Parameter; len(e.changes) == 1 && isFigure(leader) && len(leaders[leader]) < mostLeaders {
			if leaders[leader] = append(leaders[leader], e); len(leaders[leader]) == 1 {
				order = append(order, leader)
			}
		}
	}
	type lead struct {
		edit
		followers []*rules.Parameter
	}
	var edits []edit
	for _, leader := range order {
		edits = append(edits, leaders[leader]...)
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
	bySurprise := func(e edit) float64 { return p.surpriseOfEdit(p.guess, e) }
	sortBy(pairs, bySurprise)
	p.tryEdits(pairs)
	p.suspects = slices.Concat(suspects, pairs[:min(len(pairs), mostPairs)])
	sortBy(p.suspects, bySurprise)
}

// readUnder returns those of some numbers that the window reads under an edit. It changes many at once, and
// halves the list only where that makes a difference.
func (p *puzzle) readUnder(w *search.Worker, e edit, numbers []*rules.Parameter) []*rules.Parameter {
	var all edit
	for _, number := range numbers {
		all.changes = append(all.changes, rules.Change{Parameter: number, Value: min(number.Max, number.Get(p.set)*5/4+1)})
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
	edits := p.distinct(p.newlyAtWork())
	surprises := p.surprisesOf(edits)
	for limit := 0.0; len(edits) > 1 && limit < 2*surprises[len(edits)-1]+1; limit++ {
		var pairs []edit
		for i, first := range edits {
			for j := i + 1; j < len(edits) && surprises[i]+surprises[j] < limit+1; j++ {
				if surprises[i]+surprises[j] >= limit && !first.clashes(edits[j]) {
					pairs = append(pairs, first.and(edits[j]))
				}
			}
		}
		if p.tryEdits(pairs); len(p.checkHits()) > 0 || p.trials.IsOver() {
			return
		}
	}
}

func (p *puzzle) surprisesOf(edits []edit) []float64 {
	surprises := make([]float64, len(edits))
	for i, e := range edits {
		surprises[i] = p.surpriseOfEdit(p.guess, e)
	}
	return surprises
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
		key := ending{e.changes[0].Parameter, p.tried[e.changes[0]]}
		isRepeat := seen[key]
		seen[key] = true
		return isRepeat
	})
}

// nextMet returns the index of a later mark that the guess meets although it misses this one, or 0.
// A replay's final hash counts too, if only a result was missed.
func (p *puzzle) nextMet() int {
	const furthest = 4 * novarec2.CheckpointInterval
	return check(p.learner, func(w *search.Worker) int {
		loaded := p.load(w, edit{})
		for i := p.index; loaded && i < len(p.match.marks) && p.match.marks[i].tick <= p.mark.tick+furthest; i++ {
			if !w.Play(p.match.script, p.match.marks[i].tick, player.Hooks{}) {
				break
			}
			if _, isMet := p.hashAt(&w.Kernel, p.match.marks[i]); isMet {
				return max(i, p.index+1)
			}
		}
		return 0
	})
}

// giveUp notes what could not be explained. Learning goes on with the match if a later mark is met.
func (p *puzzle) giveUp() {
	next := p.nextMet()
	if !p.mark.isOptional && p.match.problem == nil {
		p.match.problem = p.problem(next > 0)
	}
	if next == 0 && !p.mark.isOptional {
		p.result.IsExhausted = p.result.IsExhausted || p.isCutShort
		p.match.isGivenUp = true
		return
	}
	for _, at := range p.match.marks[p.index:max(next, p.index+1)] {
		at.isSkipped = true
	}
	p.advance(p.match)
}
