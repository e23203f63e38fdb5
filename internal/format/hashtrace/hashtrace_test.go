package hashtrace_test

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/novarec/novarec/internal/format/hashtrace"
)

const plain = "tick\tstate\tb104\n7\t00a1b2c3d4e5f607\tffeeddccbbaa9988\n9\t1234567890123456\t12345678901234e5\n"

func read(tb testing.TB, text string) *hashtrace.Trace {
	tb.Helper()
	trace, err := hashtrace.Read(strings.NewReader(text))
	if err != nil || trace == nil {
		tb.Fatalf("%.80q is no trace: %v", text, err)
	}
	return trace
}

func replaced(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }

func TestEverySpellingGivesTheSameRows(t *testing.T) {
	want := read(t, plain)
	row, _ := want.At(7)
	if len(want.Rows) != 2 || row.Hashes[hashtrace.StateColumn] != 0xa1b2c3d4e5f607 ||
		fmt.Sprint(want.Columns.Names()) != "[state b104]" {
		t.Fatalf("got %+v", want)
	}
	powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replaced("\n", "\r\n"))
	lines := strings.SplitAfter(plain, "\n")
	for name, text := range map[string]string{
		"commas":             replaced("\t", ", "),
		"semicolons":         "sep=;\n" + replaced("\t", ";", "\n", ";;\n"),
		"spaces":             replaced("\t", "   ", "b104\n", "b104\n---- ----- ----\n"),
		"quotes":             `"` + strings.TrimSuffix(replaced("\t", `","`, "\n", "\"\n\""), `"`),
		"upper case":         strings.ToUpper(plain),
		"the game's 0x":      replaced("\t00a1b2", "\t0x00A1B2", "\t123", "\t0x123"),
		"bytes with dashes":  replaced("00a1b2c3d4e5f607", "00-A1-B2-C3-D4-E5-F6-07"),
		"no leading zeros":   replaced("\t00a1", "\ta1"),
		"a byte order mark":  "\ufeff" + plain,
		"UTF-16":             powerShell,
		"old Mac lines":      replaced("\n", "\r"),
		"no last line break": strings.TrimSpace(plain),
		"a title, comments":  "The state at each tick\n\n" + lines[0] + "# slot 1\n" + lines[1] + "\t\t\n" + lines[2],
		"ticks from pandas":  replaced("\n7", "\n7.0"),
		"from a chat":        "```tsv\n" + plain + "```\n",
		"unsorted":           lines[0] + lines[2] + lines[1],
		"joined logs":        plain + plain,
		"aliases":            replaced("state", "Hash", "b104", "economy"),
		"Markdown":           "| " + strings.TrimSuffix(replaced("\t", " | ", "\n", " |\n| "), "| "),
		"kept as text":       replaced("\t00a1b2c3d4e5f607", "\t=\"00a1b2c3d4e5f607\"", "\t12", "\t'12"),
		"unsigned": "tick,state,b104\n7,45514025410622983,18441921395520346504\n" +
			"9,1311768467284833366,1311768467284833509\n",
		"signed": "tick,state,b104\n9,1311768467284833366,1311768467284833509\n" +
			"7,45514025410622983,-4822678189205112\n",
		"behind a time": strings.ReplaceAll("\n"+strings.TrimSpace(plain), "\n", "\n[2026-03-04 18:00:00.100] "),
		"behind a tag, with spaces": strings.ReplaceAll("\n"+strings.TrimSpace(replaced("\t", " ")), "\n",
			"\n03-04 18:00:00,100  1234  5678 I Unity   : [Hash]"),
		"pairs": "[Hash] tick=7 state=00a1b2c3d4e5f607 mode=fast b104=ffeeddccbbaa9988\n" +
			"12:00:01 Tick 9: hash 0x1234567890123456, economy: 12345678901234e5.\n",
		"JSON": `{"tick":7,"hash":"00a1b2c3d4e5f607","b104":"ffeeddccbbaa9988","slot":null}` + "\n" +
			`{"b104":"12345678901234e5","state":"1234567890123456","tick":9}` + "\n",
		"one block a row": "tick,block,hash\n7,state,00a1b2c3d4e5f607\n7,104,ffeeddccbbaa9988\n" +
			"7,108,00000000000000aa\ntick=9 hash=1234567890123456\ntick=9 block=economy hash=12345678901234e5\n",
		"one column a log": "tick,state\n7,00a1b2c3d4e5f607\n9,1234567890123456\n" +
			"b104,tick\nffeeddccbbaa9988,7\n12345678901234e5,9\n",
	} {
		got := read(t, text)
		if !hashtrace.Detect([]byte(text)) || !reflect.DeepEqual(got.Rows, want.Rows) || got.Damage != nil {
			t.Errorf("%s: got %+v and %v", name, got, got.Damage)
		}
	}
}

func TestOtherLinesArePassedOverAndCounted(t *testing.T) {
	const noise = "UnityEngine.Debug:Log (object)\n" +
		"at that tick the state is bad\n" +
		"Loading entities, vision, economy\n" +
		"at tick 0 the rules hash 05cca8475789ad4a was checked\n" +
		"tick 7: local hash=00000000000000aa, remote hash=00000000000000bb\n" +
		"RAX: 0x00007ff6a1b2c3d4 RBX: 0x00007ff6a1b2c3d5\n" +
		"12 assets loaded\n"
	want := read(t, plain).Rows
	for _, separator := range []string{"\t", ",", " "} {
		long := strings.Repeat("x", 200_000) + "\n"
		got := read(t, noise+long+replaced("\t", separator, "\n", "\n\n"+noise))
		if !reflect.DeepEqual(got.Rows, want) || got.Damage != nil || got.PassedOver != 4*7+1 {
			t.Errorf("with %q: got %+v and %v", separator, got, got.Damage)
		}
	}
}

// A decimal hash of 16 digits is also a hex one, and only a later line shows which.
func TestTheBaseIsDecidedForTheWholeFile(t *testing.T) {
	trace := read(t, "tick,state\n1,1234567890123456\n2,-1234567890123456\n")
	if trace.Rows[0].Hashes[0] != 1234567890123456 || int64(trace.Rows[1].Hashes[0]) != -1234567890123456 {
		t.Errorf("got %+v", trace.Rows)
	}
	// As hex, the first of these would be too short.
	if trace = read(t, "tick,state\n1,123456789012345\n2,12345678901234567890\n"); len(trace.Rows) != 2 {
		t.Errorf("got %+v, and %v", trace.Rows, trace.Damage)
	}
}

// table has a state hash for each tick, which depends on the match.
func table(match, first, last int) string {
	var text strings.Builder
	for tick := first; tick <= last; tick++ {
		fmt.Fprintf(&text, "%d,%016x\n", tick, 0xa<<60|uint64(match)<<32|uint64(tick))
	}
	return text.String()
}

func TestRuns(t *testing.T) {
	const header = "tick,state\n"
	var descending string
	for tick := range 2 * hashtrace.MaxRuns {
		descending = table(1, tick, tick) + descending
	}
	for name, test := range map[string]struct{ text, runs string }{
		"the ticks begin again": {header + table(1, 1, 20) + table(2, 1, 5) + table(3, 3, 30), "1-20 1-5 3-30"},
		"playback goes back":    {header + table(1, 1, 20) + table(1, 5, 30), "1-30"},
		"a rotated log":         {header + table(1, 1, 20) + header + table(1, 21, 30), "1-30"},
		"a header and a gap":    {header + table(1, 1, 20) + header + table(2, 71, 75), "1-20 71-75"},
		"earlier ticks":         {header + table(1, 71, 90) + table(2, 1, 20), "71-90 1-20"},
		"a gap alone":           {header + table(1, 1, 20) + table(1, 71, 90), "1-90"},
		"in reverse":            {header + descending, "0-399"},
		"two slots": {"slot=1 tick=1 hash=a000000000000001\nslot=0 tick=1 hash=a000000000000001\n" +
			"slot=0 tick=2 hash=a000000000000002\nslot=1 tick=2 hash=a000000000000003\n", "0:1-2 1:1-2"},
	} {
		var runs []string
		for _, run := range read(t, test.text).Runs() {
			slot := ""
			if run.Slot != nil {
				slot = fmt.Sprint(*run.Slot, ":")
			}
			runs = append(runs, fmt.Sprintf("%s%d-%d", slot, run.Rows[0].Tick, run.Rows[len(run.Rows)-1].Tick))
		}
		if got := strings.Join(runs, " "); got != test.runs {
			t.Errorf("%s: got the runs %s, want %s", name, got, test.runs)
		}
	}
}

func TestWhatIsAmbiguousIsRefusedWithItsLine(t *testing.T) {
	for _, test := range []struct {
		text, message string
		rows          int
	}{
		{replaced("1234567890123456", "1.2E+15"), `line 3: state is "1.2E+15", a number`, 1},
		{replaced("1234567890123456", "1,23457E+15"), "line 3: state is", 1},
		{replaced("1234567890123456", "234567890123456"), "line 3: state is", 1},
		{replaced("1234567890123456", "18446744073709551615"), "line 3: state is", 1},
		{replaced("ffeeddccbbaa9988", "ffeeddccbbaa998"), "line 2: b104 is", 0},
		{replaced("\n9", "\n1.009"), `line 3: the tick is "1.009"`, 1},
		{replaced("\t1234567890123456", ""), "line 3: it has 2 cells", 1},
		{replaced("\n9", "\n7"), "tick 7 has different hashes in two rows", 0},
		{replaced("\n9", "\n#N/A"), `line 3: the tick is "#N/A"`, 1},
		{replaced("b104", "state"), "line 1: the header has the column state twice", 0},
		{replaced("tick", "frame"), "line 1: the header has no column named tick", 0},
		{"7,00a1b2c3d4e5f607\n", "line 1: no header", 0},
		{"tick,state\n", "no hashes", 0},
		{plain[:len(plain)-3], "line 3: the file ends inside", 1},
		{replaced("\n9", "\nNaN"), `line 3: the tick is "NaN"`, 1},
		{replaced("\n9", "\n1 009"), `line 3: the tick is "1 009"`, 1},
		{"tick=1,009 state=00a1b2c3d4e5f607\n", `line 1: the tick is "1,009"`, 0},
		{"tick,state\n1,18446744073709551615\n2,00a1b2c3d4e5f607\n", "line 2 shows that the hashes are written", 1},
		{"tick,state\n1,18446744073709551616\n", "does not fit", 0},
	} {
		got := read(t, test.text)
		if got.Damage == nil || !strings.Contains(got.Damage.Message, test.message) || len(got.Rows) != test.rows {
			t.Errorf("want %q after %d rows, got %v after %d", test.message, test.rows, got.Damage, len(got.Rows))
		}
	}
}

func TestOtherColumnsAreNamedAndEmptyCellsAreUnknown(t *testing.T) {
	trace := read(t, "tick,time,state,b1\n1,0:00.1,,00a1b2c3d4e5f607\n")
	if fmt.Sprint(trace.Ignored) != "[time]" || trace.Rows[0].Has != hashtrace.Kernel {
		t.Errorf("got %+v", trace)
	}
	trace = read(t, "tick,hash,state,entities\n1,ffeeddccbbaa9988,00a1b2c3d4e5f607,45\n")
	if row := trace.Rows[0]; row.Has != hashtrace.State || row.Hashes[0] != 0xa1b2c3d4e5f607 || trace.Damage != nil {
		t.Errorf("beside state, an alias and a count: got %+v", trace)
	}
}

func TestOtherTextIsNoTrace(t *testing.T) {
	for _, text := range []string{
		"", "name,state\nAda,NY\n", "tick,time,state_hash\n", "at that tick the state is bad\n",
		"tick,entities\n1,45\n", "Crash!\nSymbols:\nthread 12 0x00007ff6a1b2c3d4\n",
	} {
		if trace, _ := hashtrace.Read(strings.NewReader(text)); trace != nil {
			t.Errorf("%q is taken for a trace", text)
		}
	}
}

// rowsOf gives lines without end, whose ticks count up from 0.
type rowsOf struct {
	hashes  string
	tick    int64
	pending []byte
}

func (r *rowsOf) Read(into []byte) (int, error) {
	for ; len(r.pending) < len(into); r.tick++ {
		r.pending = append(append(strconv.AppendInt(r.pending, r.tick, 10), r.hashes...), '\n')
	}
	n := copy(into, r.pending)
	r.pending = r.pending[:copy(r.pending, r.pending[n:])]
	return n, nil
}

func TestReadingStopsAtTheLimitAndLeavesNoGarbage(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	trace, err := hashtrace.Read(io.MultiReader(strings.NewReader("tick,b1\n"), &rowsOf{hashes: ",00a1b2c3d4e5f607"}))
	runtime.ReadMemStats(&after)
	if err != nil || len(trace.Rows) != hashtrace.MaxRows || !strings.Contains(trace.Damage.Message, "at most") {
		t.Errorf("got %d rows: %v, %v", len(trace.Rows), err, trace.Damage)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 120<<20 {
		t.Errorf("reading allocated %d MiB", allocated>>20)
	}
}

func TestTenColumnsNeedNoHeader(t *testing.T) {
	const rows = 3
	hashes := strings.Repeat("\t00a1b2c3d4e5f607", 9)
	trace, _ := hashtrace.Read(io.LimitReader(&rowsOf{hashes: hashes}, int64(rows*(len(hashes)+2))))
	if trace.Damage != nil || len(trace.Rows) != rows || trace.Columns != hashtrace.AllColumns ||
		trace.PassedOver != 0 {
		t.Errorf("got %+v", trace)
	}
}

func BenchmarkReadAMillionRows(b *testing.B) {
	hashes := strings.Repeat("\t00a1b2c3d4e5f607", 9)
	for b.Loop() {
		_, _ = hashtrace.Read(io.LimitReader(&rowsOf{hashes: hashes}, int64(1_000_000*(len(hashes)+7))))
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(plain))
	f.Add([]byte("\xff\xfet\x00i\x00c\x00k\x00;\x00b\x001\x00\n\x00"))
	f.Add([]byte("\"tick\",\"b1\",\n2,0xa1b2c3d4e5f607\r1,\"ffeeddccbbaa9988"))
	f.Add([]byte("[Hash] slot=1 tick=2 hash=-8889777283420181165\nx tick, state\n1 tick=1 b1: 8166716951438353581"))
	f.Fuzz(func(t *testing.T, data []byte) {
		hashtrace.Detect(data)
		trace, _ := hashtrace.Read(bytes.NewReader(data))
		if trace == nil {
			return
		}
		if len(trace.Rows) == 0 && trace.Damage == nil {
			t.Error("no rows and no problem")
		}
		for _, run := range trace.Runs() {
			for i, row := range run.Rows {
				if row.Has == 0 || i > 0 && row.Tick <= run.Rows[i-1].Tick {
					t.Errorf("row %d is empty or out of order", i)
				}
			}
		}
	})
}
