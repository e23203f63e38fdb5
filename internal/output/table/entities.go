package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// entityColumns give programs every stored field, and people a digest.
func entityColumns() []Column {
	list := slices.Concat(identityColumns, columns("slot", "role", "position_x", "position_y"),
		[]Column{{Name: "health", Audience: People}, {Name: "doing", Audience: People}})
	new(state.Encoder).VisitEntity(&state.Entity{Active: true}, 0, func(f *state.Field) {
		if isEntityDetail(f) {
			list = append(list, Column{Name: strings.ReplaceAll(f.Path.Name, ".", "_"), Audience: Programs})
		}
	})
	return list
}

// isEntityDetail leaves out the fields that already have a column.
func isEntityDetail(f *state.Field) bool {
	name := f.Path.Name
	return f.Changeable() && name != "role" && name != "id.index" && !strings.HasPrefix(name, "position_")
}

func entityRows(s *stateRows) {
	var cells []Cell
	addDetail := func(f *state.Field) {
		if isEntityDetail(f) {
			cells = append(cells, fieldCell(f))
		}
	}
	for index := range s.state.Entities.Slots {
		e := &s.state.Entities.Slots[index]
		handle := state.Handle{Index: int32(index), Generation: e.Self.Generation}
		if !e.Active || !allows(s.Slots, e.Owner) || !allowsEntity(s.Entities, handle) {
			continue
		}
		var name, health, doing Cell
		if s.Readable {
			name = text(words.Entity(index, int(handle.Generation)))
			health, doing = text(fmt.Sprintf("%d/%d", e.Health, e.MaxHealth)), text(activity(s.state, e))
		}
		cells = append(cells[:0], name, number(index), number(e.ID()), number(e.Owner), text(e.Role.String()),
			fixed(e.X), fixed(e.Y), health, doing)
		s.encoder.VisitEntity(e, index, addDetail)
		s.add(cells...)
	}
}

func fieldCell(f *state.Field) Cell {
	switch f.Unit {
	case state.FixedPoint:
		return fixed(nova.Fixed(f.Raw))
	case state.Boolean:
		return truth(f.Raw != 0)
	default:
		return number(f.Raw)
	}
}

func activity(s *state.State, e *state.Entity) string {
	var parts []string
	say := func(applies bool, format string, args ...any) {
		if applies {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	say(s.Construction.SiteRow(e.ID()) >= 0, "being built")
	say(e.Moving != 0, "to %d,%d", e.Goal.X, e.Goal.Y)
	say(e.Attack.Index >= 0, "attacks %s", words.Entity(int(e.Attack.Index), int(e.Attack.Generation)))
	say(e.HarvestField != 0 && e.Returning == 0, "field %d", e.HarvestField)
	say(e.Returning != 0, "returns")
	say(e.Cargo != 0, "%d AE", e.Cargo)
	return strings.Join(parts, ", ")
}
