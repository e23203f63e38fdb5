package repro

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/replayfile"
)

// needsBuildNamed reports whether a file with no hashes would be taken for one of a newer build.
func needsBuildNamed(f *fingerprint.Fingerprint, build *builds.Build) bool {
	candidates, _ := builds.All.Candidates(f)
	return len(candidates) == 0 || candidates[len(candidates)-1] != build
}

// throwingRecording writes a script whose last tick throws as a relay recording, which needs no
// results and no final hash. Checkpoints claim that two clients agreed, so they are only for
// where the build could not be told without them.
func throwingRecording(ctx context.Context, script *rewind.Match, last nova.Tick, checkpoints bool) ([]byte, error) {
	writer := novarec2.NewWriter(script.Fingerprint, script.Initial)
	addFrame := func(tick nova.Tick) {
		writer.Add(novarec2.Entry{Frame: &command.Frame{Tick: tick, Records: player.CommandsOf(script.Commands, tick)}})
	}
	_, err := script.Play(ctx, last-1, func(k *sim.Kernel) {
		addFrame(k.Tick())
		if checkpoints && k.Tick()%novarec2.CheckpointInterval == 0 {
			writer.Add(novarec2.Entry{Checkpoint: &novarec2.Checkpoint{Tick: k.Tick(), Hash: k.Hash()}})
		}
	})
	addFrame(last)
	return writer.Finish(novarec2.End{Reason: novarec2.PeerLost}), err
}

// throwingReplay makes up the results and final hash of the last tick. The game throws before it reads them.
func throwingReplay(ctx context.Context, script *rewind.Match, last nova.Tick) ([]byte, error) {
	writer := replayfile.NewWriter(script.Fingerprint, script.Initial)
	end, err := script.Play(ctx, last-1, func(k *sim.Kernel) { rewind.WriteTick(writer, k) })
	if err != nil {
		return nil, err
	}
	records := player.CommandsOf(script.Commands, last)
	results := slices.Repeat([]command.Result{command.Applied}, len(records))
	writer.Frame(&command.Frame{Tick: last, Records: records, Results: results})
	return writer.Finish(end.Hash()), nil
}
