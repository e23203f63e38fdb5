package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// An Entity is what a filter asks for. The Generation 0 stands for all that have held the index.
type Entity struct {
	Index, Generation int
	// isGuess marks a number of 1024 or more that is also tried as an index, for stores larger than the game's.
	isGuess bool
}

// ParseEntities reads a list of indices ("17" or "#17"), indices with a generation ("17.2") and packed ids ("2065").
func ParseEntities(texts []string) (entities []Entity, err error) {
	for _, text := range texts {
		indexText, generationText, hasGeneration := strings.Cut(strings.TrimPrefix(text, "#"), ".")
		index, indexErr := strconv.ParseUint(indexText, 10, 32)
		generation, generationErr := strconv.ParseUint(generationText, 10, 16)
		if indexErr != nil || hasGeneration && (generationErr != nil || generation == 0) {
			return nil, fmt.Errorf("%q is no index (17), index with a generation from 1 (17.2) or packed id", text)
		}
		entity := Entity{Index: int(index), Generation: int(generation)}
		if id := nova.EntityID(index); !hasGeneration && id.Generation() > 0 {
			entities = append(entities, Entity{Index: id.Index(), Generation: int(id.Generation())})
			entity.isGuess = true
		}
		entities = append(entities, entity)
	}
	return entities, nil
}

func (e Entity) String() string {
	if e.Generation == 0 {
		return fmt.Sprintf("#%d", e.Index)
	}
	return fmt.Sprintf("#%d.%d", e.Index, e.Generation)
}

func (e Entity) matches(h state.Handle) bool {
	return e.Index == int(h.Index) && (e.Generation == 0 || e.Generation == int(h.Generation))
}

func allowsEntity(filter []Entity, h state.Handle) bool {
	return len(filter) == 0 || slices.ContainsFunc(filter, func(e Entity) bool { return e.matches(h) })
}

// identities follows the entities that a query asks for, to say afterwards who they were.
type identities struct {
	asked []Entity
	lives []*events.Lives
	// firstTick is where the file begins, and generations has that of each asked index there.
	firstTick   nova.Tick
	generations []int
}

func newIdentities(s *state.State, filters ...[]Entity) *identities {
	ids := &identities{firstTick: s.Kernel.Tick}
	for _, entity := range slices.Concat(filters...) {
		if entity.isGuess || slices.Contains(ids.asked, entity) {
			continue
		}
		generation := 0
		if entity.Index < len(s.Entities.Generations) {
			generation = int(s.Entities.Generations[entity.Index])
		}
		ids.asked = append(ids.asked, entity)
		ids.lives = append(ids.lives, events.NewLives(s, entity.Index))
		ids.generations = append(ids.generations, generation)
	}
	return ids
}

func (ids *identities) note(k *sim.Kernel) {
	for _, lives := range ids.lives {
		lives.Note(k)
	}
}

// remarks names the entities that shared an index, and those that never were. With
// endings it also says how one ended that no longer lives at the last tick.
func (ids *identities) remarks(last nova.Tick, endings bool) (remarks []string) {
	for i, entity := range ids.asked {
		lives := slices.DeleteFunc(slices.Clone(ids.lives[i].List), func(life events.Life) bool {
			return !entity.matches(life.Handle)
		})
		switch {
		case len(lives) > 1:
			remarks = append(remarks, sharedIndex(entity, lives, last)...)
		case len(lives) == 1 && endings && lives[0].Removed != 0:
			remarks = append(remarks, lives[0].String())
		case len(lives) == 1:
		case max(1, entity.Generation) < ids.generations[i]:
			remarks = append(remarks, fmt.Sprintf("%s had ended by %s. The file has no earlier state to show how.",
				entity, words.Tick(ids.firstTick)))
		default:
			remarks = append(remarks, fmt.Sprintf("There is no %s up to %s.", entity, words.Tick(last)))
		}
	}
	return remarks
}

func sharedIndex(entity Entity, lives []events.Life, last nova.Tick) []string {
	const listed = 10
	heading := fmt.Sprintf("%s stands for %d entities up to %s. To name only one, write it as %d.%d.",
		entity, len(lives), words.Tick(last), entity.Index, lives[0].Generation)
	if len(lives) > listed {
		heading += fmt.Sprintf(" These are the last %d.", listed)
		lives = lives[len(lives)-listed:]
	}
	remarks := []string{heading}
	for _, life := range lives {
		remarks = append(remarks, life.String())
	}
	return remarks
}
