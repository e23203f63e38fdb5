package analysis

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// A Renumbering says that a client has some entities of the clean run under other indices. An index comes from a
// stack of free ones, so one entity more or less shifts all that spawn after it.
type Renumbering struct {
	Moves []IndexMove
	// State is the client's with the clean run's indices, and Differences are what is left between the two.
	State       *state.State
	Differences []state.Difference
}

// An IndexMove is one entity's index in the clean run and on the client.
type IndexMove struct{ Clean, Client int }

// renumberingSince considers the entities that spawned after the state on which both sides agreed.
// It returns nil if each that both sides have is at the same index.
func renumberingSince(agreed, clean, client *state.State) *Renumbering {
	if len(clean.Entities.Slots) != len(client.Entities.Slots) {
		return nil
	}
	pairs := matchNewEntities(&agreed.Entities, clean, client)
	moves := slices.DeleteFunc(pairs, func(m IndexMove) bool { return m.Clean == m.Client })
	if len(moves) == 0 {
		return nil
	}
	renumbered := renumber(client, clean, moves)
	return &Renumbering{moves, renumbered, search.Differences(clean, renumbered)}
}

// matchNewEntities pairs the entities that were not there before by role and owner, the nearest first.
func matchNewEntities(before *state.Entities, clean, client *state.State) (pairs []IndexMove) {
	spawned := func(s *state.State) (indices []int) {
		for i := range s.Entities.Slots {
			if s.Entities.At(i) != nil && (before.At(i) == nil || before.Generations[i] != s.Entities.Generations[i]) {
				indices = append(indices, i)
			}
		}
		return indices
	}
	cleanSlots, clientSlots := clean.Entities.Slots, client.Entities.Slots
	var candidates []IndexMove
	newOnClient := spawned(client)
	for _, i := range spawned(clean) {
		for _, j := range newOnClient {
			if cleanSlots[i].Role == clientSlots[j].Role && cleanSlots[i].Owner == clientSlots[j].Owner {
				candidates = append(candidates, IndexMove{i, j})
			}
		}
	}
	distance := func(m IndexMove) int { return cleanSlots[m.Clean].Cell().Distance(clientSlots[m.Client].Cell()) }
	// The very same place is better evidence than the same index, and that is better than a place nearby.
	doubt := func(m IndexMove) int {
		a, b := &cleanSlots[m.Clean], &clientSlots[m.Client]
		switch inPlace := a.X == b.X && a.Y == b.Y; {
		case inPlace && m.Clean == m.Client:
			return 0
		case inPlace:
			return 1
		case m.Clean == m.Client:
			return 2
		}
		return 3 + distance(m)
	}
	slices.SortStableFunc(candidates, func(a, b IndexMove) int { return doubt(a) - doubt(b) })
	for _, m := range candidates {
		isTaken := func(p IndexMove) bool { return p.Clean == m.Clean || p.Client == m.Client }
		// Two entities that are far apart are not one, whatever their role.
		const maxCells = 2
		if (distance(m) <= maxCells || m.Clean == m.Client) && !slices.ContainsFunc(pairs, isTaken) {
			pairs = append(pairs, m)
		}
	}
	slices.SortFunc(pairs, func(a, b IndexMove) int { return a.Clean - b.Clean })
	return pairs
}

// renumber returns a copy of the client's state with its entities moved, and every reference to them changed to fit.
func renumber(client, clean *state.State, moves []IndexMove) *state.State {
	// from[i] is the client's index of what ends up at i. Each move swaps two places, so no entity is lost.
	from := make([]int, len(client.Entities.Slots))
	for i := range from {
		from[i] = i
	}
	for _, m := range moves {
		now := slices.Index(from, m.Client)
		from[now], from[m.Clean] = from[m.Clean], from[now]
	}
	s := client.Clone()
	s.Entities.Free = slices.Clone(clean.Entities.Free) // its order is just what makes the indices differ
	handles, ids := map[state.Handle]state.Handle{}, map[nova.EntityID]nova.EntityID{}
	for i, old := range from {
		if i == old {
			continue
		}
		before, e := &client.Entities.Slots[old], &s.Entities.Slots[i]
		*e, s.Entities.Generations[i] = *before, clean.Entities.Generations[i]
		if e.Active {
			e.Self = state.Handle{Index: int32(i), Generation: clean.Entities.Generations[i]}
			handles[before.Self], ids[before.ID()] = e.Self, e.ID()
		}
	}
	for i := range s.Entities.Slots {
		if moved, found := handles[s.Entities.Slots[i].Attack]; found {
			s.Entities.Slots[i].Attack = moved
		}
	}
	new(state.Encoder).Encode(s, func(f *state.Field) {
		if moved, found := ids[nova.EntityID(f.Raw)]; found && f.Unit == state.PackedID {
			f.Raw = int64(moved)
		}
	})
	return s
}

// putRealDifferencesFirst moves the differences that only come from other indices to the end.
func (c *Client) putRealDifferencesFirst() {
	if c.Renumbering == nil {
		return
	}
	const onlyRenumbered = 1 << 30
	place := map[state.ID]int{}
	for i, d := range c.Renumbering.Differences {
		place[d.Field().ID()] = i - onlyRenumbered
	}
	slices.SortStableFunc(c.Differences, func(a, b state.Difference) int {
		return cmp.Compare(place[a.Field().ID()], place[b.Field().ID()])
	})
}
