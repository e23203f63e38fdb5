package recording

import (
	"iter"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/replayfile"
)

// A Cursor walks a recording's frames at the caller's pace. A copy keeps its place.
type Cursor struct {
	format     Format
	replay     replayfile.Cursor
	relay      novarec2.Cursor
	diagnostic diagnostic.Cursor
}

// Cursor returns a cursor before the first frame.
func (r *Recording) Cursor() Cursor {
	switch {
	case r.replay != nil:
		return Cursor{format: Replay, replay: r.replay.Cursor()}
	case r.relay != nil:
		return Cursor{format: Relay, relay: r.relay.Cursor()}
	case r.diagnostic != nil:
		return Cursor{format: Diagnostic, diagnostic: r.diagnostic.Cursor()}
	}
	return Cursor{}
}

// Next fills frame, reusing its memory, and reports whether there was one.
func (c *Cursor) Next(frame *command.Frame) bool {
	switch c.format {
	case Replay:
		return c.replay.Next(frame)
	case Relay:
		return c.relay.Next(frame)
	case Diagnostic:
		return c.diagnostic.Next(frame)
	default:
		return false
	}
}

// Frames yields the frames in order, each valid until the next. A replay or
// relay recording has one for every tick, a diagnostic only for ticks with commands.
func (r *Recording) Frames() iter.Seq[*command.Frame] {
	return func(yield func(*command.Frame) bool) {
		var frame command.Frame
		for cursor := r.Cursor(); cursor.Next(&frame); {
			if !yield(&frame) {
				return
			}
		}
	}
}

// Commands yields every command in order. The records are views into the file.
func (r *Recording) Commands() iter.Seq[command.Record] {
	return func(yield func(command.Record) bool) {
		for frame := range r.Frames() {
			for _, record := range frame.Records {
				if !yield(record) {
					return
				}
			}
		}
	}
}
