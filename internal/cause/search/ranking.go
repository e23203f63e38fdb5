package search

import (
	"math"
	"math/bits"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
)

// Several changes often fit one desync: a hit of 9 for 7 may come from the weapon, the armor or the table.
// They are ranked by how unlikely each is before any evidence. The figures are judgements, not measurements.

// contrived is the oddness from which a value looks fitted to the evidence, not written by anyone.
const contrived = 4

// isContrived is stricter if only a field or two differ, since some value of some number will meet those.
func (s *searcher) isContrived(c *candidate, value rules.Value) bool {
	const fewFields, notRound = 2, 2
	isEasyToMeet := s.target.State != nil && len(s.differences) <= fewFields
	return c.IsNumber() && (c.oddness(value) >= contrived || isEasyToMeet && c.digitOddness(value) >= notRound)
}

// Unlikeliness is lower for a change that a real build is more likely to have.
func Unlikeliness(base *rules.Set, change rules.Change) float64 {
	c := candidate{Parameter: change.Parameter, was: change.Parameter.Get(base)}
	switch {
	case c.Definition != 0:
		return 1.5 + c.oddness(change.Value)
	// The fingerprint would have kept such a build out of the match.
	case c.Fingerprinted, isOfOtherFamily(change):
		return 2 + c.oddness(change.Value)
	// The game has no such number, unless someone added it.
	case c.IsNumber() && c.isNeutral():
		return 2.5 + c.oddness(change.Value)
	case c.IsNumber():
		return c.oddness(change.Value)
	case c.Turn:
		other, isMove := rules.Turn(change.Value).Other()
		if !isMove {
			return 3.5
		}
		return 1 + math.Abs(float64(other)-float64(c.System))/2
	case c.Kind == rules.Subset:
		return 0.75 + float64(bits.OnesCount64(uint64(change.Value^c.was)))/2
	// Code is dropped more often than it is added.
	case c.IsSwitch() && c.Format(change.Value) == "on":
		return 1.75
	}
	return 1.25
}

// isOfOtherFamily reports whether the change is one that the game made together with its fingerprint.
func isOfOtherFamily(change rules.Change) bool {
	for i := 1; i < len(builds.All); i++ {
		older, newer := builds.All[i-1].Rules, builds.All[i].Rules
		if older.Build != newer.Build && change.Parameter.Get(older) == change.Value &&
			change.Parameter.Get(newer) != change.Value {
			return true
		}
	}
	return false
}

// rangeEndPenalty is what a number loses in rank if it fits up to the end of its range.
// It then only turns a rule off, which a decision says more plainly.
func rangeEndPenalty(f ChangedRule) float64 {
	if p := f.Change.Parameter; p.IsNumber() && (f.High == p.Max || f.Low == p.Min && f.Low < f.High) {
		return 1.5
	}
	return 0
}

// isNeutral reports whether a number does nothing at its present value.
func (c *candidate) isNeutral() bool {
	isWhole := c.Unit == "%" && c.was == 100 || c.Kind == rules.Fractional && c.was == one
	return c.was == 0 || isWhole && !c.DamagePercent
}

// oddness is 0 for a round value next to the present one, and grows with its digits and its distance.
func (c *candidate) oddness(value rules.Value) float64 {
	if !c.IsNumber() {
		return 0
	}
	unit := float64(unitOf(c.Parameter))
	distance := math.Abs(float64(value-c.was)) / max(math.Abs(float64(c.was)), unit)
	return c.digitOddness(value) + min(1, math.Log2(1+distance)/3)
}

func (c *candidate) digitOddness(value rules.Value) float64 {
	change := max(value-c.was, c.was-value)
	switch {
	case value == 2*c.was || 2*value == c.was:
		return 0
	// A raw unit or two is how a constant is rounded, but nobody adds a length that small.
	case c.Kind == rules.Fractional && c.isNeutral() && change < one/1000:
		return contrived
	case c.Kind == rules.Fractional:
		return fractionOddness(value, change)
	case change == 1 && c.was < 20:
		return 0
	case c.Unit != "%" && value > 0 && (value <= 128 && value%8 == 0 || bits.OnesCount64(uint64(value)) == 1):
		return min(0.25, decimalOddness(value, change)) // round in binary
	}
	return decimalOddness(value, change)
}

func fractionOddness(raw, change rules.Value) float64 {
	// isMultiple allows for the rounding of a fraction to a raw value, which is less than one unit.
	isMultiple := func(parts float64) bool {
		scaled := float64(raw) * parts / float64(one)
		return math.Abs(scaled-math.Round(scaled)) < 0.99*parts/float64(one)
	}
	switch {
	case isMultiple(4):
		return 0
	case isMultiple(10) || isMultiple(8) || isMultiple(3):
		return 0.5
	case isMultiple(20) || isMultiple(16):
		return 1
	case isMultiple(100) || change == 1:
		return 2
	}
	return contrived
}

func decimalOddness(value, change rules.Value) float64 {
	digits := max(value, -value)
	for digits >= 10 && digits%10 == 0 {
		digits /= 10
	}
	switch {
	case digits < 10:
		return 0
	case digits < 100 && digits%5 == 0:
		return 0.25
	case digits < 1000 && digits%5 == 0 || change == 1 || digits < 100 && value >= 100:
		return 1
	case digits < 100 || change <= 5:
		return 2
	}
	return contrived
}
