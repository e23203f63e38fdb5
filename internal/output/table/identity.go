package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/novarec/novarec/internal/game/state"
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
