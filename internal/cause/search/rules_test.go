package search_test

import (
	"context"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

// A small map and store keep these searches short.
var smallMatch = sync.OnceValue(func() botMatch { return skirmish(3, 800) })

func desyncOf(t *testing.T, rule string) *desync {
	t.Helper()
	changes, err := rules.ParseChanges(rule)
	if err != nil {
		t.Fatal(err)
	}
	d := smallMatch().desyncUnder(changes[0])
	if d == nil {
		t.Fatalf("%s never shows in the match", rule)
	}
	return d
}

func TestAChangedRuleIsFoundAndEveryClaimHolds(t *testing.T) {
	for _, rule := range []string{
		"combat.kinetic_against_light_percent=90", // a range of values fits
		"movement.separation_weight=0.37",         // no round value does
		"combat.step=before_vision",
		"pathfinding.refresh=never", // no checkpoint covers the flow fields
	} {
		t.Run(rule, func(t *testing.T) {
			t.Parallel()
			d := desyncOf(t, rule)
			outcome := search.Rules(t.Context(), d.Match, d.target, writtenOnly)
			isTrue := func(f search.Finding) bool {
				h := f.Rule()
				inRange := h.Low <= d.change.Value && d.change.Value <= h.High
				return h.Parameter == d.change.Parameter && (inRange || slices.Contains(h.Others, d.change.Value))
			}
			if !slices.ContainsFunc(outcome.Findings, isTrue) || d.rankOfSystem(outcome) != 0 {
				t.Fatalf("found %v, with %s", outcome.Findings, lead(outcome))
			}
			f, h := outcome.Findings[0], outcome.Findings[0].Rule()
			for _, value := range append([]rules.Value{h.Value, h.Low, h.High}, h.Others...) {
				if !d.isReproducedBy(f, value) {
					t.Errorf("%s does not hold with %s", h.Change, h.Parameter.Format(value))
				}
			}
			if h.Low < h.High && (d.isReproducedBy(f, h.Low-1) || d.isReproducedBy(f, h.High+1)) {
				t.Errorf("more fits than %d to %d", h.Low, h.High)
			}
		})
	}
}

func TestARuleThatIsLeftOutStillPointsToItsSystem(t *testing.T) {
	t.Parallel()
	d := desyncOf(t, "vision.forgets_visible=off")
	outcome := search.Rules(t.Context(), d.Match, d.target, d.withoutItsRule())
	if len(outcome.Findings) > 0 || d.rankOfSystem(outcome) != 0 {
		t.Errorf("got %s", lead(outcome))
	}
}

// The change gives the client's state when it is played on the last window alone.
func TestAChangeThatBreaksAnEarlierCheckpointIsNoProof(t *testing.T) {
	t.Parallel()
	late := desyncOf(t, "victory.time_limit=400")
	k := late.kernel()
	for k.Tick() < late.Window.Last {
		if k.Tick() == late.Window.First {
			k.SetRules(rules.Current.With(desyncOf(t, "vision.phase=1").change))
		}
		late.step(k)
	}
	target := search.Target{Hash: k.Hash(), State: k.State()}
	outcome := search.Rules(t.Context(), late.Match, target, writtenOnly)
	if len(outcome.Findings) > 0 {
		t.Errorf("%s was proven", outcome.Findings[0].Rule().Change)
	}
	if near := outcome.Suspects[0].Closest; near == nil || near.IsNew || near.Reproduced != near.Of {
		t.Errorf("the closest change is %v, and should be an exact one that is not new", near)
	}
}

// One wrong sum of credits can be met by some price, whatever its true cause.
func TestAnOddValueThatExplainsOneFieldIsContrived(t *testing.T) {
	t.Parallel()
	d := desyncOf(t, "economy.decay_percent=20")
	outcome := search.Rules(t.Context(), d.Match, d.target, d.withoutItsRule())
	if len(outcome.Findings) == 0 || !outcome.Findings[0].Rule().Contrived {
		t.Errorf("got %+v", outcome.Findings)
	}
}

func TestTheGeneratorPointsOutside(t *testing.T) {
	t.Parallel()
	d := desyncOf(t, "vision.interval=5")
	client := d.Window.End().Clone()
	client.Kernel.PRNG[0]++
	target := search.Target{Hash: new(state.Encoder).Hash(client), State: client}
	outcome := search.Rules(t.Context(), d.Match, target, search.Options{Work: search.DefaultWork / 100})
	if got := lead(outcome); got != "suspected outside" || !outcome.Exhausted {
		t.Errorf("got %s, and exhausted is %t", got, outcome.Exhausted)
	}
}

func TestABareHashIsEnough(t *testing.T) {
	t.Parallel()
	d := desyncOf(t, "vision.interval=5")
	outcome := search.Rules(t.Context(), d.Match, search.Target{Hash: d.target.Hash}, writtenOnly)
	if got := lead(outcome); !strings.HasPrefix(got, "proven vision.interval") {
		t.Errorf("got %s", got)
	}
}

func TestTheAnswerDoesNotDependOnTheNumberOfCores(t *testing.T) {
	d := desyncOf(t, "movement.separation_weight=0.37")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var outcomes []search.Outcome
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		options := search.Options{Work: search.DefaultWork / 160}
		outcomes = append(outcomes, search.Rules(t.Context(), d.Match, d.target, options))
	}
	if !reflect.DeepEqual(outcomes[0], outcomes[1]) || !outcomes[0].Exhausted {
		t.Errorf("one core gives %+v, and five give %+v", outcomes[0], outcomes[1])
	}
}

func TestACancelledSearchProvesNothing(t *testing.T) {
	d := desyncOf(t, "vision.interval=5")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if outcome := search.Rules(ctx, d.Match, d.target, search.Options{}); len(outcome.Findings) > 0 {
		t.Errorf("got %s", lead(outcome))
	}
}
