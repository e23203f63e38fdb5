package learn

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
)

// A guess is changes to the base, one for each parameter at most. It is never written to.
type guess []rules.Change

func (g guess) has(p *rules.Parameter) bool {
	return slices.ContainsFunc(g, func(c rules.Change) bool { return c.Parameter == p })
}

func (g guess) without(p *rules.Parameter) guess {
	return slices.DeleteFunc(slices.Clone(g), func(c rules.Change) bool { return c.Parameter == p })
}

// An edit turns one guess into another. A change to the base's own value takes a change back.
type edit struct {
	changes guess
	// replaces has the parameters whose changes it takes back.
	replaces []*rules.Parameter
}

func editOf(changes ...rules.Change) edit { return edit{changes: changes} }

// first is the parameter of the edit's first change.
func (e edit) first() *rules.Parameter { return e.changes[0].Parameter }

// suits reports whether a guess has all that the edit replaces.
func (e edit) suits(g guess) bool {
	return !slices.ContainsFunc(e.replaces, func(p *rules.Parameter) bool { return !g.has(p) })
}

func (e edit) and(other edit) edit {
	return edit{slices.Concat(e.changes, other.changes), slices.Concat(e.replaces, other.replaces)}
}

// clashes reports whether two edits touch the same parameter.
func (e edit) clashes(other edit) bool {
	return slices.ContainsFunc(e.changes, func(c rules.Change) bool { return other.changes.has(c.Parameter) })
}

func (l *learner) apply(g guess, e edit) guess {
	g = slices.Clone(g)
	for _, change := range e.changes {
		at := slices.IndexFunc(g, func(c rules.Change) bool { return c.Parameter == change.Parameter })
		switch {
		case change.Value == l.was(change.Parameter):
			g = g.without(change.Parameter)
		case at >= 0:
			g[at] = change
		default:
			g = append(g, change)
		}
	}
	return g
}

// between returns the edit that turns one guess into another.
func (l *learner) between(from, to guess) (e edit) {
	for _, change := range to {
		if !slices.Contains(from, change) {
			e.changes = append(e.changes, change)
		}
	}
	for _, change := range from {
		if p := change.Parameter; !to.has(p) {
			e.changes = append(e.changes, rules.Change{Parameter: p, Value: l.was(p)})
			e.replaces = append(e.replaces, p)
		}
	}
	return e
}

// was is the base's value.
func (l *learner) was(p *rules.Parameter) rules.Value { return p.Get(l.base.Rules) }

// isGiven reports whether a parameter's value comes from the user or the opening, and so must stay.
func (l *learner) isGiven(p *rules.Parameter) bool { return l.given[p] != FromPlay }
