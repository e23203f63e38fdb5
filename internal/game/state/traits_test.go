package state_test

import (
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

func TestEachTraitMarksItsFieldsAndNoOthers(t *testing.T) {
	fields := builds.Newest.Opening(1, [2]nova.Faction{}).State().Fields()
	for trait, want := range map[state.Trait][]string{
		state.Presence:   {"entities[].active"},
		state.Coordinate: {"entities[].position_x", "entities[].position_y"},
		state.Rotation:   {"entities[].rotation"},
		state.Health:     {"entities[].current_health"},
		state.Cooldown:   {"entities[].weapon_cooldown_ticks"},
		state.Credits:    {"economy.players[].credits"},
		state.Figure: {
			"entities[].move_speed", "entities[].radius", "entities[].sight_radius", "entities[].max_health",
			"economy.players[].power_provided", "economy.players[].power_required",
		},
	} {
		var got []string
		for _, f := range fields {
			if f.Is(trait) && !slices.Contains(got, f.Path.Pattern()) {
				got = append(got, f.Path.Pattern())
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("trait %d marks %v, want %v", trait, got, want)
		}
	}
}
