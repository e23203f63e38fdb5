package search

import (
	"fmt"
	"math"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// An Interference is a hypothesis that code outside the tick wrote to the state.
type Interference interface {
	Hypothesis
	isInterference()
}

// A kernelFault is a hypothesis that calls into the kernel between ticks, once or many times.
type kernelFault interface {
	// act is called when the fault is put in, and after each later tick. clean is the clean run's state then.
	act(k *sim.Kernel, clean *state.State, first bool)
}

// RandomDraws are numbers that were drawn from the match's generator, which no rule uses.
type RandomDraws struct{ Count int }

func (RandomDraws) isInterference() {}

func (f RandomDraws) String() string { return fmt.Sprintf("draw %d random numbers", f.Count) }

// Subject is the generator.
func (RandomDraws) Subject() string { return "generator" }

func (f RandomDraws) change(s *state.State, _ *state.Encoder) bool {
	for range f.Count {
		s.Kernel.PRNG = draw(s.Kernel.PRNG)
	}
	return true
}

// draw is one step of xorshift128+.
func draw(words [2]uint64) [2]uint64 {
	x, y := words[0], words[1]
	x ^= x << 23
	return [2]uint64{y, x ^ y ^ x>>17 ^ y>>26}
}

// DrawsBetween returns the number of draws that lead from one state of the generator to another, or 0 if none does.
func DrawsBetween(from, to [2]uint64) int {
	const maxDraws = 1 << 20
	for count := 1; count <= maxDraws && from != to; count++ {
		from = draw(from)
		if from == to {
			return count
		}
	}
	return 0
}

// FlowRequests are flow fields that were asked for with no order behind them.
// Each was asked for after the tick that it gives as LastUsed.
type FlowRequests []state.Destination

func (FlowRequests) isInterference() {}

func (f FlowRequests) String() string {
	text := "request flow fields:"
	for _, request := range f {
		text += fmt.Sprintf(" %d,%d after tick %d;", request.Cell.X, request.Cell.Y, request.LastUsed)
	}
	return text
}

// Subject is the directory of flow fields.
func (FlowRequests) Subject() string { return "flow fields" }

func (f FlowRequests) act(k *sim.Kernel, _ *state.State, _ bool) {
	for _, request := range f {
		if request.LastUsed == k.Tick() {
			k.RequestFlowField(request.Cell)
		}
	}
}

// RevealedCells are cells that were uncovered with nobody there to see them. Each is a fog field as the client has it.
type RevealedCells []*state.Field

func (RevealedCells) isInterference() {}

func (f RevealedCells) String() string {
	return fmt.Sprintf("reveal %d cells, from %s on", len(f), f[0].Path)
}

// Subject is the fog.
func (RevealedCells) Subject() string { return "fog" }

func (f RevealedCells) change(s *state.State, scratch *state.Encoder) bool {
	for _, cell := range f {
		scratch.Change(s, cell, func(fog int64) int64 { return max(fog, cell.Raw) })
	}
	return true
}

// A RevealedMap is the whole map uncovered for one slot.
type RevealedMap struct {
	Slot int
	// As is what every cell became at least.
	As state.Fog
}

func (RevealedMap) isInterference() {}

func (f RevealedMap) String() string { return fmt.Sprintf("make the map %s for slot %d", f.As, f.Slot) }

// Subject is the fog.
func (RevealedMap) Subject() string { return "fog" }

func (f RevealedMap) change(s *state.State, _ *state.Encoder) bool {
	mask, width := &s.Vision.Teams[f.Slot], int(s.Vision.Width)
	for y := range int(s.Vision.Height) {
		mask.Seen.AddSpan(y, 0, width-1)
		if f.As == state.Visible {
			mask.Now.AddSpan(y, 0, width-1)
		}
	}
	return true
}

// An UngivenOrder sent units somewhere with no command behind it.
type UngivenOrder struct {
	Units []UnitOrder
	// WithFlowField reports that the destination's flow field was asked for too, as it is by a Move.
	WithFlowField bool
}

// A UnitOrder is where one unit is headed.
type UnitOrder struct {
	Index        int
	Target, Goal state.Cell
}

func (UngivenOrder) isInterference() {}

func (f UngivenOrder) String() string {
	return fmt.Sprintf("order %v (flow field %t)", f.Units, f.WithFlowField)
}

// Subject is the same for any order.
func (UngivenOrder) Subject() string { return "order" }

func (f UngivenOrder) change(s *state.State, _ *state.Encoder) bool {
	for _, unit := range f.Units {
		e := s.Entities.At(unit.Index)
		if e == nil {
			return false
		}
		e.Order(unit.Target, unit.Goal)
	}
	return true
}

func (f UngivenOrder) act(k *sim.Kernel, _ *state.State, first bool) {
	if first && f.WithFlowField {
		k.RequestFlowField(f.Units[0].Target)
	}
}

// CostWrites are writes to the pathfinding costs that no building made.
type CostWrites struct {
	Count uint32
	// Side is that of the square which they blocked at Origin. It is 0 if no unit came by to show where they were.
	Side   int
	Origin state.Cell
}

func (CostWrites) isInterference() {}

func (f CostWrites) String() string {
	return fmt.Sprintf("write %d costs, blocking %d x %d cells at %v", f.Count, f.Side, f.Side, f.Origin)
}

// Subject is the cost grid.
func (CostWrites) Subject() string { return "costs" }

func (f CostWrites) change(s *state.State, _ *state.Encoder) bool {
	s.Pathfinding.Epoch += f.Count
	for i := range f.Side * f.Side {
		x, y := int(f.Origin.X)+i%f.Side, int(f.Origin.Y)+i/f.Side
		if !s.Construction.Occupied.Contains(x, y) {
			return false
		}
		s.Construction.Occupied.Set(x, y, true)
	}
	return true
}

// A ScaledStep is movement that ran on the frame's clock: for some ticks, every unit's step was longer or shorter.
type ScaledStep struct {
	// Tick is the first of them.
	Tick, Ticks nova.Tick
	Factor      nova.Fixed
}

func (ScaledStep) isInterference() {}

func (f ScaledStep) String() string {
	return fmt.Sprintf("scale every step by %s for %d ticks", f.Factor, f.Ticks)
}

// Subject is the clock.
func (ScaledStep) Subject() string { return "clock" }

func (f ScaledStep) tick() nova.Tick { return f.Tick }

func (f ScaledStep) covers(tick nova.Tick) bool { return tick >= f.Tick && tick < f.Tick+f.Ticks }

func (f ScaledStep) hooks() player.Hooks { return player.Hooks{Receive: f.scaleSpeeds} }

// scaleSpeeds runs just before the tick. A speed stays above 0, since that is what makes an entity mobile.
func (f ScaledStep) scaleSpeeds(k *sim.Kernel, sent []command.Record) []command.Record {
	if f.covers(k.Tick() + 1) {
		k.Edit(func(s *state.State) {
			for i := range s.Entities.Slots {
				if e := &s.Entities.Slots[i]; e.Speed > 0 {
					e.Speed = nova.Fixed(min(max(int64(e.Speed)*int64(f.Factor)/int64(fix.One), 1), math.MaxInt32))
				}
			}
		})
	}
	return sent
}

// act gives the speeds back after the tick.
func (f ScaledStep) act(k *sim.Kernel, clean *state.State, _ bool) {
	if f.covers(k.Tick()) {
		k.Edit(func(s *state.State) {
			for i := range s.Entities.Slots {
				s.Entities.Slots[i].Speed = clean.Entities.Slots[i].Speed
			}
		})
	}
}
