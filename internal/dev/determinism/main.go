// Determinism generates a match of 10,000 ticks, plays it back, and prints what
// must be the same on every platform. make determinism compares the outputs.
package main

import (
	"crypto/sha256"
	"fmt"
	"log"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/pkg/playback"
	"github.com/novarec/novarec/pkg/recording"
)

func main() {
	replay := bot.Replay(bot.Skirmish(1, sim.StandardSize, 120), bot.Plan{Seed: 1, Ticks: 10000, Pace: 4, Folly: 0.3})
	r, err := recording.Parse(replay)
	if err != nil {
		log.Fatal(err)
	}
	trace := sha256.New()
	player, err := playback.New(r, playback.Options{Trace: trace})
	if err == nil {
		err = player.SeekTo(10000)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d commands, state hash %s at tick %d\n", r.RecordCount, player.Hash(), player.Tick())
	fmt.Printf("SHA-256 of the replay          %x\n", sha256.Sum256(replay))
	fmt.Printf("SHA-256 of every tick's hashes %x\n", trace.Sum(nil))
	fmt.Printf("SHA-256 of the final snapshot  %x\n", sha256.Sum256(player.Snapshot().Bytes()))
}
