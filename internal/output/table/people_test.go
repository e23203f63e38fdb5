package table_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/output/table"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func TestPeopleAreToldWhatAnEntityIsDoing(t *testing.T) {
	for want, edit := range map[string]func(*state.Entity){
		"":               func(*state.Entity) {},
		"to 5,6":         func(e *state.Entity) { e.Order(state.CellAt(1, 2), state.CellAt(5, 6)) },
		"attacks #0":     func(e *state.Entity) { e.Attack = state.Handle{Generation: 1} },
		"field 3":        func(e *state.Entity) { e.HarvestField = 3 },
		"returns, 40 AE": func(e *state.Entity) { e.HarvestField, e.Returning, e.Cargo = 3, 1, 40 },
	} {
		s := builds.Newest.Opening(1, [2]nova.Faction{}).State()
		edit(&s.Entities.Slots[1])
		r, _ := recording.Parse(s.Snapshot().Bytes())
		made, _ := table.Open(r, &table.Query{Table: "entities", Readable: true, Entities: []table.Entity{{Index: 1}}})
		doing := slices.IndexFunc(made.Columns, func(c table.Column) bool { return c.Name == "doing" })
		var got []string
		for cells := range made.Rows {
			got = append(got, cells[doing].Text)
		}
		if !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestARepairShowsItsBuildingAndIsFoundByItsBuilder(t *testing.T) {
	s := builds.Newest.Opening(1, [2]nova.Faction{}).State()
	s.Construction.Repairs = []state.Repair{{Builder: 1025, Target: 1024}}
	r, _ := recording.Parse(s.Snapshot().Bytes())
	_, rows := read(t, r, table.Query{Table: "construction", Entities: []table.Entity{{Index: 1}}})
	if len(rows) != 1 || rows[0]["kind"].Text != "repair" || rows[0]["origin_x"].Number != 4 ||
		rows[0]["builder"].Number != 1 || rows[0]["slot"].Kind != table.Number {
		t.Errorf("got %v", rows)
	}
	for slot, want := range []int{2, 1, 0} {
		_, rows := read(t, r, table.Query{Table: "construction", Slots: []nova.Slot{nova.Slot(slot)}})
		if len(rows) != want {
			t.Errorf("slot %d has %d rows, want %d", slot, len(rows), want)
		}
	}
}

func TestARemarkSaysWhatBecameOfAnEntity(t *testing.T) {
	for _, c := range []struct {
		file, table, entity, want string
	}{
		{"match.novarec", "entities", "0", ""},
		{"match.novarec", "entities", "21.1", "destroyed BasicInfantry #21"},
		{"match.novarec", "events", "21.1", ""},
		{"match.novarec", "events", "21", "stands for 2 entities"},
		{"match.novarec", "entities", "21.3", "There is no #21.3"},
		{"desync/slot0.novadiag", "entities", "900", "There is no #900"},
	} {
		entities, _ := table.ParseEntities([]string{c.entity})
		made, _ := read(t, open(t, c.file), table.Query{Table: c.table, Entities: entities})
		if got := strings.Join(made.Remarks, " "); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}
