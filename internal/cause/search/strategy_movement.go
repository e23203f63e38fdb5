package search

import (
	"math"
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// endedOrderTrials cover an order that nobody gave, and that the unit has since carried out or dropped.
// Only its effects are left, so they try the cells that it is likely to have been sent to.
func (s *searcher) endedOrderTrials() (trials []trial) {
	const maxUnits = 2
	for _, index := range between(s.movedEntities(), 0, maxUnits) {
		for _, cell := range s.likelyDestinations(s.target.State.Entities.At(index)) {
			order := UngivenOrder{Units: []UnitOrder{{index, cell, cell}}}
			trials = append(trials, s.trying(order, s.everyTick()...))
		}
	}
	return trials
}

// likelyDestinations are the cells about where a unit ended up and, for a harvester, about its field and refinery.
func (s *searcher) likelyDestinations(unit *state.Entity) (cells []state.Cell) {
	const reach = 12 // cells, which is more than a harvester covers in a window
	addAround := func(centre state.Cell, radius int) {
		for i := 0; centre.Distance(unit.Cell()) <= reach && i < (2*radius+1)*(2*radius+1); i++ {
			cell := state.CellAt(int(centre.X)-radius+i%(2*radius+1), int(centre.Y)-radius+i/(2*radius+1))
			if !slices.Contains(cells, cell) {
				cells = append(cells, cell)
			}
		}
	}
	addAround(unit.Cell(), 1)
	if unit.Role != rules.Harvester {
		return cells
	}
	for _, field := range s.End().Economy.Fields {
		addAround(field.Cell, 1)
	}
	for _, e := range s.End().Entities.Slots {
		if e.Active && e.Role == rules.Refinery && e.Owner == unit.Owner {
			addAround(e.Cell(), 2)
		}
	}
	return cells
}

// findScaledStep covers a tick or two in which movement ran on another clock than the tick's. If only one unit was
// moving, a wrong position fits as well, and that is worth knowing.
func (s *searcher) findScaledStep() []Proof {
	proofs := first((*searcher).scaledStepTrials)(s)
	if len(proofs) == 0 {
		return nil
	}
	return append(proofs, s.free().runAll(between(s.solvedAmountTrials(), 0, fewDifferences))...)
}

func (s *searcher) scaledStepTrials() (trials []trial) {
	const longest = 3
	moved := s.movedEntities()
	if len(moved) == 0 {
		return nil
	}
	for ticks := nova.Tick(1); ticks <= longest; ticks++ {
		for _, after := range s.everyTick() {
			if after+ticks <= s.Last {
				guess := ScaledStep{Tick: after + 1, Ticks: ticks, Factor: fix.One + fix.Half}
				trials = append(trials, s.scaleTrial(guess, moved))
			}
		}
	}
	return trials
}

// scaleTrial solves for the factor from two first guesses, by the two units that are the farthest off. A unit that
// crosses into another cell turns, so one guess can lead astray.
func (s *searcher) scaleTrial(h ScaledStep, moved []int) trial {
	return func(w *Worker) *Proof {
		for _, index := range between(moved, 0, 2) {
			for _, guess := range []nova.Fixed{h.Factor, fix.One + fix.One/16} {
				if p := s.solveScale(w, ScaledStep{h.Tick, h.Ticks, guess}, index); p != nil {
					return p
				}
			}
		}
		return nil
	}
}

// solveScale looks for the factor that brings one unit to where the client has it. It takes the unit's offset to
// grow in a straight line with the factor, and corrects the factor by the least-squares step along that line.
func (s *searcher) solveScale(w *Worker, h ScaledStep, index int) *Proof {
	const maxSteps, largest = 10, 20 * fix.One
	want, last, lastFactor := s.target.State.Entities.At(index), *s.End().Entities.At(index), fix.One
	for range maxSteps {
		if p := s.try(w, h, h.Tick-1); p != nil || !w.finished {
			return p
		}
		got := w.outcome.Entities.At(index)
		if got == nil || got.X == last.X && got.Y == last.Y {
			return nil
		}
		// Whole numbers, so that no machine rounds this otherwise. The limit keeps the products in range.
		offset := func(a, b nova.Fixed) int64 { return min(max(int64(a)-int64(b), -1<<20), 1<<20) }
		dx, dy := offset(got.X, last.X), offset(got.Y, last.Y)
		along := offset(want.X, got.X)*dx + offset(want.Y, got.Y)*dy
		step := int64(math.Round(float64(along) * float64(h.Factor-lastFactor) / float64(dx*dx+dy*dy)))
		if step >= -2 && step <= 2 {
			return s.tryFactorsAround(w, h, offset(want.X, got.X), offset(want.Y, got.Y))
		}
		last, lastFactor = *got, h.Factor
		h.Factor = nova.Fixed(min(max(int64(h.Factor)+step, 0), int64(largest)))
	}
	return nil
}

// tryFactorsAround settles the last digits, which rounding hides, if the unit is all but in its place.
func (s *searcher) tryFactorsAround(w *Worker, h ScaledStep, offX, offY int64) *Proof {
	const near, digits = 64, 12
	if max(offX, -offX, offY, -offY) > near {
		return nil
	}
	for centre, i := h.Factor, nova.Fixed(1); i <= digits; i++ {
		for _, h.Factor = range []nova.Fixed{centre + i, max(centre-i, 0)} {
			if p := s.try(w, h, h.Tick-1); p != nil {
				return p
			}
		}
	}
	return nil
}
