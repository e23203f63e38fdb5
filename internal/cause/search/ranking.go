package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
)

// Several changes often fit one desync: a hit of 9 for 7 may come from the weapon, the armor or the table.
// They are ranked by points against them, and the fewest come first. The points are judgements, not measurements.
const (
	// A number costs nothing if its value is round, as 3, 40 or 0.25 are, or if it is half or twice the old one.
	fairlyRound = 1 // 45, 0.3
	barelyRound = 2 // 125, 0.35
	notRound    = 4 // 47, 0.37
	contrived   = 8 // 473: fitted to the evidence, not written by anyone
	farOff      = 1 // more than twice the old value, or less than half

	// Any change to the code costs more than a round number.
	changedCode = 3
	// One more each: code that is added, a change that only one step sees, a step that moves further.
	littleMore = 1
	// A number that fits to the end of its range, or to twice itself, only turns a rule off.
	openEnded = 4
	// The fingerprint would have kept such a build out of the match, so these rank last.
	fingerprinted = 10

	// plainEnough is the most that a proven change may cost for the search to leave out its last resorts.
	plainEnough = 5
)

// Unlikeliness returns the points against a change. They are fewer for one that a real build is likelier to have.
func Unlikeliness(base *rules.Set, change rules.Change) int {
	c := candidate{Parameter: change.Parameter, was: change.Parameter.Get(base)}
	_, isConfined := change.Step()
	switch {
	case IsFingerprinted(change):
		return fingerprinted + c.oddness(change.Value)
	case c.IsNumber() && c.isNeutral(): // the game has no such number, unless someone added it
		return changedCode + 2*littleMore + c.oddness(change.Value)
	case c.IsNumber() && change.Value == 0: // that turns a rule off, as a change to the code does
		return changedCode
	case c.IsNumber():
		return c.oddness(change.Value)
	case c.Turn:
		other, isMove := rules.Turn(change.Value).Other()
		if !isMove { // a step that never runs would not have left the author's desk
			return changedCode + openEnded
		}
		return changedCode + littleMore*(distance(int(other), int(c.System))-1)
	case c.Kind == rules.Subset:
		return changedCode + littleMore*(bits.OnesCount64(uint64(change.Value^c.was))-1)
	case change.Operator().Family() == "value": // such as taking it as 0, which only stands in for a real slip
		return changedCode + 2*littleMore
	case isConfined, c.IsSwitch() && c.Format(change.Value) == "on":
		return changedCode + littleMore
	}
	return changedCode
}

func distance[T int | int64 | rules.Value](a, b T) T { return max(a-b, b-a) }

// IsFingerprinted reports whether the relay would have noticed a change: the fingerprint covers the figure,
// or the game made that very change together with a new fingerprint.
func IsFingerprinted(change rules.Change) bool {
	p := change.Parameter
	for i := 1; i < len(builds.All) && p.Site == nil; i++ {
		older, newer := builds.All[i-1].Rules, builds.All[i].Rules
		if older.Build != newer.Build && p.Get(older) == change.Value && p.Get(newer) != change.Value {
			return true
		}
	}
	return p.Fingerprinted || p.Definition != 0
}

// isOpenEnded reports whether a number fits so widely that it only turns a rule off.
func (f ChangedRule) isOpenEnded() bool {
	p := f.Parameter
	return p.IsNumber() && (f.High == p.Max || f.Low < f.High && (f.Low == p.Min || f.High > 2*f.Low))
}

// isContrived is stricter if only a field or two differ, since some value of some number will meet those.
func (s *searcher) isContrived(c *candidate, value rules.Value) bool {
	const fewFields = 2
	isEasyToMeet := s.target.State != nil && len(s.differences) <= fewFields
	return c.IsNumber() && (c.digitOddness(value) >= contrived || isEasyToMeet && c.digitOddness(value) >= notRound)
}

// isNeutral reports whether a number does nothing at its present value.
func (c *candidate) isNeutral() bool {
	isWhole := c.Unit == "%" && c.was == 100 || c.Kind == rules.Fractional && c.was == one
	return c.was == 0 || isWhole && !c.DamagePercent
}

// oddness is the points against a value of a number.
func (c *candidate) oddness(value rules.Value) int {
	switch {
	case !c.IsNumber():
		return 0
	case distance(value, c.was) > unitOf(c.Parameter) && (value > 2*c.was || 2*value < c.was):
		return c.digitOddness(value) + farOff
	}
	return c.digitOddness(value)
}

// compareValues puts the rounder of two values first, and of equally round ones the nearer.
func (c *candidate) compareValues(a, b rules.Value) int {
	return cmp.Or(c.oddness(a)-c.oddness(b), cmp.Compare(distance(a, c.was), distance(b, c.was)), cmp.Compare(a, b))
}

func (c *candidate) digitOddness(value rules.Value) int {
	change := distance(value, c.was)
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
		return min(fairlyRound, decimalOddness(value, change)) // round in binary
	}
	return decimalOddness(value, change)
}

func fractionOddness(raw, change rules.Value) int {
	// isMultiple allows for the rounding of a fraction to a raw value, which is less than one unit.
	isMultiple := func(parts float64) bool {
		scaled := float64(raw) * parts / float64(one)
		return math.Abs(scaled-math.Round(scaled)) < 0.99*parts/float64(one)
	}
	switch {
	case isMultiple(4):
		return 0
	case isMultiple(10) || isMultiple(8) || isMultiple(3):
		return fairlyRound
	case isMultiple(20) || isMultiple(16):
		return barelyRound
	case isMultiple(100) || change == 1:
		return notRound
	}
	return contrived
}

func decimalOddness(value, change rules.Value) int {
	digits := max(value, -value)
	for digits >= 10 && digits%10 == 0 {
		digits /= 10
	}
	switch {
	case digits < 10:
		return 0
	case digits < 100 && digits%5 == 0:
		return fairlyRound
	case digits < 1000 && digits%5 == 0 || change == 1 || digits < 100 && value >= 100:
		return barelyRound
	case digits < 100 || change <= 5:
		return notRound
	}
	return contrived
}

// weight turns points into odds: each point halves them.
func (t *ruleTrial) weight() float64 { return math.Ldexp(1, -t.unlikeliness) }

// fitting lists the likeliest value of each parameter that fits the window and passes a test, the likeliest first.
//
// Each change that fits is one more way for its system to be wrong. So a change also gets a point for each time
// that the odds of the best system are twice those of its own.
func (s *searcher) fitting(wanted func(*ruleTrial) bool) (trials []*ruleTrial) {
	var systemPoints [rules.SystemCount]int
	var ofSystem [rules.SystemCount]float64
	ofMethod := map[string]float64{}
	for _, c := range s.candidates {
		own := slices.DeleteFunc(slices.Clone(c.trials), func(t *ruleTrial) bool {
			return !t.fits || t.history == broken
		})
		if len(own) == 0 {
			continue
		}
		likelier := func(a, b *ruleTrial) int {
			return cmp.Or(a.unlikeliness-b.unlikeliness, wordlessness(a)-wordlessness(b),
				c.compareValues(a.change.Value, b.change.Value))
		}
		weight := slices.MinFunc(own, likelier).weight()
		ofSystem[c.System] += weight
		ofMethod[firstMethod(c.Parameter)] += weight
		if own = slices.DeleteFunc(own, func(t *ruleTrial) bool { return !wanted(t) }); len(own) > 0 {
			trials = append(trials, slices.MinFunc(own, likelier))
		}
	}
	for system, weight := range ofSystem {
		if weight > 0 {
			systemPoints[system] = math.Ilogb(slices.Max(ofSystem[:]) / weight)
		}
	}
	points := func(t *ruleTrial) int { return t.unlikeliness + systemPoints[t.change.Parameter.System] }
	slices.SortStableFunc(trials, func(a, b *ruleTrial) int {
		p, q := a.change.Parameter, b.change.Parameter
		return cmp.Or(points(a)-points(b), cmp.Compare(ofSystem[q.System], ofSystem[p.System]),
			wordlessness(a)-wordlessness(b), cmp.Compare(ofMethod[firstMethod(q)], ofMethod[firstMethod(p)]))
	})
	return trials
}

// wordlessness is 1 for a generated change that has no sentence of its own, and so tells the reader less.
func wordlessness(t *ruleTrial) int {
	if p := t.change.Parameter; p.Site != nil && p.Format(t.change.Value) != "off" {
		return 1
	}
	return 0
}

// worthListing leaves out each generated change in a method that a likelier change already points to.
func worthListing(trials []*ruleTrial) []*ruleTrial {
	listed := map[string]bool{}
	return slices.DeleteFunc(trials, func(t *ruleTrial) bool {
		p := t.change.Parameter
		if p.Site != nil && listed[firstMethod(p)] {
			return true
		}
		for _, place := range p.Places() {
			listed[place.Method] = true
		}
		return false
	})
}

// The tiers of causes, in the order in which they are listed.
const (
	plainRule = iota
	ofCommand
	fingerprintedRule
	ofState
	fromOutside
	contrivedRule
)

func tierOf(f Finding) int {
	switch h := f.Hypothesis.(type) {
	case ChangedRule:
		if h.Contrived {
			return contrivedRule
		} else if IsFingerprinted(h.Change) {
			return fingerprintedRule
		}
		return plainRule
	case Interference:
		return fromOutside
	case commandFault:
		return ofCommand
	}
	return ofState
}

// IsEqualOf reports whether a cause is about as likely as the first. A command that was lost, refused or let
// through is as likely as a rule, since a changed check does just that.
func (f Finding) IsEqualOf(first Finding) bool {
	_, isAccepted := f.Hypothesis.(AcceptedCommand)
	wrong, _ := f.Hypothesis.(WrongCommand)
	isOfCheck := isAccepted || wrong.Mishap == Skipped || wrong.Mishap == Unreceived
	return tierOf(f) == tierOf(first) || isOfCheck && tierOf(first) == plainRule
}

// likeliestCauses merges changed rules and one-off faults. The best of the faults keeps a place among many rules.
func likeliestCauses(changes, faults []Finding) []Finding {
	// A fault that merely writes the differences in says less than the interference whose traces they are.
	if slices.ContainsFunc(faults, func(f Finding) bool { return tierOf(f) == fromOutside }) {
		faults = slices.DeleteFunc(faults, func(f Finding) bool { return tierOf(f) == ofState && f.Overwrites })
	}
	causes := slices.Concat(between(changes, 0, MaxFindings-min(len(faults), 1)), faults)
	slices.SortStableFunc(causes, func(a, b Finding) int { return tierOf(a) - tierOf(b) })
	return between(causes, 0, MaxFindings)
}
