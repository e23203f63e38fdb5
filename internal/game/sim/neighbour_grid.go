//game:upkeep
package sim

import (
	"math/bits"
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A neighbourGrid finds the entities in the nine cells around another, and remembers
// what movement need not work out again. An entity off the map counts as in the nearest cell.
//
// A standing entity that was not nudged stays put until it, a neighbour or the
// walkable cells change. Each such change marks the cells around it dirty, and only
// entities in cells marked in this pass or the last are looked at.
type neighbourGrid struct {
	width, height int
	tickRate      nova.Fixed
	members       []member

	// columns holds a set of entities for each column: those in it or next to it. rows is the
	// like. So the entities around a cell are those in both its column's set and its row's.
	// Each has a spare set at either end, and a set is this many words, with a bit for each index.
	columns, rows []uint64
	words         int
	// usedWords is the number of a set's words that have ever had a bit.
	usedWords int

	// dirty holds a pass number for each cell, and for a border around the map.
	// When the numbers wrap, an entity is woken for nothing.
	dirty    []uint8
	pass     uint8
	allAwake bool

	// hasMoved has a bit for each entity whose cell may have changed since vision last cleared it.
	hasMoved []uint64

	// first and next link the entities of each cell. Only the plain form asks for them.
	first, next []link
	isBinned    bool
	// hasUsedBins means that a changed rule may look beyond the nine cells, where no change wakes a unit.
	hasUsedBins bool

	changedCell, found []int32
}

type member struct {
	cell state.Cell
	// spot is the cell's index in dirty.
	spot int32
	// way holds for as long as plan does.
	plan  plan
	way   way
	field *flowField
	// No rule reads the rotation, so it is taken from heading only when the state is read.
	turned  bool
	heading vector
	// stride is the length of one tick's step.
	stride nova.Fixed
}

// A plan is everything that the choice of a way reads.
type plan struct {
	from, target, goal state.Cell
	// version is the terrain's.
	version uint32
}

func (g *neighbourGrid) reset(s *state.State, ticksPerSecond int) {
	g.width, g.height = int(s.Vision.Width), int(s.Vision.Height)
	g.tickRate = fix.FromInt(ticksPerSecond)
	g.members = resized(g.members, len(s.Entities.Slots))
	g.words, g.usedWords = (len(s.Entities.Slots)+63)/64, 0
	g.columns, g.rows = resized(g.columns, (g.width+2)*g.words), resized(g.rows, (g.height+2)*g.words)
	clear(g.columns)
	clear(g.rows)
	g.hasMoved = resized(g.hasMoved, g.words)
	g.dirty = resized(g.dirty, (g.width+2)*(g.height+2))
	g.allAwake, g.hasUsedBins, g.changedCell = true, false, g.changedCell[:0]
	for i := range s.Entities.Slots {
		if e := &s.Entities.Slots[i]; e.Active {
			g.add(i, e)
		}
	}
}

func (g *neighbourGrid) add(index int, e *state.Entity) {
	// No travelling entity has the goal NoCell, so this plan matches none.
	g.members[index] = member{stride: fix.Div(e.Speed, g.tickRate), plan: plan{goal: state.NoCell}}
	g.usedWords = max(g.usedWords, index/64+1)
	g.insert(index, e)
}

func (g *neighbourGrid) nearestCell(x, y int) state.Cell {
	return state.Cell{X: uint16(min(max(x, 0), g.width-1)), Y: uint16(min(max(y, 0), g.height-1))}
}

func (g *neighbourGrid) cellAt(x, y nova.Fixed) state.Cell { return g.nearestCell(x.Cell(), y.Cell()) }

func (g *neighbourGrid) insert(index int, e *state.Entity) {
	m := &g.members[index]
	m.cell = g.cellAt(e.X, e.Y)
	m.spot = g.spotOf(m.cell)
	g.toggle(index)
}

func (g *neighbourGrid) remove(index int) { g.toggle(index) }

// toggle puts an entity into the sets around its cell, or takes it out.
func (g *neighbourGrid) toggle(index int) {
	m, bit := &g.members[index], uint64(1)<<(index&63)
	toggleLines(g.columns[index>>6:], m.cell.X, g.words, bit)
	toggleLines(g.rows[index>>6:], m.cell.Y, g.words, bit)
	g.markDirty(m.spot)
	g.hasMoved[index>>6] |= bit
	g.isBinned = false
}

func (g *neighbourGrid) rebin(index int, e *state.Entity) {
	g.remove(index)
	g.insert(index, e)
}

// move is rebin for an entity that has stepped, and so has marked its old cell. It mostly moves along one axis.
func (g *neighbourGrid) move(index int, to state.Cell) {
	m, bit := &g.members[index], uint64(1)<<(index&63)
	if m.cell.X != to.X {
		toggleLines(g.columns[index>>6:], m.cell.X, g.words, bit)
		toggleLines(g.columns[index>>6:], to.X, g.words, bit)
	}
	if m.cell.Y != to.Y {
		toggleLines(g.rows[index>>6:], m.cell.Y, g.words, bit)
		toggleLines(g.rows[index>>6:], to.Y, g.words, bit)
	}
	m.cell, m.spot = to, g.spotOf(to)
	g.hasMoved[index>>6] |= bit
	g.markDirty(m.spot)
}

func (g *neighbourGrid) spotOf(cell state.Cell) int32 {
	return int32((int(cell.Y)+1)*(g.width+2) + int(cell.X) + 1)
}

// toggleLines flips a bit in the sets of one line and of the two beside it.
func toggleLines(sets []uint64, line uint16, words int, bit uint64) {
	at := int(line) * words
	sets[at] ^= bit
	sets[at+words] ^= bit
	sets[at+2*words] ^= bit
}

// setsAt returns the two sets whose common members are in a cell or next to it.
func (g *neighbourGrid) setsAt(cell state.Cell) (column, row []uint64) {
	return g.columns[(int(cell.X)+1)*g.words:][:g.usedWords], g.rows[(int(cell.Y)+1)*g.words:][:g.usedWords]
}

// appendNear adds the indices of the entities in a cell or next to it.
func (g *neighbourGrid) appendNear(found []int32, cell state.Cell) []int32 {
	column, row := g.setsAt(cell)
	for word := range column {
		for near := column[word] & row[word]; near != 0; near &= near - 1 {
			found = append(found, int32(word<<6+bits.TrailingZeros64(near)))
		}
	}
	return found
}

// nextTo lists the others in an entity's cell or next to it. The result is valid until the next call.
func (g *neighbourGrid) nextTo(index int32) []int32 {
	g.found = g.appendNear(g.found[:0], g.members[index].cell)
	if at := slices.Index(g.found, index); at >= 0 {
		g.found = slices.Delete(g.found, at, at+1)
	}
	return g.found
}

// inBin lists the entities that began the pass in a cell, by descending index as the game does.
// all lists every entity. The result is valid until the next call.
func (g *neighbourGrid) inBin(x, y int, all []int32) []int32 {
	if !g.isBinned {
		g.hasUsedBins = true
		g.isBinned, g.first, g.next = true, resized(g.first, g.width*g.height), resized(g.next, len(g.members))
		clear(g.first)
		for _, index := range all {
			cell := g.members[index].cell
			first := &g.first[int(cell.Y)*g.width+int(cell.X)]
			g.next[index], *first = *first, link(index+1)
		}
	}
	g.found = g.found[:0]
	if uint(x) < uint(g.width) && uint(y) < uint(g.height) {
		for at := g.first[y*g.width+x]; at != 0; at = g.next[at-1] {
			g.found = append(g.found, int32(at-1))
		}
	}
	return g.found
}

// anyoneOn reports whether an entity stands on a cell, which may be off the map.
func (g *neighbourGrid) anyoneOn(x, y int, slots []state.Entity) bool {
	g.found = g.appendNear(g.found[:0], g.nearestCell(x, y))
	return slices.ContainsFunc(g.found, func(index int32) bool {
		return slots[index].X.Cell() == x && slots[index].Y.Cell() == y
	})
}

// markDirty marks a cell and the eight around it.
func (g *neighbourGrid) markDirty(spot int32) {
	stride, three := g.width+2, [3]uint8{g.pass, g.pass, g.pass}
	at, dirty := int(spot)-1, g.dirty
	*(*[3]uint8)(dirty[at-stride : at-stride+3]) = three
	*(*[3]uint8)(dirty[at : at+3]) = three
	*(*[3]uint8)(dirty[at+stride : at+stride+3]) = three
}

func (g *neighbourGrid) wake(index int32) { g.dirty[g.members[index].spot] = g.pass }

func (g *neighbourGrid) isAwake(m *member) bool { return g.allAwake || g.pass-g.dirty[m.spot] <= 1 }

// noteStep is told of every step. Cells change only after the pass.
func (g *neighbourGrid) noteStep(index int32, e *state.Entity) {
	m := &g.members[index]
	g.markDirty(m.spot)
	if e.Cell() != m.cell {
		g.changedCell = append(g.changedCell, index)
	}
}

func (g *neighbourGrid) endPass(slots []state.Entity) {
	for _, index := range g.changedCell {
		g.move(int(index), g.cellAt(slots[index].X, slots[index].Y))
	}
	g.changedCell, g.allAwake, g.isBinned = g.changedCell[:0], false, false
	g.pass++
}

// settle writes the rotations that are still owed.
func (g *neighbourGrid) settle(slots []state.Entity, indices []int32) {
	for _, index := range indices {
		if m := &g.members[index]; m.turned {
			slots[index].Rotation = fix.Atan2(m.heading.y, m.heading.x)
			m.turned = false
		}
	}
}
