// Package diagnostic reads and writes NOVADIAG2, the file that each client saves
// at a desync: its own state at the disputed tick, and the commands it executed.
//
// A diagnostic names neither its build nor its match, and no checksum covers its commands.
package diagnostic

import (
	"cmp"

	"github.com/novarec/novarec/internal/format/embedded"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// Magic begins every diagnostic.
const Magic = "NOVADIAG2"

const (
	minimumSize       = 30
	minimumRecordBlob = 4 + command.HeaderSize
)

// A File is the sound part of a diagnostic. What could not be read is nil or zero.
type File struct {
	// Slot is the client that wrote the file.
	Slot nova.Slot
	// Tick is the tick of the desync, and of Snapshot.
	Tick        nova.Tick
	Snapshot    *snapshot.Snapshot
	RecordCount int

	records []byte
}

// Parse checks a diagnostic and keeps data. With an error, which is a
// [*nova.Error], it still returns what it read before the problem.
func Parse(data []byte) (*File, error) {
	f := &File{}
	in, err := wire.Open(data, Magic, minimumSize, nova.Truncated)
	if err == nil {
		err = f.readHeader(&in)
	}
	if err == nil {
		err = f.readRecords(&in)
	}
	return f, wire.Plain(err)
}

func (f *File) readHeader(in *wire.Reader) *nova.Error {
	start := in.Offset()
	slot, tick, hash := nova.Slot(in.U8()), nova.Tick(in.U32()), nova.Hash(in.U64())
	if slot >= nova.SlotCount {
		return wire.Damaged(nova.SlotInvalid, start, "the writer's slot is %d, above 7", slot)
	}
	state, stateTick, err := embedded.DatedSnapshot(in)
	if err != nil {
		return err
	}
	stateTick = cmp.Or(stateTick, &tick)
	if *stateTick != tick || state.StateHash != hash {
		return wire.Damaged(nova.SnapshotIdentityMismatch, start+1,
			"the header names tick %d and hash %s, the snapshot has tick %d and hash %s",
			tick, hash, *stateTick, state.StateHash)
	}
	f.Slot, f.Tick, f.Snapshot = slot, tick, state
	return nil
}

func (f *File) readRecords(in *wire.Reader) *nova.Error {
	countOffset := in.Offset()
	count := int64(in.U32())
	if in.Short() {
		return wire.CutShort(nova.RecordCountInvalid, countOffset, "the file ends in the command count")
	}
	body := in.Rest()
	var last sequences
	var record command.Record
	var err *nova.Error
	for int64(f.RecordCount) < count {
		record, err = f.readRecord(in, record, &last)
		if err != nil {
			break
		}
		f.RecordCount++
		f.records = body[:len(body)-in.Left()]
	}
	switch {
	case err == nil && in.Left() > 0:
		return wire.Damaged(nova.TrailingBytes, in.Offset(), "%d bytes follow the last command", in.Left())
	case err != nil && count > int64(len(body)/minimumRecordBlob):
		// The game refuses an impossible count before it reads a record. We keep
		// its name for the problem, but have read on to keep the sound records.
		refusal := wire.Damaged(nova.RecordCountInvalid, countOffset,
			"the header counts %d commands, the file holds %d", count, f.RecordCount)
		refusal.CutShort = err.CutShort
		return refusal
	}
	return err
}

// sequences holds each slot's latest sequence number.
type sequences [nova.SlotCount]nova.Sequence

func (f *File) readRecord(in *wire.Reader, previous command.Record, last *sequences) (command.Record, *nova.Error) {
	start, blob := in.Offset(), in.Rest()
	record, err := embedded.Record(in)
	switch {
	case err != nil:
	case record.Slot() >= nova.SlotCount:
		err = wire.Damaged(nova.RecordBindingInvalid, start, "%s comes from a slot above 7", record)
	case record.Sequence() <= last[record.Slot()]:
		err = wire.Damaged(nova.RecordBindingInvalid, start, "%s is not above sequence %d", record, last[record.Slot()])
	case record.TargetTick() > f.Tick:
		err = wire.Damaged(nova.RecordBindingInvalid, start, "%s comes after the desync at tick %d", record, f.Tick)
	default:
		last[record.Slot()] = record.Sequence()
		err = cmp.Or(embedded.CheckPayload(record, f.Snapshot, nova.PayloadInvalid, start),
			embedded.CheckOrder(record, previous, start))
	}
	if err != nil {
		err.Tick = claimedTick(blob)
	}
	return record, err
}

// claimedTick reads the target tick from a record blob that may be cut or misframed.
func claimedTick(blob []byte) *nova.Tick {
	in := wire.NewReader(blob, 0)
	in.Bytes(4 + 2 + 4) // the blob's length, the record's length and the enqueue tick
	tick := nova.Tick(in.U32())
	if in.Short() {
		return nil
	}
	return &tick
}

// A Cursor walks the ticks of a file that have commands. A copy keeps its place.
type Cursor struct{ in wire.Reader }

// Cursor returns a cursor before the first command.
func (f *File) Cursor() Cursor { return Cursor{wire.NewReader(f.records, 0)} }

// Next fills frame, reusing its memory, and reports whether there was one.
func (c *Cursor) Next(frame *command.Frame) bool {
	*frame = command.Frame{Records: frame.Records[:0], Results: frame.Results[:0]}
	for c.in.Left() > 0 {
		// A copy reads ahead, since the record may belong to the next frame.
		ahead := c.in
		record, _ := command.Parse(ahead.Bytes(int(ahead.U32())))
		if len(frame.Records) > 0 && record.TargetTick() != frame.Tick {
			break
		}
		frame.Tick = record.TargetTick()
		frame.Records = append(frame.Records, record)
		c.in = ahead
	}
	return len(frame.Records) > 0
}

// Encode returns the diagnostic of a client with this state that executed these
// records. [Parse] says whether the game would accept the result.
func Encode(slot nova.Slot, state *snapshot.Snapshot, executed []command.Record) []byte {
	tick, _ := state.Tick()
	out := wire.AppendU64(wire.AppendU32(append([]byte(Magic), byte(slot)), tick), state.StateHash)
	out = wire.AppendU32(wire.AppendBlob(out, state.Bytes()), len(executed))
	for _, record := range executed {
		out = wire.AppendBlob(out, record.Bytes())
	}
	return out
}
