package learn

import (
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

// widestChange is the greatest factor by which a figure is expected to change.
const widestChange = 4

// valuesOf lists the round values around the base's, with the surprise of each.
func (l *learner) valuesOf(p *rules.Parameter) *valueList {
	if list := l.values[p]; list != nil {
		return list
	}
	unit, leastScale := unitOf(p), 2.0
	if p.Kind == rules.Fractional {
		leastScale = 50
	}
	list := &valueList{values: search.LikelyValues(p, l.was(p)), surprises: map[rules.Value]float64{}}
	was := float64(l.was(p)) / unit
	scale := max(math.Abs(was), leastScale)
	for step := 1.0; step <= math.Abs(was); step *= 10 {
		// Of the finer steps, only those near the base's value are worth listing.
		for _, step := range []float64{step, 5 * step} {
			reach := min(widestChange*was, 60*step)
			for value := step * math.Ceil(max(was-reach, 0)/step); value <= was+reach; value += step {
				list.values = append(list.values, rules.Value(math.Round(value*unit)))
			}
		}
	}
	slices.Sort(list.values)
	list.values = slices.DeleteFunc(slices.Compact(list.values),
		func(v rules.Value) bool { return v < p.Min || v > p.Max || v == l.was(p) })
	weights := map[rules.Value]float64{}
	for _, value := range list.values {
		weights[value] = weightOf(float64(value)/unit, was, scale)
	}
	sortBy(list.values, func(v rules.Value) float64 { return -weights[v] })
	var total float64
	for _, value := range list.values {
		total += weights[value]
	}
	for value, weight := range weights {
		list.surprises[value] = math.Log2(total / weight)
	}
	l.values[p] = list
	return list
}

// unitOf is what a number is counted in: ones, or hundredths for a fraction.
func unitOf(p *rules.Parameter) float64 {
	if p.Kind == rules.Fractional {
		return float64(fix.One) / 100
	}
	return 1
}

// weightOf is higher for a number that is rounder, and nearer to what it was.
func weightOf(number, was, scale float64) float64 {
	const usualChange, roundness = 0.3, 0.7
	const coarseEnough = 50 // few designers tune a figure to within a fiftieth of it
	off := math.Log(max(number-was+scale, scale/widestChange)/scale) / usualChange
	step := stepOf(number, scale)
	chosen := math.Pow(step, roundness) * min(1, coarseEnough*step/scale)
	return chosen / max(math.Abs(number), scale/2) / (1 + off*off)
}

// stepOf returns the coarsest round step, up to most, that divides a number. It is less than 1 if none does.
func stepOf(number, most float64) float64 {
	const rounding = 0.002 // a fraction is stored to the nearest 1/65536, and is counted in hundredths here
	coarsest := 0.2
	for _, step := range []float64{1, 5, 10, 25, 50, 100, 500, 1000, 5000} {
		if step <= most && math.Abs(number-step*math.Round(number/step)) < rounding {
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

// surpriseOfEdit is what an edit adds to the puzzle's guess. To take something back is a little surprising too.
func (p *puzzle) surpriseOfEdit(e edit) float64 {
	const secondThought = 3
	added := p.surpriseOf(p.apply(p.guess, e)) - p.surpriseOf(p.guess)
	if e.clashes(editOf(p.guess...)) {
		return secondThought + max(0, added)
	}
	return added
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

// neighboursOf lists the values next to a number's, the nearest first.
func neighboursOf(change rules.Change, reach int) (values []rules.Value) {
	step := unitOf(change.Parameter)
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
