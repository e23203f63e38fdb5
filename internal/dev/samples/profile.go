package samples

import (
	"encoding/json"
	"fmt"

	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/playback"
	"github.com/novarec/novarec/pkg/recording"
)

// Profile returns the determinism profile that the game's runner would write for a sound replay.
func Profile(replay []byte, interval nova.Tick) []byte {
	type object = map[string]any
	r, _ := recording.Parse(replay)
	player, _ := playback.New(r, playback.Options{})
	hex := func(hash nova.Hash) string { return fmt.Sprintf("0x%016X", uint64(hash)) }
	checkpoints := []object{}
	for player.Step() == nil {
		if player.Tick()%interval == 0 {
			checkpoints = append(checkpoints, object{"tick": player.Tick(), "stateHash64": hex(player.Hash())})
		}
	}
	final := player.Snapshot().Bytes()
	text, _ := json.MarshalIndent(object{
		"name": "scenario.SAMPLE.platformProfile", "scenarioId": "SAMPLE",
		"platform": object{"id": "linux-x64", "os": "Linux", "runtimeVersion": ".NET 8", "build": "Release"},
		"ticks":    r.LastTick, "checkpointIntervalTicks": interval, "checkpoints": checkpoints,
		"seed": hex(nova.Hash(r.Fingerprint.StartSeed)), "fingerprintHash64": hex(r.Fingerprint.Hash()),
		"replaySha256":  profile.DigestOf(replay),
		"finalSnapshot": object{"bytes": len(final), "sha256": profile.DigestOf(final)},
	}, "", "  ")
	return text
}
