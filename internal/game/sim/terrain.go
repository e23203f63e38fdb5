package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/game/bitgrid"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

// terrain holds the walkable cells and the flow fields over them. A direction is a pure
// function of the cells, the destination and the start, so a field is only worked
// out as far as someone asks, and outlives a Load that leaves the cells alone.
//
//game:upkeep
type terrain struct {
	open, previous bitgrid.Grid
	// listed holds the destinations of the directory.
	listed bitgrid.Grid
	// fields holds the flow fields that are in use, and spare those whose memory can be used again.
	fields map[state.Cell]*flowField
	spare  []*flowField
	// version changes whenever a unit's course might.
	version uint32
	// sum is the checksum of open, or 0 until someone asks.
	sum     uint64
	widened []uint64
}

func (t *terrain) reset(s *state.State, blocked *rules.Terrain) {
	t.open, t.previous = t.previous, t.open
	width, height := int(s.Vision.Width), int(s.Vision.Height)
	t.open.Reset(width, height)
	for y := range height {
		t.open.AddSpan(y, 0, width-1)
		if y < state.GridSide {
			row, occupied := t.open.Row(y), s.Construction.Occupied.Row(y)
			for i := range min(len(row), len(occupied)) {
				row[i] &^= occupied[i]
			}
		}
	}
	for _, cell := range blocked.Cells() {
		if !slices.Contains(s.Pathfinding.Cleared, state.CellAt(cell[0], cell[1])) {
			t.open.Set(cell[0], cell[1], false)
		}
	}
	t.directoryChanged(s.Pathfinding.Directory)
	if t.previous.Width != width || !slices.Equal(t.previous.Words, t.open.Words) {
		t.gridChanged()
	}
}

func (t *terrain) directoryChanged(directory []state.Destination) {
	t.version++
	t.listed.Reset(t.open.Width, t.open.Height)
	for _, entry := range directory {
		t.listed.Set(int(entry.Cell.X), int(entry.Cell.Y), true)
	}
	if len(t.fields) > len(directory) {
		t.dropFields(func(cell state.Cell) bool { return !t.listed.Has(int(cell.X), int(cell.Y)) })
	}
}

func (t *terrain) gridChanged() {
	t.version, t.sum = t.version+1, 0
	t.dropFields(func(state.Cell) bool { return true })
}

func (t *terrain) dropFields(isDropped func(destination state.Cell) bool) {
	for destination, field := range t.fields {
		if isDropped(destination) {
			field.destination = state.NoCell
			t.spare = append(t.spare, field)
			delete(t.fields, destination)
		}
	}
}

func (t *terrain) field(destination state.Cell) *flowField {
	field := t.fields[destination]
	if field != nil {
		return field
	}
	if last := len(t.spare) - 1; last >= 0 {
		field, t.spare = t.spare[last], t.spare[:last]
	} else {
		field = &flowField{}
	}
	if t.fields == nil {
		t.fields = map[state.Cell]*flowField{}
	}
	t.fields[destination] = field
	field.reset(&t.open, destination)
	return field
}

// checksum tells the open cells apart from those of another time or match.
func (t *terrain) checksum() uint64 {
	if t.sum == 0 {
		t.sum = t.open.Checksum()
	}
	return t.sum
}

// listDestination makes an entry of the directory, and returns its index.
//
//game:upkeep
func (k *Kernel) listDestination(cell state.Cell) (at int) {
	p := &k.state.Pathfinding
	for at < len(p.Directory) && state.CompareCells(p.Directory[at].Cell, cell) < 0 {
		at++
	}
	p.Directory, p.HasMRU = slices.Insert(p.Directory, at, state.Destination{Cell: cell}), 1
	k.terrain.directoryChanged(p.Directory)
	return at
}

//game:upkeep
func (k *Kernel) unlistDestination(at int) {
	k.state.Pathfinding.Directory = slices.Delete(k.state.Pathfinding.Directory, max(at, 0), max(at, 0)+1)
}
