package rules_test

import (
	"math"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
)

func TestEveryParameterIsDescribedAndHasALegalValue(t *testing.T) {
	named := map[string]bool{}
	for _, p := range rules.Parameters() {
		value := p.Get(rules.Current)
		if named[p.Name] || !strings.HasPrefix(p.Name, p.System.String()+".") || p.About == "" {
			t.Errorf("%s is named twice, under another system, or not described", p.Name)
		}
		if value < p.Min || value > p.Max || p.Min == p.Max {
			t.Errorf("%s is %d, in a range of %d to %d", p.Name, value, p.Min, p.Max)
		}
		named[p.Name] = true
	}
}

func TestEveryValueReadsBackAndChangesOnlyItsParameter(t *testing.T) {
	for _, p := range rules.Parameters() {
		usual := p.Get(rules.Current)
		for _, value := range append(p.Alternatives(usual), p.Min, p.Max, usual) {
			change := rules.Change{Parameter: p, Value: value}
			read, err := rules.ParseChanges(change.String())
			if err != nil || read[0] != change || p.Get(rules.Current.With(change)) != value {
				t.Errorf("%s reads back as %v: %v", change, read, err)
			}
		}
		change := rules.Change{Parameter: p, Value: p.Max}
		if usual == p.Max {
			change.Value = p.Min
		}
		if changed := rules.Current.ChangesTo(rules.Current.With(change)); len(changed) != 1 {
			t.Errorf("%s makes the changes %v", change, changed)
		}
	}
}

func TestFingerprintedMarksTheFiguresThatChangeTheFingerprint(t *testing.T) {
	for _, p := range rules.Parameters() {
		change := rules.Change{Parameter: p, Value: p.Max}
		if p.Get(rules.Current) == p.Max {
			change.Value = p.Min
		}
		changes := rules.Current.With(change).Fingerprint(rules.CurrentHashing) != rules.Current.Build
		if changes != p.Fingerprinted {
			t.Errorf("%s changes the fingerprint: %v, but Fingerprinted is %v", p.Name, changes, p.Fingerprinted)
		}
	}
}

func TestWrongChangesAreRefusedWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"economy.harvest_rate":                          "NAME=VALUE",
		"harvest_rate=3":                                "did you mean economy.harvest_rate",
		"economy.decay_interval=0":                      "from 1 to",
		"economy.harvest_rate=2.5":                      "a whole number",
		"economy.harvest_rate=NaN":                      "a whole number",
		"economy.harvest_rate=":                         "a whole number",
		"movement.goal_offset=1.1":                      "a number from 0 to 1",
		"combat.armor=thick":                            "one of the_targets, the_attackers",
		"execution.stop_clears=cargo+":                  "joined by +",
		"economy.harvest_rate=3 economy.harvest_rate=4": "two values",
	} {
		if _, err := rules.ParseChanges(strings.Fields(text)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q in it", text, err, want)
		}
	}
}

func TestRoundings(t *testing.T) {
	// These are 75% of 450, 454, 451 and 400: 337.5, 340.5, 338.25 and 300.
	for rounding, want := range map[rules.Rounding][4]int64{
		rules.Down: {337, 340, 338, 300}, rules.Up: {338, 341, 339, 300},
		rules.HalfUp: {338, 341, 338, 300}, rules.HalfEven: {338, 340, 338, 300},
	} {
		for i, amount := range []int64{450, 454, 451, 400} {
			if got := rounding.Percent(amount, 75); got != want[i] {
				t.Errorf("rounding %d gives %d for 75%% of %d, want %d", rounding, got, amount, want[i])
			}
		}
	}
	if got := rules.Down.Percent(math.MaxInt64, 25); got != math.MaxInt64/4 {
		t.Errorf("a quarter of the largest balance is %d", got)
	}
}
