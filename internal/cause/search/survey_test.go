package search_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
)

var (
	surveySize = flag.Int("rules", 0, "the number of changed numbers, and of changed decisions, for TestRatesForRules")
	surveySeed = flag.Uint64("rules-seed", 1, "the seed of TestRatesForRules")
)

// TestRatesForRules measures the rates of docs/performance.md. Each change is searched for twice:
// as it is, and with its whole parameter taken out of the search, as a rule that novarec lacks.
func TestRatesForRules(t *testing.T) {
	if *surveySize == 0 {
		t.Skip("this is a measurement that takes minutes: run make survey")
	}
	var matches []botMatch
	for seed := range uint64(8) {
		matches = append(matches, opening(*surveySeed*8+seed, 6000))
	}
	for _, kind := range []string{"numbers", "decisions"} {
		random := rand.New(rand.NewPCG(*surveySeed, uint64(len(kind))))
		var proven, systemFirst, unseenProven, unseenFirst, unseenListed int
		for done := 0; done < *surveySize; {
			d := matches[random.IntN(len(matches))].desyncUnder(randomChange(random, kind == "numbers"))
			if d == nil {
				continue
			}
			done++
			seen := search.Rules(t.Context(), d.Match, d.target, search.Options{})
			unseen := search.Rules(t.Context(), d.Match, d.target, d.withoutItsRule())
			count(&proven, len(seen.Findings) > 0)
			count(&systemFirst, d.rankOfSystem(seen) == 0)
			count(&unseenProven, len(unseen.Findings) > 0)
			count(&unseenFirst, d.rankOfSystem(unseen) == 0)
			count(&unseenListed, d.rankOfSystem(unseen) >= 0)
			if len(seen.Findings) == 0 || d.rankOfSystem(seen) != 0 || d.rankOfSystem(unseen) != 0 {
				t.Logf("%s at tick %d: %s; without it, %s", d.change, d.Window.Last, lead(seen), lead(unseen))
			}
			for _, f := range slices.Concat(seen.Findings, unseen.Findings) {
				if !d.isReproducedBy(f, f.Rule().Change.Value) {
					t.Errorf("%s is a false proof of %s", f.Rule().Change, d.change)
				}
			}
		}
		t.Logf("%d %s: %d proven, and the right system first in %d", *surveySize, kind, proven, systemFirst)
		t.Logf("with the parameter taken out: %d proven by another, the right system first in %d and listed in %d",
			unseenProven, unseenFirst, unseenListed)
	}
}

func count(counter *int, holds bool) {
	if holds {
		*counter++
	}
}

// rankOfSystem is -1 if the changed system is no suspect. For a step that moved, the step that it passed is right too.
func (d *desync) rankOfSystem(outcome search.Outcome) int {
	passed, isMove := rules.Turn(d.change.Value).Other()
	return slices.IndexFunc(outcome.Suspects, func(s search.Suspect) bool {
		return s.System == d.change.Parameter.System || d.change.Parameter.Turn && isMove && s.System == passed
	})
}

func lead(outcome search.Outcome) string {
	switch {
	case len(outcome.Findings) > 0:
		return "proven " + outcome.Findings[0].Rule().Change.String()
	case len(outcome.Suspects) == 0:
		return "no suspect"
	case outcome.Suspects[0].Closest == nil:
		return "suspected " + outcome.Suspects[0].System.String()
	}
	return "suspected " + outcome.Suspects[0].Closest.Change.String()
}
