package search_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/sites"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// The search leaves out a change that the watch does not list, and starts the others at the tick that it gives.
func TestAGeneratedChangeLeavesNoTraceBeforeTheWatchSaysThatItMatters(t *testing.T) {
	t.Parallel()
	d := desyncOf(t, "victory.time_limit=400")
	uses, _ := d.SiteUses(t.Context(), search.DefaultWork)
	firstTick := map[rules.Change]nova.Tick{}
	for _, use := range uses {
		firstTick[use.Change] = use.Tick
	}
	var k sim.Kernel
	var encoder state.Encoder
	random, traces := rand.New(rand.NewPCG(1, 2)), 0
	for range 1500 {
		p := rules.Generated()[random.IntN(len(rules.Generated()))]
		change := rules.Change{Parameter: p, Value: 1 + rules.Value(random.Int64N(int64(p.Max)))}
		tick, isListed := firstTick[change]
		if _, isConfined := change.Step(); isConfined && !isListed || tick == d.First+1 {
			continue // where a change matters in one step alone, only the one for all steps is listed
		}
		isCleanAt := func(tick nova.Tick) bool {
			for k.Tick() < tick {
				if !d.step(&k) {
					return false
				}
			}
			return k.Hash() == encoder.Hash(d.At(tick))
		}
		k.Load(sim.Host{Rules: rules.Current.With(change), Active: d.Host.Active}, d.States[0])
		if !isListed {
			tick = d.Last + 1
		}
		if !isCleanAt(tick - 1) {
			t.Errorf("%s (%s) leaves a trace before tick %d", change, p.About, tick)
		} else if !isCleanAt(d.Last) {
			traces++
		}
	}
	if traces < 20 {
		t.Errorf("only %d changes left a trace at all", traces)
	}
}

// desyncIn returns the desync of the first edit of a kind in a method that the match shows.
func desyncIn(t *testing.T, method string, operator sites.Operator) *desync {
	t.Helper()
	for _, p := range rules.Generated() {
		if p.Site.Places[0].Method != method || !p.Site.Operators.Has(operator) {
			continue
		}
		change := rules.ChangeOf(sites.Change{Site: uint16(p.Site.ID), Operator: operator})
		if d := smallMatch().desyncUnder(change); d != nil {
			return d
		}
	}
	t.Fatalf("the match shows no change %s in %s", operator, method)
	return nil
}

func TestAGeneratedChangeIsProvenAndItsMethodIsNamed(t *testing.T) {
	for _, c := range []struct {
		method   string
		operator sites.Operator
		isBare   bool
	}{
		{"CombatSystem.IsInRange", sites.Opposite, true},
		{"EntityManager.DespawnUnit", sites.OneMore, false},
		{"ProductionSystem.GetOrCreateRow", sites.OtherAxis, false},
	} {
		t.Run(c.method, func(t *testing.T) {
			t.Parallel()
			d := desyncIn(t, c.method, c.operator)
			target := d.target
			if c.isBare {
				target.State = nil
			}
			outcome := search.Rules(t.Context(), d.Match, target, search.Options{})
			if len(outcome.Findings) == 0 || !slices.Contains(places.Methods(outcome.Exact), c.method) {
				t.Fatalf("%s gives %v in %v", d.change.Parameter.About, outcome.Findings, outcome.Exact)
			}
			if f := outcome.Findings[0]; !d.isReproducedBy(f, f.Rule().Value) {
				t.Errorf("%s does not hold", f.Rule().Change)
			}
		})
	}
}

// To make room, such a trial would have to turn off a change of the clean run, and its proof would not say so.
func TestNoGeneratedChangeIsTriedBesideAsManyAsCanBeOn(t *testing.T) {
	d := desyncIn(t, "CombatSystem.IsInRange", sites.Opposite)
	var mattered []sites.Change
	for _, k := range []*sim.Kernel{d.kernel(), d.kernel(d.change)} {
		k.Watch()
		if err := d.commands.Play(t.Context(), k, d.Last, player.Hooks{}); err != nil {
			t.Fatal(err)
		}
		mattered = append(mattered, k.Mattered()...)
	}
	var idle []rules.Change
	for _, p := range rules.Generated() {
		if !slices.ContainsFunc(mattered, func(c sites.Change) bool { return int(c.Site) == p.Site.ID }) {
			idle = append(idle, rules.Change{Parameter: p, Value: p.Alternatives(0)[0]})
		}
	}
	onlyItsSite := search.Options{Skip: func(p *rules.Parameter) bool { return p != d.change.Parameter }}
	for on, isFound := range map[int]bool{sites.MostChanges - 1: true, sites.MostChanges: false} {
		d.Host.Rules = rules.Current.With(idle[:on]...)
		if outcome := search.Rules(t.Context(), d.Match, d.target, onlyItsSite); len(outcome.Findings) > 0 != isFound {
			t.Errorf("with %d changes on, got %v", on, outcome.Findings)
		}
	}
}
