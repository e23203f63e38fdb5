package triage

import (
	"fmt"

	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A missingEntity was despawned for no reason.
type missingEntity struct {
	faithful
	index int
}

func (f missingEntity) start(_ *branch, s *state.State) bool {
	alive := s.Entities.At(f.index) != nil
	if alive {
		s.Entities.Despawn(f.index)
	}
	return alive
}

func (f missingEntity) subject() string { return fmt.Sprint("missing ", f.index) }

func (f missingEntity) describe(w *window, after nova.Tick) Cause {
	s := w.at(after)
	return entityCause(EntityMissing, f.index, fmt.Sprintf("%s of slot %d went missing", s.EntityName(f.index), s.Entities.Slots[f.index].Owner))
}

func entityCause(kind CauseKind, index int, description string) Cause {
	return Cause{Kind: kind, Path: new(fmt.Sprintf("entities[%d]", index)), Entity: &index, Description: description, Class: "entities: " + string(kind)}
}

// An extraEntity appeared from nowhere. It took the next free index, so the
// client's entity at that index shows what has become of it.
type extraEntity struct {
	faithful
	actual *state.State
	origin origin
}

// An origin undoes what the ticks since may have done to an extra entity, if it can in the state s.
type origin func(e state.Entity, s *state.State) (state.Entity, bool)

func (f extraEntity) survivor(s *state.State) (int, *state.Entity) {
	if s.Entities.Full() {
		return 0, nil
	}
	index := int(s.Entities.Free[len(s.Entities.Free)-1])
	return index, f.actual.Entities.At(index)
}

func (f extraEntity) start(_ *branch, s *state.State) bool {
	_, survivor := f.survivor(s)
	if survivor == nil {
		return false
	}
	e, possible := f.origin(*survivor, s)
	if possible {
		s.Entities.Spawn(e)
	}
	return possible
}

func (extraEntity) subject() string { return "extra" }

func (f extraEntity) describe(w *window, after nova.Tick) Cause {
	index, e := f.survivor(w.at(after))
	return entityCause(EntityExtra, index, fmt.Sprintf("%s of slot %d appeared, which the clean run never spawns", f.actual.EntityName(index), e.Owner))
}

func asFound(e state.Entity, _ *state.State) (state.Entity, bool) { return e, true }

// asSpawned guesses at a fresh entity on the spot where it is now.
func asSpawned(e state.Entity, _ *state.State) (state.Entity, bool) {
	e.Health, e.Cooldown, e.Attack, e.Rotation = e.MaxHealth, 0, state.NoHandle, 0
	e.Cargo, e.HarvestField, e.Returning = 0, 0, 0
	e.Order(state.NoCell, state.NoCell)
	return e, true
}

// asSpawnedAt guesses at a fresh entity somewhere else.
func asSpawnedAt(x, y nova.Fixed) origin {
	return func(e state.Entity, s *state.State) (state.Entity, bool) {
		e.X, e.Y = x, y
		return asSpawned(e, s)
	}
}

// asTwinOf guesses at a copy of another entity.
func asTwinOf(index int) origin {
	return func(e state.Entity, s *state.State) (state.Entity, bool) {
		if twin := s.Entities.At(index); twin != nil && twin.Role == e.Role && twin.Owner == e.Owner {
			return *twin, true
		}
		return e, false
	}
}
