package learn

import (
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/command"
)

// Unexercised is what may have changed unseen, since no match depends on it and no hash of the fingerprint confirms it.
type Unexercised struct {
	// Definitions are the units and buildings of which no figure matters. Figures leaves theirs out.
	Definitions []rules.DefinitionID
	Figures     []*rules.Parameter
	// Commands are the kinds that no player gave.
	Commands []command.Kind
	// IsPartial reports that the work ran out before every figure was tried.
	IsPartial bool
}

func (l *learner) unexercised() *Unexercised {
	set := l.rulesOf(l.changes)
	isPinned := l.pinnedByFingerprint(set)
	figures := only(rules.Parameters(), func(p *rules.Parameter) bool {
		return p.IsNumber() && isFigure(p) && !isPinned(p) && !l.changes.has(p) && p.Get(set) != 0 &&
			!isOfNoUnit(p, set)
	})
	all := slices.Clone(figures)
	l.trials.Limit, l.trials.Exhausted = l.trials.Spent+l.options.Work/8, false
	l.meter.begin(l.trials.Spent, l.options.Work)
	for side := range 2 {
		figures = l.unread(figures, set, side)
	}
	u := &Unexercised{IsPartial: l.trials.Exhausted}
	for _, p := range all {
		isRead := func(other *rules.Parameter) bool {
			return other.Definition == p.Definition && !slices.Contains(figures, other)
		}
		switch {
		case !slices.Contains(figures, p):
		case p.Definition == 0 || slices.ContainsFunc(all, isRead):
			u.Figures = append(u.Figures, p)
		case !slices.Contains(u.Definitions, p.Definition):
			u.Definitions = append(u.Definitions, p.Definition)
		}
	}
	slices.Sort(u.Definitions)
	for kind := command.Move; kind <= command.SetRallyPoint; kind++ {
		isGiven := func(m *match) bool {
			return slices.ContainsFunc(m.script, func(r command.Record) bool { return r.Kind() == kind })
		}
		if !slices.ContainsFunc(l.matches, isGiven) {
			u.Commands = append(u.Commands, kind)
		}
	}
	return u
}

// isOfNoUnit reports whether a figure is of the generic unit, or of a type of damage that no weapon has.
func isOfNoUnit(p *rules.Parameter, set *rules.Set) bool {
	hasType := func(d rules.Definition) bool { return strings.HasPrefix(p.About, d.Weapon.Type.String()) }
	return strings.Contains(p.Name, ".generic_unit.") ||
		p.DamagePercent && !slices.ContainsFunc(set.Definitions[:], hasType)
}

// unread returns the figures that can take a far value on one side with no hash missed. Many are changed at once,
// and a group is halved only if one is missed, since to clear a figure takes all matches from start to end.
func (l *learner) unread(figures []*rules.Parameter, set *rules.Set, side int) (unread []*rules.Parameter) {
	const firstSize = 8
	slices.SortStableFunc(figures, func(a, b *rules.Parameter) int { return int(a.Definition) - int(b.Definition) })
	for groups := slices.Collect(slices.Chunk(figures, firstSize)); len(groups) > 0; {
		kept := search.Run(l.trials, len(groups), false, func(w *search.Worker, i int) (bool, bool) {
			var e edit
			for _, p := range groups[i] {
				e.changes = append(e.changes, rules.Change{Parameter: p, Value: probesOf(p, p.Get(set))[side]})
			}
			return l.keeps(w, l.apply(l.changes, e)), true
		})
		var halves [][]*rules.Parameter
		for i, isKept := range kept {
			if half := len(groups[i]) / 2; isKept {
				unread = append(unread, groups[i]...)
			} else if half > 0 {
				halves = append(halves, groups[i][:half], groups[i][half:])
			}
		}
		groups = halves
	}
	return unread
}
