package diff_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
)

// inCorpus opens the nth file that matches a pattern.
func inCorpus(t *testing.T, pattern string, n int) *diff.Input {
	t.Helper()
	found, _ := filepath.Glob(filepath.Join(corpus.Path(t), filepath.FromSlash(pattern)))
	if len(found) <= n {
		t.Fatalf("%s matches %d files", pattern, len(found))
	}
	return open(t, found[n])
}

func TestTheGamesProfiles(t *testing.T) {
	replay := inCorpus(t, "matches/determinism-10000.novaplay", 0)
	expectRows(t, inCorpus(t, "artifacts/scenario.DETERMINISM_10000.linux-x64.json", 0), replay,
		`[true,null,10000,null,null]`, "100 ticks")
	expectRows(t, inCorpus(t, "field/a-profile-250-wrong-snapshot.json", 0), replay,
		`[false,"length",200,251,null]`, "agree through tick 200")
}

func TestAwkwardLogs(t *testing.T) {
	const (
		c19, healthy    = "changed/c19/*.novarec", "relay/delay-3.novarec"
		at336, noAnswer = `[false,"state",335,336,[100,104]]`, `[null,null,null,null,null]`
	)
	for _, test := range []struct{ log, recording, want, phrase string }{
		{"f-unity-stack-traces.log", c19, at336, "passed over"},
		{"f-unity-long-start.log", c19, at336, "passed over 112 lines"},
		{"f-unity-key-value.log", c19, at336, ""},
		{"f-timestamps.log", c19, at336, ""},
		{"f-decimal.tsv", c19, at336, ""},
		{"f-signed.tsv", c19, at336, ""},
		{"f-two-matches.tsv", "changed/c23/*.novarec", `[false,"state",1502,1503,[104]]`, "2 runs"},
		{"f-ticks-one-late.tsv", c19, noAnswer, "one tick off"},
		{"f-ticks-one-early-healthy.tsv", healthy, noAnswer, "one tick off"},
		{"f-bytes-reversed.tsv", c19, noAnswer, "byte order"},
		{"f-spreadsheet-15-digits.csv", healthy, noAnswer, "spreadsheet may have rounded"},
	} {
		t.Run(test.log, func(t *testing.T) {
			expectRows(t, inCorpus(t, test.recording, 0), inCorpus(t, "field/"+test.log, 0), test.want, test.phrase)
		})
	}
}

func TestTheDiagnosticsOfNewerBuilds(t *testing.T) {
	for folder, want := range map[string]string{
		"n5/flip": "[entities] entities[6].cargo_ae", "n5/timing": "[kernel] kernel.ingress.slots[0].next_sequence",
		"n6/flip": "[entities] blocks[100].bytes[7888]", "n6/timing": "[kernel] kernel.ingress.slots[0].next_sequence",
	} {
		pattern := "next/" + folder + "/*.novadiag.gz"
		report := diff.Files(inCorpus(t, pattern, 0), inCorpus(t, pattern, 1), diff.Options{})
		if got := fmt.Sprint(report.Blocks, " ", report.Differences[0].Path); got != want {
			t.Errorf("%s: got %s, want %s", folder, got, want)
		}
	}
}

func TestTracesOfChangedRulesGiveTheTickAndBlocks(t *testing.T) {
	type truth struct {
		Case    string       `json:"case"`
		Class   string       `json:"class"`
		Slots   []nova.Slot  `json:"faulty_slots"`
		Desync  nova.Tick    `json:"desync_tick"`
		Tick    nova.Tick    `json:"fault_tick"`
		Lasting nova.Tick    `json:"lasting_from"`
		Blocks  []nova.Block `json:"first_blocks"`
	}
	const loggedTicks = 100
	checked := 0
	for _, want := range corpus.Manifest[truth](t, "changed", "truth.json") {
		if want.Class != "constant" && want.Class != "logic" || want.Tick+loggedTicks <= want.Desync {
			continue
		}
		got := diff.Files(inCorpus(t, "changed/"+want.Case+"/*.novarec", 0),
			inCorpus(t, fmt.Sprintf("changed/traces/%s/slot%d.trace.tsv", want.Case, want.Slots[0]), 0), diff.Options{})
		if show(got.FirstDivergingTick) != fmt.Sprint(want.Tick) || show(got.LastingFrom) != fmt.Sprint(want.Lasting) ||
			!slices.Equal(got.Blocks, want.Blocks) {
			t.Errorf("want %+v: %q", want, got.Summary)
		}
		checked++
	}
	if t.Logf("checked %d cases", checked); checked == 0 {
		t.Error("no trace covers its case's first differing tick")
	}
}
