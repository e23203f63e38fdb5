package events

import (
	"fmt"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// A Life is one entity from its spawn to its removal. Its index may have served others before and after.
type Life struct {
	sim.Subject
	// Spawned is 0 for an entity that the file begins with, and Removed for one that lives on.
	Spawned, Removed nova.Tick
	// Ending is the sentence of its removal.
	Ending string
}

// Lives follows the entities that have held one index, oldest first.
type Lives struct {
	Index int
	List  []Life
}

// NewLives begins with the entity that s has at the index, if any.
func NewLives(s *state.State, index int) *Lives {
	lives := &Lives{Index: index}
	if e := s.Entities.At(index); e != nil {
		handle := state.Handle{Index: int32(index), Generation: s.Entities.Generations[index]}
		lives.List = []Life{{Subject: sim.Subject{Handle: handle, Owner: e.Owner, Role: e.Role}}}
	}
	return lives
}

// Note takes in the tick that k, which must listen, has just run.
func (l *Lives) Note(k *sim.Kernel) {
	for i := range k.Events() {
		switch e := &k.Events()[i]; {
		case int(e.Entity.Index) != l.Index:
		case e.Kind == sim.Spawned:
			life := Life{Subject: e.Entity, Spawned: k.Tick()}
			if life.Role == rules.GenericUnit {
				life.Role = e.Definition.Role() // a site of the older builds
			}
			l.List = append(l.List, life)
		case e.Kind == sim.Removed:
			last := &l.List[len(l.List)-1]
			last.Removed, last.Ending = k.Tick(), Sentence(e, nil, nil)
		}
	}
}

// Name always has the generation, as in "#17.1".
func (l *Life) Name() string { return fmt.Sprintf("#%d.%d", l.Index, l.Generation) }

// String says what the entity is, when it came, and when and how it ended.
func (l *Life) String() string {
	since := "from the start"
	if l.Spawned != 0 {
		since = "from " + words.Tick(l.Spawned)
	}
	if l.Removed == 0 {
		return fmt.Sprintf("%s is slot %d's %s, %s on.", l.Name(), l.Owner, l.Role, since)
	}
	return fmt.Sprintf("%s was slot %d's %s, %s to %s. %s",
		l.Name(), l.Owner, l.Role, since, words.Tick(l.Removed), l.Ending)
}
