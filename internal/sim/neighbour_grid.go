package sim

import (
	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A neighbourGrid sorts the entities into one bin for each cell, and remembers what
// movement need not work out again.
//
// A standing entity that was not nudged stays put until it, a neighbour or the
// grid changes. Each such change marks the bins around it dirty, and only entities
// in bins marked in this pass or the last are looked at.
type neighbourGrid struct {
	width, height int
	tickRate      nova.Fixed
	// first holds the head of each bin, with a border of empty bins around the
	// map. A bin lists its entities by descending index, as the game's does.
	first   []link
	members []member
	// dirty holds pass numbers. When they wrap, an entity is woken for nothing.
	dirty    []uint8
	pass     uint8
	allAwake bool

	changedCell []int32
	found       []int32
}

// A link is an entity's index plus 1, and 0 at the end of a list.
type link uint16

type member struct {
	bin  int32
	next link
	// course holds for as long as plan does.
	course course
	// No rule reads the rotation, so it is taken from heading only when the state is read.
	turned  bool
	heading vector
	cell    state.Cell
	// stride is the length of one tick's step.
	stride nova.Fixed
	plan   plan
}

// A plan is everything that the choice of a course reads.
type plan struct {
	from, target, goal state.Cell
	terrainVersion     uint32
}

func (g *neighbourGrid) reset(s *state.State, ticksPerSecond int) {
	g.tickRate = fix.FromInt(ticksPerSecond)
	g.width, g.height = int(s.Vision.Width), int(s.Vision.Height)
	bins := (g.width + 2) * (g.height + 2)
	g.first, g.dirty = resized(g.first, bins), resized(g.dirty, bins)
	g.members = resized(g.members, len(s.Entities.Slots))
	clear(g.first)
	g.allAwake, g.changedCell = true, g.changedCell[:0]
	for i := range s.Entities.Slots {
		if e := &s.Entities.Slots[i]; e.Active {
			g.add(i, e)
		}
	}
}

func (g *neighbourGrid) add(index int, e *state.Entity) {
	// No travelling entity has the goal NoCell, so this plan matches none.
	g.members[index] = member{stride: fix.Div(e.Speed, g.tickRate), plan: plan{goal: state.NoCell}}
	g.insert(index, e)
}

// binOf returns the cell of the map that is nearest to (x, y), and its bin.
func (g *neighbourGrid) binOf(x, y int) (state.Cell, int32) {
	x, y = min(max(x, 0), g.width-1), min(max(y, 0), g.height-1)
	return state.Cell{X: uint16(x), Y: uint16(y)}, int32((y+1)*(g.width+2) + x + 1)
}

func (g *neighbourGrid) insert(index int, e *state.Entity) {
	m := &g.members[index]
	m.cell, m.bin = g.binOf(e.X.Cell(), e.Y.Cell())
	at := g.linkTo(index)
	m.next, *at = *at, link(index+1)
	g.markDirty(m.bin)
}

func (g *neighbourGrid) remove(index int) {
	m := &g.members[index]
	*g.linkTo(index) = m.next
	g.markDirty(m.bin)
}

// linkTo returns the link in the entity's bin that leads to it, or would.
func (g *neighbourGrid) linkTo(index int) *link {
	at := &g.first[g.members[index].bin]
	for int(*at) > index+1 {
		at = &g.members[*at-1].next
	}
	return at
}

func (g *neighbourGrid) rebin(index int, e *state.Entity) {
	g.remove(index)
	g.insert(index, e)
}

func (g *neighbourGrid) markDirty(bin int32) {
	stride, passes := g.width+2, [3]uint8{g.pass, g.pass, g.pass}
	around := g.dirty[int(bin)-stride-1:]
	*(*[3]uint8)(around) = passes
	*(*[3]uint8)(around[stride:]) = passes
	*(*[3]uint8)(around[2*stride:]) = passes
}

func (g *neighbourGrid) wake(index int32) { g.dirty[g.members[index].bin] = g.pass }

func (g *neighbourGrid) isAwake(m *member) bool { return g.allAwake || g.pass-g.dirty[m.bin] <= 1 }

// noteStep is told of every step, which always ends on the map. Bins change only after the pass.
func (g *neighbourGrid) noteStep(index int32, e *state.Entity) {
	m := &g.members[index]
	g.markDirty(m.bin)
	if e.Cell() != m.cell {
		g.changedCell = append(g.changedCell, index)
	}
}

func (g *neighbourGrid) endPass(slots []state.Entity) {
	for _, index := range g.changedCell {
		g.rebin(int(index), &slots[index])
	}
	g.changedCell, g.allAwake = g.changedCell[:0], false
	g.pass++
}

// neighbours lists the indices of the others in the nine bins around an entity,
// in the game's order. The list is valid until the next call.
func (g *neighbourGrid) neighbours(index int32) []int32 {
	found, members, stride := g.found[:0], g.members, g.width+2
	for row, corner := 0, int(members[index].bin)-stride-1; row < 3; row, corner = row+1, corner+stride {
		bins := (*[3]link)(g.first[corner:])
		if bins[0]|bins[1]|bins[2] == 0 {
			continue
		}
		for _, at := range bins {
			for ; at != 0; at = members[at-1].next {
				if int32(at-1) != index {
					found = append(found, int32(at-1))
				}
			}
		}
	}
	g.found = found
	return found
}

// around is neighbours for any number of bins to each side.
func (g *neighbourGrid) around(index int32, reach int) []int32 {
	found, centre := g.found[:0], g.members[index].cell
	x0, y0 := int(centre.X), int(centre.Y)
	for y := max(y0-reach, 0); y <= min(y0+reach, g.height-1); y++ {
		for x := max(x0-reach, 0); x <= min(x0+reach, g.width-1); x++ {
			for at := g.first[(y+1)*(g.width+2)+x+1]; at != 0; at = g.members[at-1].next {
				if int32(at-1) != index {
					found = append(found, int32(at-1))
				}
			}
		}
	}
	g.found = found
	return found
}

// anyoneOn reports whether an entity stands on a cell, which may be off the map.
func (g *neighbourGrid) anyoneOn(x, y int, slots []state.Entity) bool {
	_, bin := g.binOf(x, y)
	for at := g.first[bin]; at != 0; at = g.members[at-1].next {
		if e := &slots[at-1]; e.X.Cell() == x && e.Y.Cell() == y {
			return true
		}
	}
	return false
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
