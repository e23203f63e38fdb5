package learn

import (
	"slices"
	"sort"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// review turns the guess that got furthest into the fewest and plainest changes that get as far.
func (l *learner) review() {
	l.simplify()
	l.trials.Limit = l.trials.Spent + l.options.Work/5
	l.meter.begin(l.trials.Spent, l.options.Work)
	for range l.hashes {
		if !l.matchFingerprint(l.hashes, anyValue) {
			break
		}
		l.explainMisses() // the figures may carry a match further
	}
	for _, change := range l.changes {
		if l.isOpen(change) && change.Parameter.IsNumber() {
			l.takePlainestValue(change)
		}
	}
	for _, change := range l.changes {
		if l.isOpen(change) && l.changes.has(change.Parameter) {
			l.doubt(change)
		}
	}
}

// isOpen reports whether only playback speaks for a change.
func (l *learner) isOpen(change rules.Change) bool {
	return !l.isGiven(change.Parameter) && !l.pinnedByFingerprint(l.rulesOf(l.changes))(change.Parameter)
}

// simplify drops the changes that are not needed, by themselves or once a rival stands in for another.
func (l *learner) simplify() {
	for {
		l.dropRefutedRivals()
		var simpler []guess
		for _, e := range append([]edit{{}}, l.rivals...) {
			g := l.apply(l.changes, e)
			if slices.ContainsFunc(e.changes, func(c rules.Change) bool { return !l.isOpen(c) }) {
				continue
			}
			if l.surpriseOf(g) < l.surpriseOf(l.changes) {
				simpler = append(simpler, g)
			}
			for _, change := range l.changes {
				if l.isOpen(change) && !e.changes.has(change.Parameter) &&
					l.surpriseOf(g)-l.surprise(change) < l.surpriseOf(l.changes) {
					simpler = append(simpler, g.without(change.Parameter))
				}
			}
		}
		sortBy(simpler, l.surpriseOf)
		kept := search.Run(l.checks, len(simpler), true, func(w *search.Worker, i int) (guess, bool) {
			return simpler[i], l.keeps(w, simpler[i])
		})
		if len(kept) == 0 {
			return
		}
		if back := l.between(kept[0], l.changes); len(back.replaces) > 0 && len(kept[0]) >= len(l.changes) {
			l.rivals = append(l.rivals, back)
		}
		l.adopt(kept[0])
	}
}

func (l *learner) dropRefutedRivals() {
	l.rivals = search.Run(l.checks, len(l.rivals), false, func(w *search.Worker, i int) (edit, bool) {
		return l.rivals[i], l.keeps(w, l.apply(l.changes, l.rivals[i]))
	})
}

// rangeOf returns the lowest and highest value of a changed number that keep every mark. It takes
// the values that do to lie together, and tries only enough of them to find both ends.
func (l *learner) rangeOf(change rules.Change) (low, high rules.Value) {
	p := change.Parameter
	ends := search.Run(l.checks, 2, false, func(w *search.Worker, side int) (rules.Value, bool) {
		direction, room := rules.Value(-1), change.Value-p.Min
		if side == 1 {
			direction, room = 1, p.Max-change.Value
		}
		breaks := func(steps rules.Value) bool {
			other := rules.Change{Parameter: p, Value: change.Value + direction*steps}
			return !l.keeps(w, l.apply(l.changes, editOf(other)))
		}
		var kept, broken rules.Value
		for broken = 1; kept < room && !breaks(min(broken, room)); broken *= 8 {
			kept = min(broken, room)
		}
		if kept < room {
			first := kept + 1
			breaksAt := func(i int) bool { return breaks(first + rules.Value(i)) }
			kept += rules.Value(sort.Search(int(min(broken, room)-first), breaksAt))
		}
		return change.Value + direction*kept, true
	})
	if len(ends) < 2 {
		return change.Value, change.Value
	}
	return ends[0], ends[1]
}

func (l *learner) takePlainestValue(change rules.Change) {
	low, high := l.rangeOf(change)
	plainer := changesOf(change.Parameter, l.valuesToTry(change.Parameter, anyValue))
	plainer = slices.DeleteFunc(plainer, func(c rules.Change) bool {
		return c.Value < low || c.Value > high || l.surprise(c) >= l.surprise(change)
	})
	sortBy(plainer, l.surprise)
	for _, other := range plainer {
		if l.adoptIfKept(l.apply(l.changes, editOf(other))) {
			return
		}
	}
}

// firstEffect returns the first tick of a puzzle's window that an edit changes.
func (p *puzzle) firstEffect(e edit) nova.Tick {
	return check(p.learner, func(w *search.Worker) nova.Tick {
		hashes := map[nova.Tick]nova.Hash{}
		p.load(w, edit{})
		w.Play(p.match.script, p.mark.tick, player.Hooks{AfterTick: func(k *sim.Kernel) error {
			hashes[k.Tick()] = k.Hash()
			return nil
		}})
		p.load(w, e)
		w.Play(p.match.script, p.mark.tick, player.Hooks{AfterTick: func(k *sim.Kernel) error {
			if hash, isPlayed := hashes[k.Tick()]; k.Tick() > p.firstTick() && (!isPlayed || hash != k.Hash()) {
				return player.ErrStop
			}
			return nil
		}})
		if w.Kernel.Tick() == p.mark.tick && hashes[p.mark.tick] == w.Kernel.Hash() {
			return p.missed.tick // only a command's result differs
		}
		return w.Kernel.Tick()
	})
}

// doubt takes a change back if it may only make up for one altered command. That is so if the matches play as well
// without the change and that command, or if the change is odd and the command is all that it ever acts on.
func (l *learner) doubt(change rules.Change) {
	p := l.puzzleOf(change)
	if p == nil {
		return
	}
	tick := p.firstEffect(editOf(change))
	due := player.CommandsOf(p.match.script, tick)
	culprit := slices.IndexFunc(due, func(record command.Record) bool {
		return p.playsOnWith(player.Hooks{Execute: func(_ *sim.Kernel, batch []command.Record) []command.Record {
			return slices.DeleteFunc(batch, record.Equal)
		}}, p.set)
	})
	if culprit < 0 && len(due) > 0 && (l.isOdd(change) || isUnlisted(change)) && p.actsOnlyAt(tick, change) {
		culprit = 0
	}
	if culprit < 0 {
		return
	}
	l.adopt(p.guess)
	p.match.isGivenUp, p.match.problem = true, p.problem(false)
	p.match.problem.Command, p.match.problem.Doubted = &due[culprit], &change
	l.simplify()
}

// playsOnWith reports whether the guess keeps every mark of every match, if the puzzle's match is played with hooks.
func (p *puzzle) playsOnWith(hooks player.Hooks, set *rules.Set) bool {
	return check(p.learner, func(w *search.Worker) bool {
		return !slices.ContainsFunc(p.matches, func(m *match) bool {
			if !m.isActive {
				return false
			}
			if m != p.match {
				return p.reach(w, m, p.set, &p.setup) < m.reached
			}
			return !m.begin(w, set, &p.setup) || p.playMarks(w, m, 0, m.reached, hooks) < m.reached
		})
	})
}

// actsOnlyAt reports whether the matches play as well if a change holds no longer than through one tick.
func (p *puzzle) actsOnlyAt(tick nova.Tick, change rules.Change) bool {
	return p.playsOnWith(player.Hooks{AfterTick: func(k *sim.Kernel) error {
		if k.Tick() == tick {
			k.SetRules(p.set)
		}
		return nil
	}}, p.set.With(change))
}
