package learn

import (
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// begin puts a worker at the match's first tick.
func (m *match) begin(w *search.Worker, set *rules.Set, setup *sim.Setup) bool {
	start := m.start
	if start == nil {
		start = openingOf(setup, set, m.clients...)
	}
	loaded := w.Load(sim.Host{Rules: set, Active: m.active}, start)
	player.RestoreFootprints(&w.Kernel)
	return loaded
}

// hooks end the playing at a result that a replay refutes.
func (m *match) hooks() player.Hooks {
	if len(m.results) == 0 {
		return player.Hooks{}
	}
	return player.Hooks{AfterTick: func(k *sim.Kernel) error {
		_, results := k.Executed()
		first, end := m.script.IndexAfter(k.Tick()-1), m.script.IndexAfter(k.Tick())
		if len(results) > 0 && !slices.Equal(results, m.results[first:end]) {
			return player.ErrStop
		}
		return nil
	}}
}

// hashAt returns the kernel's hash in the first form that the mark may have, and whether any such form meets it.
func (l *learner) hashAt(k *sim.Kernel, at *mark) (first nova.Hash, isMet bool) {
	for i, form := range l.formsOf(at) {
		if i > 0 && form == state.NothingInFlight && len(at.inFlight) == 0 {
			continue // the same hash as that of the whole state
		}
		hash := k.ExchangedHash(form, at.inFlight)
		if slices.Contains(at.hashes, hash) {
			return hash, true
		}
		if i == 0 {
			first = hash
		}
	}
	return first, false
}

func (l *learner) formsOf(at *mark) []state.HashForm {
	if at.isExchanged {
		return l.forms
	}
	return []state.HashForm{at.form}
}

// playMarks plays on from mark from, and returns the index of the first that it misses. It stops before mark to.
func (l *learner) playMarks(w *search.Worker, m *match, from, to int, hooks player.Hooks) int {
	for i := from; i < to; i++ {
		at := m.marks[i]
		if at.isSkipped {
			continue
		}
		if !w.Play(m.script, at.tick, hooks) {
			return i
		}
		if _, isMet := l.hashAt(&w.Kernel, at); !isMet {
			return i
		}
	}
	return to
}

// reach counts the marks that a rule set gets past.
func (l *learner) reach(w *search.Worker, m *match, set *rules.Set, setup *sim.Setup) int {
	if !m.begin(w, set, setup) {
		return 0
	}
	return l.playMarks(w, m, 0, len(m.marks), m.hooks())
}

func (l *learner) rulesOf(g guess) *rules.Set { return l.base.Rules.With(g...) }

// check plays something on one worker, outside the allowance. It gives the zero T once the context has ended.
func check[T any](l *learner, play func(*search.Worker) T) (result T) {
	search.Run(l.checks, 1, false, func(w *search.Worker, _ int) (struct{}, bool) {
		result = play(w)
		return struct{}{}, false
	})
	return result
}

func (l *learner) reachOf(m *match, g guess) int {
	return check(l, func(w *search.Worker) int { return l.reach(w, m, l.rulesOf(g), &l.setup) })
}

// keeps reports whether a guess gets past every mark that the present one does. One with more generated
// changes than can be on does not: it would be played without one of them.
func (l *learner) keeps(w *search.Worker, g guess) bool {
	set := l.rulesOf(g)
	return l.base.Rules.HasRoomFor(g...) && !slices.ContainsFunc(l.matches, func(m *match) bool {
		return m.isActive && m.reached > 0 &&
			(!m.begin(w, set, &l.setup) || l.playMarks(w, m, 0, m.reached, m.hooks()) < m.reached)
	})
}

// gain counts the marks that a guess gets past beyond the present one. It is -1 unless the guess [learner.keeps] all.
func (l *learner) gain(w *search.Worker, g guess) (gained int) {
	if !l.base.Rules.HasRoomFor(g...) {
		return -1
	}
	set := l.rulesOf(g)
	for _, m := range l.matches {
		if !m.isActive {
			continue
		}
		reached := l.reach(w, m, set, &l.setup)
		if reached < m.reached {
			return -1
		}
		gained += reached - m.reached
	}
	return gained
}

// advance plays a match under the present guess, and keeps the forms of the exchanged hash that it bears out.
func (l *learner) advance(m *match) {
	before := m.reached
	check(l, func(w *search.Worker) bool {
		if !m.begin(w, l.rulesOf(l.changes), &l.setup) {
			return false
		}
		for m.reached = 0; !m.isDone(); m.reached++ {
			if l.playMarks(w, m, m.reached, m.reached+1, m.hooks()) == m.reached {
				break
			}
			if at := m.marks[m.reached]; at.isExchanged && !at.isSkipped && !at.isOptional && len(l.forms) > 1 {
				l.forms = only(l.forms, func(form state.HashForm) bool {
					return slices.Contains(at.hashes, w.Kernel.ExchangedHash(form, at.inFlight))
				})
			}
		}
		return true
	})
	if m.reached > before && m.isGivenUp {
		m.isGivenUp, m.problem = false, nil
	}
}

// stateBefore returns the state at the last mark that a guess meets before another. It is nil if there is none.
func (l *learner) stateBefore(m *match, index int, g guess) *state.State {
	for index > 0 && m.marks[index-1].isSkipped {
		index--
	}
	return check(l, func(w *search.Worker) *state.State {
		if index == 0 || !m.begin(w, l.rulesOf(g), &l.setup) ||
			!w.Play(m.script, m.marks[index-1].tick, player.Hooks{}) {
			return nil
		}
		return w.Kernel.State().Clone()
	})
}
