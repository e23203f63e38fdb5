package viewer

import (
	"encoding/binary"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A run is a series of states, encoded for page/run.js.
//
// A state is one vector of 32-bit numbers: its tables one after another, row by row.
// A frame holds the changes to that vector, which begins as zeros. They are sums, so
// the page steps back by subtracting them, and needs no key frames. In varints:
//
//	frame   ticks since the last frame, bytes of changes, changes
//	change  distance from the frame's last change, signed amount
type run struct {
	FirstTick nova.Tick `json:"first_tick"`
	Tables    []table   `json:"tables"`
	Frames    gzipped   `json:"frames"`

	// ticks has the tick of each frame.
	ticks   []nova.Tick
	changes changes
}

// A table turns one part of a state into numbers, and places them in the vector.
type table struct {
	Name    string         `json:"name"`
	Start   int            `json:"start"`
	Rows    int            `json:"rows"`
	RowSize int            `json:"row_size"`
	Columns []columnLayout `json:"columns"`

	// update sets the numbers that may have changed since the last call, in ascending order.
	update func(s *state.State, start int, c *changes)
}

// newRun begins a run with the state at a tick.
func newRun(tick nova.Tick, s *state.State) *run {
	r := &run{FirstTick: tick, Tables: tablesFor(s)}
	size := 0
	for i, t := range r.Tables {
		r.Tables[i].Start = size
		size += t.Rows * t.RowSize
	}
	r.changes.vector = make([]int32, size)
	r.add(tick, s)
	return r
}

// add appends the frame of a later tick.
func (r *run) add(tick nova.Tick, s *state.State) {
	r.changes.encoded, r.changes.last = r.changes.encoded[:0], 0
	for _, t := range r.Tables {
		t.update(s, t.Start, &r.changes)
	}
	r.Frames = binary.AppendUvarint(r.Frames, uint64(tick-r.lastTick()))
	r.Frames = binary.AppendUvarint(r.Frames, uint64(len(r.changes.encoded)))
	r.Frames = append(r.Frames, r.changes.encoded...)
	r.ticks = append(r.ticks, tick)
}

func (r *run) lastTick() nova.Tick {
	if len(r.ticks) == 0 {
		return r.FirstTick
	}
	return r.ticks[len(r.ticks)-1]
}

// finish frees what only add needs, since a triage may keep the runs of a thousand matches.
func (r *run) finish() {
	r.changes = changes{}
	for i := range r.Tables {
		r.Tables[i].update = nil
	}
}

// changes holds the vector, and collects one frame's changes to it.
type changes struct {
	vector  []int32
	encoded []byte
	last    int
}

func (c *changes) set(at int, value int32) {
	amount := value - c.vector[at] // it may wrap, and the page's sum wraps back
	if amount == 0 {
		return
	}
	c.encoded = binary.AppendUvarint(c.encoded, uint64(at-c.last))
	c.encoded = binary.AppendVarint(c.encoded, int64(amount))
	c.vector[at], c.last = value, at
}
