package sim_test

import (
	"testing"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
)

func (s stage) wantFog(team int, fog state.Fog, want int) {
	s.t.Helper()
	count, mask := 0, &s.State().Vision.Teams[team]
	for i := range 128 * 128 {
		if mask.At(i%128, i/128) == fog {
			count++
		}
	}
	expect(s.t, "the number of cells that are "+fog.String(), count, want)
}

func TestVision(t *testing.T) {
	cases{
		"an entity shows 317 cells to its owner, on even ticks": func(s stage) {
			s.put(0, rules.Builder, 50, 50)
			s.tick()
			s.wantFog(0, state.Visible, 0)
			s.want("vision.has_committed_view", 0)
			s.wait(2)
			s.wantFog(0, state.Visible, 317)
			s.wantFog(1, state.Visible, 0)
			s.want("vision.last_recompute_tick", 2)
			for dy, dx := range []int{10, 9, 9, 9, 9, 8, 8, 7, 6, 4, 0} {
				expect(s.t, "the row's last cell", s.State().Vision.Teams[0].At(50+dx, 50-dy), state.Visible)
			}
		},
		"what is no longer seen is explored from the next even tick": func(s stage) {
			radar := s.put(0, rules.Radar, 50, 50)
			s.wait(2)
			s.apply(order(command.Sell, radar))
			s.wantFog(0, state.Visible, 317)
			s.tick()
			s.wantFog(0, state.Explored, 317)
		},
		"the map's corner cuts the disc": func(s stage) {
			s.put(0, rules.Builder, 0, 0)
			s.wait(2)
			s.wantFog(0, state.Visible, 11+4*10+2*9+8+7+5+1)
		},
		"a radius of 0 shows the entity's own cell": func(s stage) {
			s.set(of(s.put(0, rules.Builder, 50, 50), "sight_radius"), 0)
			s.wait(2)
			s.wantFog(0, state.Visible, 1)
		},
		"an entity that is killed in an even tick has shown its disc": func(s stage) {
			s.set(health(s.put(0, rules.Builder, 50, 50)), 1)
			s.put(1, rules.BattleTank, 55, 50)
			s.wait(2)
			s.want(living, 1)
			s.wantFog(0, state.Visible, 317)
		},
	}.run(t)
}
