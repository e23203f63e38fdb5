package sim

import (
	"github.com/novarec/novarec/internal/game/bitgrid"
	"github.com/novarec/novarec/internal/game/state"
)

// A flowField tells the way to one destination, by the cheaper of two means.
//
// A cell is direct if a path from it is as short as it would be on an empty map. Most are, and for
// them the way is the first step that gets closer and ends on a direct cell. That takes one walk.
//
// For the others there is a breadth-first search that can be resumed. Neighbours differ by
// at most 1 in distance, so the distance modulo 3 is enough to tell the way.
type flowField struct {
	destination state.Cell
	// direct holds the cells that are known to be so, and maybeDirect the open ones that are not known to be otherwise.
	direct, maybeDirect bitgrid.Grid

	isSearched bool
	// levels[n] holds the cells at a distance of n modulo 3, and unreached the other open ones.
	levels    [3]bitgrid.Grid
	unreached bitgrid.Grid
	// The newest cells are in levels[level], in rows top to bottom. None are left if top > bottom.
	level, top, bottom int
}

func (f *flowField) reset(open *bitgrid.Grid, destination state.Cell) {
	f.destination, f.isSearched = destination, false
	f.direct.Reset(open.Width, open.Height)
	f.maybeDirect.CopyFrom(open)
	f.direct.Set(int(destination.X), int(destination.Y), true)
}

// flowFast is [mover.flow] under the game's own rules. The unit keeps the field, which spares a look-up.
func (t *terrain) flowFast(m *member, target, from state.Cell) way {
	x, y := int(from.X), int(from.Y)
	if from == target || !t.open.Has(x, y) || !t.listed.Has(int(target.X), int(target.Y)) {
		return steerStraight
	}
	if m.field == nil || m.field.destination != target {
		m.field = t.field(target)
	}
	field := m.field
	// Once the search has come this far, it is the cheaper means.
	if !field.isSearched || field.unreached.Has(x, y) {
		if w := field.directWay(x, y); w != steerStraight {
			return w
		}
	}
	return t.searchedWay(field, x, y)
}

// directWay returns the way from a cell that is direct, and otherwise steerStraight.
func (f *flowField) directWay(x, y int) way {
	for _, w := range closerSteps(int(f.destination.X)-x, int(f.destination.Y)-y) {
		toX, toY := x+directions[w&7].x, y+directions[w&7].y
		if !f.direct.Contains(toX, toY) {
			continue
		}
		word, bit := toY*f.direct.Stride+toX>>6, uint64(1)<<(toX&63)
		switch {
		case f.direct.Words[word]&bit != 0:
			return w
		case f.maybeDirect.Words[word]&bit == 0:
		case f.directWay(toX, toY) != steerStraight:
			f.direct.Words[word] |= bit
			return w
		default:
			f.maybeDirect.Words[word] &^= bit
		}
	}
	return steerStraight
}

// closerSteps lists, in order, the directions that bring a point at (dx, dy) one king's move closer.
func closerSteps(dx, dy int) []way {
	// Only the signs matter, and by how much one axis leads the other, up to 2.
	// So the point is moved in to where a small table has the answer.
	ax, ay := max(dx, -dx), max(dy, -dy)
	lead := min(max(ax-ay, -2), 2)
	shorter := min(ax, ay, 1)
	ax, ay = shorter+max(lead, 0), shorter+max(-lead, 0)
	if dx < 0 {
		ax = -ax
	}
	if dy < 0 {
		ay = -ay
	}
	return closerStepsTable[ax+3][ay+3]
}

var closerStepsTable = func() (table [7][7][]way) {
	for x := -3; x <= 3; x++ {
		for y := -3; y <= 3; y++ {
			for w, step := range directions {
				if max(x-step.x, step.x-x, y-step.y, step.y-y) < max(x, -x, y, -y) {
					table[x+3][y+3] = append(table[x+3][y+3], way(w))
				}
			}
		}
	}
	return table
}()

func (t *terrain) searchedWay(field *flowField, x, y int) way {
	if !field.isSearched {
		field.beginSearch(&t.open)
	}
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
	w := way(0)
	for !closer.Has(x+directions[w].x, y+directions[w].y) {
		w++
	}
	return w
}

func (f *flowField) beginSearch(open *bitgrid.Grid) {
	x, y := int(f.destination.X), int(f.destination.Y)
	f.isSearched, f.level, f.top, f.bottom = true, 0, y, y
	for i := range f.levels {
		f.levels[i].Reset(open.Width, open.Height)
	}
	f.unreached.CopyFrom(open)
	f.levels[0].Set(x, y, true)
	f.unreached.Set(x, y, false)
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
