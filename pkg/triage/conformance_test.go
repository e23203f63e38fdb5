package triage_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/testkit/corpus"
	"github.com/novarec/novarec/pkg/nova"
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

// files returns the diagnostics of slots 0 and 1, and then the recording.
func (c truth) files(tb testing.TB) (files []triage.File) {
	entries, err := os.ReadDir(corpus.Path(tb, "desync", c.Case))
	if err != nil || len(entries) != 3 {
		tb.Fatalf("%d files: %v", len(entries), err)
	}
	for _, entry := range entries {
		files = append(files, triage.File{Name: filepath.Join(c.Case, entry.Name()), Recording: corpus.Recording(tb, "desync", c.Case, entry.Name())})
	}
	return files
}

func triageOne(tb testing.TB, files []triage.File, options triage.Options) *triage.Report {
	tb.Helper()
	matches, strays := triage.Gather(files)
	if len(matches) != 1 || len(strays) != 0 {
		tb.Fatalf("%d matches, and the strays %v", len(matches), strays)
	}
	return matches[0].Triage(tb.Context(), options)
}

// generous is a budget that a busy or instrumented machine does not use up before the proof.
var generous = triage.Options{Budget: new(10 * time.Minute)}

func TestCorpusCasesAreProven(t *testing.T) {
	for _, c := range corpus.Manifest[truth](t, "desync", "truth.json") {
		t.Run(c.Case, func(t *testing.T) {
			report := triageOne(t, c.files(t), generous)
			if report.Verdict != c.verdict() || !slices.Equal(report.FaultySlots, c.FaultySlots) || *report.DesyncTick != c.DesyncTick || *report.LastGoodCheckpoint != c.LastGood {
				t.Fatalf("got %s %v at %d after %d: %q", report.Verdict, report.FaultySlots, *report.DesyncTick, *report.LastGoodCheckpoint, report.Summary)
			}
			for _, fault := range c.Faults {
				at := slices.IndexFunc(report.Causes, func(cause triage.Cause) bool { return cause.Slot == fault.Slot })
				if cause := report.Causes[at]; !cause.Proven || fault.Tick < cause.FirstTick || fault.Tick > cause.LastTick {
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
				if report.Verdict == triage.Undetermined && report.FaultySlots == nil && len(report.Needs) > 0 {
					return
				}
				if report.Verdict != c.verdict() || !slices.Equal(report.FaultySlots, c.FaultySlots) {
					t.Errorf("got %s %v: %q", report.Verdict, report.FaultySlots, report.Summary)
				}
			})
		}
	}
}

func pick(files []triage.File, subset int) (picked []triage.File) {
	for i, file := range files {
		if subset>>i&1 != 0 {
			picked = append(picked, file)
		}
	}
	return picked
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
		report := m.Triage(t.Context(), triage.Options{Budget: new(time.Duration(0))})
		for _, name := range []*string{report.Recording, report.Diagnostics[0], report.Diagnostics[1]} {
			if name == nil || filepath.Dir(*name) != cases[i].Case || report.Verdict != cases[i].verdict() {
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
		report := triageOne(t, []triage.File{{Name: c.File, Recording: corpus.Recording(t, "crash", c.File)}}, triage.Options{})
		if report.Verdict != triage.Crash || report.Crash.Tick != c.Tick || len(report.FaultySlots) > 0 || report.Crash.Command == nil {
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
