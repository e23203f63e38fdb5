package state

import "slices"

// SameHash reports whether two states have the same hash. For equal states it is several times as
// fast as hashing them, since it compares the entity store and the fog where they lie.
func (e *Encoder) SameHash(a, b *State) bool {
	sameFog := slices.EqualFunc(a.Vision.Teams, b.Vision.Teams, func(x, y Mask) bool {
		return slices.Equal(x.Seen.Words, y.Seen.Words) && slices.Equal(x.Now.Words, y.Now.Words)
	})
	if !sameFog || !slices.Equal(a.Entities.Free, b.Entities.Free) || a.Entities.CountDifferent(&b.Entities) > 0 {
		return e.Hash(a) == e.Hash(b)
	}
	restOfA, restOfB := *a, *b
	restOfA.Entities, restOfA.Vision.Teams = Entities{}, nil
	restOfB.Entities, restOfB.Vision.Teams = Entities{}, nil
	return e.Hash(&restOfA) == e.Hash(&restOfB)
}
