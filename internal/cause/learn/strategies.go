package learn

import (
	"slices"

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
		return p.solve(strategy{(*puzzle).tryDescent, 0.8}, strategy{(*puzzle).tryFigures, 0.6})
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
	p.tryParameters(p.parameters(isLogic))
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
		p.tryParameters(only(rules.Parameters(), func(f *rules.Parameter) bool { return !p.isGiven(f) && isPinned(f) }))
	}
}

// tryOddValues tries every value near each number that no earlier mark has settled.
func (p *puzzle) tryOddValues() {
	const reach = 60
	var changes []rules.Change
	numbers := only(p.newlyAtWork(), func(e edit) bool { return len(e.changes) == 1 && e.first().IsNumber() })
	for _, e := range firstOfEach(numbers, 1, edit.first) {
		changes = append(changes, changesOf(e.first(), p.valuesToTry(e.first(), anyValue))...)
	}
	for _, change := range p.guess {
		if !p.isGiven(change.Parameter) && change.Parameter.IsNumber() {
			values := append(neighboursOf(change, reach), p.valuesToTry(change.Parameter, anyValue)...)
			changes = append(changes, changesOf(change.Parameter, values)...)
		}
	}
	p.tryChanges(changes)
	p.suspects = nil // some of these values are worth combining too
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
