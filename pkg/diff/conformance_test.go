package diff_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
)

func TestTheGamesProfileEqualsItsReplay(t *testing.T) {
	expectRows(t, profileOf(corpus.Bytes(t, "artifacts", "scenario.DETERMINISM_10000.linux-x64.json")),
		file(corpus.Bytes(t, "matches", "determinism-10000.novaplay")), `[true,null,10000,null,null]`, "100 ticks")
}

func TestTracesOfChangedRulesGiveTheTickAndBlocks(t *testing.T) {
	type truth struct {
		Case   string       `json:"case"`
		Class  string       `json:"class"`
		Slots  []nova.Slot  `json:"faulty_slots"`
		Tick   nova.Tick    `json:"fault_tick"`
		Blocks []nova.Block `json:"first_blocks"`
	}
	checked := 0
	for _, want := range corpus.Manifest[truth](t, "changed", "truth.json") {
		if want.Class != "constant" && want.Class != "logic" {
			continue
		}
		name := fmt.Sprintf("slot%d.trace.tsv", want.Slots[0])
		trace, _ := hashtrace.Read(bytes.NewReader(corpus.Bytes(t, "changed", "traces", want.Case, name)))
		if _, covered := trace.At(want.Tick); !covered {
			continue
		}
		paths, _ := filepath.Glob(corpus.Path(t, "changed", want.Case, "*.novarec"))
		data, err := os.ReadFile(paths[0])
		if err != nil {
			t.Fatal(err)
		}
		got := diff.Files(file(data), diff.FromTrace(trace), diff.Options{})
		if got.FirstDivergingTick == nil || *got.FirstDivergingTick != want.Tick ||
			!slices.Equal(got.Blocks, want.Blocks) {
			t.Errorf("%s: want tick %d and %v: %q", want.Case, want.Tick, want.Blocks, got.Summary)
		}
		checked++
	}
	if t.Logf("checked %d cases", checked); checked == 0 {
		t.Error("no trace covers its case's first differing tick")
	}
}
