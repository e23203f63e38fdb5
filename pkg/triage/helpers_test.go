package triage_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

// The subsets of a match's files, for pick.
const (
	bothDiagnostics = 0b011
	recordingAlone  = 0b100
	allFiles        = 0b111
)

// noSearch gives the verdict alone, which takes no time.
var noSearch = triage.Options{Budget: new(time.Duration(0))}

func parsed(name string, data []byte) triage.File {
	r, _ := recording.Parse(data)
	return triage.File{Name: name, Recording: r}
}

// filesOf returns the diagnostics of slots 0 and 1, and then the recording.
func filesOf(match lockstep.Files) (files []triage.File) {
	for i, data := range [][]byte{match.Diagnostics[0], match.Diagnostics[1], match.Recording} {
		files = append(files, parsed(fmt.Sprint("file", i), data))
	}
	return files
}

// pick keeps the files whose bits are set.
func pick(files []triage.File, subset int) (picked []triage.File) {
	for i, file := range files {
		if subset>>i&1 != 0 {
			picked = append(picked, file)
		}
	}
	return picked
}

func triageOne(tb testing.TB, files []triage.File, options triage.Options) *triage.Report {
	tb.Helper()
	matches, strays := triage.Gather(files)
	if len(matches) != 1 || len(strays) != 0 {
		tb.Fatalf("%d matches, and the strays %v", len(matches), strays)
	}
	return matches[0].Triage(tb.Context(), options)
}

// analyse is triageOne for a test that needs the typed findings.
func analyse(tb testing.TB, files []triage.File, options analysis.Options) *analysis.Result {
	tb.Helper()
	var inputs []*pairing.File
	for _, f := range files {
		inputs = append(inputs, pairing.InMemory(f.Name, f.Recording))
	}
	matches, _ := pairing.Sort(inputs)
	result, err := analysis.Run(tb.Context(), matches[0], options)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func reportOf(r *analysis.Result) *triage.Report { return triage.NewReport(r) }

func both(tampers ...lockstep.Tamper) lockstep.Tamper {
	return func(k *sim.Kernel, batch []command.Record) []command.Record {
		for _, tamper := range tampers {
			batch = tamper(k, batch)
		}
		return batch
	}
}

func richer(tick nova.Tick, field int) lockstep.Tamper {
	return samples.Before(tick, func(s *state.State) { s.Economy.Fields[field].Remaining++ })
}

func playWith(first, second lockstep.Tamper) lockstep.Files {
	m := samples.Network(1, 400)
	m.Tampers = [2]lockstep.Tamper{first, second}
	return m.Play()
}

// buildFile writes the build "next", and returns what Options.Builds takes.
func buildFile(tb testing.TB, text string) []string {
	name := filepath.Join(tb.TempDir(), "next.toml")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return []string{name}
}
