// Package table makes the rows of dump, and filters them.
package table

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A Query names a table and what to take from it. An empty filter lets everything pass.
type Query struct {
	Table string
	// At is the tick of a state table; nil is the last. From and To bound the others.
	At, From, To *nova.Tick
	Slots        []nova.Slot
	Kinds        []command.Kind
	Sequences    []nova.Sequence
	Results      []command.Result
	// Entities holds indices, and from 1024 up packed ids.
	Entities   []nova.EntityID
	NoPlayback bool
	Progress   func(done, total int)
}

// A Table is rows that are made as they are read.
type Table struct {
	Columns []Column
	// Rows reuses its slice. It may be read once.
	Rows iter.Seq[[]Cell]
	// Streams reports that there may be millions of rows, so every column has a Width.
	Streams bool
	// Problem is why playback stopped, or never began. It is known once Rows has ended.
	Problem *nova.Error
}

// An Audience says who gets a column: a table at 100 columns cannot hold them all.
type Audience uint8

// The audiences.
const (
	Everyone Audience = iota
	Programs
	People
)

// A Column is named by its JSON key.
type Column struct {
	Name     string
	Width    int
	Audience Audience
}

// A Kind says how a cell is written.
type Kind uint8

// The kinds of cell. Fixed is raw for programs and decimal for people, and Time is a tick as match time.
const (
	Null Kind = iota
	Number
	Fixed
	Time
	Hash
	Bool
	Text
	Payload
)

// A Cell is one value. The zero Cell is unknown.
type Cell struct {
	Kind    Kind
	Number  int64
	Text    string
	Payload *command.Payload
}

func number[T ~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32](n T) Cell {
	return Cell{Kind: Number, Number: int64(n)}
}

func fixed(f nova.Fixed) Cell   { return Cell{Kind: Fixed, Number: int64(f)} }
func clock(tick nova.Tick) Cell { return Cell{Kind: Time, Number: int64(tick)} }
func hash(h nova.Hash) Cell     { return Cell{Kind: Hash, Number: int64(h)} }
func text(value string) Cell    { return Cell{Kind: Text, Text: value} }
func truth(value bool) Cell     { return Cell{Kind: Bool, Text: fmt.Sprint(value)} }
func columns(names ...string) []Column {
	list := make([]Column, len(names))
	for i, name := range names {
		list[i].Name = name
	}
	return list
}

// A maker opens one table. filters lists the options that apply to it.
type maker struct {
	name    string
	filters []string
	open    func(*recording.Recording, *Query) (*Table, error)
}

var makers = []maker{
	{"commands", []string{"from", "to", "slot", "kind", "sequence", "entity", "result"}, commandsTable},
	{"ticks", []string{"from", "to"}, ticksTable},
	{"checkpoints", []string{"from", "to"}, checkpointsTable},
	{"blocks", []string{"at"}, blocksTable},
	{"entities", []string{"at", "slot", "entity"}, stateTable(entityRows)},
	{"economy", []string{"at", "slot"}, stateTable(economyRows)},
	{"aetherium", []string{"at"}, stateTable(aetheriumRows)},
	{"construction", []string{"at", "slot", "entity"}, stateTable(constructionRows)},
	{"production", []string{"at", "slot", "entity"}, stateTable(productionRows)},
	{"pending", []string{"at", "slot", "kind", "sequence", "entity"}, stateTable(pendingRows)},
	{"fields", []string{"at", "entity"}, stateTable(fieldRows)},
}

// Names lists the tables.
func Names() (names []string) {
	for _, m := range makers {
		names = append(names, m.name)
	}
	return names
}

// Open returns the table that q names, which must be one of [Names]. r must have
// a snapshot. An error means that the query does not fit the table or the file.
func Open(r *recording.Recording, q *Query) (*Table, error) {
	m := makers[slices.Index(Names(), q.Table)]
	for _, filter := range q.filters() {
		if !slices.Contains(m.filters, filter) {
			return nil, fmt.Errorf("--%s does not apply to the %s table, which takes --%s", filter, m.name, strings.Join(m.filters, ", --"))
		}
	}
	if q.From != nil && q.To != nil && *q.From > *q.To {
		return nil, fmt.Errorf("--from %d lies after --to %d", *q.From, *q.To)
	}
	return m.open(r, q)
}
