package novarec2

import (
	"iter"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Cursor walks the sound frames of a file. A copy keeps its place.
type Cursor struct {
	file *File
	// offset counts from the first entry, so that it holds before the header has arrived.
	offset int
}

// Cursor returns a cursor before the first frame.
func (f *File) Cursor() Cursor { return Cursor{file: f} }

// Next fills frame, reusing its memory, and reports whether there was one.
func (c *Cursor) Next(frame *command.Frame) bool {
	for {
		kind := c.step(frame)
		if kind == frameEntry || kind == endEntry {
			return kind == frameEntry
		}
	}
}

// step passes one entry and returns its type; endEntry also means that there are no more yet.
func (c *Cursor) step(frame *command.Frame) uint8 {
	f := c.file
	in := wire.NewReader(f.data[f.entriesStart:f.SoundSize], c.offset)
	kind := in.U8()
	switch kind {
	case frameEntry:
		*frame = command.Frame{Tick: nova.Tick(in.U32()), Records: frame.Records[:0], Results: frame.Results[:0]}
		for range in.U16() {
			record, _ := command.Parse(in.Bytes(int(in.U32())))
			frame.Records = append(frame.Records, record)
		}
	case checkpointEntry:
		in.Bytes(checkpointBodySize)
	case desyncEntry:
		in.Bytes(desyncBodySize)
	default:
		return endEntry
	}
	c.offset = in.Offset()
	return kind
}

// An Entry is a frame, a checkpoint or a desync: exactly one field is set.
type Entry struct {
	Frame      *command.Frame
	Checkpoint *Checkpoint
	Desync     *Desync
}

// Entries yields the sound entries before the end marker, in file order. A frame
// is valid until the next entry.
func (f *File) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		var frame command.Frame
		cursor, checkpoints := f.Cursor(), f.Checkpoints
		for {
			var entry Entry
			switch cursor.step(&frame) {
			case frameEntry:
				entry.Frame = &frame
			case checkpointEntry:
				entry.Checkpoint, checkpoints = &checkpoints[0], checkpoints[1:]
			case desyncEntry:
				entry.Desync = f.Desync
			default:
				return
			}
			if !yield(entry) {
				return
			}
		}
	}
}
