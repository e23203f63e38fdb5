package state

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
)

const noIndex = -1

// A Path reads Table[Row].List[Item].Name, without the parts that it lacks.
type Path struct {
	Table string
	Row   int
	List  string
	Item  int
	Name  string
}

func (p Path) String() string { return p.format(strconv.Itoa) }

// Pattern is the path without its numbers, as in "entities[].position_x".
func (p Path) Pattern() string { return p.format(func(int) string { return "" }) }

func (p Path) format(index func(int) string) string {
	var text strings.Builder
	text.WriteString(p.Table)
	if p.Row != noIndex {
		text.WriteString("[" + index(p.Row) + "]")
	}
	if p.List != "" {
		text.WriteString("." + p.List + "[" + index(p.Item) + "]")
	}
	if p.Name != "" {
		text.WriteString("." + p.Name)
	}
	return text.String()
}

// A Unit says what a field's number means.
type Unit uint8

// The units. A Derived field, such as a count, follows from others and cannot be
// changed; nor can Text, which stands for a list or a command.
const (
	Plain Unit = iota
	Boolean
	FixedPoint
	Word
	PackedID
	RoleName
	FactionName
	DefinitionName
	OutcomeName
	FogName
	Derived
	Text
)

// A Field is one stored value.
type Field struct {
	Block nova.Block
	Path  Path
	// Entity is the index of the entity that the field is about, or -1.
	Entity int
	Raw    int64
	Unit   Unit
	// Offset and Size place the field in the bytes of [Encoder.Encode].
	Offset, Size int

	key    int64
	text   string
	signed bool
}

// An ID finds a field in another state, even if rows before its own have come or gone.
type ID struct {
	path Path
	key  int64
}

// ID returns the field's identity.
func (f *Field) ID() ID {
	path := f.Path
	path.Row = 0
	return ID{path, f.key}
}

// Equals reports whether two fields hold the same value.
func (f *Field) Equals(other *Field) bool { return f.Raw == other.Raw && f.text == other.text }

// Changeable reports whether the field holds a number of its own.
func (f *Field) Changeable() bool { return f.Unit < Derived }

// With returns the field as it would be after storing raw, which may not fit it.
func (f Field) With(raw int64) Field {
	switch unused := 64 - 8*f.Size; {
	case f.Unit == FogName:
		f.Raw = min(max(raw, 0), int64(Visible))
	case f.signed:
		f.Raw = raw << unused >> unused
	default:
		f.Raw = int64(uint64(raw) << unused >> unused)
	}
	return f
}

// Value gives the number, and beside it what it means.
func (f *Field) Value() nova.Value {
	var meaning string
	switch f.Unit {
	case Text:
		return nova.Value{Text: f.text}
	case Word:
		return nova.Value{Text: nova.Hash(f.Raw).String()}
	case FixedPoint:
		meaning = nova.Fixed(f.Raw).String()
	case PackedID:
		if f.Raw != 0 {
			meaning = "#" + strconv.Itoa(nova.EntityID(f.Raw).Index())
		}
	case RoleName:
		meaning = rules.Role(f.Raw).String()
	case FactionName:
		meaning = nova.Faction(f.Raw).String()
	case DefinitionName:
		meaning = rules.DefinitionID(f.Raw).String()
	case OutcomeName:
		meaning = Outcome(f.Raw).String()
	case FogName:
		meaning = Fog(f.Raw).String()
	default:
	}
	value := nova.Value{Number: new(f.Raw)}
	if meaning != "" {
		value.Text = fmt.Sprintf("%s (%d)", meaning, f.Raw)
	}
	return value
}

// Fields lists every field but the fog cells, in stored order.
func (s *State) Fields() []Field {
	var fields []Field
	new(Encoder).Encode(s, func(f *Field) { fields = append(fields, *f) })
	return fields
}

// Change replaces the value of the field that has the identity of like. It
// returns the field as it was, and false if the state has none such.
func (e *Encoder) Change(s *State, like *Field, change func(raw int64) int64) (before Field, found bool) {
	if like.Unit == FogName {
		return s.Vision.changeCell(like.Path, change)
	}
	id, c := like.ID(), &e.codec
	c.out, c.field.Block = c.out[:0], like.Block
	c.visit = func(f *Field) {
		if f.key == id.key && !found && f.ID() == id {
			before, found = *f, true
			f.Raw = change(f.Raw)
		}
	}
	// To walk the whole entity store would take most of the time of a trial.
	if path := like.Path; path.Table == "entities" && path.Row != noIndex && path.Row < len(s.Entities.Slots) {
		e.VisitEntity(&s.Entities.Slots[path.Row], path.Row, c.visit)
	} else {
		s.blocks()[slices.Index(Blocks[:], like.Block)].describe(c)
	}
	return before, found
}

// Find returns the field of s that has the identity of like.
func (e *Encoder) Find(s *State, like *Field) (Field, bool) {
	return e.Change(s, like, func(raw int64) int64 { return raw })
}

// Subject says whose field this is, as in "Harvester #17" or "slot 1".
func (s *State) Subject(f *Field) string {
	switch table := f.Path.Table; {
	case f.Entity != noIndex:
		return s.EntityName(f.Entity)
	case f.Unit == FogName:
		width := int(s.Vision.Width)
		return fmt.Sprintf("slot %d, cell %d,%d", f.Path.Row, f.Path.Item%width, f.Path.Item/width)
	case table == playersTable || table == ingressTable || table == standingsTable:
		return fmt.Sprintf("slot %d", f.Path.Row)
	case table == fieldsTable && f.Path.Row < len(s.Economy.Fields):
		return fmt.Sprintf("Aetherium field %d", s.Economy.Fields[f.Path.Row].ID)
	}
	return ""
}
