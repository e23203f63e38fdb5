package state

import (
	"bytes"
	"cmp"
	"slices"
	"sync"

	"github.com/novarec/novarec/pkg/nova"
)

// A Difference is one field in two states. It is nil in a state that lacks it.
type Difference struct{ A, B *Field }

// Field returns a side that exists, A by choice.
func (d Difference) Field() *Field { return cmp.Or(d.A, d.B) }

// Values returns both sides.
func (d Difference) Values() (a, b nova.Value) {
	if d.A != nil {
		a = d.A.Value()
	}
	if d.B != nil {
		b = d.B.Value()
	}
	return a, b
}

// Subject says whose field differs between the states a and b.
func (d Difference) Subject(a, b *State) string {
	if index := d.Field().Entity; d.A == nil || d.B != nil && index != noIndex && a.Entities.At(index) == nil {
		return b.Subject(d.B)
	}
	return a.Subject(d.A)
}

// A side is the working space of Compare for one state.
type side struct {
	Encoder
	fields []Field
	// spare takes the bytes that listing the fields writes.
	spare []byte
}

// comparing keeps the working space, since a search compares thousands of times.
var comparing = sync.Pool{New: func() any { return new([2]side) }}

// Compare lists the fields that differ, block by block.
func Compare(a, b *State) []Difference {
	sides := comparing.Get().(*[2]side)
	defer comparing.Put(sides)
	sides[0].Encode(a, nil)
	sides[1].Encode(b, nil)
	var differences []Difference
	for i, id := range Blocks {
		if bytes.Equal(sides[0].Content(i), sides[1].Content(i)) {
			continue
		}
		var shown []bool
		if id == nova.BlockEntities {
			// Most entities are alike, and to list their fields would take most of the time.
			shown = make([]bool, max(len(a.Entities.Slots), len(b.Entities.Slots)))
			for index := range shown {
				shown[index] = !a.Entities.sameAt(&b.Entities, index)
			}
		}
		x, y := sides[0].list(a, i, shown), sides[1].list(b, i, shown)
		found := compareFields(x, y, (*Field).ID)
		if len(found) == 0 { // the same rows in another order
			found = compareFields(x, y, func(f *Field) ID { return ID{path: f.Path} })
		}
		switch id {
		case nova.BlockVision:
			found = append(found, compareCells(&a.Vision, &b.Vision)...)
		case nova.BlockEntities:
			// An entity that one side lacks is one difference, in its active flag.
			found = slices.DeleteFunc(found, func(d Difference) bool { return d.A == nil || d.B == nil })
			shortenFreeLists(found, &a.Entities, &b.Entities)
		default:
		}
		differences = append(differences, found...)
	}
	return differences
}

// CountDifferent returns the number of indices at which two stores differ.
func (es *Entities) CountDifferent(other *Entities) (count int) {
	for index := range max(len(es.Slots), len(other.Slots)) {
		if !es.sameAt(other, index) {
			count++
		}
	}
	return count
}

func (es *Entities) sameAt(other *Entities, index int) bool {
	if index >= min(len(es.Slots), len(other.Slots)) || es.Generations[index] != other.Generations[index] {
		return false
	}
	x, y := &es.Slots[index], &other.Slots[index]
	return !x.Active && !y.Active || *x == *y
}

// list returns the fields of block Blocks[i], which are valid until the next call.
// If shown is set, it leaves out those of the other entities.
func (own *side) list(s *State, i int, shown []bool) []Field {
	c := codec{field: Field{Block: Blocks[i]}, shown: shown, out: own.spare[:0]}
	own.fields = own.fields[:0]
	c.visit = func(f *Field) {
		if shown == nil || f.Entity == noIndex || shown[f.Entity] {
			own.fields = append(own.fields, *f)
		}
	}
	s.blocks()[i].describe(&c)
	own.spare = c.out
	return own.fields
}

// compareFields returns copies of the fields that differ.
func compareFields(a, b []Field, identify func(*Field) ID) (differences []Difference) {
	// Mostly both lists have the same fields in the same order, and need no look-up.
	for ; len(a) > 0 && len(b) > 0 && identify(&a[0]) == identify(&b[0]); a, b = a[1:], b[1:] {
		if !a[0].Equals(&b[0]) {
			differences = append(differences, Difference{new(a[0]), new(b[0])})
		}
	}
	// Two rows may have one identity, and are then paired in order.
	unmatched := map[ID][]*Field{}
	for i := range b {
		id := identify(&b[i])
		unmatched[id] = append(unmatched[id], &b[i])
	}
	for i := range a {
		x, id := &a[i], identify(&a[i])
		if len(unmatched[id]) == 0 {
			differences = append(differences, Difference{new(*x), nil})
			continue
		}
		if y := unmatched[id][0]; !x.Equals(y) {
			differences = append(differences, Difference{new(*x), new(*y)})
		}
		unmatched[id] = unmatched[id][1:]
	}
	for i := range b {
		if y, id := &b[i], identify(&b[i]); len(unmatched[id]) > 0 && unmatched[id][0] == y {
			differences, unmatched[id] = append(differences, Difference{nil, new(*y)}), unmatched[id][1:]
		}
	}
	return differences
}
