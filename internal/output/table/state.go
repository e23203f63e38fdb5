package table

import (
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
)

var blockColumns = columns("block", "name", "size", "hash")

// blocksTable shows the stored snapshot unless other ticks are named, so it needs no rules.
func blocksTable(r *recording.Recording, q *Query) (*Table, error) {
	if q.isRange() || q.At != nil && *q.At != r.FirstTick || q.Play.Rewound != nil {
		return stateTable(blockColumns, blockRows, 0)(r, q)
	}
	var rows [][]Cell
	for _, block := range r.Snapshot.Blocks {
		rows = append(rows, append([]Cell{number(r.FirstTick)}, blockCells(block)...))
	}
	return &Table{Columns: slices.Concat(columns("tick"), blockColumns), Rows: slices.Values(rows)}, nil
}

func blockRows(s *stateRows) {
	for _, block := range s.state.Snapshot().Blocks {
		s.add(blockCells(block)...)
	}
}

func blockCells(block snapshot.Block) []Cell {
	return []Cell{number(block.ID), text(block.ID.String()), number(len(block.Content)), hash(block.Hash)}
}

var economyColumns = columns("slot", "faction", "credits", "power_provided", "power_required", "low_power", "tier2")

func economyRows(s *stateRows) {
	shown := s.shownSlots(s.recording, s.state)
	for slot := range nova.Slot(nova.SlotCount) {
		if account := &s.state.Economy.Players[slot]; shown.Has(slot) {
			var tier2 Cell
			if !slices.Contains(s.unread, nova.BlockConstruction) {
				tier2 = truth(s.state.Construction.Tier2.Has(slot))
			}
			s.add(number(slot), text(account.Faction.String()), number(account.Credits),
				number(account.PowerProvided), number(account.PowerRequired), truth(account.LowPower()), tier2)
		}
	}
}

func (q *Query) shownSlots(r *recording.Recording, s *state.State) (shown state.SlotSet) {
	for _, slot := range q.Slots {
		shown |= 1 << slot
	}
	switch {
	case shown != 0:
		return shown
	case q.Readable:
		return player.PlayingSlots(r, s)
	}
	return state.AllSlots
}

var aetheriumColumns = columns("field_id", "x", "y", "remaining")

func aetheriumRows(s *stateRows) {
	for _, field := range s.state.Economy.Fields {
		s.add(number(field.ID), number(field.Cell.X), number(field.Cell.Y), number(field.Remaining))
	}
}

// owner returns the owner of a row's entity, which is unknown once it has died, and whether the filters allow it.
func (s *stateRows) owner(id nova.EntityID) (Cell, bool) {
	if e := s.state.Entities.ByID(id); e != nil {
		return number(e.Owner), allows(s.Slots, e.Owner)
	}
	return Cell{}, len(s.Slots) == 0
}

// identityColumns name the entity of a row.
var identityColumns = []Column{
	{Name: "entity", Audience: People}, {Name: "index", Audience: Programs}, {Name: "id", Audience: Programs},
}

var constructionColumns = slices.Concat(
	columns("kind"), identityColumns, columns("slot", "definition", "origin_x", "origin_y", "progress"),
	[]Column{
		{Name: "build_ticks", Audience: Programs},
		{Name: "builder", Audience: Programs}, {Name: "builder", Audience: People},
	},
)

func constructionRows(s *stateRows) {
	add := func(kind string, row state.Building, builder nova.EntityID, progress, buildTicks Cell) {
		slot, isAllowed := s.owner(row.Entity)
		if isAllowed && (s.allowsID(row.Entity) || s.allowsID(builder)) {
			s.add(text(kind), nameOf(row.Entity), indexOf(row.Entity), number(row.Entity), slot,
				text(row.Definition.String()), number(row.Origin.X), number(row.Origin.Y), progress, buildTicks,
				indexOf(builder), nameOf(builder))
		}
	}
	c := &s.state.Construction
	for _, site := range c.Sites {
		buildTicks := s.set.Definition(site.Definition).BuildTicks
		add("site", site.Building, site.Builder, fixed(site.Progress), number(buildTicks))
	}
	for _, row := range c.Buildings {
		add("building", row, 0, Cell{}, Cell{})
	}
	for _, repair := range c.Repairs {
		row := state.Building{Entity: repair.Target}
		if at := c.BuildingRow(repair.Target); at >= 0 {
			row = c.Buildings[at]
		}
		add("repair", row, repair.Builder, Cell{}, Cell{})
	}
}

var productionColumns = slices.Concat(
	identityColumns, columns("slot", "rally_x", "rally_y"),
	[]Column{{Name: "entry", Spare: true}}, columns("unit", "remaining", "progress"),
)

func productionRows(s *stateRows) {
	for _, row := range s.state.Production.Rows() {
		slot, isAllowed := s.owner(row.Entity)
		if !isAllowed || !s.allowsID(row.Entity) {
			continue
		}
		add := func(entry, unit, remaining, progress Cell) {
			s.add(nameOf(row.Entity), indexOf(row.Entity), number(row.Entity), slot,
				fixed(row.RallyX), fixed(row.RallyY), entry, unit, remaining, progress)
		}
		for i, entry := range row.Queue() {
			add(number(i), text(entry.Definition.String()), number(entry.Remaining), fixed(entry.Progress))
		}
		if row.Length == 0 {
			add(Cell{}, Cell{}, Cell{}, Cell{})
		}
	}
}

var pendingColumns = columns("slot", "sequence", "kind", "enqueue_tick", "target_tick", "payload")

// pendingRows has what the state stores, and what the live clients of a recording held besides.
func pendingRows(s *stateRows) {
	for _, record := range slices.Concat(s.state.Kernel.Held, s.state.Kernel.Pending(), s.inFlight) {
		payload := &command.Payload{}
		if s.allowsCommand(record, payload) {
			s.add(number(record.Slot()), number(record.Sequence()), text(record.Kind().String()),
				number(record.EnqueueTick()), number(record.TargetTick()), payloadCell(payload))
		}
	}
}

var fieldColumns = []Column{
	{Name: "path"}, {Name: "of"}, {Name: "value", Audience: Programs}, {Name: "value", Audience: People},
}

func fieldRows(s *stateRows) {
	entities := &s.state.Entities
	handleAt := func(index int) state.Handle {
		if entities.At(index) == nil {
			return state.Handle{Index: int32(index)}
		}
		return state.Handle{Index: int32(index), Generation: entities.Generations[index]}
	}
	// A free index is shown only if it is asked for, since they would drown the rest.
	shown := make([]bool, len(entities.Slots))
	for index := range shown {
		isOfInterest := entities.Slots[index].Active || len(s.Entities) > 0
		shown[index] = isOfInterest && allowsEntity(s.Entities, handleAt(index))
	}
	s.encoder.VisitFields(s.state, shown, func(f *state.Field) {
		if !allowsEntity(s.Entities, handleAt(f.Entity)) || slices.Contains(s.unread, f.Block) {
			return
		}
		value := f.Value()
		raw := text(value.Text)
		if value.Number != nil {
			raw = number(*value.Number)
		}
		s.add(text(f.Path.String()), text(s.state.Subject(f)), raw, text(value.String()))
	})
}
