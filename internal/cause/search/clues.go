package search

import (
	"maps"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Clue is a trait of a client's differences that points to a system, whoever writes the fields.
type Clue struct {
	Kind   ClueKind
	System rules.System
	// Count of the Of entities that differ have the trait. Both are 1 for a trait of the differences as a whole.
	Count, Of int
}

// A ClueKind says what the trait is.
type ClueKind uint8

// The kinds of clue.
const (
	// LastBits means that nothing differs but positions and rotations, by as little as a rounding does.
	LastBits ClueKind = iota
	// Steered means that a position differs by more than that.
	Steered
	// Spawned is for the differing units that came into being in the window.
	Spawned
	// Ordered is for the differing entities that got an order in the window.
	Ordered
	// StoredFigure means that a field differs which only stores a figure of the rules, such as a unit's speed.
	StoredFigure
)

func (s *searcher) clues() []Clue {
	var clues []Clue
	add := func(kind ClueKind, system rules.System, count, of int) {
		clue := Clue{Kind: kind, System: system, Count: count, Of: of}
		if count > 0 && !slices.Contains(clues, clue) {
			clues = append(clues, clue)
		}
	}
	if s.scorer.areLastBits() {
		add(LastBits, rules.Numerics, 1, 1)
	} else if slices.ContainsFunc(s.differences, isPosition) {
		add(Steered, rules.Pathfinding, 1, 1)
	}
	differing := s.differingEntities()
	add(Spawned, rules.Production, s.countSpawnedUnits(differing), len(differing))
	add(Ordered, rules.Execution, s.countOrdered(differing), len(differing))
	// An extra entity shifts the indices, so that every figure seems to differ.
	if !slices.ContainsFunc(s.differences, isPresence) {
		for _, d := range s.differences {
			if d.Field().Is(state.Figure) {
				add(StoredFigure, s.writersOf(d)[0], 1, 1)
			}
		}
	}
	return clues
}

func isPosition(d state.Difference) bool { return d.Field().Is(state.Coordinate) }

func isPresence(d state.Difference) bool { return d.Field().Is(state.Presence) }

// areLastBits reports whether nothing differs but positions and rotations, by as little as a rounding does.
func (set *scorer) areLastBits() bool {
	const fewRawUnits = 16
	return len(set.list) > 0 && !slices.ContainsFunc(set.list, func(d state.Difference) bool {
		amount := amountOf(d)
		return !slices.Contains(d.Field().Writers(), rules.Numerics) || max(amount, -amount) > fewRawUnits
	})
}

// differingEntities lists the indices of the clean run's entities that differ on the client.
func (s *searcher) differingEntities() []int {
	indices := map[int]bool{}
	for _, d := range s.differences {
		if f := d.Field(); f.Block == nova.BlockEntities && s.End().Entities.At(f.Entity) != nil {
			indices[f.Entity] = true
		}
	}
	return slices.Sorted(maps.Keys(indices))
}

func (s *searcher) countSpawnedUnits(indices []int) (count int) {
	for _, i := range indices {
		before, after := s.States[0].Entities.At(i), s.End().Entities.At(i)
		isNew := before == nil || before.Self != after.Self
		if isNew && !after.Role.IsBuilding() {
			count++
		}
	}
	return count
}

func (s *searcher) countOrdered(indices []int) int {
	ordered := map[int]bool{}
	var payload command.Payload
	for _, record := range s.Commands {
		record.Decode(&payload)
		for _, actor := range payload.Actors {
			if slices.Contains(indices, actor.Index()) {
				ordered[actor.Index()] = true
			}
		}
	}
	return len(ordered)
}
