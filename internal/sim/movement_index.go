package sim

import (
	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A crowd sorts the entities into one bin for each cell, and remembers what
// movement need not work out again.
//
// A standing entity that was not nudged stays put until it, a neighbour or the
// grid changes. Each such change stirs the bins around it, and only entities in
// bins stirred in this pass or the last are looked at.
type crowd struct {
	width, height int
	// first holds the head of each bin, with a border of empty bins around the
	// map. A bin lists its entities by descending index, as the game's does.
	first   []link
	members []member
	// stirred holds pass numbers. When they wrap, an entity is woken for nothing.
	stirred  []uint8
	pass     uint8
	allAwake bool

	changedCell []int32
	found       []link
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

func (c *crowd) reset(s *state.State) {
	c.width, c.height = int(s.Vision.Width), int(s.Vision.Height)
	bins := (c.width + 2) * (c.height + 2)
	c.first, c.stirred, c.members = resized(c.first, bins), resized(c.stirred, bins), resized(c.members, len(s.Entities.Slots))
	clear(c.first)
	c.allAwake, c.changedCell = true, c.changedCell[:0]
	for i := range s.Entities.Slots {
		if e := &s.Entities.Slots[i]; e.Active {
			c.add(i, e)
		}
	}
}

func (c *crowd) add(index int, e *state.Entity) {
	// No travelling entity has the goal NoCell, so this plan matches none.
	c.members[index] = member{stride: fix.Div(e.Speed, 10*fix.One), plan: plan{goal: state.NoCell}}
	c.insert(index, e)
}

// binOf returns the cell of the map that is nearest to (x, y), and its bin.
func (c *crowd) binOf(x, y int) (state.Cell, int32) {
	x, y = min(max(x, 0), c.width-1), min(max(y, 0), c.height-1)
	return state.Cell{X: uint16(x), Y: uint16(y)}, int32((y+1)*(c.width+2) + x + 1)
}

func (c *crowd) insert(index int, e *state.Entity) {
	m := &c.members[index]
	m.cell, m.bin = c.binOf(e.X.Cell(), e.Y.Cell())
	at := c.linkTo(index)
	m.next, *at = *at, link(index+1)
	c.stir(m.bin)
}

func (c *crowd) remove(index int) {
	m := &c.members[index]
	*c.linkTo(index) = m.next
	c.stir(m.bin)
}

// linkTo returns the link in the entity's bin that leads to it, or would.
func (c *crowd) linkTo(index int) *link {
	at := &c.first[c.members[index].bin]
	for int(*at) > index+1 {
		at = &c.members[*at-1].next
	}
	return at
}

func (c *crowd) rebin(index int, e *state.Entity) {
	c.remove(index)
	c.insert(index, e)
}

func (c *crowd) stir(bin int32) {
	stride, passes := c.width+2, [3]uint8{c.pass, c.pass, c.pass}
	around := c.stirred[int(bin)-stride-1:]
	*(*[3]uint8)(around), *(*[3]uint8)(around[stride:]), *(*[3]uint8)(around[2*stride:]) = passes, passes, passes
}

func (c *crowd) wake(index int) { c.stirred[c.members[index].bin] = c.pass }

func (c *crowd) isAwake(m *member) bool { return c.allAwake || c.pass-c.stirred[m.bin] <= 1 }

// noteStep is told of every step, which always ends on the map. Bins change only after the pass.
func (c *crowd) noteStep(index int32, e *state.Entity) {
	m := &c.members[index]
	c.stir(m.bin)
	if e.Cell() != m.cell {
		c.changedCell = append(c.changedCell, index)
	}
}

func (c *crowd) endPass(slots []state.Entity) {
	for _, index := range c.changedCell {
		c.rebin(int(index), &slots[index])
	}
	c.changedCell, c.allAwake = c.changedCell[:0], false
	c.pass++
}

// neighbours lists the indices of the others in the nine bins around an entity,
// in the game's order. The list is valid until the next call.
func (c *crowd) neighbours(index int32) []link {
	found, members, stride := c.found[:0], c.members, c.width+2
	for row, corner := 0, int(members[index].bin)-stride-1; row < 3; row, corner = row+1, corner+stride {
		bins := (*[3]link)(c.first[corner:])
		if bins[0]|bins[1]|bins[2] == 0 {
			continue
		}
		for _, at := range bins {
			for ; at != 0; at = members[at-1].next {
				if int32(at-1) != index {
					found = append(found, at-1)
				}
			}
		}
	}
	c.found = found
	return found
}

// anyoneOn reports whether an entity stands on a cell, which may be off the map.
func (c *crowd) anyoneOn(x, y int, slots []state.Entity) bool {
	_, bin := c.binOf(x, y)
	for at := c.first[bin]; at != 0; at = c.members[at-1].next {
		if e := &slots[at-1]; e.X.Cell() == x && e.Y.Cell() == y {
			return true
		}
	}
	return false
}

// settle writes the rotations that are still owed.
func (c *crowd) settle(slots []state.Entity, mobile []int32) {
	for _, index := range mobile {
		if m := &c.members[index]; m.turned {
			slots[index].Rotation, m.turned = fix.Atan2(m.heading.y, m.heading.x), false
		}
	}
}
