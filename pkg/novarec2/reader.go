package novarec2

import (
	"math"

	"github.com/novarec/novarec/internal/format/embedded"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A File is the sound part of a relay recording. What could not be read is nil or zero.
type File struct {
	Fingerprint *fingerprint.Fingerprint
	Snapshot    *snapshot.Snapshot
	// FirstTick is the snapshot's tick. The frames run from the next one through LastTick.
	FirstTick, LastTick nova.Tick
	RecordCount         int
	Checkpoints         []Checkpoint
	Desync              *Desync
	End                 *End
	// SoundSize is the number of bytes before the first entry that is cut or wrong.
	SoundSize int

	data         []byte
	entriesStart int
	lastSequence [nova.SlotCount]nova.Sequence
}

// Parse checks a recording and keeps data. With an error, which is a
// [*nova.Error], it still returns what it read before the problem.
func Parse(data []byte) (*File, error) {
	f := &File{}
	return f, f.Extend(data)
}

// Extend goes on reading a file that has grown. data is the whole file, and
// begins with the bytes given before. The file's cursors see the new frames.
func (f *File) Extend(data []byte) error {
	if len(data) > nova.MaxFileSize {
		return wire.TooLarge()
	}
	f.data = data
	if f.Snapshot == nil {
		if err := f.readHeader(); err != nil {
			return err
		}
	}
	in := wire.NewReader(data, f.SoundSize)
	for f.End == nil {
		if err := f.readEntry(&in); err != nil {
			return err
		}
		f.SoundSize = in.Offset()
	}
	if in.Left() > 0 {
		return wire.Damaged(nova.EndInvalid, in.Offset(), "%d bytes follow the end marker", in.Left())
	}
	return nil
}

func (f *File) readHeader() *nova.Error {
	in, err := wire.Open(f.data, Magic, minimumSize, nova.Truncated)
	if err != nil {
		return err
	}
	f.Fingerprint, err = embedded.Fingerprint(&in, maxFingerprintSize, nova.FingerprintMalformed)
	if err != nil {
		return err
	}
	start := in.Offset()
	if delay := f.Fingerprint.InputDelayTicks; delay < 1 || delay > maxInputDelay {
		return wire.Damaged(nova.InputDelayUnsupported, start-4,
			"the input delay is %d ticks, not 1 to %d", delay, maxInputDelay)
	}
	initial, tick, err := embedded.DatedSnapshot(&in)
	if err == nil {
		err = embedded.CheckInitialState(f.Fingerprint, initial, start)
	}
	if err != nil {
		return err
	}
	if tick == nil {
		tick = new(tickBeforeFirstFrame(in))
	}
	f.Snapshot, f.FirstTick, f.LastTick = initial, *tick, *tick
	f.entriesStart, f.SoundSize = in.Offset(), in.Offset()
	return nil
}

// tickBeforeFirstFrame dates a newer build's snapshot. With no frame it gives 0, where matches begin.
func tickBeforeFirstFrame(entries wire.Reader) nova.Tick {
	if kind, tick := entries.U8(), nova.Tick(entries.U32()); kind == frameEntry && tick > 0 {
		return tick - 1
	}
	return 0
}

func (f *File) readEntry(in *wire.Reader) *nova.Error {
	start := in.Offset()
	kind := in.U8()
	switch {
	case in.Short():
		return wire.CutShort(nova.EndMissing, start,
			"the file has no end marker: the relay is still writing it, or crashed")
	case kind == endEntry:
		return f.readEnd(in, start)
	case f.Desync != nil:
		return wire.AtTick(f.LastTick+1, wire.Damaged(nova.EntryAfterDesync, start,
			"an entry of type %d follows the desync", kind))
	case kind == frameEntry:
		return wire.AtTick(f.LastTick+1, f.readFrame(in, start))
	case kind == checkpointEntry:
		return f.readCheckpoint(in, start)
	case kind == desyncEntry:
		return wire.AtTick(nova.Tick(f.due()), f.readDesync(in, start))
	default:
		return wire.AtTick(f.LastTick+1, wire.Damaged(nova.UnknownEntryType, start, "no entry has type %d", kind))
	}
}

func (f *File) readFrame(in *wire.Reader, start int) *nova.Error {
	tick, count := nova.Tick(in.U32()), int(in.U16())
	switch {
	case in.Short():
		return wire.CutShort(nova.FrameTruncated, start, "the file ends in the header of a frame")
	case f.LastTick == math.MaxUint32 || tick != f.LastTick+1:
		return wire.Damaged(nova.NonConsecutiveTicks, start, "frame %d follows tick %d", tick, f.LastTick)
	case count > command.MaxPerTick:
		return wire.Damaged(nova.RecordCountExceeded, start,
			"the frame claims %d commands, the limit is %d", count, command.MaxPerTick)
	case count > 0:
		if err := f.readRecords(in, tick, count); err != nil {
			return err
		}
	}
	f.LastTick = tick
	return nil
}

// readRecords changes f only if the frame is whole, so that Extend can try it again.
func (f *File) readRecords(in *wire.Reader, tick nova.Tick, count int) *nova.Error {
	lastSequence, delay := f.lastSequence, f.Fingerprint.InputDelayTicks
	var previous command.Record
	for range count {
		start := in.Offset()
		record, err := embedded.Record(in)
		if err != nil {
			return err
		}
		switch slot := record.Slot(); {
		case record.TargetTick() != tick:
			return wire.Damaged(nova.RecordBindingInvalid, start, "%s is for tick %d", record, record.TargetTick())
		case record.Sequence() == 0:
			return wire.Damaged(nova.RecordBindingInvalid, start, "%s has no sequence number", record)
		case slot >= nova.SlotCount || f.Fingerprint.SlotOccupancy[slot] == fingerprint.Free:
			return wire.Damaged(nova.RecordBindingInvalid, start, "%s comes from a slot that nobody plays", record)
		case uint64(record.EnqueueTick())+uint64(delay) != uint64(tick):
			return wire.Damaged(nova.InputDelayViolation, start,
				"%s was given at tick %d, but the input delay is %d", record, record.EnqueueTick(), delay)
		case record.Sequence() <= lastSequence[slot]:
			return wire.Damaged(nova.SequenceNotIncreasing, start, "%s follows sequence %d", record, lastSequence[slot])
		}
		if err := embedded.CheckPayload(record, f.Snapshot, nova.PayloadInvalid, start); err != nil {
			return err
		}
		if err := embedded.CheckOrder(record, previous, start); err != nil {
			return err
		}
		lastSequence[record.Slot()], previous = record.Sequence(), record
	}
	f.lastSequence = lastSequence
	f.RecordCount += count
	return nil
}

func (f *File) lastCheckpoint() nova.Tick {
	if len(f.Checkpoints) == 0 {
		return 0
	}
	return f.Checkpoints[len(f.Checkpoints)-1].Tick
}

// due is the tick of the next hash report. It has 64 bits, so that it cannot wrap round to an early tick.
func (f *File) due() uint64 {
	return (uint64(max(f.FirstTick, f.lastCheckpoint())/CheckpointInterval) + 1) * uint64(CheckpointInterval)
}

func (f *File) readCheckpoint(in *wire.Reader, start int) *nova.Error {
	checkpoint, due := Checkpoint{nova.Tick(in.U32()), nova.Hash(in.U64())}, f.due()
	switch tick := checkpoint.Tick; {
	case in.Short():
		return wire.AtTick(nova.Tick(due), wire.CutShort(nova.CheckpointTruncated, start,
			"the file ends inside a checkpoint"))
	case len(f.Checkpoints) > 0 && tick == f.lastCheckpoint():
		return wire.AtTick(tick, wire.Damaged(nova.CheckpointTickInvalid, start, "the checkpoint appears twice"))
	case uint64(tick) != due || tick > f.LastTick:
		return wire.AtTick(nova.Tick(due), wire.Damaged(nova.CheckpointTickInvalid, start,
			"found a checkpoint for tick %d after frame %d, while that of tick %d is due", tick, f.LastTick, due))
	}
	f.Checkpoints = append(f.Checkpoints, checkpoint)
	return nil
}

func (f *File) readDesync(in *wire.Reader, start int) *nova.Error {
	desync := &Desync{nova.Tick(in.U32()), [2]nova.Hash{nova.Hash(in.U64()), nova.Hash(in.U64())}}
	switch {
	case in.Short():
		return wire.CutShort(nova.DesyncTruncated, start, "the file ends inside the desync entry")
	case uint64(desync.Tick) != f.due() || desync.Tick > f.LastTick:
		return wire.Damaged(nova.DesyncInvalid, start,
			"found a desync at tick %d after frame %d, while the hash of tick %d is due",
			desync.Tick, f.LastTick, f.due())
	case desync.Hashes[0] == desync.Hashes[1]:
		return wire.Damaged(nova.DesyncInvalid, start, "the desync entry holds two equal hashes")
	}
	f.Desync = desync
	return nil
}

func (f *File) readEnd(in *wire.Reader, start int) *nova.Error {
	if in.Left() == 0 {
		return wire.CutShort(nova.EndTruncated, start, "the file ends after the first byte of the end marker")
	}
	end := &End{Reason(in.U8()), nova.Tick(in.U32())}
	lastTick, lastCheckpoint := nova.Tick(in.U32()), nova.Tick(in.U32())
	switch {
	case in.Short():
		return wire.CutShort(nova.EndInvalid, start, "the file ends inside the end marker")
	case end.Reason < ServerStopped || end.Reason > RecordingLimitExceeded:
		return wire.Damaged(nova.EndInvalid, start, "the end marker has the unknown reason %d", end.Reason)
	case lastTick != f.LastTick || lastCheckpoint != f.lastCheckpoint():
		return wire.Damaged(nova.EndInvalid, start,
			"the end marker names frame %d and checkpoint %d as the last, the file has %d and %d",
			lastTick, lastCheckpoint, f.LastTick, f.lastCheckpoint())
	case end.TerminalTick < f.LastTick || end.TerminalTick > f.LastTick && end.Reason != RecordingLimitExceeded:
		return wire.Damaged(nova.EndInvalid, start,
			"the end marker ends the match at tick %d, the last frame is %d", end.TerminalTick, f.LastTick)
	case end.Reason == Desynced && f.Desync == nil:
		return wire.Damaged(nova.EndInvalid, start, "the end marker says Desync, but there is no desync entry")
	case f.Desync != nil && (end.Reason != Desynced || f.Desync.Tick != f.LastTick):
		return wire.Damaged(nova.EndInvalid, start,
			"the end marker says %s at tick %d, after a desync at tick %d", end.Reason, f.LastTick, f.Desync.Tick)
	}
	f.End = end
	return nil
}
