package learn

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
)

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

func isLogic(p *rules.Parameter) bool { return !isFigure(p) }

// Surprise is measured in bits: a change with one bit more is half as likely in a new build.
// The figures are judgements. They set the order of the search, and choose among changes that fit equally well.
const (
	figureSurprise = 6
	logicSurprise  = 11
	// A number's value adds its own surprise. From oddSurprise up it is one that hardly anybody would choose.
	oddSurprise = 8
)

// surprise is lower for a change that a designer or programmer is likelier to make.
// It is not safe for concurrent use.
func (l *learner) surprise(change rules.Change) float64 {
	p := change.Parameter
	switch {
	case slices.Contains(l.hints, change):
		return figureSurprise
	case isUnlisted(change):
		return logicSurprise + 6
	case p.Kind == rules.Subset:
		return logicSurprise + 2*float64(bits.OnesCount64(uint64(change.Value^l.was(p))))
	case p.Turn:
		return logicSurprise + 2
	case !p.IsNumber():
		return logicSurprise
	case !isFigure(p) || l.was(p) == 0:
		return logicSurprise - 1 + l.valueSurprise(change)
	}
	return figureSurprise + l.valueSurprise(change)
}

func (l *learner) valueSurprise(change rules.Change) float64 {
	if surprise, isListed := l.valuesOf(change.Parameter).surprises[change.Value]; isListed {
		return surprise
	}
	return 2 * oddSurprise
}

func (l *learner) isOdd(change rules.Change) bool {
	return change.Parameter.IsNumber() && l.valueSurprise(change) >= oddSurprise+2 && !slices.Contains(l.hints, change)
}

// A valueList is what may have been written in place of a number, the likeliest first.
type valueList struct {
	values    []rules.Value
	surprises map[rules.Value]float64
}

// valuesOf weighs each value by how round it is, and by how near it is to the base's.
func (l *learner) valuesOf(p *rules.Parameter) *valueList {
	const usualChange, roundness, widestChange = 0.3, 0.7, 4
	if list := l.values[p]; list != nil {
		return list
	}
	unit := 1.0
	if p.Kind == rules.Fractional {
		unit = float64(fix.One) / 100
	}
	list := &valueList{values: search.LikelyValues(p, l.was(p)), surprises: map[rules.Value]float64{}}
	was := float64(l.was(p)) / unit
	for step := 1.0; step <= math.Abs(was); step *= 10 {
		// Of the finer steps, only those near the base's value are worth listing.
		for _, step := range []float64{step, 5 * step} {
			reach := min(widestChange*was, 60*step)
			for value := step * math.Ceil(max(was-reach, 0)/step); value <= was+reach; value += step {
				list.values = append(list.values, rules.Value(math.Round(value*unit)))
			}
		}
	}
	weight := func(value rules.Value) float64 {
		scale := max(math.Abs(was), 2)
		if p.Kind == rules.Fractional {
			scale = max(scale, 50)
		}
		number := float64(value) / unit
		off := math.Log(max(number-was+scale, scale/widestChange)/scale) / usualChange
		step := stepOf(number, scale)
		// Few designers tune a figure to within a fiftieth of it.
		const coarseEnough = 50
		chosen := math.Pow(step, roundness) * min(1, coarseEnough*step/scale)
		return chosen / max(math.Abs(number), scale/2) / (1 + off*off)
	}
	slices.Sort(list.values)
	list.values = slices.DeleteFunc(slices.Compact(list.values),
		func(v rules.Value) bool { return v < p.Min || v > p.Max || v == l.was(p) })
	sortBy(list.values, func(v rules.Value) float64 { return -weight(v) })
	var total float64
	for _, value := range list.values {
		total += weight(value)
	}
	for _, value := range list.values {
		list.surprises[value] = math.Log2(total / weight(value))
	}
	l.values[p] = list
	return list
}

// stepOf returns the coarsest round step, up to most, that divides a number. It is less than 1 if none does.
func stepOf(number, most float64) float64 {
	const rounding = 0.002 // a fraction is stored to the nearest 1/65536, and is counted in hundredths here
	coarsest := 0.2
	for _, step := range []float64{1, 5, 10, 25, 50, 100, 500, 1000, 5000} {
		if step <= most && math.Abs(math.Remainder(number, step)) < rounding {
			coarsest = step
		}
	}
	return coarsest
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

// valuesToTry lists a parameter's values with less than some surprise. It adds those that
// stored states show, and those of the base and of the newest built-in build.
func (l *learner) valuesToTry(p *rules.Parameter, below float64) []rules.Value {
	values := append(l.hintsFor(p), l.was(p), p.Get(rules.Current))
	if !p.IsNumber() {
		return append(values, p.Alternatives(l.was(p))...)
	}
	list := l.valuesOf(p)
	count := sort.Search(len(list.values), func(i int) bool { return list.surprises[list.values[i]] >= below })
	return append(values, list.values[:count]...)
}

func (l *learner) hintsFor(p *rules.Parameter) (values []rules.Value) {
	for _, hint := range l.hints {
		if hint.Parameter == p {
			values = append(values, hint.Value)
		}
	}
	return values
}

// anyValue is above the surprise of every listed value.
const anyValue = 64

// neighboursOf lists the values next to a number's, the nearest first. A fraction goes by hundredths.
func neighboursOf(change rules.Change, reach int) (values []rules.Value) {
	step := 1.0
	if change.Parameter.Kind == rules.Fractional {
		step = float64(fix.One) / 100
	}
	middle := math.Round(float64(change.Value) / step)
	for distance := range reach {
		for _, steps := range []float64{middle + float64(distance), middle - float64(distance)} {
			values = append(values, rules.Value(math.Round(steps*step)))
		}
	}
	return values
}

// probesOf returns a far value on each side of a number, which show whether some ticks read it at all.
func probesOf(p *rules.Parameter, value rules.Value) []rules.Value {
	unit := rules.Value(8)
	if p.Kind == rules.Fractional {
		unit = rules.Value(2 * fix.One)
	}
	return []rules.Value{min(p.Max, 2*value+unit+1), max(p.Min, value/4-unit)}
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
	return p.Site != nil && (!p.IsSwitch() || p.Format(change.Value) != "off")
}
