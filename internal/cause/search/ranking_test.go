package search_test

import (
	"testing"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
)

func TestPlainerChangesHaveFewerPoints(t *testing.T) {
	changes, err := rules.ParseChanges(
		"economy.harvest_rate=3", "construction.sell_refund_percent=45", "combat.shot_starts_cooldown=off",
		"combat.step=before_movement", "combat.kinetic_against_light_percent=473",
		"movement.alliance.harvester.speed=2")
	if err != nil {
		t.Fatal(err)
	}
	for i, change := range changes[1:] {
		if search.Unlikeliness(rules.Current, changes[i]) >= search.Unlikeliness(rules.Current, change) {
			t.Errorf("%s does not rank above %s", changes[i], change)
		}
	}
}
