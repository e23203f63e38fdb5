package replayfile

import (
	"encoding/binary"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A Writer builds a replay in memory, since its header counts the frames. It
// writes what it is given: [Parse] says whether the game would accept the result.
type Writer struct {
	out         []byte
	countOffset int
	count       uint32
	chain       chain
}

// NewWriter starts a replay.
func NewWriter(f *fingerprint.Fingerprint, initial *snapshot.Snapshot) *Writer {
	out := wire.AppendU16([]byte(Magic), version)
	out = wire.AppendBlob(wire.AppendBlob(out, f.Bytes()), initial.Bytes())
	return &Writer{out: wire.AppendU32(out, 0), countOffset: len(out), chain: newChain(f)}
}

// Frame adds a tick. It needs a result for each record, and computes the chain hash itself.
func (w *Writer) Frame(frame *command.Frame) {
	w.out = wire.AppendU16(wire.AppendU32(w.out, frame.Tick), len(frame.Records))
	w.chain.beginFrame(frame.Tick, len(frame.Records))
	for i, record := range frame.Records {
		w.out = append(wire.AppendU16(w.out, len(record.Bytes())), record.Bytes()...)
		w.out = wire.AppendU16(w.out, frame.Results[i])
		w.chain.add(record, frame.Results[i])
	}
	w.chain.value = w.chain.frameSum()
	w.out = wire.AppendU64(w.out, w.chain.value)
	w.count++
}

// Finish seals the replay with the state hash after its last frame, and returns the file.
func (w *Writer) Finish(final nova.Hash) []byte {
	binary.LittleEndian.PutUint32(w.out[w.countOffset:], w.count)
	return wire.AppendU64(wire.AppendU64(w.out, final), w.chain.finalSum(final))
}
