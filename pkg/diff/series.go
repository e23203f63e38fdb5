package diff

import (
	"cmp"
	"context"
	"slices"

	"github.com/novarec/novarec/internal/cause/snapshots"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A series is what one input says of each tick: its hashes, and perhaps its whole state.
type series struct {
	// rows are the hashes that the input stores.
	rows *hashtrace.Trace
	// run and single hold its stored states, if it has any.
	run    *snapshots.Run
	single *snapshot.Snapshot
	// playback, if set, gives the ticks that it does not store.
	playback *playback
	// isLog holds for a trace, and mayBeLive if a client with commands in flight may have written the input.
	isLog, mayBeLive bool
}

// seriesOf returns one series, or one for each run of a trace.
func (c *comparison) seriesOf(s side) (all []*series) {
	switch in := c.inputs[s]; {
	case in.trace != nil:
		for _, run := range in.trace.Runs() {
			all = append(all, logged(run))
		}
		return all
	case in.run != nil:
		return []*series{{rows: in.run.Trace(), run: in.run, mayBeLive: true}}
	case in.profile != nil:
		rows := &hashtrace.Trace{}
		for _, checkpoint := range in.profile.Checkpoints {
			rows.Rows = append(rows.Rows, stateRow(checkpoint.Tick, checkpoint.Hash))
		}
		return []*series{{rows: rows}}
	}
	r := c.files[s]
	stored := &series{rows: &hashtrace.Trace{Rows: []hashtrace.Row{hashtrace.RowOf(r.Snapshot)}}, single: r.Snapshot}
	for _, checkpoint := range r.Checkpoints {
		stored.rows.Rows = append(stored.rows.Rows, stateRow(checkpoint.Tick, checkpoint.Hash))
	}
	stored.playback = c.openPlayback(s)
	stored.mayBeLive = stored.playback == nil
	return []*series{stored}
}

func logged(run *hashtrace.Trace) *series { return &series{rows: run, isLog: true, mayBeLive: true} }

func stateRow(tick nova.Tick, hash nova.Hash) hashtrace.Row {
	row := hashtrace.Row{Tick: tick}
	row.Set(hashtrace.StateColumn, hash)
	return row
}

// openPlayback returns nil if the file cannot be played. What it stores can still be compared.
func (c *comparison) openPlayback(s side) *playback {
	r := c.files[s]
	timeline, playing := r, c.playing
	if c.addProblem(s, playing.Refusal); playing.Refusal != nil {
		return nil
	}
	if r.Fingerprint == nil {
		if !c.inputs[s.other()].beginsBefore(r.LastTick) {
			return nil
		}
		// A diagnostic's match is that of its client only if it ends in the client's state.
		c.rewound, _ = rewind.Diagnostic(context.Background(), r, playing)
		if c.rewound == nil || !c.rewound.EndsInState() {
			return nil
		}
		timeline, playing = c.rewound.Replay, c.rewound.Options
	}
	p := c.open(s, timeline, playing)
	if p == nil {
		return nil
	}
	return newPlayback(p, r)
}

// beginsBefore reports whether the input is a trace or run that has an earlier tick.
func (in *Input) beginsBefore(tick nova.Tick) bool {
	if in.trace != nil {
		return slices.ContainsFunc(in.trace.Runs(), func(run *hashtrace.Trace) bool { return run.Rows[0].Tick < tick })
	}
	return in.run != nil && in.run.Saved[0].Tick < tick
}

// stored returns the whole state of a tick if a single file holds it.
func (s *series) stored(tick nova.Tick) *snapshot.Snapshot {
	if s.single != nil && s.rows.Rows[0].Tick == tick {
		return s.single
	}
	return nil
}

// played returns the state of a tick if playback has to give it, and can.
func (s *series) played(tick nova.Tick) *state.State {
	if s.playback == nil || s.stored(tick) != nil {
		return nil
	}
	return s.playback.stateAt(tick)
}

// at returns the hashes of a tick.
func (s *series) at(tick nova.Tick) (hashtrace.Row, bool) {
	if played := s.played(tick); played != nil {
		return player.HashRow(&s.playback.encoder, played), true
	}
	if s.stored(tick) != nil {
		return s.rows.Rows[0], true
	}
	return s.rows.At(tick)
}

// snapshot returns the whole state of a tick, or nil.
func (s *series) snapshot(tick nova.Tick) *snapshot.Snapshot {
	if played := s.played(tick); played != nil {
		return played.Snapshot()
	}
	return cmp.Or(s.run.At(tick).Snapshot(), s.stored(tick))
}

// hashIn returns the state hash of a tick in a form that leaves out the commands in flight. It needs the whole state.
func (s *series) hashIn(form state.HashForm, tick nova.Tick) (nova.Hash, bool) {
	if played := s.played(tick); played != nil {
		return s.playback.encoder.HashIn(form, played), true
	}
	if s.run != nil && form == state.NothingInFlight {
		return s.run.At(tick).Simulation, true
	}
	snap := s.snapshot(tick)
	switch {
	case snap == nil:
		return 0, false
	case form == state.NothingInFlight:
		return state.SimulationHash(snap), true
	}
	return form.HashOf(snap)
}

// gives reports whether a state hash is this input's in any form, or the one that it recorded for the tick.
func (s *series) gives(row hashtrace.Row) bool {
	if row.Has&hashtrace.State == 0 {
		return false
	}
	hash := row.Hashes[hashtrace.StateColumn]
	if row.Has&hashtrace.Kernel == 0 && row.Tick%novarec2.CheckpointInterval == 0 {
		if recorded, found := s.rows.At(row.Tick); found && recorded.Has&^recorded.Differing(row)&hashtrace.State != 0 {
			return true
		}
	}
	return slices.ContainsFunc(state.HashForms[1:], func(form state.HashForm) bool {
		reduced, known := s.hashIn(form, row.Tick)
		return known && reduced == hash
	})
}
