package rulesearch_test

import (
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/cause/rulesearch"
	"github.com/novarec/novarec/internal/game/rules"
)

// Each rule is left out of the search, so nothing is proven and the other evidence has to find its system.
func TestEachKindOfCluePointsToItsSystem(t *testing.T) {
	match := opening(1, 1500)
	for rule, want := range map[string]rulesearch.ClueKind{
		"numerics.rounds_each_square=off":       rulesearch.LastBits,
		"pathfinding.eviction=newest":           rulesearch.Steered,
		"production.spawns_in_middle=on":        rulesearch.Spawned,
		"execution.formation_skips_immobile=on": rulesearch.Ordered,
		"movement.alliance.harvester.speed=1.8": rulesearch.StoredFigure,
	} {
		t.Run(rule, func(t *testing.T) {
			t.Parallel()
			changes, err := rules.ParseChanges(rule)
			if err != nil {
				t.Fatal(err)
			}
			d := match.desyncUnder(changes[0])
			options := rulesearch.Options{Without: d.change.Parameter}
			outcome := rulesearch.Search(t.Context(), d.Match, d.target, options)
			isWanted := func(c rulesearch.Clue) bool { return c.Kind == want }
			if d.rankOfSystem(outcome) != 0 || !slices.ContainsFunc(outcome.Suspects[0].Clues, isWanted) {
				t.Errorf("got %s, with the clues %v", lead(outcome), outcome.Suspects[0].Clues)
			}
		})
	}
}
