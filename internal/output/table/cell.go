package table

import (
	"strconv"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Kind says how a cell is written.
type Kind uint8

// The kinds of cell. Fixed is raw for programs and decimal for people, and Time is a tick as match time.
// Order is a Payload after the name of its kind, and then Text. Sentence is the text of Event.
const (
	Null Kind = iota
	Number
	Fixed
	Time
	Hash
	Bool
	Text
	Payload
	Order
	Sentence
)

// A Cell is one value. The zero Cell is unknown.
type Cell struct {
	Kind    Kind
	Number  int64
	Text    string
	Payload *command.Payload
	Event   *events.Record
}

func number[T ~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32](n T) Cell {
	return Cell{Kind: Number, Number: int64(n)}
}

func fixed(f nova.Fixed) Cell   { return Cell{Kind: Fixed, Number: int64(f)} }
func clock(tick nova.Tick) Cell { return Cell{Kind: Time, Number: int64(tick)} }
func hash(h nova.Hash) Cell     { return Cell{Kind: Hash, Number: int64(h)} }
func text(value string) Cell    { return Cell{Kind: Text, Text: value} }
func truth(value bool) Cell     { return Cell{Kind: Bool, Text: strconv.FormatBool(value)} }

// payloadCell has in its Text the name of the unit or building that the order asks for, if any.
func payloadCell(p *command.Payload) Cell {
	cell := Cell{Kind: Payload, Payload: p}
	if p.Kind == command.PlaceBuilding || p.Kind == command.QueueUnit {
		cell.Text = rules.DefinitionID(p.Definition).String()
	}
	return cell
}

// textOrNull takes the empty text for an unknown value.
func textOrNull(value string) Cell {
	if value == "" {
		return Cell{}
	}
	return text(value)
}

// indexOf is an entity as programs get it.
func indexOf(id nova.EntityID) Cell {
	if id == 0 {
		return Cell{}
	}
	return number(id.Index())
}

// nameOf is an entity as people get it, with its generation if the index has served before.
func nameOf(id nova.EntityID) Cell {
	if id == 0 {
		return Cell{}
	}
	return text(words.EntityID(id))
}
