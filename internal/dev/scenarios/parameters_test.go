package scenarios_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
)

// idle lists the parameters that change nothing by themselves, each with the rules that bring it into play.
var idle = []struct{ pattern, why, given string }{
	{`^combat\.energy_against`, "no weapon is of this type", "combat.alliance.artillery.type=Energy"},
	{`^combat\.fire_against`, "no weapon is of this type", "combat.alliance.artillery.type=Fire"},
	{`^combat\.bio_against`, "no weapon is of this type", "combat.alliance.artillery.type=Bio"},
	{`^combat\.radiation_against`, "no weapon is of this type", "combat.alliance.artillery.type=Radiation"},
	{`decays_before_harvest$`, "a deposit acts below the cap, and decay above it", "economy.delivery_is_capped=off"},
	{`checks\.on_grid$`, "no map is larger than the grid", "construction.checks.on_map=off"},
	{
		`repairs_before_sites$`, "a site cannot be repaired, and is finished at full health",
		"construction.checks.repairs_finished=off construction.finish_heals=off",
	},
}

// otherValues lists values to try: for a number, the nearest ones first.
func otherValues(p *rules.Parameter, present rules.Value) []rules.Value {
	if !p.IsNumber() {
		return p.Alternatives(present)
	}
	step := rules.Value(1)
	if p.Kind == rules.Fractional {
		step = rules.Value(fix.One / 16)
	}
	return slices.DeleteFunc([]rules.Value{
		present + step, present - step, 2*present + 16*step,
	}, func(v rules.Value) bool {
		return v < p.Min || v > p.Max
	})
}

func matters(p *rules.Parameter, set *rules.Set, usual baseline) bool {
	return slices.ContainsFunc(otherValues(p, p.Get(set)), func(value rules.Value) bool {
		return usual.differsUnder(set.With(rules.Change{Parameter: p, Value: value}))
	})
}

func TestEveryParameterChangesSomeScenario(t *testing.T) {
	t.Parallel()
	usual, rest := play(rules.Current), slices.Clone(rules.Parameters())
	for _, exception := range idle {
		changes, err := rules.ParseChanges(strings.Fields(exception.given)...)
		if err != nil {
			t.Fatal(err)
		}
		set, isListed := rules.Current.With(changes...), regexp.MustCompile(exception.pattern).MatchString
		given := play(set)
		for _, p := range rest {
			if isListed(p.Name) && !matters(p, set, given) {
				t.Errorf("%s is idle because %s, but even with %s", p.Name, exception.why, exception.given)
			}
		}
		before := len(rest)
		rest = slices.DeleteFunc(rest, func(p *rules.Parameter) bool { return isListed(p.Name) })
		if len(rest) == before {
			t.Errorf("no parameter matches %s", exception.pattern)
		}
	}
	for _, p := range rest {
		if !matters(p, rules.Current, usual) {
			t.Errorf("%s changes no scenario: add one that reaches it", p.Name)
		}
	}
}
