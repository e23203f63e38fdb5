// Package table makes the rows of dump and events, and filters them.
package table

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A Query names a table and what to take from it. An empty filter lets everything pass.
type Query struct {
	Table string
	// At is one tick, and From and To bound a range. With none of them, and no
	// Every, a state table shows the last tick. Every is the step of a state table.
	At, From, To, Every *nova.Tick
	Slots               []nova.Slot
	Kinds               []command.Kind
	Sequences           []nova.Sequence
	Results             []command.Result
	Entities            []Entity

	// These four filter only events. By is the entity that acted.
	EventKinds []sim.EventKind
	Systems    []rules.System
	Reasons    []string
	By         []Entity

	// Readable leaves out the slots that do not play, unless Slots names them.
	Readable   bool
	NoPlayback bool
	Play       player.Options
}

// A Table is rows that are made as they are read.
type Table struct {
	Columns []Column
	// Rows reuses its slice. It may be read once.
	Rows iter.Seq[[]Cell]
	// Streams reports that there may be millions of rows.
	Streams bool

	// The rest is known once Rows has ended. Problem is why playback stopped, never began or is in doubt.
	Problem *nova.Error
	// Loss says what the Problem means for the rows, and is empty if they simply end there.
	Loss string
	// Harmless reports that the rows answer the query in spite of the Problem.
	Harmless bool
	// Remarks say who the entities in the filters are, where the rows do not.
	Remarks []string
}

// An Audience says who gets a column: a terminal cannot hold them all.
type Audience uint8

// The audiences.
const (
	Everyone Audience = iota
	Programs
	People
)

// A Column is named by its JSON key.
type Column struct {
	Name string
	// Width is the least that it takes in a table that streams.
	Width    int
	Audience Audience
	// Spare marks a column that a narrow terminal does without.
	Spare bool
}

func columns(names ...string) []Column {
	list := make([]Column, len(names))
	for i, name := range names {
		list[i].Name = name
	}
	return list
}

// timed puts the tick and the match time before other columns.
func timed(others ...Column) []Column {
	return append([]Column{{Name: "tick", Width: 6}, {Name: "time", Width: 7, Spare: true}}, others...)
}

// A maker opens one table. filters lists the options that apply to it.
type maker struct {
	name    string
	filters []string
	open    opener
}

type opener func(*recording.Recording, *Query) (*Table, error)

func anyTicks(more ...string) []string { return append([]string{"at", "from", "to", "every"}, more...) }

var makers = []maker{
	{"commands", []string{"from", "to", "slot", "kind", "sequence", "entity", "result"}, commandsTable},
	{"ticks", []string{"from", "to"}, ticksTable},
	{"checkpoints", []string{"from", "to"}, checkpointsTable},
	{"blocks", anyTicks(), blocksTable},
	{"entities", anyTicks("slot", "entity"), stateTable(entityColumns(), entityRows, nova.BlockEntities)},
	{"economy", anyTicks("slot"), stateTable(economyColumns, economyRows, nova.BlockEconomy)},
	{"aetherium", anyTicks(), stateTable(aetheriumColumns, aetheriumRows, nova.BlockEconomy)},
	{
		"construction", anyTicks("slot", "entity"),
		stateTable(constructionColumns, constructionRows, nova.BlockConstruction),
	},
	{"production", anyTicks("slot", "entity"), stateTable(productionColumns, productionRows, nova.BlockProduction)},
	{
		"pending", anyTicks("slot", "kind", "sequence", "entity"),
		stateTable(pendingColumns, pendingRows, nova.BlockKernel),
	},
	{"fields", anyTicks("entity"), stateTable(fieldColumns, fieldRows, 0)},
}

// Names lists the tables of dump.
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
			return nil, fmt.Errorf("--%s does not apply to the %s table, which takes --%s",
				filter, m.name, strings.Join(m.filters, ", --"))
		}
	}
	if err := q.check(); err != nil {
		return nil, err
	}
	t, err := m.open(r, q)
	if err == nil {
		t.markUnverified(r, q)
	}
	return t, err
}

// EarliestState is the first tick whose state the query asks for, or nil if it names none.
func (q *Query) EarliestState() *nova.Tick {
	isOfState := slices.Contains(makers[slices.Index(Names(), q.Table)].filters, "at")
	switch {
	case !isOfState || q.NoPlayback:
		return nil
	case q.isRange():
		return cmp.Or(q.From, new(nova.Tick(0)))
	}
	return q.At
}

func (q *Query) check() error {
	switch {
	case q.At != nil && q.isRange():
		return errors.New("--at names one tick, and does not go with --from, --to or --every")
	case q.From != nil && q.To != nil && *q.From > *q.To:
		return fmt.Errorf("--from %d lies after --to %d", *q.From, *q.To)
	case q.Every != nil && *q.Every == 0:
		return errors.New("--every must be 1 or more")
	case q.NoPlayback && (q.Play.IsForced() || q.Play.KeepGoing):
		return errors.New("--build, --rule and --keep-going change playback, which --no-playback leaves out")
	}
	return nil
}
