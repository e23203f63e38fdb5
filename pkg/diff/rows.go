package diff

import (
	"cmp"
	"context"
	"iter"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/pkg/nova"
)

// compareHashes takes two files of which one at least holds only hashes.
func (c *comparison) compareHashes() {
	if c.compareFingerprintHashes() {
		return
	}
	for s, r := range c.files {
		if r != nil && !c.openPlayback(side(s)) {
			c.cannotCompare("")
			return
		}
	}
	c.compareRows()
	if c.playback != nil {
		c.addProblem(c.playback.side, c.playback.failure)
	}
	if c.Kind == "" && c.Problems == [2]*nova.Error{} {
		c.compareLengths()
	}
	if c.playback != nil {
		c.refutations[c.playback.side] = c.playback.player.Vouch(context.Background()).Refutation
	}
	c.explainRows()
}

// storedRows returns the hashes that a file holds without being played.
func storedRows(in *Input) *hashtrace.Trace {
	switch {
	case in.trace != nil:
		return in.trace
	case in.recording != nil:
		return &hashtrace.Trace{Rows: []hashtrace.Row{hashtrace.RowOf(in.recording.Snapshot)}}
	}
	trace := &hashtrace.Trace{}
	for _, checkpoint := range in.profile.Checkpoints {
		row := hashtrace.Row{Tick: checkpoint.Tick}
		row.Set(hashtrace.StateColumn, checkpoint.Hash)
		trace.Rows = append(trace.Rows, row)
	}
	return trace
}

// sharedRows yields the rows of a and b for each tick that both have, in the order of play.
func (c *comparison) sharedRows() iter.Seq[[2]hashtrace.Row] {
	if c.playback != nil {
		return c.playback.pairWith(storedRows(c.inputs[1-c.playback.side]))
	}
	a, b := storedRows(c.inputs[0]), storedRows(c.inputs[1])
	return func(yield func([2]hashtrace.Row) bool) {
		for _, row := range a.Rows {
			other, found := b.At(row.Tick)
			if found && !yield([2]hashtrace.Row{row, other}) {
				return
			}
		}
	}
}

// A mismatch is a tick at which some hashes differ.
type mismatch struct {
	rows    [2]hashtrace.Row
	columns hashtrace.Columns
	// agreedAt is the tick that was compared before it, or nil.
	agreedAt *nova.Tick
}

func (m *mismatch) tick() nova.Tick { return m.rows[0].Tick }

// rowFindings has the first mismatch of each strength. A live client's state and
// b1 hashes cover its commands in flight, so they say less than the other blocks.
type rowFindings struct {
	// certain is a mismatch that no command in flight can explain.
	certain *mismatch
	// doubtful is one in state and b1 alone.
	doubtful *mismatch
	// inFlight is one that the recording's own commands in flight reproduce exactly.
	inFlight *mismatch

	compared    int
	first, last nova.Tick
	columns     hashtrace.Columns
}

// decisive returns the mismatch that counts, or nil.
func (f *rowFindings) decisive() *mismatch { return cmp.Or(f.certain, f.doubtful, f.inFlight) }

func (c *comparison) compareRows() {
	found := &c.rows
	for rows := range c.sharedRows() {
		shared := rows[0].Has & rows[1].Has
		if shared == 0 {
			continue
		}
		if differing := rows[0].Differing(rows[1]); differing != 0 {
			c.classify(&mismatch{rows, differing, c.LastAgreeingTick})
		}
		if found.compared == 0 {
			found.first = rows[0].Tick
		}
		found.compared++
		found.last = rows[0].Tick
		found.columns |= shared
		if found.certain != nil {
			break
		}
		c.LastAgreeingTick = new(found.last)
	}
	if m := found.decisive(); m != nil {
		c.reportMismatch(m)
	}
}

func (c *comparison) classify(m *mismatch) {
	found := &c.rows
	switch {
	case m.columns&^hashtrace.Live != 0:
		// The kernel's block may differ by chance here, so it is left out.
		m.columns &^= hashtrace.Kernel
		found.certain = m
	case !c.mayBeLive():
		found.certain = m
	case found.doubtful != nil:
	case c.playback != nil && c.playback.explainsByFlight(m.rows[1-c.playback.side]):
		found.inFlight = cmp.Or(found.inFlight, m)
	default:
		found.doubtful = m
	}
}

// mayBeLive reports whether either file may come from a client with commands in
// flight. A profile has none, and neither has playback.
func (c *comparison) mayBeLive() bool {
	for s, in := range c.inputs {
		if in.profile == nil && (c.playback == nil || c.playback.side != side(s)) {
			return true
		}
	}
	return false
}

func (c *comparison) reportMismatch(m *mismatch) {
	c.divergeAt(State, m.tick())
	c.LastAgreeingTick, c.Blocks = m.agreedAt, m.columns.Blocks()
	if c.inputs[0].profile != nil || c.inputs[1].profile != nil {
		c.Kind = Checkpoint
	}
	for column := range m.columns.All() {
		of := ""
		if column != hashtrace.StateColumn {
			of = column.Block().String()
		}
		c.addDifference("hashes."+column.String(), of, text(m.rows[0].Hashes[column]), text(m.rows[1].Hashes[column]))
	}
}
