package sim_test

import (
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
)

// BenchmarkChangedRule plays 50 ticks of a battle, as a trial of the search does.
func BenchmarkChangedRule(b *testing.B) {
	for name, units := range map[string]int{"60-units": 30, "1000-units": 500} {
		start := bot.Armies(1, units)
		bot.Replay(start, bot.Plan{Seed: 1, Ticks: 150, Pace: 8})
		for _, rule := range []string{
			"", "combat.extra_damage=1", "combat.extra_range=0.25", "combat.order=by_index_reversed",
			"movement.slide=y_then_x", "movement.order=by_index_reversed", "movement.push=product_over_distance",
			"numerics.multiply=half_up", "numerics.square_root=floor", "vision.extra_squared=1", "vision.phase=1",
			"pathfinding.diagonals=not_past_corners",
		} {
			changes, err := rules.ParseChanges(strings.Fields(rule)...)
			if err != nil {
				b.Fatal(err)
			}
			b.Run(name+"/"+rule, func(b *testing.B) {
				var k sim.Kernel
				for b.Loop() {
					k.Load(sim.Host{Rules: start.Rules.With(changes...), Active: start.Active}, start.State())
					for range 50 {
						k.Run()
					}
				}
			})
		}
	}
}
