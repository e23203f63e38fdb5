package novarec2

import (
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

const endMarkerSize = 14

// A Writer builds a relay recording in memory. It writes what it is given:
// [Parse] says whether the game would accept the result.
type Writer struct {
	out                      []byte
	lastTick, lastCheckpoint nova.Tick
}

// NewWriter starts a recording.
func NewWriter(f *fingerprint.Fingerprint, initial *snapshot.Snapshot) *Writer {
	tick, _ := initial.Tick()
	return &Writer{out: wire.AppendBlob(wire.AppendBlob([]byte(Magic), f.Bytes()), initial.Bytes()), lastTick: tick}
}

// Add appends an entry. Like the relay, it writes nothing and returns false if
// the entry and an end marker would not both fit in 64 MiB.
func (w *Writer) Add(entry Entry) bool {
	next := *w
	switch {
	case entry.Frame != nil:
		next.lastTick = entry.Frame.Tick
		next.out = wire.AppendU16(wire.AppendU32(append(w.out, frameEntry), entry.Frame.Tick), len(entry.Frame.Records))
		for _, record := range entry.Frame.Records {
			next.out = wire.AppendBlob(next.out, record.Bytes())
		}
	case entry.Checkpoint != nil:
		next.lastCheckpoint = entry.Checkpoint.Tick
		next.out = wire.AppendU64(wire.AppendU32(append(w.out, checkpointEntry), entry.Checkpoint.Tick),
			entry.Checkpoint.Hash)
	case entry.Desync != nil:
		next.out = wire.AppendU32(append(w.out, desyncEntry), entry.Desync.Tick)
		next.out = wire.AppendU64(wire.AppendU64(next.out, entry.Desync.Hashes[0]), entry.Desync.Hashes[1])
	}
	if len(next.out)+endMarkerSize > nova.MaxFileSize {
		return false
	}
	*w = next
	return true
}

// Size is the number of bytes written so far.
func (w *Writer) Size() int { return len(w.out) }

// Finish seals the recording and returns the file. A terminal tick below the
// last frame's, such as zero, stands for the last frame's.
func (w *Writer) Finish(end End) []byte {
	out := wire.AppendU32(append(w.out, endEntry, byte(end.Reason)), max(end.TerminalTick, w.lastTick))
	return wire.AppendU32(wire.AppendU32(out, w.lastTick), w.lastCheckpoint)
}
