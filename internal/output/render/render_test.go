package render_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/output/table"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
)

const hostile = "=cmd|'x',\"\x1b[2J\n\u009b\u202e\xff</script><img src=x onerror=alert(1)>"

func printed(format render.Format, use func(*render.Printer)) string {
	var out bytes.Buffer
	p := render.New(&out, format, false)
	use(p)
	_ = p.Flush()
	return out.String()
}

func TestTextStaysText(t *testing.T) {
	r, _ := recording.Parse(samples.Tiny()[recording.Relay][:3000])
	info := func(p *render.Printer) { p.Info(report.Describe(hostile, r)) }
	text := printed(render.Table, info)
	if strings.ContainsAny(text, "\x1b\u009b\u202e") || !strings.Contains(text, `\x1b[2J\n\u009b\u202e\xff`) {
		t.Errorf("the terminal gets %q", text)
	}
	dump := func(p *render.Printer) {
		rows := [][]table.Cell{{{Kind: table.Text, Text: hostile}}}
		p.Dump(&table.Table{Columns: []table.Column{{Name: "text"}}, Rows: slices.Values(rows)})
	}
	for _, text := range []string{printed(render.JSON, info), printed(render.JSON, dump)} {
		if !json.Valid([]byte(text)) || strings.Count(text, "\n") != 1 {
			t.Errorf("this is not one line of JSON: %q", text)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(printed(render.CSV, dump))).ReadAll()
	if err != nil || !strings.HasPrefix(rows[1][0], "'=cmd|'x',\"") {
		t.Errorf("the CSV reads as %q: %v", rows, err)
	}
}

func TestProgressShowsOnlyOnATerminalAndOnlyWhenSlow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, terminal := range []bool{true, false} {
			var out bytes.Buffer
			track := render.NewMeter(&out, terminal).TrackPiece("match", 1, 4)
			track(1, 4)
			if out.Len() > 0 {
				t.Errorf("quick work shows %q", &out)
			}
			time.Sleep(4 * time.Second)
			track(2, 4)
			if strings.Contains(out.String(), " 25% of all,  50%  match 2 of 4") != terminal {
				t.Errorf("with terminal %v, slow work shows %q", terminal, &out)
			}
			track(1, 4002)
			track(2, 4002)
			if strings.Contains(out.String(), "minutes") {
				t.Errorf("a new step is judged by the clock of the last: %q", &out)
			}
			time.Sleep(4 * time.Second)
			track(3, 4002)
			if !strings.Contains(out.String(), "about 133 minutes more") {
				t.Errorf("hours of work are announced as %q", &out)
			}
		}
	})
}

func TestInfoDescribesTheWorldOnlyAsFarAsItReads(t *testing.T) {
	whole, _ := recording.Parse(samples.Tiny()[recording.Snapshot])
	const economy = 4
	type world struct {
		hasMap   bool
		factions int
	}
	for content, want := range map[string]world{
		string(whole.Snapshot.Blocks[economy].Content): {true, 2}, "\x63": {true, 0}, "\x02": {false, 0},
	} {
		blocks := slices.Clone(whole.Snapshot.Blocks)
		blocks[economy].Content = []byte(content)
		r, _ := recording.Parse(snapshot.New(blocks).Bytes())
		text := printed(render.Table, func(p *render.Printer) { p.Info(report.Describe("f", r)) })
		if got := (world{strings.Contains(text, " 14 × "), strings.Count(text, "Slot ")}); got != want {
			t.Errorf("an economy block of %d bytes gives:\n%s", len(content), text)
		}
	}
}
