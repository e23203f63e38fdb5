package sim_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/testkit/bot"
	"github.com/novarec/novarec/pkg/nova"
)

// oddSkirmish also has what only a snapshot can bring: other radii and speeds, a third owner, positions off the map.
func oddSkirmish(seed uint64) *sim.Kernel {
	random := rand.New(rand.NewPCG(seed, 1))
	size := [...][2]int{{20, 20}, {33, 70}, {64, 24}, {65, 40}, {128, 16}, {131, 20}, {16, 12}}[seed%7]
	k := bot.Skirmish(nova.Seed(seed), state.Size{Width: size[0], Height: size[1], Capacity: 200, Teams: 2 + random.IntN(2)}, 10+random.IntN(35))
	k.Edit(func(s *state.State) {
		for i := range s.Entities.Slots {
			switch e := &s.Entities.Slots[i]; random.IntN(40) {
			case 0:
				e.Radius = nova.Fixed(random.IntN(6 << 16))
			case 1, 2, 3:
				e.Sight = nova.Fixed(random.IntN(24 << 16))
			case 4:
				e.Speed *= 4
			case 5:
				e.X = -nova.Fixed(random.IntN(3 << 16))
			case 6:
				e.Owner = 2
			case 7, 8, 9, 10, 11, 12, 13, 14:
				e.Health = e.Health/8 + 1
			}
		}
	})
	return k
}

// A hash forces the lazy state, so one kernel is hashed at every tick and another only at the end.
func TestShortcutsGiveWhatThePlainRulesDo(t *testing.T) {
	for seed := range uint64(14) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			eager := oddSkirmish(seed)
			lazy, slow := sim.New(eager.Host, eager.State()), sim.New(eager.Host, eager.State())
			slow.Plain = true
			// An edit builds every index anew, so that the plain kernel carries nothing from step to step.
			reindex := func(rules.System) { slow.Edit(func(*state.State) {}) }
			reindex(rules.Victory)
			bots := bot.Plan{Seed: seed, Folly: 0.5}.Bots()
			for range 250 {
				for _, b := range bots {
					if record, given := b.Act(&sim.Session{Kernel: eager, Slot: b.Slot, Delay: 1}, 2); given {
						lazy.Admit(record)
						slow.Admit(record)
					}
				}
				tick := eager.Tick() + 1
				if fault := eager.RunWith(eager.Seal(tick)); fault != nil {
					t.Fatal(fault.Problem())
				}
				lazy.RunWith(lazy.Seal(tick))
				slow.RunSteps(slow.Seal(tick), reindex)
				requireEqual(t, slow, eager)
			}
			requireEqual(t, slow, lazy)
			if slices.Max(slow.State().Entities.Generations) == 1 {
				t.Error("nothing died, so the match shows little")
			}
		})
	}
}

func requireEqual(t *testing.T, want, got *sim.Kernel) {
	t.Helper()
	if want.Hash() != got.Hash() {
		d := state.Compare(want.State(), got.State())[0]
		a, b := d.Values()
		t.Fatalf("tick %d: %s is %s, want %s", got.Tick(), d.Field().Path, b, a)
	}
}

func TestAForkIntoAUsedKernelGoesOnAlike(t *testing.T) {
	var fork sim.Kernel
	for seed := range uint64(7) {
		original := oddSkirmish(seed)
		bot.Replay(original, bot.Plan{Seed: seed, Ticks: 61, Pace: 2, Folly: 0.3})
		fork.Fork(original)
		for range 60 {
			original.Run()
			fork.Run()
		}
		requireEqual(t, original, &fork)
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	start := bot.Skirmish(1, sim.StandardSize, 100)
	bot.Replay(start, bot.Plan{Seed: 1, Ticks: 100, Pace: 2})
	var k sim.Kernel
	play := func() {
		for k.Fork(start); k.Tick() < 200; {
			k.Run()
		}
	}
	// The first runs grow the buffers.
	for range 3 {
		play()
	}
	if allocations := testing.AllocsPerRun(1, play); allocations != 0 {
		t.Errorf("a fork and 100 ticks allocate %v times", allocations)
	}
	if k.Hash() == start.Hash() {
		t.Error("the ticks did not run")
	}
}
