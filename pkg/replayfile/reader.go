// Package replayfile reads and writes NOVAPLAY, the replay of a simulating host:
// a fingerprint, an initial snapshot, every tick's commands with their result
// codes under a hash chain, and the final state hash.
//
// The chain detects damage. It says nothing about the state, and anyone can
// recompute it after an edit.
package replayfile

import (
	"bytes"
	"math"

	"github.com/novarec/novarec/internal/format/embedded"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// Magic begins every replay.
const Magic = "NOVAPLAY"

const (
	version        = 1
	minimumSize    = 14
	emptyFrameSize = 14
	trailerSize    = 16

	maxFingerprintSize = 1024
)

// A File is the sound part of a replay. What could not be read is nil or zero.
type File struct {
	Fingerprint *fingerprint.Fingerprint
	Snapshot    *snapshot.Snapshot
	// FrameCount and RecordCount count whole frames whose chain hash is right.
	FrameCount, RecordCount int
	// LastTick is the tick of the last of those frames.
	LastTick nova.Tick
	// FinalHash is the state hash after the last frame. A cut in the chain hash behind it leaves it intact.
	FinalHash *nova.Hash
	// SoundSize is the number of bytes before the first problem.
	SoundSize int

	data                   []byte
	framesStart, framesEnd int
}

// Parse checks a replay, its hash chain included, and keeps data. With an error,
// which is a [*nova.Error], it still returns what it read before the problem.
func Parse(data []byte) (*File, error) {
	f := &File{data: data}
	in, err := f.readHeader()
	if err == nil {
		err = f.readBody(&in)
	}
	return f, wire.Plain(err)
}

func (f *File) readHeader() (wire.Reader, *nova.Error) {
	in, err := wire.Open(f.data, Magic, minimumSize, nova.TruncatedHeader)
	if err != nil {
		return in, err
	}
	if err := in.Version(Magic, version); err != nil {
		return in, err
	}
	f.Fingerprint, err = embedded.Fingerprint(&in, maxFingerprintSize, nova.FingerprintLengthInvalid)
	if err != nil {
		return in, err
	}
	start := in.Offset()
	initial, err := embedded.Snapshot(&in, nova.SnapshotLengthInvalid)
	if err == nil {
		err = embedded.CheckInitialState(f.Fingerprint, initial, start)
	}
	if err == nil {
		f.Snapshot, f.SoundSize = initial, in.Offset()
	}
	return in, err
}

func (f *File) readBody(in *wire.Reader) *nova.Error {
	countOffset := in.Offset()
	count := int64(in.U32())
	if in.Short() {
		return wire.CutShort(nova.FrameTruncated, countOffset, "the file ends in the tick count")
	}
	f.framesStart, f.framesEnd, f.SoundSize = in.Offset(), in.Offset(), in.Offset()
	// Quirk: the division truncates toward zero, so a count of 0 passes with a cut trailer.
	room := int64(in.Left()-trailerSize) / emptyFrameSize
	chain := newChain(f.Fingerprint)
	var err *nova.Error
	for err == nil && int64(f.FrameCount) < count {
		if count > room && in.Left() == trailerSize {
			// If the rest is a sound trailer, then only the count is wrong.
			if notTrailer := f.readTrailer(*in, &chain); notTrailer == nil {
				return wire.Damaged(nova.TickCountInvalid, countOffset,
					"the header counts %d ticks, the file holds %d", count, f.FrameCount)
			}
		}
		err = f.readFrame(in, &chain)
	}
	if err == nil {
		err = f.readTrailer(*in, &chain)
	}
	// The game refuses an impossible count before it reads a frame. We keep its
	// name for the problem, but read on to learn where the frames end.
	if count > room && err != nil {
		err.Code = nova.TickCountInvalid
	}
	return err
}

func (f *File) readFrame(in *wire.Reader, chain *chain) *nova.Error {
	start, expected := in.Offset(), f.LastTick+1
	tick := nova.Tick(in.U32())
	if in.Short() {
		err := wire.CutShort(nova.FrameTruncated, start, "the file ends where a frame should be")
		if f.FrameCount > 0 {
			err.Tick = new(expected)
		}
		return err
	}
	if f.FrameCount > 0 && (f.LastTick == math.MaxUint32 || tick != expected) {
		return wire.AtTick(expected, wire.Damaged(nova.NonConsecutiveTicks, start,
			"frame %d follows frame %d", tick, f.LastTick))
	}
	count := int(in.U16())
	if count > command.MaxPerTick {
		return wire.AtTick(tick, wire.Damaged(nova.RecordCountExceeded, start,
			"the frame claims %d commands, the limit is %d", count, command.MaxPerTick))
	}
	chain.beginFrame(tick, count)
	var previous command.Record
	for range count {
		record, result, err := f.readRecord(in, tick, previous)
		if err != nil {
			return wire.AtTick(tick, err)
		}
		chain.add(record, result)
		previous = record
	}
	stored := nova.Hash(in.U64())
	if in.Short() {
		return wire.AtTick(tick, wire.CutShort(nova.FrameTruncated, start, "the file ends inside a frame"))
	}
	if sum := chain.frameSum(); sum != stored {
		return wire.AtTick(tick, wire.Damaged(nova.ChainMismatch, start,
			"the frame's chain hash is %s, its content gives %s", stored, sum))
	}
	chain.value = stored
	f.FrameCount++
	f.RecordCount += count
	f.LastTick, f.framesEnd, f.SoundSize = tick, in.Offset(), in.Offset()
	return nil
}

func (f *File) readRecord(
	in *wire.Reader, tick nova.Tick, previous command.Record,
) (command.Record, command.Result, *nova.Error) {
	var record command.Record
	start := in.Offset()
	length := int(in.U16())
	switch {
	case in.Short():
		return record, 0, wire.CutShort(nova.FrameTruncated, start, "the file ends in the length of a command")
	case length < command.HeaderSize || length > command.MaxRecordSize:
		return record, 0, wire.Damaged(nova.RecordLengthInvalid, start,
			"a command claims %d bytes, not %d to %d", length, command.HeaderSize, command.MaxRecordSize)
	case length > in.Left():
		return record, 0, wire.CutShort(nova.RecordLengthInvalid, start,
			"a command needs %d bytes, %d remain", length, in.Left())
	}
	record, reason := command.Parse(in.Bytes(length))
	if reason != 0 {
		return record, 0, embedded.Misframed(start, reason)
	}
	if record.Sequence() == 0 {
		return record, 0, wire.Damaged(nova.StructurallyInvalidRecord, start,
			"%s is invalid (%s)", record, command.SequenceZero)
	}
	if err := embedded.CheckPayload(record, f.Snapshot, nova.StructurallyInvalidRecord, start); err != nil {
		return record, 0, err
	}
	if record.TargetTick() != tick {
		return record, 0, wire.Damaged(nova.RecordTargetTickMismatch, start,
			"%s is for tick %d", record, record.TargetTick())
	}
	if err := embedded.CheckOrder(record, previous, start); err != nil {
		return record, 0, err
	}
	result := command.Result(in.U16())
	switch {
	case in.Short():
		return record, 0, wire.CutShort(nova.FrameTruncated, in.Offset(),
			"the file ends in the result code of %s", record)
	case result < command.Applied || result > command.RejectedOnCooldown && !embedded.IsNewer(f.Snapshot):
		return record, 0, wire.Damaged(nova.UnknownResultCode, in.Offset()-2, "%s has result code %d", record, result)
	}
	return record, result, nil
}

// readTrailer takes a copy of the reader, so that the caller's stays in place if this is no trailer.
func (f *File) readTrailer(in wire.Reader, chain *chain) *nova.Error {
	start := in.Offset()
	final := nova.Hash(in.U64())
	if in.Short() {
		return wire.CutShort(nova.TruncatedTrailer, start, "the file ends before its final hashes")
	}
	rest, finalEnd := in.Rest(), in.Offset()
	stored := nova.Hash(in.U64())
	if in.Short() {
		if bytes.HasPrefix(wire.AppendU64(nil, chain.finalSum(final)), rest) {
			f.FinalHash, f.SoundSize = &final, finalEnd
		}
		return wire.CutShort(nova.TruncatedTrailer, start, "the file ends before its final chain hash is whole")
	}
	if sum := chain.finalSum(final); sum != stored {
		return wire.Damaged(nova.FinalChainMismatch, start,
			"the final chain hash is %s, the content gives %s", stored, sum)
	}
	f.FinalHash, f.SoundSize = &final, in.Offset()
	if in.Left() > 0 {
		return wire.Damaged(nova.TrailingBytes, in.Offset(), "%d bytes follow the final hashes", in.Left())
	}
	return nil
}
