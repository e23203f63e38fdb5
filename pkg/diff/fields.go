package diff

import (
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// listFields adds the fields in which two states differ, and returns them.
func (c *comparison) listFields(a, b *state.State) []state.Difference {
	differences := oneForEachPath(state.Compare(a, b), a, b)
	for _, d := range differences {
		x, y := d.Values()
		c.addDifference(d.Field().Path.String(), d.Subject(a, b), x, y)
	}
	switch tick, fields := a.Kernel.Tick, words.Count(len(differences), "field"); {
	case tick != b.Kernel.Tick:
		c.say("The states are of ticks %d and %d, and differ in %s.", tick, b.Kernel.Tick, fields)
	case len(differences) == 0:
		c.say("The states at %s are equal.", words.Tick(tick))
	default:
		c.say("The states at %s differ in %s.", words.Tick(tick), fields)
	}
	return differences
}

// oneForEachPath deals with a table that has different rows in one place.
// state.Compare pairs rows by what they are about, and so gives that place once
// for each state. Here it becomes one difference, between the two values there.
func oneForEachPath(differences []state.Difference, a, b *state.State) []state.Difference {
	count := map[state.Path]int{}
	for _, d := range differences {
		count[d.Field().Path]++
	}
	if len(count) == len(differences) {
		return differences
	}
	inA, inB := fieldsByPath(a), fieldsByPath(b)
	var merged []state.Difference
	for _, d := range differences {
		path := d.Field().Path
		switch count[path] {
		case 0: // merged already
		case 1:
			merged = append(merged, d)
		default:
			count[path] = 0
			d = state.Difference{A: inA[path], B: inB[path]}
			if x, y := d.Values(); x.String() != y.String() {
				merged = append(merged, d)
			}
		}
	}
	return merged
}

func fieldsByPath(s *state.State) map[state.Path]*state.Field {
	byPath := map[state.Path]*state.Field{}
	for _, field := range s.Fields() {
		byPath[field.Path] = &field
	}
	return byPath
}

func isBookkeeping(d state.Difference) bool { return d.Field().IsBookkeeping() }

// blocksOf lists the blocks that the differences lie in. It leaves out the
// bookkeeping of commands, unless that is all.
func blocksOf(differences []state.Difference) (blocks []nova.Block) {
	if simulated := slices.DeleteFunc(slices.Clone(differences), isBookkeeping); len(simulated) > 0 {
		differences = simulated
	}
	for _, d := range differences {
		blocks = append(blocks, d.Field().Block)
	}
	return slices.Compact(blocks)
}
