package learn

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A puzzle is one mark that a guess misses. Its window is the ticks since the last mark that the guess meets.
type puzzle struct {
	*learner
	match *match
	index int
	mark  *mark
	guess guess
	set   *rules.Set
	// from is the state at which the window begins, or nil if that is the start of the match.
	from *state.State
	// missed is how the window ends under the guess.
	missed outcome
	// left is the work that the puzzle may still do.
	left search.Work
	// isCutShort is set once a strategy has had to leave trials out.
	isCutShort bool

	// tried has the outcome of each single change, and order the changes as they were tried.
	tried map[rules.Change]outcome
	order []rules.Change
	// hits are the guesses that meet the mark, and have not been checked against the other marks.
	hits []guess
	// refuted are the hits that missed an earlier mark.
	refuted []guess
	// suspects caches [puzzle.newlyAtWork].
	suspects []edit
	// sites caches [puzzle.newSites], once hasSites is set.
	sites    []rules.Change
	hasSites bool
}

// An outcome is how a window ends. hash is 0 if playback stopped before its end, which was at tick.
type outcome struct {
	hash  nova.Hash
	tick  nova.Tick
	isMet bool
}

func (l *learner) newPuzzle(m *match, index int, g guess) *puzzle {
	p := &puzzle{
		learner: l, match: m, index: index, mark: m.marks[index], guess: g, set: l.rulesOf(g),
		from: l.stateBefore(m, index, g), left: l.options.Work, tried: map[rules.Change]outcome{},
	}
	p.missed = check(l, func(w *search.Worker) outcome { return p.play(w, edit{}) })
	return p
}

// load puts a worker at the start of the window, or at that of the match for a rule that acts on what no hash covers.
func (p *puzzle) load(w *search.Worker, e edit) bool {
	set := p.set.With(e.changes...)
	if p.from == nil || slices.ContainsFunc(e.changes, func(c rules.Change) bool { return c.Parameter.History }) {
		return p.match.begin(w, set, &p.setup)
	}
	return w.Load(sim.Host{Rules: set, Active: p.match.active}, p.from)
}

// play runs the window under an edit of the guess.
func (p *puzzle) play(w *search.Worker, e edit) (o outcome) {
	if p.load(w, e) && w.Play(p.match.script, p.mark.tick, p.match.hooks()) {
		o.hash, o.isMet = p.hashAt(&w.Kernel, p.mark)
	}
	o.tick = w.Kernel.Tick()
	return o
}

// spend runs a search with a share of the work that is left.
func (p *puzzle) spend(share float64, work func()) {
	before := p.trials.Spent
	p.trials.Limit = before + search.Work(share*float64(p.left))
	p.trials.Exhausted = false
	work()
	p.isCutShort = p.isCutShort || p.trials.Exhausted
	p.left -= min(p.left, p.trials.Spent-before)
}

// tryEdits plays the window under each edit, and notes the hits.
func (p *puzzle) tryEdits(edits []edit) {
	p.hits = append(p.hits, search.Run(p.trials, len(edits), false, func(w *search.Worker, i int) (guess, bool) {
		if !p.play(w, edits[i]).isMet {
			return nil, false
		}
		return p.apply(p.guess, edits[i]), true
	})...)
}

// tryChanges plays the window under each single change that is new, the plainest first, and notes every outcome.
func (p *puzzle) tryChanges(changes []rules.Change) {
	changes = firstOfEach(changes, 1, func(c rules.Change) rules.Change { return c })
	changes = only(changes, func(c rules.Change) bool {
		_, isOld := p.tried[c]
		return !isOld && c.Value != c.Parameter.Get(p.set)
	})
	sortBy(changes, p.surprise)
	type trial struct {
		rules.Change
		outcome
	}
	for _, t := range search.Run(p.trials, len(changes), false, func(w *search.Worker, i int) (trial, bool) {
		return trial{changes[i], p.play(w, editOf(changes[i]))}, true
	}) {
		p.tried[t.Change], p.order = t.outcome, append(p.order, t.Change)
		if t.isMet {
			p.hits = append(p.hits, p.apply(p.guess, editOf(t.Change)))
		}
	}
}

// tryParameters tries every alternative of a decision, and the likely values of each number that the window reads.
func (p *puzzle) tryParameters(parameters []*rules.Parameter) {
	var probes, changes []rules.Change
	for _, parameter := range parameters {
		if parameter.IsNumber() {
			probes = append(probes, changesOf(parameter, probesOf(parameter, parameter.Get(p.set)))...)
		} else {
			changes = append(changes, changesOf(parameter, p.valuesToTry(parameter, oddSurprise))...)
		}
	}
	p.tryChanges(probes)
	isRead := p.readParameters()
	for _, parameter := range parameters {
		if parameter.IsNumber() && (isRead[parameter] || p.guess.has(parameter)) {
			changes = append(changes, changesOf(parameter, p.valuesToTry(parameter, oddSurprise))...)
		}
	}
	p.tryChanges(changes)
}

// readParameters holds the parameters of which some value has changed the window's outcome.
func (p *puzzle) readParameters() map[*rules.Parameter]bool {
	isRead := map[*rules.Parameter]bool{}
	for change, o := range p.tried {
		isRead[change.Parameter] = isRead[change.Parameter] || o != p.missed
	}
	return isRead
}

// parameters lists those that may have changed, as far as they are wanted.
func (p *puzzle) parameters(isWanted func(*rules.Parameter) bool) []*rules.Parameter {
	isPinned := p.pinnedByFingerprint(p.set)
	return only(rules.Parameters(), func(parameter *rules.Parameter) bool {
		return !p.isGiven(parameter) && !isPinned(parameter) && isWanted(parameter) &&
			(p.allowsNewChanges() || p.guess.has(parameter))
	})
}

// allowsNewChanges is false at a desync without both states, where a change might be one client's fault.
func (p *puzzle) allowsNewChanges() bool {
	return !p.mark.isOptional || len(p.mark.hashes) == 1 && p.mark.isExchanged || len(p.match.clients) == 2
}

// A candidate is a guess that keeps every mark, with the number of marks that it gains.
type candidate struct {
	guess guess
	gain  int
}

// checkHits plays the plainest hits from the start of every match. It returns those that hold, the best first.
func (p *puzzle) checkHits() []candidate {
	const most, mostAlike = 48, 8
	sortBy(p.hits, p.surpriseOf)
	var hits []guess
	alike := map[*rules.Parameter]int{}
	for _, hit := range p.hits {
		// A number may fit with hundreds of values, which must not crowd out the other hits.
		e := p.between(p.guess, hit)
		if len(e.changes) == 1 && !p.guess.has(e.first()) {
			if alike[e.first()]++; alike[e.first()] > mostAlike {
				continue
			}
		}
		if !slices.ContainsFunc(hits, func(other guess) bool { return slices.Equal(hit, other) }) {
			hits = append(hits, hit)
		}
	}
	var held []candidate
	for batch := range slices.Chunk(hits, most) {
		held = search.Run(p.checks, len(batch), false, func(w *search.Worker, i int) (candidate, bool) {
			gain := p.gain(w, batch[i])
			return candidate{batch[i], gain}, gain > 0 && p.isShared(w, batch[i])
		})
		if len(held) > 0 {
			break
		}
		p.refuted = append(p.refuted, batch...)
	}
	slices.SortStableFunc(held, func(a, b candidate) int { return cmp.Compare(b.gain, a.gain) })
	p.hits = p.hits[:0]
	for _, c := range held {
		p.hits = append(p.hits, c.guess)
	}
	return held
}

// isShared reports whether a guess that reproduces one client of a desync also comes closer to the other.
// If it does not, it may be what that one client did wrong.
func (p *puzzle) isShared(w *search.Worker, g guess) bool {
	if len(p.mark.hashes) < 2 || p.mark.states == nil {
		return true
	}
	distances := func(e edit) (distances [2]int) {
		p.play(w, e)
		for slot, client := range p.mark.states() {
			distances[slot] = distance(w.Kernel.State(), client)
		}
		return distances
	}
	before, after := distances(edit{}), distances(p.between(p.guess, g))
	return after[0] < before[0] && after[1] < before[1]
}

// adoptBest reports whether there is a hit that holds. The others that hold become its rivals.
func (p *puzzle) adoptBest() bool {
	held := p.checkHits()
	if len(held) == 0 {
		return false
	}
	for _, rival := range held[1:] {
		if e := p.between(held[0].guess, rival.guess); len(e.replaces) > 0 {
			p.rivals = append(p.rivals, e)
		}
	}
	p.adopt(held[0].guess)
	return true
}
