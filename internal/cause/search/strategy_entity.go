package search

import (
	"slices"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// entityTrials remove an entity that lives on one side only, or add the client's extra one where it stands.
func (s *searcher) entityTrials() (trials []trial) {
	clean, actual := &s.End().Entities, &s.target.State.Entities
	for _, i := range s.entities() {
		if i >= len(actual.Slots) {
			break
		}
		if clean.Slots[i].Active != actual.Slots[i].Active || clean.Generations[i] != actual.Generations[i] {
			trials = append(trials, s.trying(MissingEntity{i}, s.everyTick()...))
		}
	}
	for _, extra := range s.extraCandidates() {
		trials = append(trials, s.trying(extra.spawnedAt(extra.X, extra.Y), extra.after))
	}
	for _, extra := range s.extraCandidates() {
		trials = append(trials, s.trying(ExtraEntity{Entity: *extra.Entity}, extra.after))
	}
	return trials
}

// An extraCandidate is the client's entity at the index that a spawn after some tick would have taken.
// It shows what has become of an entity that appeared then.
type extraCandidate struct {
	*state.Entity
	index int
	after nova.Tick
}

func (s *searcher) extraCandidates() (candidates []extraCandidate) {
	clean, actual := &s.End().Entities, &s.target.State.Entities
	if slices.Equal(clean.Free, actual.Free) && slices.Equal(clean.Generations, actual.Generations) {
		return nil
	}
	for _, after := range s.everyTick() {
		index := NextIndex(s.At(after))
		if e := actual.At(index); e != nil {
			candidates = append(candidates, extraCandidate{e, index, after})
		}
	}
	return candidates
}

// spawnedAt undoes what the ticks since may have done to the entity.
func (c extraCandidate) spawnedAt(x, y nova.Fixed) ExtraEntity {
	e := *c.Entity
	e.X, e.Y, e.Rotation = x, y, 0
	e.Health, e.Cooldown, e.Attack = e.MaxHealth, 0, state.NoHandle
	e.Cargo, e.HarvestField, e.Returning = 0, 0, 0
	e.Order(state.NoCell, state.NoCell)
	return ExtraEntity{Entity: e}
}

// cornerBelow clears the fraction, which gives the corner of the coordinate's cell.
func cornerBelow(v nova.Fixed) nova.Fixed { return v &^ (fix.One - 1) }

func nearestCorner(v nova.Fixed) nova.Fixed { return cornerBelow(v + fix.Half) }

// spawnCellTrials look for the cell on which an extra entity spawned before it was pushed or ordered away.
// Each guess is corrected by as much as it ends up off.
func (s *searcher) spawnCellTrials() (trials []trial) {
	const corrections, cellsAround = 5, 2
	for _, extra := range s.extraCandidates() {
		trials = append(trials, func(w *Worker) *Proof {
			x, y := nearestCorner(extra.X), nearestCorner(extra.Y)
			for range corrections {
				if p := s.try(w, extra.spawnedAt(x, y), extra.after); p != nil {
					return p
				}
				if got := w.outcome.Entities.At(extra.index); w.finished && got != nil {
					x, y = nearestCorner(x+extra.X-got.X), nearestCorner(y+extra.Y-got.Y)
				}
			}
			return s.tryGrid(w, extra, x, y, cellsAround, fix.One)
		})
	}
	return trials
}

// tryGrid spawns the extra entity on each point of a square grid about x, y.
func (s *searcher) tryGrid(w *Worker, extra extraCandidate, x, y, steps, step nova.Fixed) *Proof {
	for dy := -steps; dy <= steps; dy++ {
		for dx := -steps; dx <= steps; dx++ {
			if p := s.try(w, extra.spawnedAt(x+dx*step, y+dy*step), extra.after); p != nil {
				return p
			}
		}
	}
	return nil
}

// distantEntityTrials cover a missing entity that would have died anyway or whose index was used again, and an extra
// one that is a copy of another, stood off the cell corners, or came from afar.
func (s *searcher) distantEntityTrials() (trials []trial) {
	const farthest, strideOfFarSearch = 20, 8
	extras := s.extraCandidates()
	for _, index := range s.entities() {
		if slices.ContainsFunc(s.States, func(at *state.State) bool { return at.Entities.At(index) == nil }) {
			trials = append(trials, s.trying(MissingEntity{index}, s.everyTick()...))
		}
		for _, extra := range extras {
			if original := s.At(extra.after).Entities.At(index); original != nil && original.Role == extra.Role {
				trials = append(trials, s.trying(ExtraEntity{Entity: *extra.Entity, CopyOf: &index}, extra.after))
			}
		}
	}
	for _, extra := range extras {
		x, y := cornerBelow(extra.X), cornerBelow(extra.Y)
		trials = append(trials, func(w *Worker) *Proof { return s.tryGrid(w, extra, x, y, 3, fix.Half) })
		if (extra.after-s.First)%strideOfFarSearch == 0 {
			trials = append(trials, func(w *Worker) *Proof { return s.tryGrid(w, extra, x, y, farthest, fix.One) })
		}
	}
	return trials
}
