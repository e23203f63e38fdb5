package learn_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/recording"
)

var (
	surveySize  = flag.Int("survey", 0, "make this many builds with random changes, and print how often that works")
	surveyFirst = flag.Int("survey-from", 0, "begin the survey with the build of this number")
)

// TestSurvey makes builds with 1 to 10 changes, learns each from one match of bots, and plays another match under it.
// It passes over a build with a change that the first match does not show.
func TestSurvey(t *testing.T) {
	const ticks, mostChanges = 2600, 10
	if *surveySize == 0 {
		t.Skip("it runs only with -survey")
	}
	type counts struct{ builds, first, second, exact int }
	var bySize [1 + mostChanges]counts // the totals are at 0
	for n := *surveyFirst; n < *surveyFirst+*surveySize; n++ {
		seed := uint64(1000 + 2*n)
		changes := randomChanges(rand.New(rand.NewPCG(seed, 0)), 1+n%mostChanges, seed, ticks)
		build := builds.Newest.Derive("next", changes...)
		first := matchOf(build, seed, ticks)
		if !allMatter(changes, first) {
			continue
		}
		result := learn.Learn(t.Context(), evidenceOf(first), learn.Options{})
		playsSecond := plays(result.Build, matchOf(build, seed+1, ticks))
		for _, row := range []*counts{&bySize[0], &bySize[len(changes)]} {
			row.builds++
			row.first += count(result.IsComplete())
			row.second += count(playsSecond)
			row.exact += count(*result.Build.Rules == *build.Rules)
		}
		fmt.Printf("%d: %d changes, first match %t, second %t\n", n, len(changes), result.IsComplete(), playsSecond)
		if !playsSecond {
			fmt.Printf("  not found: %v\n", result.Build.Rules.ChangesTo(build.Rules))
		}
		for _, problem := range result.Problems {
			fmt.Printf("  %v\n", problem.Error)
		}
	}
	for size, row := range bySize[1:] {
		fmt.Printf("%2d changes: %+v\n", size+1, row)
	}
	fmt.Printf("in all: %+v\n", bySize[0])
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

// allMatter reports whether a match misses a hash without any one of its build's changes.
func allMatter(changes []rules.Change, r *recording.Recording) bool {
	for i := range changes {
		if plays(builds.Newest.Derive("", slices.Delete(slices.Clone(changes), i, i+1)...), r) {
			return false
		}
	}
	return true
}

// randomChanges draws figures of units and buildings, other figures, and listed logic, in the ratio 5 to 3 to 2.
// It keeps those that matter, beside the ones before them, in the match with this seed.
func randomChanges(random *rand.Rand, count int, seed uint64, ticks int) (changes []rules.Change) {
	var pools [3][]*rules.Parameter
	for _, p := range rules.Listed() {
		switch value := p.Get(rules.Current); {
		case !p.IsNumber():
			pools[2] = append(pools[2], p)
		case value != 0 && p.Definition != 0:
			pools[0] = append(pools[0], p)
		case value != 0 && (p.DamagePercent || value != 100) && !strings.HasSuffix(p.Name, "work_rate"):
			pools[1] = append(pools[1], p)
		}
	}
	for len(changes) < count {
		pool := pools[[]int{0, 0, 0, 0, 0, 1, 1, 1, 2, 2}[random.IntN(10)]]
		match := matchOf(builds.Newest.Derive("", changes...), seed, ticks)
		for range 50 {
			change := randomChange(random, pool[random.IntN(len(pool))])
			isNew := !slices.ContainsFunc(changes, func(c rules.Change) bool { return c.Parameter == change.Parameter })
			if more := append(
				slices.Clone(changes),
				change,
			); isNew &&
				!plays(builds.Newest.Derive("", more...), match) {
				changes = more
				break
			}
		}
	}
	return changes
}

// randomChange moves a number by 10 to 50 percent, and rounds it as a designer might.
func randomChange(random *rand.Rand, p *rules.Parameter) rules.Change {
	was := p.Get(rules.Current)
	if !p.IsNumber() {
		others := p.Alternatives(was)
		if p.Site != nil {
			others = []rules.Value{rules.Value(slices.Index(p.Names, "off"))}
		}
		return rules.Change{Parameter: p, Value: others[random.IntN(len(others))]}
	}
	step := 1.0
	switch {
	case p.Kind == rules.Fractional:
		step = float64(fix.One) / 4
	case was >= 1000:
		step = 50
	case was >= 100:
		step = 10
	case was >= 30:
		step = 5
	}
	steps := max(1, math.Round(float64(was)*(0.1+0.4*random.Float64())/step)) * float64(2*random.IntN(2)-1)
	value := rules.Value((math.Round(float64(was)/step) + steps) * step)
	return rules.Change{Parameter: p, Value: min(max(value, p.Min), p.Max)}
}
