package replayfile

import (
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Cursor walks the sound frames of a file. A copy keeps its place.
type Cursor struct{ in wire.Reader }

// Cursor returns a cursor before the first frame.
func (f *File) Cursor() Cursor { return Cursor{wire.NewReader(f.data[:f.framesEnd], f.framesStart)} }

// Next fills frame, reusing its memory, and reports whether there was one.
func (c *Cursor) Next(frame *command.Frame) bool {
	if c.in.Left() == 0 {
		return false
	}
	frame.Tick, frame.Records, frame.Results = nova.Tick(c.in.U32()), frame.Records[:0], frame.Results[:0]
	for range c.in.U16() {
		record, _ := command.Parse(c.in.Bytes(int(c.in.U16())))
		frame.Records = append(frame.Records, record)
		frame.Results = append(frame.Results, command.Result(c.in.U16()))
	}
	frame.Chain = nova.Hash(c.in.U64())
	return true
}
