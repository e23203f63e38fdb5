package triage_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

type truth struct {
	Case        string      `json:"case"`
	DesyncTick  nova.Tick   `json:"desync_tick"`
	LastGood    nova.Tick   `json:"last_good_checkpoint"`
	FaultySlots []nova.Slot `json:"faulty_slots"`
	Faults      []struct {
		Slot nova.Slot `json:"slot"`
		Tick nova.Tick `json:"fault_tick"`
	} `json:"faults"`
}

func (c truth) verdict() triage.Verdict {
	if len(c.FaultySlots) == 0 {
		return triage.Timing
	}
	return triage.Diverged
}

func (c truth) files(tb testing.TB) []triage.File { return corpusFiles(tb, "desync", c.Case) }

// corpusFiles reads a folder or archive. For one match, the diagnostics of slots 0 and 1 come before the recording.
func corpusFiles(tb testing.TB, parts ...string) (found []triage.File) {
	for file := range new(files.Finder).All([]string{corpus.Path(tb, parts...)}) {
		if file.Err != nil {
			tb.Fatal(file.Err)
		}
		found = append(found, triage.File{Name: file.Name, Recording: file.Recording()})
	}
	return found
}

// verdictsOf counts the verdicts of all the matches among the files, with the blamed slots or the likely verdict.
func verdictsOf(t *testing.T, found []triage.File) map[string]int {
	counts := map[string]int{}
	matches, _ := triage.Gather(found)
	for _, m := range matches {
		report := m.Triage(t.Context(), noSearch)
		switch {
		case report.Likely != nil:
			counts["likely "+string(*report.Likely)]++
		case report.Verdict == triage.Diverged:
			counts[fmt.Sprintf("diverged %d", report.FaultySlots)]++
		default:
			counts[string(report.Verdict)]++
		}
	}
	return counts
}

func TestReportsFromTheField(t *testing.T) {
	for name, want := range map[string]map[string]int{
		"field/lost-command-cut-diagnostic.zip": {"undetermined": 2},
		"field/lost-command-whole.zip":          {"diverged [1]": 1},
		"field/rematch-blamed.zip":              {"undetermined": 2},
		"field/rematch-steals-partner.zip":      {"diverged [1]": 1, "likely timing": 1},
		"field/huge-tick.novadiag":              {"undetermined": 1},
		"relay/limit-exceeded.novarec.partial":  {"undetermined": 1},
		"shipped/night.tar.gz":                  {"timing": 20},
	} {
		if got := verdictsOf(t, corpusFiles(t, name)); !maps.Equal(got, want) {
			t.Errorf("%s gives %v", name, got)
		}
	}
}

func TestTheShippedClientsDesyncs(t *testing.T) {
	recordings := slices.DeleteFunc(corpusFiles(t, "shipped", "night.tar.gz"), func(f triage.File) bool {
		return f.Recording.Format != recording.Relay
	})
	if got := verdictsOf(t, recordings); got["timing"]+got["likely timing"] != 20 {
		t.Errorf("the recordings alone give %v", got)
	}
	report := triageOne(t, corpusFiles(t, "shipped", "queue-progress.tar.gz"), triage.Options{})
	if cause := report.Causes[0]; !cause.Proven || cause.Amount == nil || *cause.Amount != 1<<24 {
		t.Errorf("the cause is %+v", cause)
	}
}

func TestMixedMatchesNameBothBuilds(t *testing.T) {
	type mixed struct {
		Case        string      `json:"case"`
		Change      string      `json:"change"`
		SameAs      [2][]string `json:"same_as"`
		FaultySlots []nova.Slot `json:"faulty_slots"`
		FaultTick   nova.Tick   `json:"fault_tick"`
		InFlightAt  []nova.Tick `json:"in_flight_at"`
	}
	for _, c := range corpus.Manifest[mixed](t, "builds", "mixed", "truth.json") {
		for _, subset := range []int{allFiles, bothDiagnostics, recordingAlone} {
			if subset == recordingAlone && len(c.InFlightAt) > 0 {
				continue
			}
			report := triageOne(t, pick(corpusFiles(t, "builds", "mixed", c.Case), subset), triage.Options{})
			if !reflect.DeepEqual(report.ClientBuilds, c.SameAs) || !slices.Equal(report.FaultySlots, c.FaultySlots) {
				t.Fatalf("%s, files %03b: %v: %q", c.Case, subset, report.ClientBuilds, report.Summary)
			}
			cause := report.Causes[0]
			if cause.Kind != triage.OlderBuild || cause.FirstTick != c.FaultTick ||
				!strings.HasSuffix(cause.Class, c.Change) {
				t.Errorf("%s, files %03b: %+v", c.Case, subset, cause)
			}
		}
	}
}

func TestCorpusCasesAreProven(t *testing.T) {
	for _, c := range corpus.Manifest[truth](t, "desync", "truth.json") {
		t.Run(c.Case, func(t *testing.T) {
			result := analyse(t, c.files(t), analysis.Options{})
			report := reportOf(result)
			hasTicks := *report.DesyncTick == c.DesyncTick && *report.LastGoodCheckpoint == c.LastGood
			if report.Verdict != c.verdict() || !slices.Equal(report.FaultySlots, c.FaultySlots) || !hasTicks {
				t.Fatalf("got %s %v: %q", report.Verdict, report.FaultySlots, report.Summary)
			}
			checkProofs(t, c.files(t), result, map[triage.CauseKind]int{})
			for _, fault := range c.Faults {
				at := slices.IndexFunc(report.Causes, func(cause triage.Cause) bool { return cause.Slot == fault.Slot })
				cause := report.Causes[at]
				if !cause.Proven || fault.Tick < cause.FirstTick || fault.Tick > cause.LastTick {
					t.Errorf("the fault is at tick %d, and the cause is %+v", fault.Tick, cause)
				}
			}
		})
	}
}

func TestNoSubsetOfACaseBlamesTheInnocent(t *testing.T) {
	for _, c := range corpus.Manifest[truth](t, "desync", "truth.json") {
		files := c.files(t)
		for subset := 1; subset < 7; subset++ {
			t.Run(fmt.Sprintf("%s/%03b", c.Case, subset), func(t *testing.T) {
				report := triageOne(t, pick(files, subset), triage.Options{Budget: new(100 * time.Millisecond)})
				saysWhy := len(report.Needs) > 0 || !report.SearchComplete
				if report.Verdict == triage.Undetermined && report.FaultySlots == nil && saysWhy {
					return
				}
				if report.Verdict != c.verdict() || !slices.Equal(report.FaultySlots, c.FaultySlots) {
					t.Errorf("got %s %v: %q", report.Verdict, report.FaultySlots, report.Summary)
				}
			})
		}
	}
}

func TestAllCasesInOneFolderAreToldApart(t *testing.T) {
	var files []triage.File
	cases := corpus.Manifest[truth](t, "desync", "truth.json")
	for _, c := range cases {
		files = append(files, c.files(t)...)
	}
	matches, strays := triage.Gather(files)
	if len(matches) != len(cases) || len(strays) > 0 {
		t.Fatalf("%d matches, and the strays %v", len(matches), strays)
	}
	for i, m := range matches {
		report := m.Triage(t.Context(), noSearch)
		for _, name := range []*string{report.Recording, report.Diagnostics[0], report.Diagnostics[1]} {
			if name == nil || filepath.Base(filepath.Dir(*name)) != cases[i].Case ||
				report.Verdict != cases[i].verdict() {
				t.Errorf("%s is %s with the file %v", cases[i].Case, report.Verdict, name)
			}
		}
	}
}

func TestCorpusCrashes(t *testing.T) {
	type crash struct {
		File string    `json:"file"`
		Tick nova.Tick `json:"fault_tick"`
	}
	for _, c := range corpus.Manifest[crash](t, "crash", "manifest.json") {
		report := triageOne(t, corpusFiles(t, "crash", c.File), triage.Options{})
		if report.Verdict != triage.Crash || report.Crash.Tick != c.Tick || report.Crash.Command == nil {
			t.Errorf("%s: got %s: %q", c.File, report.Verdict, report.Summary)
		}
	}
}

func BenchmarkCorpusCase(b *testing.B) {
	for _, c := range corpus.Manifest[truth](b, "desync", "truth.json") {
		b.Run(c.Case, func(b *testing.B) {
			for b.Loop() {
				triageOne(b, c.files(b), triage.Options{})
			}
		})
	}
}
