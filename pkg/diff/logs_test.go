package diff_test

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
)

const header = "tick\tstate\tb1\tb100\tb101\tb102\tb104\tb105\tb106\tb107\n"

// lines writes rows as a table without its header, after edit has had each.
func lines(rows []hashtrace.Row, edit func(*hashtrace.Row)) string {
	var text []byte
	for _, row := range rows {
		if edit != nil {
			edit(&row)
		}
		text = row.Append(text)
	}
	return string(text)
}

func log(t *testing.T, text string) *diff.Input {
	t.Helper()
	in, err := diff.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// decimal writes each hash as C# prints a ulong, and keeps only its first digits.
func decimal(rows []hashtrace.Row, digits int) string {
	text := header
	for _, row := range rows {
		text += fmt.Sprint(row.Tick)
		for _, hash := range row.Hashes {
			cell := strconv.FormatUint(uint64(hash), 10)
			text += "\t" + cell[:min(len(cell), digits)] + strings.Repeat("0", max(0, len(cell)-digits))
		}
		text += "\n"
	}
	return text
}

func otherMatch(seed uint64) (rows []hashtrace.Row) {
	m := samples.Network(seed, 100)
	m.Observers[0] = func(k *sim.Kernel) { rows = append(rows, hashtrace.RowOf(k.State().Snapshot())) }
	m.Play()
	return rows
}

func TestLogsAsTheyCome(t *testing.T) {
	const diverged = `[false,"state",119,120,[104]]`
	relay, _, rows := liveMatch()
	good, bad, other := rows[0][:150], rows[1][:150], otherMatch(6)
	unity := "Mono path[0] = 'Nova_Data/Managed'\r\n"
	for _, row := range bad {
		unity += fmt.Sprintf("[Hash] tick=%d entities=%d economy=%d\r\nUnityEngine.Debug:Log (object)\r\n\r\n",
			row.Tick, int64(row.Hashes[2]), int64(row.Hashes[5]))
	}
	expectRows(t, relay, log(t, unity), diverged, "passed over 151 lines")
	longStart := strings.Repeat("Loaded a bundle\n", 1000)
	expectRows(t, relay, log(t, longStart+decimal(bad, 20)), diverged, "passed over 1000 lines")

	for text, phrase := range map[string]string{
		lines(other, nil) + lines(bad, nil):                           "about run 2 (ticks 1 to 150)",
		lines(bad, nil) + lines(other, nil):                           "about run 1",
		lines(good, nil) + lines(bad, nil):                            "Run 1 (ticks 1 to 150) agrees",
		lines(other[20:60], nil) + header + lines(bad[100:], nil):     "Run 1 (ticks 21 to 60) differs from its start",
		lines(other[20:60], nil) + lines(bad[100:], nil):              "before tick 101 fit nowhere",
		lines(bad[:60], nil) + header + lines(bad[60:], nil) + header: "last agree at tick 119",
	} {
		expectRows(t, relay, log(t, header+text), diverged, phrase)
	}
}

func TestTheLogIsDoubtedBeforeTheGame(t *testing.T) {
	relay, _, rows := liveMatch()
	good, bad := rows[0][:150], rows[1][:150]
	reverse := func(r *hashtrace.Row) {
		for i, hash := range r.Hashes {
			r.Hashes[i] = nova.Hash(bits.ReverseBytes64(uint64(hash)))
		}
	}
	for _, test := range []struct{ text, mistake, phrase string }{
		{header + lines(bad, func(r *hashtrace.Row) { r.Tick++ }), "ticks_one_late", "through tick 119"},
		{header + lines(good, func(r *hashtrace.Row) { r.Tick-- }), "ticks_one_early", "one tick off"},
		{"tick\tstate\n" + lines(good, func(r *hashtrace.Row) { r.Tick, r.Has = r.Tick+1, hashtrace.State }),
			"ticks_one_late", "one tick off"},
		{header + lines(bad, reverse), "bytes_reversed", "byte order"},
		{decimal(good, 15), "rounded_cell", "spreadsheet"},
	} {
		expectRows(t, relay, log(t, test.text), `[null,null,null,null,null]`, test.phrase)
		if got := diff.Files(relay, log(t, test.text), diff.Options{}).LogMistake; show(got) != test.mistake {
			t.Errorf("got the mistake %s, want %s", show(got), test.mistake)
		}
	}
	// A hex hash with no letter is a number to a spreadsheet, and a decimal one at the end of a file may be cut.
	for _, cells := range [][2]string{
		{"4409174063155899", "4409174063155900"}, {"-6634047093177616351", "-6634047093177610000"},
		{"18041430874521480885", "18041430874521480"},
	} {
		expectRows(t, log(t, "tick,b106\n7,"+cells[0]+"\n"), log(t, "tick,b106\n7,"+cells[1]),
			`[null,null,null,null,null]`, "b106 at tick 7")
	}
	// Rounding hides no divergence.
	expectRows(t, relay, log(t, decimal(bad, 15)), `[false,"state",119,120,[104]]`, "diverge at tick 120")

	// A client that misses one change has, at that tick, the hash of the tick before.
	const economy = hashtrace.Columns(1 << 5)
	change := 20
	for good[change].Hashes[5] == good[change-1].Hashes[5] || good[change-1].Hashes[5] != good[change-2].Hashes[5] {
		change++
	}
	stuck := lines(good[change-1:], func(r *hashtrace.Row) { r.Has, r.Hashes = economy, good[change-1].Hashes })
	expectRows(t, relay, log(t, "tick\tb104\n"+stuck), fmt.Sprintf(`[false,"state",%d,%d,[104]]`, change, change+1), "")
}

func TestALogMayHoldAnyFormOfTheStateHash(t *testing.T) {
	for _, form := range state.HashForms[1:] {
		m, text := samples.Network(5, 100), "tick,hash\n"
		m.Pace = 2
		m.Observers[0] = func(k *sim.Kernel) {
			if k.Tick() <= 90 {
				text += fmt.Sprintf("%d,%s\n", k.Tick(), new(state.Encoder).HashIn(form, k.State()))
			}
		}
		expectRows(t, file(m.Play().Recording), log(t, text), `[true,null,90,null,null]`, "90 ticks")
	}
}

func TestALogOfAnUnknownBuildIsNotBlamed(t *testing.T) {
	for change, want := range map[string]string{
		"economy.harvest_rate=3":             `[null,"playback"]`,
		"production.legion.harvester.cost=1": `[null,null]`, // this one shows in the fingerprint
	} {
		changes, err := rules.ParseChanges(change)
		if err != nil {
			t.Fatal(err)
		}
		m, text := samples.Network(19, 300), header
		m.Start = builds.Newest.Derive("next", changes...).Opening(19, [2]nova.Faction{nova.Alliance, nova.Legion})
		m.Observers[0] = func(k *sim.Kernel) { text += string(hashtrace.RowOf(k.State().Snapshot()).Append(nil)) }
		report := diff.Files(file(m.Play().Recording), log(t, text), diff.Options{})
		if got, _ := json.Marshal([]any{report.Equal, report.Kind}); string(got) != want || report.Problems[0] == nil {
			t.Errorf("%s: got %s: %q", change, got, report.Summary)
		}
	}
}
