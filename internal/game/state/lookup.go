package state

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/novarec/novarec/pkg/nova"
)

// VisitEntity shows the fields of one entity index, at a cost that the rest of the state has no part in.
func (e *Encoder) VisitEntity(entity *Entity, index int, visit func(*Field)) {
	c := &e.codec
	c.out, c.visit, c.field.Block = c.out[:0], visit, nova.BlockEntities
	c.row("entities", index)
	c.field.Entity = index
	entity.describe(c)
}

// VisitFields is [State.Fields] with only the marked indices of the entity store. shown has a mark for each.
func (e *Encoder) VisitFields(s *State, shown []bool, visit func(*Field)) {
	e.codec.shown = shown
	e.Encode(s, visit)
	e.codec.shown = nil
}

// A Lookup finds one field by its path in one state after another, and walks only its entity or block.
type Lookup struct {
	text string
	// row is the first index in the path, and name what follows it.
	row  int
	name string
	// inEntity marks a path such as "entities[17].position_x".
	inEntity bool
	// block is the one that the path begins with, if any. It and path are known once the field has been found.
	block   nova.Block
	path    *Path
	encoder Encoder
}

var rowPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([a-z_.]+)\[(0|[1-9]\d{0,8})\]\.?(.*)$`)
})

// NewLookup takes a path as [Path.String] gives it.
func NewLookup(path string) *Lookup {
	l := &Lookup{text: path, row: noIndex}
	if parts := rowPath().FindStringSubmatch(path); parts != nil {
		l.row, _ = strconv.Atoi(parts[2]) // nine digits always fit
		l.name, l.inEntity = parts[3], parts[1] == "entities"
	}
	for _, block := range Blocks {
		if strings.HasPrefix(path, block.String()+".") {
			l.block = block
		}
	}
	return l
}

// In returns the field, and false if s has none at that path.
func (l *Lookup) In(s *State) (field Field, found bool) {
	if l.inEntity {
		if l.row < len(s.Entities.Slots) {
			l.encoder.VisitEntity(&s.Entities.Slots[l.row], l.row, func(f *Field) {
				if f.Path.Name == l.name {
					field, found = *f, true
				}
			})
		}
		return field, found
	}
	c := &l.encoder.codec
	if len(c.shown) != len(s.Entities.Slots) {
		c.shown = make([]bool, len(s.Entities.Slots))
		if l.row != noIndex && l.row < len(c.shown) {
			c.shown[l.row] = true
		}
	}
	c.visit = func(f *Field) {
		if l.matches(f.Path) {
			field, found = *f, true
		}
	}
	for i, b := range s.blocks() {
		if l.block != 0 && l.block != Blocks[i] {
			continue
		}
		c.out, c.field.Block = c.out[:0], Blocks[i]
		b.describe(c)
	}
	if found && l.path == nil {
		l.path, l.block = new(field.Path), field.Block
	}
	return field, found
}

func (l *Lookup) matches(path Path) bool {
	if l.path != nil {
		return path == *l.path
	}
	return path.Row == l.row && strings.HasPrefix(l.text, path.Table) && path.String() == l.text
}
