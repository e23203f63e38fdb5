package search

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

const one = rules.Value(fix.One)

// unitOf is the least change to a number that is likely to show.
func unitOf(p *rules.Parameter) rules.Value {
	switch {
	case p.Kind == rules.Fractional:
		return one / 4
	case p.Unit == "%":
		return 5
	}
	return 1
}

// inferValues reads values off the differences. A number is often stored as it is, as a new
// unit's health is. Or a field grows with it: cargo of 45 for 30 is 3 a tick for 2.
func (s *searcher) inferValues() (changes []rules.Change) {
	const mostNumbers, mostFields = 60, 6
	if s.target.State == nil {
		return nil
	}
	for _, c := range s.promisingNumbers(mostNumbers) {
		changes = c.propose(changes, s.interpolated(c)...)
		fields := 0
		for _, d := range s.differences {
			isNumber := d.B != nil && (d.B.Unit == state.Plain || d.B.Unit == state.FixedPoint)
			if !isNumber || (d.B.Unit == state.FixedPoint) != (c.Kind == rules.Fractional) || fields == mostFields {
				continue
			}
			fields++
			amount := rules.Value(amountOf(d))
			changes = c.propose(changes, rules.Value(d.B.Raw), c.was+amount, c.was-amount)
		}
	}
	return changes
}

// A sample is the gauges that one value gave.
type sample struct {
	value  float64
	gauges []float64
}

// interpolated estimates the value from each differing field, and keeps the commonest estimates.
func (s *searcher) interpolated(c *candidate) []rules.Value {
	const mostValues = 4
	samples := []sample{{float64(c.was), make([]float64, len(s.scorer.gauges))}}
	for _, t := range c.trials {
		switch {
		case t.gauges != nil:
			samples = append(samples, sample{float64(t.change.Value), t.gauges})
		case !t.matters:
			samples = append(samples, sample{float64(t.change.Value), samples[0].gauges})
		}
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.value, b.value) })
	votes := map[rules.Value]int{}
	for gauge, wanted := range s.scorer.gauges {
		for _, guess := range guesses(samples, gauge, wanted) {
			value := rules.Value(math.Round(min(max(guess, float64(c.Min)), float64(c.Max))))
			if value != c.was && c.trialOf(value) == nil {
				votes[value]++
			}
		}
	}
	values := slices.SortedFunc(maps.Keys(votes), func(a, b rules.Value) int {
		return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a, b))
	})
	return values[:min(len(values), mostValues)]
}

// guesses takes the neighbouring samples that are closest to the wanted reading, and draws a line through them.
// If the reading lies between theirs, the midpoint is a guess too, since a gauge may move in steps.
func guesses(samples []sample, gauge int, wanted float64) (values []float64) {
	least := math.Inf(1)
	for i := 1; i < len(samples) && wanted != 0; i++ {
		low, high := samples[i-1], samples[i]
		lowMiss, highMiss := low.gauges[gauge]-wanted, high.gauges[gauge]-wanted
		isBetween := lowMiss*highMiss <= 0
		miss := min(math.Abs(lowMiss), math.Abs(highMiss))
		if isBetween {
			miss = -1 / (1 + miss) // better than any line that must be extended
		}
		if lowMiss == highMiss || miss >= least {
			continue
		}
		least = miss
		values = []float64{low.value + (high.value-low.value)*lowMiss/(lowMiss-highMiss)}
		if isBetween {
			values = append(values, (low.value+high.value)/2)
		}
	}
	return values
}

func (s *searcher) narrowIn() (changes []rules.Change) {
	const mostNumbers = 16
	if s.target.State == nil {
		return nil
	}
	for _, c := range s.promisingNumbers(mostNumbers) {
		changes = c.propose(changes, s.interpolated(c)...)
	}
	return changes
}

// roundValues takes the likeliest value of every number first, and then the next of each.
func (s *searcher) roundValues() []rules.Change {
	const mostNumbers = 24
	var changes []rules.Change
	rank := map[rules.Change]int{}
	for _, c := range s.promisingNumbers(mostNumbers) {
		for i, change := range c.propose(nil, c.likelyValues()...) {
			changes, rank[change] = append(changes, change), i
		}
	}
	slices.SortStableFunc(changes, func(a, b rules.Change) int { return cmp.Compare(rank[a], rank[b]) })
	return changes
}

// LikelyValues lists what a programmer might have written in place of the number was, the likeliest first.
func LikelyValues(p *rules.Parameter, was rules.Value) []rules.Value {
	return (&candidate{Parameter: p, was: was}).likelyValues()
}

// likelyValues lists what a programmer might have written in place of a number, the likeliest first.
func (c *candidate) likelyValues() (values []rules.Value) {
	was := float64(c.was)
	add := func(value float64) {
		// A decimal fraction becomes a raw value by rounding or by truncation.
		values = append(values, rules.Value(math.Round(value)), rules.Value(value))
	}
	around := func(step float64, count int) {
		for i := -count; i <= count; i++ {
			add(math.Round(was/step+float64(i)) * step)
		}
	}
	for _, factor := range []float64{0, 0.25, 1.0 / 3, 0.5, 2.0 / 3, 0.75, 0.8, 0.9, 1.1, 1.2, 1.25, 1.5, 2, 3, 4} {
		add(was * factor)
	}
	if c.Kind == rules.Fractional {
		around(1, 1)
		around(float64(one), 5)
		around(float64(one)/8, 4)
		around(float64(one)/4, 6)
		around(float64(one)/20, 6)
	} else {
		magnitude := math.Pow(10, math.Floor(math.Log10(max(10, math.Abs(was)))))
		around(1, 5)
		around(magnitude/2, 6)
		around(magnitude/10, 6)
		values = append(values, 16, 24, 32, 48, 64, 128)
	}
	if c.Unit == "%" {
		around(5, 10)
		around(25, 4)
		add(was + 100*(math.Sqrt2-1))
	}
	values = slices.DeleteFunc(values, func(v rules.Value) bool { return v < c.Min || v > c.Max || v == c.was })
	slices.SortFunc(values, c.compareValues)
	return slices.Compact(values)
}

// sweep tries every value near the closest trial of each of the closest numbers. A fraction goes by hundredths.
func (s *searcher) sweep() (changes []rules.Change) {
	const mostNumbers, reach = 8, 40
	for distance := range 1 + reach {
		for _, c := range s.promisingNumbers(mostNumbers) {
			step := 1.0
			if c.Kind == rules.Fractional {
				step = float64(one) / 100
			}
			for _, middle := range []rules.Value{c.was, c.closest().change.Value} {
				steps := math.Round(float64(middle) / step)
				for _, value := range []float64{steps + float64(distance), steps - float64(distance)} {
					changes = c.propose(changes, rules.Value(math.Round(value*step)))
				}
			}
		}
	}
	return changes
}
