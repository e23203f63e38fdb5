package table

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// A life is one entity from its spawn to its removal. Its index may have served others before and after.
type life struct {
	sim.Subject
	// spawned is 0 for an entity that the file begins with, and removed for one that lives on.
	spawned, removed nova.Tick
	// ending is the sentence of its removal.
	ending string
}

// String says what the entity is, when it came, and when and how it ended.
func (l life) String() string {
	name, since := fmt.Sprintf("#%d.%d", l.Index, l.Generation), "from the start"
	if l.spawned != 0 {
		since = "from " + words.Tick(l.spawned)
	}
	if l.removed == 0 {
		return fmt.Sprintf("%s is slot %d's %s, %s on.", name, l.Owner, l.Role, since)
	}
	return fmt.Sprintf("%s was slot %d's %s, %s to %s. %s",
		name, l.Owner, l.Role, since, words.Tick(l.removed), l.ending)
}

// identities follows the entities that a query asks for, to say afterwards who they were.
type identities struct {
	asked []Entity
	// lives has those that have held each asked index, oldest first.
	lives map[int][]life
	// firstTick is where the file begins, and generations has that of each index there.
	firstTick   nova.Tick
	generations []uint16
}

func newIdentities(s *state.State, filters ...[]Entity) *identities {
	ids := &identities{
		lives: map[int][]life{}, firstTick: s.Kernel.Tick, generations: slices.Clone(s.Entities.Generations),
	}
	for _, entity := range slices.Concat(filters...) {
		if entity.isGuess || slices.Contains(ids.asked, entity) {
			continue
		}
		ids.asked, ids.lives[entity.Index] = append(ids.asked, entity), nil
		if e := s.Entities.At(entity.Index); e != nil {
			handle := state.Handle{Index: int32(entity.Index), Generation: ids.generations[entity.Index]}
			ids.lives[entity.Index] = []life{{Subject: sim.Subject{Handle: handle, Owner: e.Owner, Role: e.Role}}}
		}
	}
	return ids
}

// note takes in the tick that k, which must listen, has just run.
func (ids *identities) note(k *sim.Kernel) {
	for i := range k.Events() {
		e := &k.Events()[i]
		switch lives, isAsked := ids.lives[int(e.Entity.Index)]; {
		case !isAsked:
		case e.Kind == sim.Spawned:
			born := life{Subject: e.Entity, spawned: k.Tick()}
			if born.Role == rules.GenericUnit {
				born.Role = e.Definition.Role() // a site of the older builds
			}
			ids.lives[int(e.Entity.Index)] = append(lives, born)
		case e.Kind == sim.Removed:
			last := &lives[len(lives)-1]
			last.removed, last.ending = k.Tick(), events.Sentence(e, nil, nil)
		}
	}
}

// remarks names the entities that shared an index, and those that never were. With
// endings it also says how one ended that no longer lives at the last tick.
func (ids *identities) remarks(last nova.Tick, endings bool) (remarks []string) {
	for _, entity := range ids.asked {
		isOther := func(l life) bool { return !entity.matches(l.Handle) }
		lives := slices.DeleteFunc(slices.Clone(ids.lives[entity.Index]), isOther)
		switch {
		case len(lives) > 1:
			remarks = append(remarks, sharedIndex(entity, lives, last)...)
		case len(lives) == 1 && endings && lives[0].removed != 0:
			remarks = append(remarks, lives[0].String())
		case len(lives) == 1:
		case uint(entity.Index) < uint(len(ids.generations)) &&
			max(1, entity.Generation) < int(ids.generations[entity.Index]):
			remarks = append(remarks, fmt.Sprintf("%s had ended by %s. The file has no earlier state to show how.",
				entity, words.Tick(ids.firstTick)))
		default:
			remarks = append(remarks, fmt.Sprintf("There is no %s up to %s.", entity, words.Tick(last)))
		}
	}
	return remarks
}

func sharedIndex(entity Entity, lives []life, last nova.Tick) []string {
	const listed = 10
	heading := fmt.Sprintf("%s stands for %d entities up to %s. To name only one, write it as %d.%d.",
		entity, len(lives), words.Tick(last), entity.Index, lives[0].Generation)
	if len(lives) > listed {
		heading += fmt.Sprintf(" These are the last %d.", listed)
		lives = lives[len(lives)-listed:]
	}
	return append([]string{heading}, words.Names(lives)...)
}
