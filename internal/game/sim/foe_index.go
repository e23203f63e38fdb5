//game:upkeep
package sim

import (
	"math/bits"
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

const (
	maxSectors = 32
	// smallestSector is the shift from a cell to a sector of 8 × 8.
	smallestSector = 3
)

// A foeIndex sorts each team's possible targets into square sectors, anew in every
// tick in which the team looks for one. Clamping to the map keeps the order of
// coordinates, so the sectors under an attacker's reach hold everyone in range.
type foeIndex struct {
	listed state.SlotSet
	shift  int
	teams  [nova.SlotCount]*sectors
	found  []int32
}

// A link is an entity's index plus 1, and 0 at the end of a list.
type link uint16

type sectors struct {
	// taken has bit x of element y set if first[y][x] is in use.
	taken [maxSectors]uint32
	first [maxSectors][maxSectors]link
	next  []link
}

// forget begins a tick.
func (f *foeIndex) forget() { f.listed = 0 }

// candidates lists, by ascending index, at least the foes within range of e. If all is set it lists every index.
func (k *Kernel) candidates(e *state.Entity, weaponRange nova.Fixed, all bool) []int32 {
	if all {
		return k.census.visit(everyone, true)
	}
	near := k.foesNear(e, int32(fix.Abs(weaponRange).Cell())+1)
	slices.Sort(near)
	return near
}

// sectorsAround returns the sectors that hold every foe within range of e:
// their first and last row, and a bit for each column.
func (k *Kernel) sectorsAround(e *state.Entity, cells int32) (top, bottom uint16, columns uint32) {
	f := &k.foes
	if !f.listed.Has(e.Owner) {
		k.listFoes(e.Owner)
	}
	low, high := state.Cell{}, state.Cell{X: uint16(k.grid.width - 1), Y: uint16(k.grid.height - 1)}
	if !k.census.isFarOut {
		reach := nova.Fixed(cells<<16) + k.census.largestRadius
		low, high = k.grid.cellAt(e.X-reach, e.Y-reach), k.grid.cellAt(e.X+reach, e.Y+reach)
	}
	// The difference of two powers of 2 has the bits from the lower one up to below the higher.
	return low.Y >> f.shift, high.Y >> f.shift, uint32(2)<<(high.X>>f.shift) - 1<<(low.X>>f.shift)
}

// hasNoFoeNear reports true only if no foe is within range of e.
func (k *Kernel) hasNoFoeNear(e *state.Entity, cells int32) bool {
	top, bottom, columns := k.sectorsAround(e, cells)
	var taken uint32
	for _, row := range k.foes.teams[e.Owner].taken[top : bottom+1] {
		taken |= row
	}
	return taken&columns == 0
}

// foesNear lists at least the foes within range of e. The list is valid until the next call.
func (k *Kernel) foesNear(e *state.Entity, cells int32) []int32 {
	top, bottom, columns := k.sectorsAround(e, cells)
	f := &k.foes
	team, found := f.teams[e.Owner], f.found[:0]
	for y := top; y <= bottom; y++ {
		for row := team.taken[y] & columns; row != 0; row &= row - 1 {
			for at := team.first[y][bits.TrailingZeros32(row)]; at != 0; at = team.next[at-1] {
				found = append(found, int32(at-1))
			}
		}
	}
	f.found = found
	return found
}

func (k *Kernel) listFoes(owner nova.Slot) {
	f, slots := &k.foes, k.state.Entities.Slots
	f.listed |= 1 << owner
	f.shift = max(smallestSector, bits.Len(uint(max(k.grid.width, k.grid.height)-1)/maxSectors))
	if f.teams[owner] == nil {
		f.teams[owner] = &sectors{}
	}
	team := f.teams[owner]
	team.taken, team.next = [maxSectors]uint32{}, resized(team.next, len(slots))
	members, next, shift := k.grid.members, team.next, uint(f.shift)%16
	for _, index := range k.census.foesOf(owner, slots) {
		cell := members[index].cell
		x, y := cell.X>>shift%maxSectors, cell.Y>>shift%maxSectors
		// first is never cleared, so it counts only if the sector is taken: the factor is 0 or 1.
		next[index] = team.first[y][x] * link(team.taken[y]>>x&1)
		team.first[y][x] = link(index + 1)
		team.taken[y] |= 1 << x
	}
}
