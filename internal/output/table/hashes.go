package table

import (
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func ticksTable(r *recording.Recording, q *Query) (*Table, error) {
	t := &Table{Streams: true, Columns: timed(
		Column{Name: "records", Width: 7}, Column{Name: "state_hash", Width: 16}, Column{Name: "chain_hash", Width: 16},
	)}
	t.Rows = func(yield func([]Cell) bool) {
		row, playback := make([]Cell, len(t.Columns)), sidePlayback{table: t, recording: r, query: q}
		defer playback.finish()
		for frame := range r.Frames() {
			if q.afterRange(frame.Tick) {
				return
			}
			p := playback.at(frame.Tick)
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

// A storedHash is one that a file holds for a tick.
type storedHash struct {
	tick nova.Tick
	kind string
	slot Cell
	hash nova.Hash
}

func storedHashes(r *recording.Recording) (hashes []storedHash) {
	for _, checkpoint := range r.Checkpoints {
		hashes = append(hashes, storedHash{checkpoint.Tick, "checkpoint", Cell{}, checkpoint.Hash})
	}
	switch {
	case r.Desync != nil:
		for slot, reported := range r.Desync.Hashes {
			hashes = append(hashes, storedHash{r.Desync.Tick, "desync", number(slot), reported})
		}
	case r.FinalHash != nil:
		hashes = append(hashes, storedHash{r.LastTick, "final", Cell{}, *r.FinalHash})
	case r.Writer != nil:
		hashes = append(hashes, storedHash{r.LastTick, "desync", number(*r.Writer), r.Snapshot.StateHash})
	}
	return hashes
}

func checkpointsTable(r *recording.Recording, q *Query) (*Table, error) {
	t := &Table{Streams: true, Columns: timed(
		Column{Name: "kind", Width: 10}, Column{Name: "slot", Width: 4}, Column{Name: "hash", Width: 16},
		Column{Name: "in_flight", Width: 9}, Column{Name: "played_hash", Width: 16}, Column{Name: "matches", Width: 7},
	)}
	t.Rows = func(yield func([]Cell) bool) {
		playback := sidePlayback{table: t, recording: r, query: q}
		defer playback.finish()
		for _, stored := range storedHashes(r) {
			if q.afterRange(stored.tick) {
				return
			}
			p := playback.at(stored.tick)
			row := []Cell{
				number(stored.tick), clock(stored.tick), text(stored.kind), stored.slot, hash(stored.hash), {}, {}, {},
			}
			if p != nil {
				var inFlight []command.Record
				if stored.kind == "checkpoint" {
					inFlight = p.InFlight()
					row[5] = number(len(inFlight))
				}
				form, _ := p.Form()
				played := p.Kernel.ExchangedHash(form, inFlight)
				row[6], row[7] = hash(played), truth(played == stored.hash)
			}
			if !q.beforeRange(stored.tick) && !yield(row) {
				return
			}
		}
	}
	return t, nil
}
