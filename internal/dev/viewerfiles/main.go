// Viewerfiles writes, into the folder that it is given, what the browser tests need and the novarec command cannot make.
package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/pkg/playback"
	"github.com/novarec/novarec/pkg/recording"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: viewerfiles FOLDER")
	}
	replay := skirmish()
	for name, data := range map[string][]byte{
		"skirmish.novaplay": replay, "skirmish.fog": fogByTick(replay), "sampled.html": sampledPage(replay),
	} {
		check(os.WriteFile(filepath.Join(os.Args[1], name), data, 0o600))
	}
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
