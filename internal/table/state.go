package table

import (
	"errors"
	"slices"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A moment is the state at one tick, and the rows that are being made from it.
type moment struct {
	*state.State
	*Query
	inFlight []command.Record
	rows     [][]Cell
}

func (m *moment) add(cells ...Cell) {
	m.rows = append(m.rows, append([]Cell{number(m.Kernel.Tick)}, cells...))
}

// reach returns the state at q.At, or nil with the problem. With no q.At, a
// playback that fails gives its last state together with the problem.
func reach(r *recording.Recording, q *Query) (m *moment, problem *nova.Error, err error) {
	tick := player.EndOf(r)
	if q.At != nil {
		tick = *q.At
	}
	switch {
	case !r.Covers(tick) && r.Damage != nil:
		return nil, nil, nil //nolint:nilerr // the caller reports the damage
	case !r.Covers(tick):
		return nil, nil, player.NoSuchTick(r, tick)
	case tick == r.FirstTick: // a stored state is shown even if the game would not restore it
		s, problem := state.Decode(r.Snapshot)
		if problem != nil {
			return nil, problem, nil
		}
		return &moment{State: s, Query: q}, nil, nil
	case q.NoPlayback:
		return nil, nil, errors.New("only the state of the first tick is stored, and any other needs playback")
	}
	p, problem := player.Open(r)
	if problem != nil {
		return nil, problem, nil
	}
	p.Progress = q.Progress
	if problem = p.PlayTo(tick); q.At != nil && p.Tick() != tick {
		return nil, problem, nil
	}
	return &moment{State: p.Kernel.State(), Query: q, inFlight: p.InFlight()}, problem, nil
}

func stateTable(fill func(*moment) []Column) func(*recording.Recording, *Query) (*Table, error) {
	return func(r *recording.Recording, q *Query) (*Table, error) {
		m, problem, err := reach(r, q)
		if m == nil {
			return &Table{Problem: problem}, err
		}
		list := append([]Column{{Name: "tick"}}, fill(m)...)
		return &Table{Columns: list, Rows: slices.Values(m.rows), Problem: problem}, nil
	}
}

// blocksTable shows the stored snapshot unless a tick is named, so it needs no rules.
func blocksTable(r *recording.Recording, q *Query) (*Table, error) {
	snap, tick, t := r.Snapshot, r.FirstTick, &Table{}
	if q.At != nil && *q.At != tick {
		m, problem, err := reach(r, q)
		if t.Problem = problem; m == nil {
			return t, err
		}
		snap, tick = m.Snapshot(), *q.At
	}
	var rows [][]Cell
	for _, block := range snap.Blocks {
		rows = append(rows, []Cell{number(tick), number(block.ID), text(block.ID.String()), number(len(block.Content)), hash(block.Hash)})
	}
	t.Columns, t.Rows = columns("tick", "block", "name", "size", "hash"), slices.Values(rows)
	return t, nil
}

func economyRows(m *moment) []Column {
	for slot, p := range m.Economy.Players {
		if allows(m.Slots, nova.Slot(slot)) {
			m.add(number(slot), text(p.Faction.String()), number(p.Credits), number(p.PowerProvided), number(p.PowerRequired),
				truth(p.LowPower()), truth(m.Construction.Tier2.Has(nova.Slot(slot))))
		}
	}
	return columns("slot", "faction", "credits", "power_provided", "power_required", "low_power", "tier2")
}

func aetheriumRows(m *moment) []Column {
	for _, field := range m.Economy.Fields {
		m.add(number(field.ID), number(field.Cell.X), number(field.Cell.Y), number(field.Remaining))
	}
	return columns("field_id", "x", "y", "remaining")
}

// owner returns the owner of a row's entity, which is unknown once it has died, and whether the filters allow it.
func (m *moment) owner(id nova.EntityID) (Cell, bool) {
	if e := m.State.Entities.ByID(id); e != nil {
		return number(e.Owner), allows(m.Slots, e.Owner)
	}
	return Cell{}, len(m.Slots) == 0
}

func indexOf(id nova.EntityID) Cell {
	if id == 0 {
		return Cell{}
	}
	return number(id.Index())
}

func constructionRows(m *moment) []Column {
	add := func(kind string, row state.Building, builder nova.EntityID, progress, work Cell) {
		if slot, allowed := m.owner(row.Entity); allowed && (m.allowsEntity(row.Entity.Index(), row.Entity) || m.allowsID(builder)) {
			m.add(text(kind), indexOf(row.Entity), number(row.Entity), slot, text(row.Definition.String()),
				number(row.Origin.X), number(row.Origin.Y), progress, work, indexOf(builder))
		}
	}
	c := &m.Construction
	for _, site := range c.Sites {
		add("site", site.Building, site.Builder, fixed(site.Progress), number(rules.Current.Definition(site.Definition).BuildTicks))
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
	list := columns("kind", "index", "id", "slot", "definition", "origin_x", "origin_y", "progress", "build_ticks", "builder")
	list[2].Audience, list[8].Audience = Programs, Programs
	return list
}

func productionRows(m *moment) []Column {
	for _, row := range m.Production.Rows() {
		slot, allowed := m.owner(row.Entity)
		if !allowed || !m.allowsID(row.Entity) {
			continue
		}
		producer := []Cell{indexOf(row.Entity), number(row.Entity), slot, fixed(row.RallyX), fixed(row.RallyY)}
		for i, entry := range row.Queue() {
			m.add(append(producer, number(i), text(entry.Definition.String()), number(entry.Remaining), fixed(entry.Progress))...)
		}
		if row.Length == 0 {
			m.add(append(producer, Cell{}, Cell{}, Cell{}, Cell{})...)
		}
	}
	list := columns("index", "id", "slot", "rally_x", "rally_y", "entry", "unit", "remaining", "progress")
	list[1].Audience = Programs
	return list
}

// pendingRows has what the state stores, and what the live clients of a recording held besides.
func pendingRows(m *moment) []Column {
	for _, record := range slices.Concat(m.Kernel.Held, m.Kernel.Pending(), m.inFlight) {
		if payload := new(command.Payload); m.allowsCommand(record, payload) {
			m.add(number(record.Slot()), number(record.Sequence()), text(record.Kind().String()),
				number(record.EnqueueTick()), number(record.TargetTick()), Cell{Kind: Payload, Payload: payload})
		}
	}
	return columns("slot", "sequence", "kind", "enqueue_tick", "target_tick", "payload")
}

func fieldRows(m *moment) []Column {
	for _, f := range m.Fields() {
		var id nova.EntityID
		if e := m.State.Entities.At(f.Entity); e != nil {
			id = e.ID()
		} else if f.Block == nova.BlockEntities && f.Entity >= 0 && len(m.Query.Entities) == 0 {
			continue // the free slots would drown the rest
		}
		if value := f.Value(); m.allowsEntity(f.Entity, id) {
			raw := text(value.Text)
			if value.Number != nil {
				raw = number(*value.Number)
			}
			m.add(text(f.Path.String()), text(m.Subject(&f)), raw, text(value.String()))
		}
	}
	return []Column{{Name: "path"}, {Name: "of"}, {Name: "value", Audience: Programs}, {Name: "value", Audience: People}}
}
