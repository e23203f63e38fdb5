package diff

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A playback gives the hashes of a file that has to be played for them.
type playback struct {
	side     side
	timeline *recording.Recording
	player   *player.Player
	// commands are all of the timeline's, in order.
	commands []command.Record
	// storedEnd is the last row, if the timeline is that of a diagnostic.
	storedEnd *hashtrace.Row
	// failure is why playback stopped.
	failure *nova.Error

	encoder state.Encoder
	live    state.State
}

// openPlayback sets c.playback if a file can be played. It reports false if that fails.
func (c *comparison) openPlayback(s side) bool {
	r := c.files[s]
	playing, problem := c.playing()
	if c.addProblem(s, problem); problem != nil {
		return false
	}
	opened := &playback{side: s, timeline: r}
	if r.Fingerprint == nil {
		if c.rewind(s, playing); c.rewound == nil || !c.rewound.EndsInState() {
			return true // its one state can still be compared
		}
		opened.timeline, playing = c.rewound.Replay, c.rewound.Options
		opened.storedEnd = new(hashtrace.RowOf(r.Snapshot))
	}
	if opened.player = c.open(s, opened.timeline, playing); opened.player == nil {
		return false
	}
	opened.commands = slices.Collect(r.Commands())
	if opened.storedEnd != nil {
		// The commands that were in flight at the end are only in the diagnostic's state.
		last, _ := state.Decode(r.Snapshot)
		pending := slices.SortedFunc(slices.Values(last.Kernel.Pending()), command.Compare)
		opened.commands = append(opened.commands, pending...)
	}
	c.playback = opened
	return true
}

// rewind plays a diagnostic's match, if the other file is a trace of earlier ticks.
func (c *comparison) rewind(s side, playing player.Options) {
	if trace := c.inputs[s.other()].trace; trace != nil && trace.Rows[0].Tick < c.files[s].LastTick {
		c.rewound, _ = rewind.Diagnostic(context.Background(), c.files[s], playing, c.options.Progress)
	}
}

// playTo reports whether playback got to the tick.
func (p *playback) playTo(tick nova.Tick) bool {
	if problem := p.player.PlayTo(tick); p.player.Tick() != tick {
		p.failure = problem
	}
	return p.failure == nil
}

// pairWith plays to each tick of the trace that the timeline covers, and yields the rows of a and b.
func (p *playback) pairWith(trace *hashtrace.Trace) iter.Seq[[2]hashtrace.Row] {
	// The tick counter wraps, so the ticks below the first one come last.
	start, _ := slices.BinarySearchFunc(trace.Rows, p.timeline.FirstTick, func(r hashtrace.Row, first nova.Tick) int {
		return cmp.Compare(r.Tick, first)
	})
	return func(yield func([2]hashtrace.Row) bool) {
		for i := range trace.Rows {
			row := trace.Rows[(start+i)%len(trace.Rows)]
			if !p.timeline.Covers(row.Tick) || !p.playTo(row.Tick) {
				return
			}
			pair := [2]hashtrace.Row{row, row}
			pair[p.side] = hashRow(&p.encoder, p.player.Kernel.State())
			if p.storedEnd != nil && p.storedEnd.Tick == row.Tick {
				pair[p.side] = *p.storedEnd
			}
			if !yield(pair) {
				return
			}
		}
	}
}

// explainsByFlight reports whether a live client could have this row at the
// present tick. Such a client holds all the commands that it gave before the tick
// and that run after it, and as many of the other client's as have arrived.
func (p *playback) explainsByFlight(row hashtrace.Row) bool {
	// The other client can be a whole input delay ahead.
	horizon := 2 * p.timeline.Fingerprint.InputDelayTicks
	next, _ := slices.BinarySearchFunc(p.commands, row.Tick+1, func(r command.Record, tick nova.Tick) int {
		return cmp.Compare(r.TargetTick(), tick)
	})
	upcoming := p.commands[next:]
	end := slices.IndexFunc(upcoming, func(r command.Record) bool { return r.TargetTick()-row.Tick > horizon })
	if end >= 0 {
		upcoming = upcoming[:end]
	}
	for client := range nova.Slot(2) {
		var own, others []command.Record
		for _, record := range upcoming {
			if record.Slot() != client {
				others = append(others, record)
			} else if record.EnqueueTick() < row.Tick {
				own = append(own, record)
			}
		}
		p.live.CopyFrom(p.player.Kernel.State())
		sim.HoldInFlight(&p.live.Kernel, own)
		for arrived := range len(others) + 1 {
			sim.HoldInFlight(&p.live.Kernel, others[:arrived])
			if hashRow(&p.encoder, &p.live).Differing(row) == 0 {
				return true
			}
		}
	}
	return false
}

// hashRow returns the hashes of a state. It costs less than going through a snapshot.
func hashRow(encoder *state.Encoder, s *state.State) hashtrace.Row {
	row := hashtrace.Row{Tick: s.Kernel.Tick}
	row.Set(hashtrace.StateColumn, encoder.Hash(s))
	for i := range state.Blocks {
		row.Set(hashtrace.Column(i+1), wire.BlockDomain.Sum(encoder.Content(i)))
	}
	return row
}
