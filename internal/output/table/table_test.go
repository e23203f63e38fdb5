package table_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/output/table"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
	"github.com/novarec/novarec/pkg/snapshot"
)

func open(t *testing.T, name string) *recording.Recording {
	r, err := recording.Open("../../../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// A row has its cells by the name of their column for programs.
type row map[string]table.Cell

func read(t *testing.T, r *recording.Recording, q table.Query) (*table.Table, []row) {
	t.Helper()
	open := table.Open
	if q.Table == "events" {
		open = table.Events
	}
	made, err := open(r, &q)
	if err != nil {
		t.Fatal(err)
	}
	var rows []row
	if made.Rows == nil {
		return made, nil
	}
	for cells := range made.Rows {
		if len(cells) != len(made.Columns) {
			t.Fatalf("%s has %d cells in %d columns", q.Table, len(cells), len(made.Columns))
		}
		named := row{}
		for i, column := range made.Columns {
			if column.Audience != table.People {
				named[column.Name] = cells[i]
			}
		}
		rows = append(rows, named)
	}
	return made, rows
}

func numbers(rows []row, column string) (list []int64) {
	for _, r := range rows {
		list = append(list, r[column].Number)
	}
	return list
}

func tick(n nova.Tick) *nova.Tick { return &n }

func TestARangeIncludesBothItsEnds(t *testing.T) {
	r, first := open(t, "match.novarec"), []nova.Slot{0}
	for _, c := range []struct {
		query table.Query
		want  []int64
	}{
		{table.Query{Table: "ticks", From: tick(7), To: tick(9)}, []int64{7, 8, 9}},
		{table.Query{Table: "ticks", From: tick(1500)}, []int64{1500}},
		{table.Query{Table: "checkpoints", From: tick(100), To: tick(200)}, []int64{100, 150, 200}},
		{table.Query{Table: "economy", Slots: first}, []int64{1500}},
		{table.Query{Table: "economy", Slots: first, At: tick(0)}, []int64{0}},
		{table.Query{Table: "economy", Slots: first, To: tick(2)}, []int64{0, 1, 2}},
		{table.Query{Table: "economy", Slots: first, From: tick(3), To: tick(23), Every: tick(10)}, []int64{3, 13, 23}},
		{table.Query{Table: "economy", Slots: first, From: tick(1499), To: tick(9000)}, []int64{1499, 1500}},
		{table.Query{Table: "events", Sequences: []nova.Sequence{1}, At: tick(24)}, []int64{24, 24, 24}},
	} {
		if made, rows := read(t, r, c.query); made.Problem != nil || !slices.Equal(numbers(rows, "tick"), c.want) {
			t.Errorf("%s has the ticks %v, want %v: %v", c.query.Table, numbers(rows, "tick"), c.want, made.Problem)
		}
	}
}

func TestAQueryThatCannotBeMetSaysWhy(t *testing.T) {
	r := open(t, "match.novarec")
	for want, q := range map[string]table.Query{
		"--kind does not apply": {Table: "economy", Kinds: []command.Kind{command.Move}},
		"--at names one tick":   {Table: "economy", At: tick(1), To: tick(2)},
		"lies after":            {Table: "ticks", From: tick(3), To: tick(2)},
		"1 or more":             {Table: "economy", Every: tick(0)},
		"not 1501":              {Table: "economy", At: tick(1501)},
		"needs playback":        {Table: "economy", At: tick(1), NoPlayback: true},
		"needs result codes":    {Table: "commands", Results: []command.Result{command.Applied}, NoPlayback: true},
	} {
		if _, err := table.Open(r, &q); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheCommandsAreTheFilesAndEachFilterSplitsThem(t *testing.T) {
	r := open(t, "local.novaplay")
	var want []string
	for frame := range r.Frames() {
		for i, c := range frame.Records {
			want = append(want,
				fmt.Sprint(c.TargetTick(), c.EnqueueTick(), c.Slot(), c.Sequence(), c.Kind(), frame.Results[i]))
		}
	}
	_, all := read(t, r, table.Query{Table: "commands"})
	for i, c := range all {
		got := fmt.Sprintf("%d %d %d %d %s %s", c["tick"].Number, c["enqueue_tick"].Number, c["slot"].Number,
			c["sequence"].Number, c["kind"].Text, c["result"].Text)
		if got != want[i] || (c["reason"].Kind == table.Null) != (c["result"].Text == "Applied") {
			t.Fatalf("row %d is %s for the reason %q, want %s", i, got, c["reason"].Text, want[i])
		}
	}
	for _, c := range []struct {
		query table.Query
		keeps func(row) bool
	}{
		{table.Query{}, func(row) bool { return true }},
		{table.Query{Slots: []nova.Slot{1}}, func(c row) bool { return c["slot"].Number == 1 }},
		{table.Query{Sequences: []nova.Sequence{4}}, func(c row) bool { return c["sequence"].Number == 4 }},
		{table.Query{Kinds: []command.Kind{command.Move}}, func(c row) bool { return c["kind"].Text == "Move" }},
		{
			table.Query{Results: []command.Result{command.Applied}},
			func(c row) bool { return c["result"].Text == "Applied" },
		},
	} {
		c.query.Table = "commands"
		_, got := read(t, r, c.query)
		kept := slices.DeleteFunc(slices.Clone(all), func(r row) bool { return !c.keeps(r) })
		if len(all) != len(want) || len(got) == 0 || !slices.Equal(numbers(got, "tick"), numbers(kept, "tick")) {
			t.Errorf("%+v keeps %d rows, want %d", c.query, len(got), len(kept))
		}
	}
}

func TestTheStateTablesShowTheStoredState(t *testing.T) {
	r := open(t, "desync/slot0.novadiag")
	s, _ := state.Decode(r.Snapshot)
	want := map[string][]int64{}
	add := func(column string, value int64) { want[column] = append(want[column], value) }
	for index, e := range s.Entities.Slots {
		if e.Active {
			add("entities.index", int64(index))
			add("entities.slot", int64(e.Owner))
			add("entities.position_x", int64(e.X))
			add("entities.position_y", int64(e.Y))
			add("entities.current_health", int64(e.Health))
		}
	}
	for _, account := range s.Economy.Players {
		add("economy.credits", account.Credits)
		add("economy.power_provided", int64(account.PowerProvided))
		add("economy.power_required", int64(account.PowerRequired))
	}
	for _, field := range s.Economy.Fields {
		add("aetherium.x", int64(field.Cell.X))
		add("aetherium.y", int64(field.Cell.Y))
		add("aetherium.remaining", field.Remaining)
	}
	for _, block := range r.Snapshot.Blocks {
		add("blocks.size", int64(len(block.Content)))
		add("blocks.hash", int64(block.Hash))
	}
	var buildings []state.Building
	for _, site := range s.Construction.Sites {
		buildings = append(buildings, site.Building)
	}
	for _, building := range append(buildings, s.Construction.Buildings...) {
		add("construction.id", int64(building.Entity))
		add("construction.origin_x", int64(building.Origin.X))
		add("construction.origin_y", int64(building.Origin.Y))
	}
	for _, producer := range s.Production.Rows() {
		for range max(1, producer.Length) {
			add("production.id", int64(producer.Entity))
			add("production.rally_y", int64(producer.RallyY))
		}
	}
	for path, values := range want {
		name, column, _ := strings.Cut(path, ".")
		if _, rows := read(t, r, table.Query{Table: name}); !slices.Equal(numbers(rows, column), values) {
			t.Errorf("%s is %v, want %v", path, numbers(rows, column), values)
		}
	}
}

func TestEveryCheckpointMatchesInItsOwnForm(t *testing.T) {
	for _, form := range state.HashForms {
		m := samples.Network(19, 520)
		m.Latency, m.Jitter, m.QuietUntil, m.Hashing = 0, 0, 0, [2]lockstep.Hashing{{Form: form}, {Form: form}}
		r, _ := recording.Parse(m.Play().Recording)
		_, rows := read(t, r, table.Query{Table: "checkpoints"})
		if slices.Max(numbers(rows, "in_flight")) == 0 || len(rows) != 10 ||
			!slices.Equal(numbers(rows, "hash"), numbers(rows, "played_hash")) || rows[9]["matches"].Text != "true" {
			t.Errorf("%s gives %v", form, rows)
		}
	}
}

func TestKeepGoingMarksEveryRowAfterTheLastHashThatWasMet(t *testing.T) {
	m := samples.Network(1, 230)
	gift := samples.Before(120, func(s *state.State) { s.Economy.Fields[4].Remaining++ })
	m.Tampers = [2]lockstep.Tamper{gift, gift}
	r, _ := recording.Parse(m.Play().Recording)
	for _, name := range []string{"commands", "ticks", "checkpoints", "aetherium", "events"} {
		made, rows := read(t, r, table.Query{Table: name, From: tick(0), Play: player.Options{KeepGoing: true}})
		if made.Problem == nil || made.Harmless || rows[len(rows)-1]["tick"].Number <= 150 {
			t.Errorf("%s ends at tick %d: %v", name, rows[len(rows)-1]["tick"].Number, made.Problem)
		}
		for _, c := range rows {
			if c["unverified"].Text != strconv.FormatBool(c["tick"].Number > 100) {
				t.Fatalf("%s marks tick %d as unverified: %s", name, c["tick"].Number, c["unverified"].Text)
			}
		}
	}
}

func TestANewerStateShowsTheTablesOfItsKnownBlocks(t *testing.T) {
	known := open(t, "desync/slot0.novadiag")
	for i, id := range state.Blocks {
		blocks := slices.Clone(known.Snapshot.Blocks)
		blocks[i].Content = []byte{99}
		r, _ := recording.Parse(snapshot.New(blocks).Bytes())
		for name, needs := range map[string]nova.Block{
			"entities": nova.BlockEntities, "economy": nova.BlockEconomy, "aetherium": nova.BlockEconomy,
			"construction": nova.BlockConstruction, "production": nova.BlockProduction, "blocks": 0,
		} {
			_, want := read(t, known, table.Query{Table: name})
			made, rows := read(t, r, table.Query{Table: name})
			if id == needs {
				want = nil
			}
			isFailure := made.Problem != nil && !made.Harmless
			if len(rows) != len(want) || isFailure != (id == needs) {
				t.Errorf("without block %d, %s has %d of %d rows: %v", id, name, len(rows), len(want), made.Problem)
			}
		}
		_, want := read(t, known, table.Query{Table: "fields"})
		made, rows := read(t, r, table.Query{Table: "fields"})
		if len(rows) == 0 || len(rows) >= len(want) || made.Harmless {
			t.Errorf("without block %d there are %d of %d fields", id, len(rows), len(want))
		}
	}
}

func TestAnEntityIsAnIndexAGenerationOrAPackedID(t *testing.T) {
	for text, want := range map[string]string{
		"17": "[#17]", "#17.2": "[#17.2]", "1023": "[#1023]", "2065": "[#17.2 #2065]", "17.0": "[]", "x": "[]",
	} {
		if got, err := table.ParseEntities([]string{text}); fmt.Sprint(got) != want || (err != nil) != (want == "[]") {
			t.Errorf("%s gives %v, want %s: %v", text, got, want, err)
		}
	}
}

func TestAReplaysOwnResultsNeedNoPlayback(t *testing.T) {
	played := false
	_, rows := read(t, open(t, "local.novaplay"), table.Query{
		Table: "commands", Results: []command.Result{command.Applied},
		Play: player.Options{Progress: func(int, int) { played = true }},
	})
	if played || len(rows) == 0 {
		t.Errorf("%d rows; played: %v", len(rows), played)
	}
}

func TestAnyRejectionCoversTheResultsOfANewerBuild(t *testing.T) {
	const newerResult = command.RejectedOnCooldown + 5
	r := open(t, "match.novarec")
	newer := snapshot.New(append(slices.Clone(r.Snapshot.Blocks), snapshot.Block{ID: 108, Content: []byte{1}}))
	stated := *r.Fingerprint
	stated.InitialStateHash = newer.StateHash
	writer := replayfile.NewWriter(&stated, newer)
	refused := 0
	for frame := range r.Frames() {
		frame.Results = slices.Repeat([]command.Result{command.Applied}, len(frame.Records))
		if len(frame.Results) > 0 && frame.Tick%2 == 0 {
			frame.Results[0] = newerResult
			refused++
		}
		writer.Frame(frame)
	}
	replay, err := recording.Parse(writer.Finish(0))
	if err != nil {
		t.Fatal(err)
	}
	_, rows := read(t, replay, table.Query{Table: "commands", Results: []command.Result{table.AnyRejection}})
	if len(rows) != refused || refused == 0 {
		t.Errorf("%d rows, want %d", len(rows), refused)
	}
}
