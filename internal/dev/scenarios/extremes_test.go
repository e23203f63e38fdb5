package scenarios_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/scenarios"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
)

var exhaustive = flag.Bool("exhaustive", false, "try each value of each parameter by itself, on every scenario")

// legalValue maps any number to a value that the parameter takes.
func legalValue(p *rules.Parameter, number uint64) rules.Value {
	if p.Kind == rules.Subset {
		return rules.Value(number) & p.Max
	}
	return p.Min + rules.Value(number%uint64(p.Max-p.Min+1))
}

// extremes has every choice of every parameter, and of the others the ends of the range, 0, 1 and a random value.
func extremes(random *rand.Rand) (changes []rules.Change) {
	for _, p := range rules.Parameters() {
		values := []rules.Value{p.Min, p.Max, 0, legalValue(p, 1), legalValue(p, random.Uint64())}
		for choice := range rules.Value(len(p.Names)) {
			if p.Kind == rules.Choice {
				values = append(values, choice)
			}
		}
		slices.Sort(values)
		for _, value := range slices.Compact(values) {
			if value >= p.Min && value != p.Get(rules.Current) {
				changes = append(changes, rules.Change{Parameter: p, Value: value})
			}
		}
	}
	return changes
}

// requireSound fails if a scenario panics under the changes, or if the fast and the plain forms diverge.
// The game's throws are no failure.
func requireSound(t *testing.T, s scenarios.Scenario, build *builds.Build, changes ...rules.Change) {
	defer func() {
		if thrown := recover(); thrown != nil {
			t.Errorf("%s under %s with %v panics: %v", s.Name, build, changes, thrown)
		}
	}()
	host := hostOf(build.Rules.With(changes...))
	fast := slices.Collect(s.Hashes(host))
	host.Plain = true
	if plain := slices.Collect(s.Hashes(host)); !slices.Equal(fast, plain) {
		t.Errorf("%s under %s with %v: the fast and the plain forms differ", s.Name, build, changes)
	}
}

func TestEveryBuildPlaysAlikeInThePlainForms(t *testing.T) {
	t.Parallel()
	for _, build := range builds.All {
		for _, s := range scenarios.All {
			requireSound(t, s, build)
		}
	}
}

// To be quick this tries the values in groups, each on two scenarios. make extremes tries each alone, on all.
func TestNoLegalValuePanics(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	changes := extremes(random)
	if *exhaustive {
		for _, change := range changes {
			for _, s := range scenarios.All {
				requireSound(t, s, builds.Newest, change)
			}
		}
		return
	}
	random.Shuffle(len(changes), func(i, j int) { changes[i], changes[j] = changes[j], changes[i] })
	for group := range slices.Chunk(changes, 16) {
		for range 2 {
			requireSound(t, scenarios.All[random.IntN(len(scenarios.All))], builds.All[random.IntN(len(builds.All))],
				group...)
		}
	}
}

// FuzzRuleValues takes changes of six bytes each: two pick the parameter, and four its value.
func FuzzRuleValues(f *testing.F) {
	for i := range uint8(len(scenarios.All)) {
		f.Add(i, i, []byte{i, 0, 1, 0, 0, 0, 7 * i, 1, 0, 0, 0, 0})
	}
	f.Fuzz(func(t *testing.T, scenario, build uint8, data []byte) {
		var changes []rules.Change
		for in := wire.NewReader(data, 0); in.Left() >= 6; {
			p := rules.Parameters()[int(in.U16())%len(rules.Parameters())]
			changes = append(changes, rules.Change{Parameter: p, Value: legalValue(p, uint64(in.U32()))})
		}
		requireSound(t, scenarios.All[int(scenario)%len(scenarios.All)], builds.All[int(build)%len(builds.All)],
			changes...)
	})
}
