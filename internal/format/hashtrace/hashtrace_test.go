package hashtrace_test

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/pkg/nova"
)

const plain = "tick\tstate\tb104\n7\t00a1b2c3d4e5f607\tffeeddccbbaa9988\n9\t1234567890123456\t12345678901234e5\n"

func read(tb testing.TB, text string) *hashtrace.Trace {
	tb.Helper()
	trace, err := hashtrace.Read(strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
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
		"one column a log": "tick,state\n7,00a1b2c3d4e5f607\n9,1234567890123456\n" +
			"b104,tick\nffeeddccbbaa9988,7\n12345678901234e5,9\n",
	} {
		if got := read(t, text); !hashtrace.Detect([]byte(text)) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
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
		{replaced("\n9", "\n7"), "line 3: tick 7 has other hashes than on line 2", 0},
		{replaced("\n9", "\n#N/A"), `line 3: the tick is "#N/A"`, 1},
		{replaced("b104", "state"), "line 1: the header has the column state twice", 0},
		{replaced("tick", "frame"), "line 1: the header has no column named tick", 0},
		{"7,00a1b2c3d4e5f607\n", "line 1: no header", 0},
		{"tick,state\n", "no hashes", 0},
		{plain[:len(plain)-3], "line 3: the file ends inside", 1},
		{plain + strings.Repeat("x", hashtrace.MaxLineSize), "line 4: it is longer", 2},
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
}

func TestOtherTextIsNoTrace(t *testing.T) {
	for _, text := range []string{
		"", "name,state\nAda,NY\n", "tick,time,state_hash\n", "at that tick the state is bad\n",
	} {
		if hashtrace.Detect([]byte(text)) {
			t.Errorf("%q is taken for a trace", text)
		}
	}
}

// A long match gives a trace that is larger than any file of the game's.
func TestATraceAboveTheGamesSizeLimitOpensWhole(t *testing.T) {
	hashes := strings.Repeat("\t00a1b2c3d4e5f607", 9) + "\n"
	ticks := nova.MaxFileSize/len(hashes) + 1
	in, out := io.Pipe()
	go func() {
		var lines []byte // no header, as after tail
		for tick := range ticks {
			lines = fmt.Append(lines, tick, hashes)
			if len(lines) > 1<<16 || tick == ticks-1 {
				_, _ = out.Write(lines)
				lines = lines[:0]
			}
		}
		out.Close()
	}()
	trace, err := hashtrace.Read(in)
	if err != nil || trace.Damage != nil || len(trace.Rows) != ticks || trace.Columns != hashtrace.AllColumns {
		t.Errorf("got %d of %d rows: %v, %v", len(trace.Rows), ticks, err, trace.Damage)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(plain))
	f.Add([]byte("\xff\xfet\x00i\x00c\x00k\x00;\x00b\x001\x00\n\x00"))
	f.Add([]byte("\"tick\",\"b1\",\n2,0xa1b2c3d4e5f607\r1,\"ffeeddccbbaa9988"))
	f.Fuzz(func(t *testing.T, data []byte) {
		hashtrace.Detect(data)
		trace, _ := hashtrace.Read(bytes.NewReader(data))
		if len(trace.Rows) == 0 && trace.Damage == nil {
			t.Error("no rows and no problem")
		}
		for i, row := range trace.Rows {
			if row.Has == 0 || i > 0 && row.Tick <= trace.Rows[i-1].Tick {
				t.Errorf("row %d is empty or out of order", i)
			}
		}
	})
}
