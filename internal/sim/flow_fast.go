package sim

import (
	"math"
	"slices"

	"github.com/novarec/novarec/internal/bitgrid"
	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// terrain holds the walkable cells and the flow fields over them. A direction is
// a pure function of the grid, the destination and the cell, so a field is only
// searched as far as someone asks, and outlives a Load that leaves the grid alone.
type terrain struct {
	open, previous bitgrid.Grid
	fields         []*flowField
	// version changes whenever a unit's course might.
	version uint32
	widened []uint64
}

// A flowField is a breadth-first search that can be resumed. Neighbours differ by
// at most 1 in distance, so the distance modulo 3 is enough to tell the way.
type flowField struct {
	destination state.Cell
	inUse       bool
	// levels[n] holds the cells at a distance of n modulo 3, and unreached the other open ones.
	levels    [3]bitgrid.Grid
	unreached bitgrid.Grid
	// The newest cells are in levels[level], in rows top to bottom. None are left if top > bottom.
	level, top, bottom int
}

func (t *terrain) reset(s *state.State) {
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
	t.version++
	if t.previous.Width != width || !slices.Equal(t.previous.Words, t.open.Words) {
		t.gridChanged()
	}
}

func (t *terrain) gridChanged() {
	t.version++
	for _, field := range t.fields {
		field.inUse = false
	}
}

// clamp returns the cell of the map that is nearest to a position.
func (t *terrain) clamp(x, y nova.Fixed) state.Cell {
	column, row := min(max(x.Cell(), 0), t.open.Width-1), min(max(y.Cell(), 0), t.open.Height-1)
	return state.Cell{X: uint16(column), Y: uint16(row)}
}

// nearest is clamp with the position rounded to the nearest corner.
func (t *terrain) nearest(x, y nova.Fixed) state.Cell {
	const most = math.MaxInt32 - fix.Half
	return t.clamp(min(x, most)+fix.Half, min(y, most)+fix.Half)
}

// flowFast is [Kernel.flow] under the game's own rules.
func (t *terrain) flowFast(directory []state.Destination, target, from state.Cell) course {
	x, y := int(from.X), int(from.Y)
	hasField := t.open.Contains(int(target.X), int(target.Y)) && findDestination(directory, target) >= 0
	if from == target || !t.open.Has(x, y) || !hasField {
		return steerStraight
	}
	field := t.field(directory, target)
	for field.unreached.Has(x, y) {
		if field.top > field.bottom {
			return steerStraight
		}
		t.advance(field)
	}
	closer := &field.levels[1]
	if field.levels[0].Has(x, y) {
		closer = &field.levels[2]
	} else if closer.Has(x, y) {
		closer = &field.levels[0]
	}
	way := course(0)
	for !closer.Has(x+directions[way].x, y+directions[way].y) {
		way++
	}
	return way
}

func (t *terrain) field(directory []state.Destination, destination state.Cell) *flowField {
	for _, field := range t.fields {
		if field.inUse && field.destination == destination {
			return field
		}
	}
	spare := slices.IndexFunc(t.fields, func(f *flowField) bool {
		return !f.inUse || findDestination(directory, f.destination) < 0
	})
	if spare < 0 {
		spare, t.fields = len(t.fields), append(t.fields, &flowField{})
	}
	field, x, y := t.fields[spare], int(destination.X), int(destination.Y)
	field.destination, field.inUse, field.level, field.top, field.bottom = destination, true, 0, y, y
	for i := range field.levels {
		field.levels[i].Reset(t.open.Width, t.open.Height)
	}
	field.unreached.CopyFrom(&t.open)
	field.levels[0].Set(x, y, true)
	field.unreached.Set(x, y, false)
	return field
}

// advance reaches the cells one step further out. Widening the older cells of a
// level along with the newest does no harm: their neighbours are all reached.
func (t *terrain) advance(field *flowField) {
	stride, height := t.open.Stride, t.open.Height
	// widened is rows top-2 to bottom+2, each spread by one cell to both sides.
	source := field.levels[field.level].Words[field.top*stride : (field.bottom+1)*stride]
	t.widened = resized(t.widened, len(source)+4*stride)
	clear(t.widened[:2*stride])
	clear(t.widened[len(source)+2*stride:])
	widenRows(t.widened[2*stride:], source, stride)

	field.level = (field.level + 1) % 3
	first, last := max(field.top-1, 0), min(field.bottom+1, height-1)
	unreached := field.unreached.Words[first*stride : (last+1)*stride]
	level := field.levels[field.level].Words[first*stride:][:len(unreached)]
	above := t.widened[(first-field.top+1)*stride:]
	beside, below := above[stride:][:len(unreached)], above[2*stride:][:len(unreached)]
	above = above[:len(unreached)]
	lowest, highest := len(unreached), -1
	for i, open := range unreached {
		if reached := (above[i] | beside[i] | below[i]) & open; reached != 0 {
			unreached[i], level[i] = open&^reached, level[i]|reached
			lowest, highest = min(lowest, i), i
		}
	}
	field.top, field.bottom = first+lowest/stride, first+highest/stride
}

func widenRows(to, from []uint64, stride int) {
	if stride == 2 { // the game's map, at twice the speed
		for ; len(from) >= 2 && len(to) >= 2; to, from = to[2:], from[2:] {
			low, high := from[0], from[1]
			to[0], to[1] = low|low<<1|low>>1|high<<63, high|high<<1|high>>1|low>>63
		}
		return
	}
	for ; len(from) > 0; to, from = to[stride:], from[stride:] {
		to[0] = from[0] | from[0]<<1 | from[0]>>1
		for i := 1; i < stride; i++ {
			to[i-1] |= from[i] << 63
			to[i] = from[i] | from[i]<<1 | from[i]>>1 | from[i-1]>>63
		}
	}
}
