// Package hashtrace reads hash traces: logs of the state hash and the hash of each block, tick by tick.
//
// `novarec play --trace` writes a table of all ticks and columns. An engineer who logs hashes from
// the game may have any subset of both, among the other lines of a log, or saved by a spreadsheet.
package hashtrace

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// Format names a trace where the game's files have their magic.
const Format = "TRACE"

// A Column is the place of one hash in a [Row].
type Column int

// StateColumn holds the state hash. The blocks follow it, in stored order.
const StateColumn Column = 0

// columnBlocks has the block of each column.
var columnBlocks = [...]nova.Block{
	1: nova.BlockKernel, nova.BlockEntities, nova.BlockPathfinding, nova.BlockVision,
	nova.BlockEconomy, nova.BlockConstruction, nova.BlockProduction, nova.BlockVictory,
}

// Block is the block whose hash the column holds, or 0 for the state hash.
func (c Column) Block() nova.Block { return columnBlocks[c] }

// String is the column's name in the header.
func (c Column) String() string {
	if c == StateColumn {
		return "state"
	}
	return fmt.Sprintf("b%d", c.Block())
}

// Columns is a set, with bit n set for column n.
type Columns uint16

// The sets that have a meaning.
const (
	State  Columns = 1 << StateColumn
	Kernel Columns = State << 1
	// Live are the columns that also cover a live client's commands in flight.
	Live = State | Kernel
	// Simulated are the columns that commands in flight leave alone.
	Simulated = AllColumns &^ Live
	// AllColumns is what novarec writes.
	AllColumns Columns = 1<<len(columnBlocks) - 1
)

// All yields the columns of the set, in order.
func (set Columns) All() iter.Seq[Column] {
	return func(yield func(Column) bool) {
		for c := range Column(len(columnBlocks)) {
			if set&(1<<c) != 0 && !yield(c) {
				return
			}
		}
	}
}

// Blocks lists the blocks of the set. It is nil if there are none.
func (set Columns) Blocks() (blocks []nova.Block) {
	for c := range (set &^ State).All() {
		blocks = append(blocks, c.Block())
	}
	return blocks
}

// Names lists the columns as the header does.
func (set Columns) Names() []string {
	names := []string{}
	for c := range set.All() {
		names = append(names, c.String())
	}
	return names
}

// A Row is what is known of the hashes after one tick.
type Row struct {
	Tick nova.Tick
	// Has says which of Hashes are known.
	Has Columns
	// origin is zero once the file has been read. It fits in the padding before Hashes.
	origin origin
	Hashes [len(columnBlocks)]nova.Hash
}

// RowOf returns the hashes that a snapshot stores.
func RowOf(s *snapshot.Snapshot) Row {
	var row Row
	row.Tick, _ = s.Tick()
	row.Set(StateColumn, s.StateHash)
	for _, block := range s.Blocks {
		if c := Column(slices.Index(columnBlocks[:], block.ID)); c > StateColumn {
			row.Set(c, block.Hash)
		}
	}
	return row
}

// Set makes one hash known.
func (r *Row) Set(c Column, hash nova.Hash) {
	r.Has |= 1 << c
	r.Hashes[c] = hash
}

// Append adds the row as a line of tab-separated text.
func (r Row) Append(out []byte) []byte {
	out = fmt.Append(out, r.Tick)
	for c := range r.Has.All() {
		out = fmt.Appendf(out, "\t%s", r.Hashes[c])
	}
	return append(out, '\n')
}

// Differing returns the columns that both rows have, with different hashes.
func (r Row) Differing(other Row) (set Columns) {
	for c := range (r.Has & other.Has).All() {
		if r.Hashes[c] != other.Hashes[c] {
			set |= 1 << c
		}
	}
	return set
}

// A Trace is the sound part of a file, or one run of it.
type Trace struct {
	// Rows have at least one hash each. They ascend by tick, and begin again with each of the [Trace.Runs].
	Rows []Row
	// Columns are those that any row has.
	Columns Columns
	// Slot is the client of a single run, if its rows name one.
	Slot *nova.Slot
	// Ignored names the header's other columns, which were not read.
	Ignored []string
	// PassedOver counts the lines that are no row, header, comment or blank.
	PassedOver int
	// Damage is the problem at which reading stopped, or nil.
	Damage *nova.Error

	// runs is set if there are several.
	runs []*Trace
}

// Runs returns a trace for each match or client in the file. That is t itself if there is only one.
func (t *Trace) Runs() []*Trace {
	if t.runs == nil {
		return []*Trace{t}
	}
	return t.runs
}

// At returns the row of a tick. The trace must be a single run.
func (t *Trace) At(tick nova.Tick) (Row, bool) {
	i, found := slices.BinarySearchFunc(t.Rows, tick, func(r Row, tick nova.Tick) int {
		return cmp.Compare(r.Tick, tick)
	})
	if !found {
		return Row{}, false
	}
	return t.Rows[i], true
}
