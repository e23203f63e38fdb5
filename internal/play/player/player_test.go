package player_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// skirmish returns a replay that was written under these rules.
func skirmish(t *testing.T, set *rules.Set, seed uint64, ticks nova.Tick) *recording.Recording {
	k := bot.Skirmish(nova.Seed(seed), state.Size{Width: 40, Height: 40, Capacity: 100, Teams: 2}, 12)
	k.SetRules(set)
	r, err := recording.Parse(bot.Replay(k, bot.Plan{Seed: seed, Ticks: ticks, Pace: 2, Folly: 0.4}))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// hashesOf plays to the end, and returns the hash after each tick.
func hashesOf(t *testing.T, p *player.Player) (hashes []nova.Hash) {
	observe := func(p *player.Player) error {
		hashes = append(hashes, p.Kernel.Hash())
		return nil
	}
	if err := p.Play(t.Context(), player.Run{To: p.End(), Observe: observe}); err != nil {
		t.Fatal(err)
	}
	return hashes
}

func TestTheFittingBuildsAreThoseThatPlayTheFileWhenForced(t *testing.T) {
	for seed, writer := range builds.All {
		for _, ticks := range []nova.Tick{15, 400} {
			r := skirmish(t, writer.Rules, uint64(seed), ticks)
			family, _ := builds.All.Family(writer.Rules.Build)
			want := slices.DeleteFunc(family, func(b *builds.Build) bool {
				return open(t, r, b.Name).PlayTo(r.LastTick) != nil
			})
			got, err := open(t, r, "").Fitting(t.Context())
			if err != nil || !slices.Equal(got, want) || !slices.Contains(got, writer) {
				t.Fatalf("%d ticks of %s fit %v, want %v: %v", ticks, writer, got, want, err)
			}
			if !slices.Equal(hashesOf(t, open(t, r, "")), hashesOf(t, open(t, r, want[len(want)-1].Name))) {
				t.Errorf("%d ticks of %s are not all played under the newest build that fits", ticks, writer)
			}
		}
	}
}

func TestNoBuildExcusesAFileOfOtherRules(t *testing.T) {
	changes, err := rules.ParseChanges("vision.interval=3")
	if err != nil {
		t.Fatal(err)
	}
	for _, writer := range builds.All {
		r := skirmish(t, writer.Rules.With(changes...), 1, 100)
		if fitting, err := open(t, r, "").Fitting(t.Context()); len(fitting) > 0 || err != nil {
			t.Errorf("a changed %s fits %v: %v", writer, fitting, err)
		}
		p, _ := player.Options{Build: writer, Rules: changes}.Open(r)
		if problem := p.PlayTo(r.LastTick); problem != nil {
			t.Errorf("a changed %s, played with the change: %v", writer, problem)
		}
	}
}

// The oldest build has gaps in its tables, which a keyframe must keep.
func TestRewindingGivesTheSameStates(t *testing.T) {
	p := open(t, skirmish(t, builds.All[0].Rules, 1, 2500), "")
	p.KeepKeyframes()
	hashes := hashesOf(t, p)
	for _, tick := range []nova.Tick{2500, 2499, 1700, 900, 1} {
		p.Rewind(tick)
		if tick > 2000 && p.Tick() == 0 {
			t.Errorf("there is no keyframe before tick %d", tick)
		}
		if problem := p.PlayTo(tick); problem != nil || p.Kernel.Hash() != hashes[tick-1] {
			t.Errorf("tick %d has the hash %s, and had %s: %v", tick, p.Kernel.Hash(), hashes[tick-1], problem)
		}
	}
}

func TestACancelledContextStopsPlaybackAtThatTick(t *testing.T) {
	p := open(t, skirmish(t, rules.Current, 1, 100), builds.Newest.Name)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := p.Play(ctx, player.Run{To: p.End(), Observe: func(p *player.Player) error {
		if p.Tick() == 7 {
			cancel()
		}
		return nil
	}})
	if !errors.Is(err, context.Canceled) || p.Tick() != 7 {
		t.Errorf("it stops at tick %d: %v", p.Tick(), err)
	}
}
