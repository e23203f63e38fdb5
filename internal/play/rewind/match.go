package rewind

import (
	"context"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/replayfile"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A Match is an opening and bare commands, with no results or hashes to check.
type Match struct {
	Fingerprint *fingerprint.Fingerprint
	// Initial is the snapshot that the fingerprint names.
	Initial *snapshot.Snapshot
	// Start is the kernel before the first tick, with the rules to play by. Nothing here moves it.
	Start    *sim.Kernel
	Commands player.Script
}

// Play runs the match through the tick last, and shows watch, which may be nil, the kernel
// after each tick. The error is the context's or a [*nova.Error], and the kernel is then of no use.
func (m *Match) Play(ctx context.Context, last nova.Tick, watch func(*sim.Kernel)) (*sim.Kernel, error) {
	k := &sim.Kernel{}
	k.Fork(m.Start)
	var hooks player.Hooks
	if watch != nil {
		hooks.AfterTick = func(k *sim.Kernel) error {
			watch(k)
			return nil
		}
	}
	return k, m.Commands.Play(ctx, k, last, hooks)
}

// Replay returns the match through the tick last as a NOVAPLAY, with the results and final hash
// of our playback. It also returns the kernel at that tick.
func (m *Match) Replay(ctx context.Context, last nova.Tick, watch func(*sim.Kernel)) ([]byte, *sim.Kernel, error) {
	writer := replayfile.NewWriter(m.Fingerprint, m.Initial)
	end, err := m.Play(ctx, last, func(k *sim.Kernel) {
		WriteTick(writer, k)
		if watch != nil {
			watch(k)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	data := writer.Finish(end.Hash())
	if len(data) > nova.MaxFileSize {
		return nil, nil, &nova.Error{
			Code: nova.FileTooLarge, Message: "the replay would be larger than the game's 64 MiB",
		}
	}
	return data, end, nil
}

// WriteTick adds the tick that the kernel has just run to a replay.
func WriteTick(writer *replayfile.Writer, k *sim.Kernel) {
	records, results := k.Executed()
	writer.Frame(&command.Frame{Tick: k.Tick(), Records: records, Results: results})
}
