package triage

import (
	"slices"

	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// lifeDiffers reports whether an entity was born or died on one side only.
func (s *search) lifeDiffers(index int) bool {
	clean, actual := &s.end().Entities, &s.suspect.state.Entities
	return index < len(actual.Slots) && (clean.Slots[index].Active != actual.Slots[index].Active || clean.Generations[index] != actual.Generations[index])
}

func (s *search) hasExtraEntity() bool {
	clean, actual := &s.end().Entities, &s.suspect.state.Entities
	return !slices.Equal(clean.Free, actual.Free) || !slices.Equal(clean.Generations, actual.Generations)
}

func (s *search) extra(from origin) extraEntity {
	return extraEntity{actual: s.suspect.state, origin: from}
}

func (s *search) entityTrials() (trials []trial) {
	for _, index := range s.livingEntities() {
		if s.lifeDiffers(index) {
			trials = append(trials, trying(missingEntity{index: index}, s.everyTick()...))
		}
	}
	if s.hasExtraEntity() {
		trials = append(trials, trying(s.extra(asSpawned), s.everyTick()...), trying(s.extra(asFound), s.everyTick()...))
	}
	return trials
}

// homingTrials look for the cell on which an extra entity spawned before it was
// pushed or ordered away. Each guess is corrected by as much as it ends up off.
func (s *search) homingTrials() (trials []trial) {
	const corrections, around = 5, 2
	if !s.hasExtraEntity() {
		return nil
	}
	corner := func(v nova.Fixed) nova.Fixed { return (v + fix.Half) &^ (fix.One - 1) }
	for _, after := range s.everyTick() {
		index, found := s.extra(nil).survivor(s.at(after))
		if found == nil {
			continue
		}
		trials = append(trials, func(w *worker) *proof {
			x, y := corner(found.X), corner(found.Y)
			for range corrections {
				if p := w.try(s.extra(asSpawnedAt(x, y)), after); p != nil {
					return p
				} else if got := w.outcome.Entities.At(index); got != nil && w.rating >= 0 {
					x, y = corner(x+found.X-got.X), corner(y+found.Y-got.Y)
				}
			}
			return w.tryAround(s, x, y, around, fix.One, after)
		})
	}
	return trials
}

// tryAround spawns the extra entity on each point of a square grid about x, y.
func (w *worker) tryAround(s *search, x, y, steps, step nova.Fixed, after nova.Tick) *proof {
	for dy := -steps; dy <= steps; dy++ {
		for dx := -steps; dx <= steps; dx++ {
			if p := w.try(s.extra(asSpawnedAt(x+dx*step, y+dy*step)), after); p != nil {
				return p
			}
		}
	}
	return nil
}

// remoteEntityTrials cover an entity that would have died anyway or whose slot was
// used again, and an extra one that is a copy, is off the cell corners or came from afar.
func (s *search) remoteEntityTrials() (trials []trial) {
	const farthest = 20
	hasExtra := s.hasExtraEntity()
	for _, index := range s.livingEntities() {
		if slices.ContainsFunc(s.states, func(at *state.State) bool { return at.Entities.At(index) == nil }) {
			trials = append(trials, trying(missingEntity{index: index}, s.everyTick()...))
		}
		if hasExtra {
			trials = append(trials, trying(s.extra(asTwinOf(index)), s.everyTick()...))
		}
	}
	for i, after := range s.everyTick() {
		if _, found := s.extra(nil).survivor(s.at(after)); found != nil && hasExtra {
			x, y := found.X&^(fix.One-1), found.Y&^(fix.One-1)
			trials = append(trials, func(w *worker) *proof {
				if p := w.tryAround(s, x, y, 3, fix.Half, after); p != nil || i%8 != 0 {
					return p
				}
				return w.tryAround(s, x, y, farthest, fix.One, after)
			})
		}
	}
	return trials
}
