package hashtrace

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/pkg/nova"
)

// MaxRuns is how often the ticks of one file may begin again. Past that it is taken for one table in no order.
const MaxRuns = 200

// An origin is what the file says of a row beyond its tick and hashes.
type origin struct {
	// slot is one above the client's, or 0 if the row names none.
	slot uint8
	// afterHeader marks the first row of a table.
	afterHeader bool
}

func byTick(a, b Row) int { return cmp.Compare(a.Tick, b.Tick) }

// splitRuns sorts the rows into runs, in place. The file falls into pieces at each header, and wherever
// the ticks go back or the slot changes. A piece joins the run before it unless something speaks against that.
func (t *Trace) splitRuns() {
	slices.SortStableFunc(t.Rows, func(a, b Row) int { return cmp.Compare(a.origin.slot, b.origin.slot) })
	pieces := t.pieces()
	if len(pieces) > MaxRuns {
		slices.SortFunc(t.Rows, func(a, b Row) int {
			return cmp.Or(cmp.Compare(a.origin.slot, b.origin.slot), byTick(a, b))
		})
		for i := range t.Rows {
			t.Rows[i].origin.afterHeader = false
		}
		pieces = t.pieces()
	}
	var runs []*Trace
	// kept overwrites the rows from the front, and so never gets ahead of the piece that is being read.
	kept, start := t.Rows[:0], 0
	for _, piece := range pieces {
		if len(runs) == 0 || !runs[len(runs)-1].goesOnWith(piece) {
			runs, start = append(runs, &Trace{}), len(kept)
			if slot := piece[0].origin.slot; slot > 0 {
				runs[len(runs)-1].Slot = new(nova.Slot(slot - 1))
			}
		}
		rows, problem := joinTicks(append(kept, piece...)[start:])
		if problem != nil {
			t.Rows, t.Damage = nil, problem
			return
		}
		runs[len(runs)-1].Rows, kept = slices.Clip(rows), kept[:start+len(rows)]
	}
	t.Rows = kept
	for _, run := range runs {
		for i := range run.Rows {
			run.Rows[i].origin = origin{}
			run.Columns |= run.Rows[i].Has
		}
		t.Columns |= run.Columns
	}
	if len(runs) == 1 {
		t.Slot = runs[0].Slot
	} else {
		t.runs = runs
	}
	if cap(t.Rows) > 2*len(t.Rows) {
		t.Keep(len(t.Rows), func(nova.Tick) bool { return true })
	}
}

// Keep drops the rows of unwanted ticks, but never the first of a run. It copies the others into
// new memory, with room for this many, so that the old can be freed.
func (t *Trace) Keep(room int, wanted func(nova.Tick) bool) {
	kept := make([]Row, 0, room)
	for _, run := range t.Runs() {
		start := len(kept)
		for i, row := range run.Rows {
			if i == 0 || wanted(row.Tick) {
				kept = append(kept, row)
			}
		}
		run.Rows = slices.Clip(kept[start:])
	}
	t.Rows = kept
}

// pieces stops counting one past MaxRuns.
func (t *Trace) pieces() (pieces [][]Row) {
	start := 0
	for i := 1; i < len(t.Rows) && len(pieces) < MaxRuns; i++ {
		row, previous := &t.Rows[i], &t.Rows[i-1]
		if row.origin.afterHeader || row.Tick < previous.Tick || row.origin.slot != previous.origin.slot {
			pieces, start = append(pieces, t.Rows[start:i]), i
		}
	}
	return append(pieces, t.Rows[start:])
}

// goesOnWith reports whether a piece of the file may be of the same run. Ticks may come again, as
// when playback goes back, but only with the same hashes. It must also meet the run's ticks.
func (t *Trace) goesOnWith(piece []Row) bool {
	const shortestRun = 10 // a shorter piece is more likely a few rows out of order
	conflicts := func(row Row) bool {
		earlier, _ := t.At(row.Tick)
		return earlier.Differing(row) != 0
	}
	if piece[0].origin.slot != t.Rows[0].origin.slot || slices.ContainsFunc(piece, conflicts) {
		return false
	}
	if len(piece) == 1 || len(piece) < shortestRun && !piece[0].origin.afterHeader {
		return true
	}
	gap := max(int64(piece[0].Tick)-int64(t.Rows[len(t.Rows)-1].Tick),
		int64(t.Rows[0].Tick)-int64(piece[len(piece)-1].Tick))
	return gap <= int64(piece[1].Tick-piece[0].Tick) // a log may have only every 50th tick
}

// joinTicks orders the rows of one run, and makes one row of each tick's.
func joinTicks(rows []Row) ([]Row, *nova.Error) {
	slices.SortFunc(rows, byTick)
	joined := rows[:1]
	for _, row := range rows[1:] {
		last := &joined[len(joined)-1]
		switch {
		case last.Tick != row.Tick:
			joined = append(joined, row)
		case last.Differing(row) != 0:
			return nil, malformed("tick %d has different hashes in two rows, and their runs cannot be told apart: "+
				"keep one run in each file, or log each row's slot", row.Tick)
		default:
			for column := range row.Has.All() {
				last.Set(column, row.Hashes[column])
			}
		}
	}
	return joined, nil
}

// Tails returns the rest of a run after each long gap in its ticks. Where a log has
// no header between two matches, and its ticks happen to ascend, only that gap shows it.
func (t *Trace) Tails() (tails []*Trace) {
	const longGap = 10
	for i := 2; i < len(t.Rows) && len(tails) < MaxRuns; i++ {
		if (t.Rows[i].Tick-t.Rows[i-1].Tick)/longGap >= t.Rows[i-1].Tick-t.Rows[i-2].Tick {
			tails = append(tails, &Trace{Rows: t.Rows[i:], Columns: t.Columns, Slot: t.Slot})
		}
	}
	return tails
}
