package table

import (
	"errors"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// An escort plays beside a walk over the frames, for as long as playback holds.
type escort struct {
	table  *Table
	player *player.Player
}

func newEscort(t *Table, r *recording.Recording, q *Query, wanted bool) *escort {
	e := &escort{table: t}
	if wanted && !q.NoPlayback && r.Fingerprint != nil {
		if e.player, t.Problem = player.Open(r); e.player != nil {
			e.player.Progress = q.Progress
		}
	}
	return e
}

// step plays and checks the next frame. It returns nil if that tick was not played.
func (e *escort) step() *player.Player {
	if e.player == nil || e.table.Problem != nil {
		return nil
	}
	if e.table.Problem = e.player.Step(); e.table.Problem != nil {
		return nil
	}
	e.table.Problem = e.player.Check()
	return e.player
}

var commandColumns = []Column{
	{Name: "tick", Width: 6}, {Name: "time", Width: 7}, {Name: "slot", Width: 4}, {Name: "sequence", Width: 8}, {Name: "kind", Width: 18},
	{Name: "payload", Width: 38}, {Name: "result"}, {Name: "enqueue_tick", Audience: Programs},
}

func commandRow(row []Cell, record command.Record, result command.Result, p *command.Payload) []Cell {
	var outcome Cell
	if result != 0 {
		outcome = text(result.String())
	}
	return append(row[:0], number(record.TargetTick()), clock(record.TargetTick()), number(record.Slot()), number(record.Sequence()),
		text(record.Kind().String()), Cell{Kind: Payload, Payload: p}, outcome, number(record.EnqueueTick()))
}

func commandsTable(r *recording.Recording, q *Query) (*Table, error) {
	if len(q.Results) > 0 && r.Format != recording.Replay && (q.NoPlayback || r.Fingerprint == nil) {
		return nil, errors.New("--result needs result codes, and this file gives them only through playback of a recording")
	}
	t := &Table{Columns: commandColumns, Streams: true}
	t.Rows = func(yield func([]Cell) bool) {
		var row []Cell
		var payload command.Payload
		playback := newEscort(t, r, q, r.Format == recording.Relay)
		for frame := range r.Frames() {
			if q.afterRange(frame.Tick) {
				return
			}
			results := frame.Results
			if p := playback.step(); p != nil && len(frame.Records) > 0 {
				_, results = p.Kernel.Executed()
			}
			for i, record := range frame.Records {
				var result command.Result
				if len(results) == len(frame.Records) {
					result = results[i]
				}
				if !q.beforeRange(frame.Tick) && allows(q.Results, result) && q.allowsCommand(record, &payload) {
					if row = commandRow(row, record, result, &payload); !yield(row) {
						return
					}
				}
			}
		}
	}
	return t, nil
}

func ticksTable(r *recording.Recording, q *Query) (*Table, error) {
	t := &Table{Streams: true, Columns: []Column{
		{Name: "tick", Width: 6}, {Name: "time", Width: 7}, {Name: "records", Width: 7}, {Name: "state_hash", Width: 16}, {Name: "chain_hash", Width: 16},
	}}
	t.Rows = func(yield func([]Cell) bool) {
		row, playback := make([]Cell, len(t.Columns)), newEscort(t, r, q, true)
		for frame := range r.Frames() {
			if q.afterRange(frame.Tick) {
				return
			}
			p := playback.step()
			if q.beforeRange(frame.Tick) {
				continue
			}
			row = append(row[:0], number(frame.Tick), clock(frame.Tick), number(len(frame.Records)), Cell{}, Cell{})
			if p != nil {
				row[3] = hash(p.Kernel.Hash())
			}
			if r.Format == recording.Replay {
				row[4] = hash(frame.Chain)
			}
			if !yield(row) {
				return
			}
		}
	}
	return t, nil
}

// A report is a hash that a file holds for a tick.
type report struct {
	tick nova.Tick
	kind string
	slot Cell
	hash nova.Hash
}

func reportsOf(r *recording.Recording) (reports []report) {
	for _, checkpoint := range r.Checkpoints {
		reports = append(reports, report{checkpoint.Tick, "checkpoint", Cell{}, checkpoint.Hash})
	}
	switch {
	case r.Desync != nil:
		for slot, reported := range r.Desync.Hashes {
			reports = append(reports, report{r.Desync.Tick, "desync", number(slot), reported})
		}
	case r.FinalHash != nil:
		reports = append(reports, report{r.LastTick, "final", Cell{}, *r.FinalHash})
	case r.Writer != nil:
		reports = append(reports, report{r.LastTick, "desync", number(*r.Writer), r.Snapshot.StateHash})
	}
	return reports
}

func checkpointsTable(r *recording.Recording, q *Query) (*Table, error) {
	t := &Table{Streams: true, Columns: []Column{
		{Name: "tick", Width: 6}, {Name: "time", Width: 7}, {Name: "kind", Width: 10}, {Name: "slot", Width: 4}, {Name: "hash", Width: 16},
		{Name: "in_flight", Width: 9}, {Name: "played_hash", Width: 16}, {Name: "matches", Width: 7},
	}}
	t.Rows = func(yield func([]Cell) bool) {
		playback := newEscort(t, r, q, true)
		for _, stored := range reportsOf(r) {
			if q.afterRange(stored.tick) {
				return
			}
			p := playback.player
			for p != nil && !p.Done() && p.Tick() != stored.tick {
				p = playback.step()
			}
			row := []Cell{number(stored.tick), clock(stored.tick), text(stored.kind), stored.slot, hash(stored.hash), {}, {}, {}}
			if p != nil && p.Tick() == stored.tick {
				var inFlight []command.Record
				if stored.kind == "checkpoint" {
					inFlight = p.InFlight()
					row[5] = number(len(inFlight))
				}
				played := p.Kernel.LiveHash(inFlight)
				row[6], row[7] = hash(played), truth(played == stored.hash)
			}
			if !q.beforeRange(stored.tick) && !yield(row) {
				return
			}
		}
	}
	return t, nil
}
