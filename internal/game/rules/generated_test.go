package rules

import (
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/sites"
)

func TestEveryGeneratedValueIsStoredAndReadsBack(t *testing.T) {
	names, families := map[string]bool{}, map[string]bool{}
	for _, p := range Parameters() {
		names[p.Name] = true
	}
	set := *Current
	for _, p := range Generated() {
		if names[p.Name] {
			t.Errorf("two rules are called %s", p.Name)
		}
		names[p.Name] = true
		for _, value := range p.Alternatives(0) {
			change := Change{p, value}
			p.Put(&set, value)
			if parsed, err := p.Parse(string(p.Format(value))); err != nil || parsed != value || p.Get(&set) != value {
				t.Fatalf("%s reads back as %d, and is stored as %d: %v", change, parsed, p.Get(&set), err)
			}
			families[change.Operator().Family()] = true
		}
		if p.Put(&set, 0); set.Sites != (sites.Changes{}) {
			t.Fatalf("%s cannot be turned off", p.Name)
		}
	}
	const wanted = "edge negate forced logical arithmetic literal statement jump minmax xy value"
	for family := range strings.FieldsSeq(wanted) {
		if !families[family] {
			t.Errorf("no site has an operator of the family %s", family)
		}
	}
}

func TestAGeneratedChangeIsLikeAnyOther(t *testing.T) {
	var texts []string
	for _, p := range Generated()[:sites.MostChanges+1] {
		texts = append(texts, Change{p, p.Max}.String())
	}
	changes, err := ParseChanges(texts[1], "combat.shot_starts_cooldown=off", "economy.harvest_rate=3")
	if err != nil {
		t.Fatal(err)
	}
	changed := Current.With(changes...)
	forwards, backwards := Current.ChangesTo(changed), changed.ChangesTo(Current)
	if len(forwards) != 3 || *Current.With(forwards...) != *changed || *changed.With(backwards...) != *Current {
		t.Errorf("the changes are %v, and back %v", forwards, backwards)
	}
	if _, err := ParseChanges(texts...); err == nil || !strings.Contains(err.Error(), "at most 8") {
		t.Errorf("nine changes give %v", err)
	}
}

func TestAnUnknownNameGetsAHint(t *testing.T) {
	for name, want := range map[string]string{
		"economy.harvst_rate":       "did you mean economy.harvest_rate?",
		"starts_cooldown":           "combat.shot_starts_cooldown",
		"combat.is_in_range.000000": "holds only within one release",
	} {
		if _, err := Find(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestEveryRuleHasAPlaceOfItsOwn(t *testing.T) {
	for _, p := range slices.Concat(Parameters(), Generated()) {
		if own := p.ownPlaces(); len(own) == 0 || own[0].File() == "" {
			t.Errorf("%s has the places %v", p.Name, own)
		}
	}
}

func TestARuleOutsideItsSystemsFolderHasItsRealPlace(t *testing.T) {
	for name, want := range map[string]string{
		"combat.generic_unit.damage":              "WeaponProfiles.BuildTable",
		"construction.checks.building_affordable": "UnitCommandStateView.CanAfford",
		"construction.footprint":                  "SimDefinitions.BuildingFootprintCells",
		"construction.work_rate":                  "PlayerEconomyState.ProductionSpeedMultiplierQ16",
		"economy.step":                            "MatchRunner.InitializeMatch",
		"execution.command_order":                 "SimulationKernel.ApplyDueBatches",
		"execution.step":                          "SimulationKernel.StepTick",
		"movement.arrival_clears":                 "UnitState.Stop",
		"movement.ticks_per_second":               "SimClock.TicksPerSecond",
		"movement.unit_radius":                    "UnitState.UnitState",
		"production.alliance.builder.cost":        "SimDefinitions.Units",
		"production.index_reuse":                  "EntityManager.DespawnUnit",
		"victory.runs_on_when_decided":            "SimulationKernel.StepTick",
		"vision.unit_sight":                       "UnitState.DefaultSightRadius",
	} {
		p, err := Find(name)
		if err != nil {
			t.Error(err)
		} else if got := places.Methods(p.Places()); !slices.Contains(got[:min(2, len(got))], want) {
			t.Errorf("%s has the places %v, want %s", name, got, want)
		}
	}
}
