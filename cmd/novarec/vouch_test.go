package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// For a match under any changed rule, cut anywhere, no command shows a tick that
// the file's next hash refutes and exits with 0.
func TestNoCommandPassesOffARefutedState(t *testing.T) {
	const wanted = 8
	random, parameters := rand.New(rand.NewPCG(18, 1)), rules.Parameters()
	for refuted := 0; refuted < wanted; {
		parameter := parameters[random.IntN(len(parameters))]
		value := parameter.Get(rules.Current)
		others := parameter.Alternatives(value)
		if parameter.IsNumber() && value < parameter.Max {
			others = []rules.Value{value + 1}
		} else if len(others) == 0 {
			continue
		}
		change := rules.Change{Parameter: parameter, Value: others[random.IntN(len(others))]}
		data := writtenUnder(t, change, refuted%2 == 0, random)
		r, _ := recording.Parse(data)
		tick := nova.Tick(random.IntN(int(r.LastTick) + 1))
		if !isRefutedAt(r, tick) {
			continue
		}
		refuted++
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "m"), data, 0o600); err != nil {
			t.Fatal(err)
		}
		for _, line := range []string{
			"play --to %d", "dump --table economy --at %d", "dump --table ticks --to %d", "events --to %d",
			"view --to %d -o page.html", "convert --to %d -o made.novaplay",
		} {
			line = fmt.Sprintf(line, tick)
			if output, status := runIn(t, folder, line+" m"); status != 1 {
				t.Errorf("under %s, %s exits with %d: %s", change, line, status, output)
			}
		}
	}
}

// writtenUnder returns a replay that stops anywhere, or a relay recording that is
// cut anywhere. A cut file exits with 1 for that alone, so it is sealed again.
func writtenUnder(t *testing.T, change rules.Change, isReplay bool, random *rand.Rand) []byte {
	m := samples.Network(1, 330)
	m.Start.SetRules(rules.Current.With(change))
	if isReplay {
		m.Ticks = 1 + nova.Tick(random.IntN(int(m.Ticks)))
		return bot.Replay(m.Start, m.Plan)
	}
	whole := m.Play().Recording
	file, _ := novarec2.Parse(whole)
	header := novarec2.NewWriter(file.Fingerprint, file.Snapshot).Size()
	salvage, err := verify.Recover(whole[:header+random.IntN(len(whole)-header)])
	if err != nil {
		t.Fatal(err)
	}
	return salvage.Data
}

// isRefutedAt reports whether every build misses the first hash from a tick on.
func isRefutedAt(r *recording.Recording, tick nova.Tick) bool {
	hashes := slices.DeleteFunc(slices.Clone(r.Checkpoints), func(c novarec2.Checkpoint) bool {
		return c.Tick < tick || c.Tick+r.Fingerprint.InputDelayTicks > r.LastTick // commands in flight may be lost
	})
	if r.FinalHash != nil {
		hashes = append(hashes, novarec2.Checkpoint{Tick: r.LastTick, Hash: *r.FinalHash})
	}
	if tick == 0 || len(hashes) == 0 {
		return false
	}
	family, _ := builds.All.Family(r.Fingerprint.Build)
	opening, _ := state.Decode(r.Snapshot)
	script, checkpoint := player.Script(slices.Collect(r.Commands())), hashes[0]
	return !slices.ContainsFunc(family, func(build *builds.Build) bool {
		k := sim.New(sim.Host{Rules: build.Rules, Active: player.ActiveSlots(r)}, opening)
		err := script.Play(context.Background(), k, checkpoint.Tick, player.Hooks{})
		return err != nil || k.Hash() == checkpoint.Hash
	})
}
