package table

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
)

// entityRows gives programs every stored field, and people a digest.
func entityRows(m *moment) []Column {
	list := []Column{
		{Name: "index"}, {Name: "id"}, {Name: "slot"}, {Name: "role"}, {Name: "position_x"}, {Name: "position_y"},
		{Name: "health", Audience: People}, {Name: "doing", Audience: People},
	}
	stored := map[int][]Cell{}
	for _, f := range m.Fields() {
		if !isEntityDetail(&f) {
			continue
		}
		var cell Cell
		switch f.Unit {
		case state.FixedPoint:
			cell = fixed(nova.Fixed(f.Raw))
		case state.Boolean:
			cell = truth(f.Raw != 0)
		default:
			cell = number(f.Raw)
		}
		if stored[f.Entity] = append(stored[f.Entity], cell); len(stored) == 1 {
			list = append(list, Column{Name: strings.ReplaceAll(f.Path.Name, ".", "_"), Audience: Programs})
		}
	}
	for index, e := range m.State.Entities.Slots {
		if e.Active && allows(m.Slots, e.Owner) && m.allowsEntity(index, e.ID()) {
			m.add(append([]Cell{
				number(index), number(e.ID()), number(e.Owner), text(e.Role.String()), fixed(e.X), fixed(e.Y),
				text(fmt.Sprintf("%d/%d", e.Health, e.MaxHealth)), text(m.activity(&e)),
			}, stored[index]...)...)
		}
	}
	list[1].Audience = Programs
	return list
}

// isEntityDetail leaves out the fields that already have a column.
func isEntityDetail(f *state.Field) bool {
	name := f.Path.Name
	return f.Path.Table == "entities" && f.Entity >= 0 && f.Changeable() && name != "role" && name != "id.index" && !strings.HasPrefix(name, "position_")
}

func (m *moment) activity(e *state.Entity) string {
	var parts []string
	say := func(applies bool, format string, args ...any) {
		if applies {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	say(m.Construction.SiteRow(e.ID()) >= 0, "being built")
	say(e.Moving != 0, "to %d,%d", e.Goal.X, e.Goal.Y)
	say(e.Attack.Index >= 0, "attacks #%d", e.Attack.Index)
	say(e.HarvestField != 0 && e.Returning == 0, "field %d", e.HarvestField)
	say(e.Returning != 0, "returns")
	say(e.Cargo != 0, "%d AE", e.Cargo)
	return strings.Join(parts, ", ")
}
