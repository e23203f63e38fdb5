package search_test

import (
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
)

// Each rule is left out of the search, so nothing is proven and the other evidence has to find its system.
func TestEachKindOfCluePointsToItsSystem(t *testing.T) {
	match := opening(1, 1500)
	for rule, want := range map[string]search.ClueKind{
		"numerics.rounds_each_square=off":       search.LastBits,
		"pathfinding.eviction=newest":           search.Steered,
		"production.spawns_in_middle=on":        search.Spawned,
		"execution.formation_skips_immobile=on": search.Ordered,
		"movement.alliance.harvester.speed=1.8": search.StoredFigure,
	} {
		t.Run(rule, func(t *testing.T) {
			t.Parallel()
			changes, err := rules.ParseChanges(rule)
			if err != nil {
				t.Fatal(err)
			}
			d := match.desyncUnder(changes[0])
			outcome := search.Rules(t.Context(), d.Match, d.target, d.withoutItsRule())
			isWanted := func(c search.Clue) bool { return c.Kind == want }
			rank := d.rankOfSystem(outcome)
			if rank < 0 || rank > 1 || !slices.ContainsFunc(outcome.Suspects[rank].Clues, isWanted) {
				t.Errorf("got %+v", outcome.Suspects)
			}
		})
	}
}
