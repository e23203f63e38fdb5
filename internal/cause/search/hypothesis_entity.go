package search

import (
	"fmt"

	"github.com/novarec/novarec/internal/game/state"
)

// A MissingEntity was despawned for no reason.
type MissingEntity struct{ Index int }

func (f MissingEntity) String() string { return fmt.Sprintf("despawn #%d", f.Index) }

// Subject is the entity.
func (f MissingEntity) Subject() string { return f.String() }

func (f MissingEntity) change(s *state.State, _ *state.Encoder) bool {
	if s.Entities.At(f.Index) == nil {
		return false
	}
	s.Entities.Despawn(f.Index)
	return true
}

// An ExtraEntity appeared from nowhere, at the next free index.
type ExtraEntity struct {
	Entity state.Entity
	// CopyOf, if set, is the index of an entity of the same role and owner that is copied in place of Entity.
	CopyOf *int
}

func (f ExtraEntity) String() string {
	if f.CopyOf != nil {
		return fmt.Sprintf("spawn a copy of #%d", *f.CopyOf)
	}
	return fmt.Sprintf("spawn a %s of slot %d at %s,%s", f.Entity.Role, f.Entity.Owner, f.Entity.X, f.Entity.Y)
}

// Subject is the same for all extra entities.
func (ExtraEntity) Subject() string { return "spawn" }

func (f ExtraEntity) change(s *state.State, _ *state.Encoder) bool {
	if s.Entities.Full() {
		return false
	}
	entity := f.Entity
	if f.CopyOf != nil {
		original := s.Entities.At(*f.CopyOf)
		if original == nil || original.Role != entity.Role || original.Owner != entity.Owner {
			return false
		}
		entity = *original
	}
	s.Entities.Spawn(entity)
	return true
}

// NextIndex returns the index that the next entity to spawn will get, or -1 if the store is full.
func NextIndex(s *state.State) int {
	if s.Entities.Full() {
		return -1
	}
	return int(s.Entities.Free[len(s.Entities.Free)-1])
}
