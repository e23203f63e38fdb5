// Viewerfiles writes what the browser tests need and the novarec command cannot make.
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/playback"
	"github.com/novarec/novarec/pkg/recording"
)

func main() {
	folder := flag.String("folder", ".", "write into this folder")
	desyncs := flag.Int("desyncs", 0, "write only this many desyncs, each in a folder of its own")
	flag.Parse()
	for name, data := range filesFor(*desyncs) {
		path := filepath.Join(*folder, name)
		check(os.MkdirAll(filepath.Dir(path), 0o700))
		check(os.WriteFile(path, data, 0o600))
	}
}

func filesFor(desyncs int) map[string][]byte {
	files := map[string][]byte{}
	addDesync := func(folder string, m lockstep.Match) {
		played := m.Play()
		if played.Diagnostics[1] == nil { // the fault made no difference
			return
		}
		files[folder+"/match.novarec"] = played.Recording
		files[folder+"/slot0.novadiag"], files[folder+"/slot1.novadiag"] = played.Diagnostics[0], played.Diagnostics[1]
	}
	if desyncs > 0 {
		for seed := uint64(1); len(files) < 3*desyncs; seed++ {
			m := samples.Network(seed, 3000)
			m.Rules[1] = samples.Changed("combat.kinetic_against_infantry_percent=50")
			addDesync(fmt.Sprint("report-", seed), m)
		}
		return files
	}
	credits := withFault(1, 333, func(s *state.State) { s.Economy.Players[1].Credits-- })
	credits.Observers[1] = func(k *sim.Kernel) {
		if k.Tick() >= 330 && k.Tick() <= 335 || k.Tick() == 350 {
			files[fmt.Sprintf("credits-snapshots/slot1/%d.novasnap", k.Tick())] = k.State().Snapshot().Bytes()
		}
	}
	addDesync("credits", credits)
	addDesync("fog", withRule("vision.interval=1"))
	addDesync("renumbered", withRenumbering())
	otherOpening := withFault(1, 70, func(s *state.State) { s.Economy.Players[1].Credits-- })
	otherOpening.Start.Edit(func(s *state.State) { s.Economy.Fields[2].Cell.X++ })
	addDesync("other-opening", otherOpening)
	nextBuild := withRule("economy.harvest_rate=3")
	nextBuild.Rules[0] = nextBuild.Rules[1]
	files["refuted.novarec"] = nextBuild.Play().Recording
	oldest := builds.All[0].Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
	files["oldest-build.novaplay"] = bot.Replay(oldest, bot.Plan{Seed: 1, Ticks: 60, Pace: 4})
	replay := skirmish()
	files["skirmish.novaplay"], files["skirmish.fog"] = replay, fogByTick(replay)
	files["sampled.html"] = sampledPage(replay)
	return files
}

// withFault has slot 1's state edited before a tick.
func withFault(seed uint64, tick nova.Tick, edit func(*state.State)) lockstep.Match {
	m := samples.Network(seed, tick+100)
	m.Tampers[1] = samples.Before(tick, edit)
	return m
}

// withRule has slot 1 play by another rule.
func withRule(change string) lockstep.Match {
	m := samples.Network(1, 1000)
	m.Rules[1] = samples.Changed(change)
	return m
}

// withRenumbering has slot 1 skip the first building that is placed, so the next gets another index there.
func withRenumbering() lockstep.Match {
	m, skipped := samples.Network(1, 300), false
	m.Tampers[1] = func(_ *sim.Kernel, batch []command.Record) []command.Record {
		at := slices.IndexFunc(batch, func(r command.Record) bool { return r.Kind() == command.PlaceBuilding })
		if at < 0 || skipped {
			return batch
		}
		skipped = true
		return slices.Delete(slices.Clone(batch), at, at+1)
	}
	return m
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// skirmish is a fight on a map whose width fills no whole word, with more credits than a float holds.
func skirmish() []byte {
	k := bot.Skirmish(5, state.Size{Width: 70, Height: 45, Capacity: 200, Teams: 2}, 25)
	k.Edit(func(s *state.State) { s.Economy.Players[1].Credits = math.MaxInt64 / 1001 })
	return bot.Replay(k, bot.Plan{Seed: 5, Ticks: 600, Pace: 2, Folly: 0.1})
}

// fogByTick has a line for each tick, with a digit for each cell of each team.
func fogByTick(replay []byte) []byte {
	r, err := recording.Parse(replay)
	check(err)
	player, err := playback.New(r, playback.Options{})
	check(err)
	var lines bytes.Buffer
	for playing := true; playing; playing = player.Step() == nil {
		s, _ := state.Decode(player.Snapshot())
		for team := range s.Vision.Teams {
			for cell := range int(s.Vision.Width) * int(s.Vision.Height) {
				lines.WriteByte('0' + byte(s.Vision.CellField(team, cell).Raw))
			}
		}
		fmt.Fprintln(&lines)
	}
	return lines.Bytes()
}

// sampledPage has so small a budget that it leaves out ticks and events, as the page of a huge match does.
func sampledPage(replay []byte) []byte {
	r, err := recording.Parse(replay)
	check(err)
	match, err := viewer.Record(context.Background(), r, viewer.Options{Budget: 30_000})
	check(err)
	var page bytes.Buffer
	check(render.View{File: "sampled", Recording: r, Match: match}.WritePage(&page))
	return page.Bytes()
}
