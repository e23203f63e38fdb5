package state

import (
	"slices"

	"github.com/novarec/novarec/pkg/nova"
)

// Size is what a host fixes before a match.
type Size struct{ Width, Height, Capacity, Teams int }

// Empty returns the state at tick 0 of a match with nothing on the map.
func Empty(size Size, seed nova.Seed) *State {
	s := &State{
		Kernel: KernelBlock{PRNG: PRNGWords(seed)},
		Entities: Entities{
			Slots:       make([]Entity, size.Capacity),
			Generations: slices.Repeat([]uint16{1}, size.Capacity),
			Free:        make([]int32, size.Capacity),
		},
		Pathfinding: Pathfinding{MRU: NoCell},
		Vision:      Vision{Width: uint16(size.Width), Height: uint16(size.Height), Teams: make([]Mask, size.Teams)},
		Victory:     Victory{Winner: NoWinner},
	}
	s.Kernel.resetIngress()
	for i := range s.Entities.Free {
		s.Entities.Free[i] = int32(size.Capacity - 1 - i)
	}
	for i := range s.Vision.Teams {
		s.Vision.Teams[i].Seen.Reset(size.Width, size.Height)
		s.Vision.Teams[i].Now.Reset(size.Width, size.Height)
	}
	s.Construction.Occupied.Reset(GridSide, GridSide)
	return s
}

// Size returns the sizes of the host that the state belongs to.
func (s *State) Size() Size {
	return Size{int(s.Vision.Width), int(s.Vision.Height), len(s.Entities.Slots), len(s.Vision.Teams)}
}
