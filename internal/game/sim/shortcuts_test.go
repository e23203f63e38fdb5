package sim_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// oddSkirmish also has what only a snapshot can bring: other radii and speeds, a third owner, positions off the map.
func oddSkirmish(seed uint64) *sim.Kernel {
	random := rand.New(rand.NewPCG(seed, 1))
	size := [...][2]int{{20, 20}, {33, 70}, {64, 24}, {65, 40}, {128, 16}, {131, 20}, {16, 12}}[seed%7]
	k := bot.Skirmish(nova.Seed(seed), state.Size{
		Width: size[0], Height: size[1], Capacity: 200, Teams: 2 + random.IntN(2),
	}, 10+random.IntN(35))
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

// playThreeWays plays a skirmish in the plain forms, and twice in the fast ones. A hash
// forces the lazy state, so one of those is hashed at every tick and the other only at the end.
func playThreeWays(t *testing.T, seed uint64, set *rules.Set, ticks int) (plain *sim.Kernel, threw bool) {
	eager := oddSkirmish(seed)
	eager.SetRules(set)
	lazy := sim.New(eager.Host, eager.State())
	plain = sim.New(sim.Host{Rules: set, Active: eager.Active, Plain: true}, eager.State())
	// An edit builds every index anew, so that the plain kernel carries nothing from step to step.
	reindex := func(rules.System) { plain.Edit(func(*state.State) {}) }
	bots := bot.Plan{Seed: seed, Folly: 0.5}.Bots()
	for range ticks {
		for _, b := range bots {
			record, given := b.Act(&bot.Session{Kernel: eager, Slot: b.Slot, Delay: 1}, 2)
			if given {
				lazy.Admit(record)
				plain.Admit(record)
			}
		}
		tick := eager.Tick() + 1
		want := plain.RunSteps(plain.Seal(tick), reindex)
		for _, fast := range []*sim.Kernel{eager, lazy} {
			if got := fast.RunWith(fast.Seal(tick)); (got == nil) != (want == nil) {
				t.Fatalf("tick %d: the throw is %+v, want %+v", tick, got, want)
			}
		}
		if want != nil {
			return plain, true
		}
		requireEqual(t, plain, eager)
	}
	requireEqual(t, plain, lazy)
	return plain, false
}

func TestShortcutsGiveWhatThePlainRulesDo(t *testing.T) {
	// The newest build has each size of map, and the others have one each.
	for seed, build := range append(slices.Repeat([]*builds.Build{builds.Newest}, 6), builds.All...) {
		t.Run(fmt.Sprint(build, "/seed", seed), func(t *testing.T) {
			t.Parallel()
			end, threw := playThreeWays(t, uint64(seed), build.Rules, 250)
			if threw || slices.Max(end.State().Entities.Generations) == 1 {
				t.Error("the game threw or nothing died, so the match shows little")
			}
		})
	}
}

var samples = flag.Int("samples", 60, "the number of changed rule sets under which the shortcuts are checked")

// likelyChange gives a parameter another choice, or a number from 0 to three times the usual one.
func likelyChange(random *rand.Rand) rules.Change {
	p := rules.Parameters()[random.IntN(len(rules.Parameters()))]
	usual := p.Get(rules.Current)
	if others := p.Alternatives(usual); len(others) > 0 {
		return rules.Change{Parameter: p, Value: others[random.IntN(len(others))]}
	}
	value := rules.Value(random.Int64N(3*int64(usual) + 3))
	return rules.Change{Parameter: p, Value: min(max(value, p.Min), p.Max)}
}

func TestShortcutsHoldUnderChangedRules(t *testing.T) {
	for seed := range uint64(*samples) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 2))
			var changes []rules.Change
			for len(changes) < 24 {
				// Half the samples change only figures, and so keep every fast form.
				if change := likelyChange(random); seed%2 == 0 || !sim.HasWrittenVariant(rules.Current.With(change)) {
					changes = append(changes, change)
				}
			}
			t.Log(changes)
			playThreeWays(t, seed, builds.All[random.IntN(len(builds.All))].Rules.With(changes...), 60)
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
		k.Fork(start)
		for k.Tick() < 200 {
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
