package viewer

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// This file lists what the page holds of a state. A column has the game's name for its field.

var entityColumns = []column[state.Entity]{
	{"active", plain, func(e *state.Entity) int64 { return oneIf(e.Active) }},
	{"id.generation", plain, func(e *state.Entity) int64 { return int64(e.Self.Generation) }},
	{"player_id", plain, func(e *state.Entity) int64 { return int64(e.Owner) }},
	{"role", roleName, func(e *state.Entity) int64 { return int64(e.Role) }},
	{"position_x", fixedPoint, func(e *state.Entity) int64 { return int64(e.X) }},
	{"position_y", fixedPoint, func(e *state.Entity) int64 { return int64(e.Y) }},
	{"rotation", plain, func(e *state.Entity) int64 { return int64(e.Rotation) }},
	{"move_speed", fixedPoint, func(e *state.Entity) int64 { return int64(e.Speed) }},
	{"radius", fixedPoint, func(e *state.Entity) int64 { return int64(e.Radius) }},
	{"sight_radius", fixedPoint, func(e *state.Entity) int64 { return int64(e.Sight) }},
	{"target_cell.x", plain, func(e *state.Entity) int64 { return int64(e.Target.X) }},
	{"target_cell.y", plain, func(e *state.Entity) int64 { return int64(e.Target.Y) }},
	{"goal_cell.x", plain, func(e *state.Entity) int64 { return int64(e.Goal.X) }},
	{"goal_cell.y", plain, func(e *state.Entity) int64 { return int64(e.Goal.Y) }},
	{"current_health", plain, func(e *state.Entity) int64 { return int64(e.Health) }},
	{"max_health", plain, func(e *state.Entity) int64 { return int64(e.MaxHealth) }},
	{"attack_target.index", plain, func(e *state.Entity) int64 { return int64(e.Attack.Index) }},
	{"attack_target.generation", plain, func(e *state.Entity) int64 { return int64(e.Attack.Generation) }},
	{"weapon_cooldown_ticks", plain, func(e *state.Entity) int64 { return int64(e.Cooldown) }},
	{"cargo_ae", plain, func(e *state.Entity) int64 { return int64(e.Cargo) }},
	{"harvest_field_id", plain, func(e *state.Entity) int64 { return int64(e.HarvestField) }},
	{"is_returning_cargo", plain, func(e *state.Entity) int64 { return int64(e.Returning) }},
	{"is_moving", plain, func(e *state.Entity) int64 { return int64(e.Moving) }},
}

// causesOf lists the kinds of event that bear on a column of an entity, besides its spawn. "actor of hit" is a hit
// that the entity dealt. The page shows such events beside a change of the column.
func causesOf(column string) []string {
	switch name, _, _ := strings.Cut(column, "."); name {
	case "position_x", "position_y", "rotation", "target_cell", "goal_cell", "is_moving",
		"rally_x", "rally_y", "target":
		return []string{"order"}
	case "current_health":
		return []string{"hit", "health"}
	case "weapon_cooldown_ticks":
		return []string{"actor of hit"}
	case "attack_target":
		return []string{"order", "actor of hit", "actor of removed"}
	case "cargo_ae", "harvest_field_id", "is_returning_cargo":
		return []string{"order", "credits", "exhausted", "stalled"}
	case "builder", "progress":
		return []string{"order", "stalled"}
	case "entry_count":
		return []string{"order", "actor of spawned"}
	default:
		if strings.HasPrefix(name, "entries[") {
			return []string{"order", "actor of spawned", "stalled"}
		}
		return []string{"finished"}
	}
}

// A slotRow is a slot's account, and what the page counts of its entities.
type slotRow struct {
	state.Account
	// army counts the units that are neither builders nor harvesters.
	units, army, buildings int64
}

var slotColumns = []column[slotRow]{
	{"credits", wide, func(s *slotRow) int64 { return s.Credits }},
	{"power_provided", plain, func(s *slotRow) int64 { return int64(s.PowerProvided) }},
	{"power_required", plain, func(s *slotRow) int64 { return int64(s.PowerRequired) }},
	{"faction", plain, func(s *slotRow) int64 { return int64(s.Faction) }},
	{"units", plain, func(s *slotRow) int64 { return s.units }},
	{"army", plain, func(s *slotRow) int64 { return s.army }},
	{"buildings", plain, func(s *slotRow) int64 { return s.buildings }},
}

var fieldColumns = []column[state.Deposit]{
	{"field_id", plain, func(d *state.Deposit) int64 { return int64(d.ID) }},
	{"x", plain, func(d *state.Deposit) int64 { return int64(d.Cell.X) }},
	{"y", plain, func(d *state.Deposit) int64 { return int64(d.Cell.Y) }},
	{"remaining", wide, func(d *state.Deposit) int64 { return d.Remaining }},
}

var siteColumns = []column[state.Site]{
	{"entity", packedID, func(s *state.Site) int64 { return int64(s.Entity) }},
	{"definition_id", definitionName, func(s *state.Site) int64 { return int64(s.Definition) }},
	{"builder", packedID, func(s *state.Site) int64 { return int64(s.Builder) }},
	{"progress", fixedPoint, func(s *state.Site) int64 { return int64(s.Progress) }},
}

var repairColumns = []column[state.Repair]{
	{"builder", packedID, func(r *state.Repair) int64 { return int64(r.Builder) }},
	{"target", packedID, func(r *state.Repair) int64 { return int64(r.Target) }},
}

func producerColumns() []column[state.Producer] {
	type producer = state.Producer
	columns := []column[producer]{
		{"entity", packedID, func(p *producer) int64 { return int64(p.Entity) }},
		{"rally_x", fixedPoint, func(p *producer) int64 { return int64(p.RallyX) }},
		{"rally_y", fixedPoint, func(p *producer) int64 { return int64(p.RallyY) }},
		{"entry_count", plain, func(p *producer) int64 { return int64(p.Length) }},
	}
	for i := range len(producer{}.Entries) {
		entry := fmt.Sprintf("entries[%d].", i)
		columns = append(columns, []column[producer]{
			{entry + "unit_def_id", definitionName, func(p *producer) int64 { return int64(p.Entries[i].Definition) }},
			{entry + "remaining_count", plain, func(p *producer) int64 { return int64(p.Entries[i].Remaining) }},
			{entry + "progress", fixedPoint, func(p *producer) int64 { return int64(p.Entries[i].Progress) }},
		}...)
	}
	return columns
}

// tablesFor returns new tables that are large enough for every state of the match that s is from.
func tablesFor(s *state.State) []table {
	const mostRows = 1024 // that any rule allows a construction table
	return []table{
		newTable("entities", len(s.Entities.Slots), entityColumns, entityRows),
		newTable("slots", nova.SlotCount, slotColumns, slotRows),
		newTable("fields", len(s.Economy.Fields), fieldColumns,
			func(s *state.State, _ []state.Deposit) []state.Deposit { return s.Economy.Fields }),
		newTable("sites", max(len(s.Construction.Sites), mostRows), siteColumns,
			func(s *state.State, _ []state.Site) []state.Site { return s.Construction.Sites }),
		newTable("repairs", max(len(s.Construction.Repairs), mostRows), repairColumns,
			func(s *state.State, _ []state.Repair) []state.Repair { return s.Construction.Repairs }),
		newTable("producers", len(s.Production.Positions), producerColumns(), producerRows),
		newFogTable(&s.Vision),
	}
}

// entityRows ends at the last living entity, since most of the store is never used.
func entityRows(s *state.State, _ []state.Entity) []state.Entity {
	slots := s.Entities.Slots
	for len(slots) > 0 && !slots[len(slots)-1].Active {
		slots = slots[:len(slots)-1]
	}
	return slots
}

func slotRows(s *state.State, rows []slotRow) []slotRow {
	for _, account := range s.Economy.Players {
		rows = append(rows, slotRow{Account: account})
	}
	entities := entityRows(s, nil)
	for i := range entities {
		e := &entities[i]
		if !e.Active || int(e.Owner) >= len(rows) {
			continue
		}
		row := &rows[e.Owner]
		// Quirk: in older builds a site has the role of a generic unit.
		if e.Role.IsBuilding() || e.Role == rules.GenericUnit && s.Construction.SiteRow(e.ID()) >= 0 {
			row.buildings++
			continue
		}
		row.units++
		row.army += oneIf(e.Role != rules.Builder && e.Role != rules.Harvester)
	}
	return rows
}

// producerRows leaves out what a snapshot does not store: the table's gaps, and entries that have left a queue.
func producerRows(s *state.State, rows []state.Producer) []state.Producer {
	for _, stored := range s.Production.Rows() {
		row := *stored
		clear(row.Entries[row.Length:])
		rows = append(rows, row)
	}
	return rows
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
