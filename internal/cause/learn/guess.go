package learn

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/fix"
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
	changes []rules.Change
	// replaces has the parameters whose changes it takes back.
	replaces []*rules.Parameter
}

func editOf(changes ...rules.Change) edit { return edit{changes: changes} }

// suits reports whether a guess has all that the edit replaces.
func (e edit) suits(g guess) bool {
	return !slices.ContainsFunc(e.replaces, func(p *rules.Parameter) bool { return !g.has(p) })
}

func (e edit) and(other edit) edit {
	return edit{slices.Concat(e.changes, other.changes), slices.Concat(e.replaces, other.replaces)}
}

// clashes reports whether two edits touch the same parameter.
func (e edit) clashes(other edit) bool {
	return slices.ContainsFunc(e.changes, func(c rules.Change) bool { return guess(other.changes).has(c.Parameter) })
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
			e.changes, e.replaces = append(e.changes, rules.Change{Parameter: p, Value: l.was(p)}), append(e.replaces, p)
		}
	}
	return e
}

// was is the base's value.
func (l *learner) was(p *rules.Parameter) rules.Value { return p.Get(l.base.Rules) }

// isFigure reports whether a parameter is one that a designer tunes. The others are logic, or numbers
// that the game does not have and that do nothing at their value, such as an extra range of 0.
func isFigure(p *rules.Parameter) bool {
	if !p.IsNumber() {
		return p.Definition != 0
	}
	value := p.Get(rules.Current)
	isWhole := p.Unit == "%" && value == 100 || p.Kind == rules.Fractional && value == rules.Value(fix.One)
	return p.Definition != 0 || p.DamagePercent || value != 0 && !isWhole
}

// Surprise is measured in bits: a change with one bit more is half as likely in a new build.
// The figures are judgements. Only their order matters where changes are tried one at a time.
const (
	figureSurprise = 7
	logicSurprise  = 12
	// oddSurprise is added for a value that nobody would choose.
	oddSurprise = 8
)

// surprise is lower for a change that a designer or programmer is likelier to make.
// It is not safe for concurrent use.
func (l *learner) surprise(change rules.Change) float64 {
	p, was := change.Parameter, l.was(change.Parameter)
	switch {
	case slices.Contains(l.hints, change):
		return figureSurprise
	case isUnlisted(change):
		return logicSurprise + 6
	case p.Kind == rules.Subset:
		return logicSurprise + 2*float64(bits.OnesCount64(uint64(change.Value^was))-1)
	case p.Turn:
		return logicSurprise + 1
	case !p.IsNumber():
		return logicSurprise
	}
	surprise := float64(figureSurprise)
	if !isFigure(p) || was == 0 {
		surprise = logicSurprise
	}
	if rank := slices.Index(l.likelyValues(p), change.Value); rank >= 0 {
		surprise += math.Log2(float64(1 + rank))
	} else {
		surprise += oddSurprise
	}
	if was > 0 {
		const farthest = 1.5
		surprise += 2 * min(farthest, math.Abs(math.Log2(float64(max(change.Value, 0))/float64(was))))
	}
	return surprise
}

func (l *learner) surpriseOf(g guess) (sum float64) {
	for _, change := range g {
		sum += l.surprise(change)
	}
	return sum
}

// surpriseOfEdit is what an edit adds to a guess. To take something back is a little surprising too.
func (l *learner) surpriseOfEdit(g guess, e edit) float64 {
	const secondThought = 3
	added := l.surpriseOf(l.apply(g, e)) - l.surpriseOf(g)
	if slices.ContainsFunc(e.changes, func(c rules.Change) bool { return g.has(c.Parameter) }) {
		return secondThought + max(0, added)
	}
	return added
}

// plainestFirst sorts guesses in place.
func (l *learner) plainestFirst(guesses []guess) {
	sortBy(guesses, l.surpriseOf)
}

// sortBy is a stable sort that works out each key once.
func sortBy[T any](list []T, key func(T) float64) {
	type keyed struct {
		item T
		key  float64
	}
	sorted := make([]keyed, len(list))
	for i, item := range list {
		sorted[i] = keyed{item, key(item)}
	}
	slices.SortStableFunc(sorted, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	for i := range list {
		list[i] = sorted[i].item
	}
}

func (l *learner) isOdd(change rules.Change) bool {
	return change.Parameter.IsNumber() && !slices.Contains(l.likelyValues(change.Parameter), change.Value) &&
		!slices.Contains(l.hints, change)
}

// likelyValues lists what may have been written in place of the base's value, the likeliest first.
func (l *learner) likelyValues(p *rules.Parameter) []rules.Value {
	if !p.IsNumber() {
		return p.Alternatives(l.was(p))
	}
	if l.likely[p] == nil {
		l.likely[p] = search.LikelyValues(p, l.was(p))
	}
	return l.likely[p]
}

// valuesToTry is the likely values, those that stored states show, and those of the base and of the newest built-in build.
func (l *learner) valuesToTry(p *rules.Parameter) []rules.Value {
	values := []rules.Value{l.was(p), p.Get(rules.Current)}
	for _, hint := range l.hints {
		if hint.Parameter == p {
			values = append(values, hint.Value)
		}
	}
	return append(values, l.likelyValues(p)...)
}

// probesOf returns a far value on each side of a number, which show whether some ticks read it at all.
func probesOf(p *rules.Parameter, value rules.Value) []rules.Value {
	unit := rules.Value(8)
	if p.Kind == rules.Fractional {
		unit = rules.Value(2 * fix.One)
	}
	return []rules.Value{min(p.Max, 2*value+unit+1), max(p.Min, value/4-unit)}
}

// oddValues lists the values around a number, the nearest first. A fraction goes by hundredths.
func oddValues(p *rules.Parameter, around rules.Value, reach int) (values []rules.Value) {
	step := 1.0
	if p.Kind == rules.Fractional {
		step = float64(fix.One) / 100
	}
	add := func(step float64, distance int) {
		for _, steps := range []float64{float64(distance), float64(-distance)} {
			values = append(values, rules.Value(math.Round((math.Round(float64(around)/step)+steps)*step)))
		}
	}
	for distance := range reach {
		add(step, distance)
		// A large number moves in larger steps too.
		for coarse := 5 * step; coarse*float64(reach) < 5*float64(around); coarse *= 10 {
			add(coarse, distance)
		}
	}
	return values
}

func changesOf(p *rules.Parameter, values []rules.Value) (changes []rules.Change) {
	for _, value := range values {
		if value >= p.Min && value <= p.Max {
			changes = append(changes, rules.Change{Parameter: p, Value: value})
		}
	}
	return changes
}

// isUnlisted reports whether a change is a generated one that `novarec rules` has no name for.
func isUnlisted(change rules.Change) bool {
	p := change.Parameter
	return p.Site != nil && !(p.IsSwitch() && p.Format(change.Value) == "off")
}
