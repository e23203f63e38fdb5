package report_test

import (
	"reflect"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

// checkStats holds the judgement against verify's, and the tallies against the balance of each slot.
func checkStats(t *testing.T, paths ...string) {
	for file := range new(files.Finder).All(paths) {
		if file.Err != nil {
			t.Fatal(file.Err)
		}
		r := file.Recording()
		m, judged := report.Stats(file.Name, r, player.Options{}), verify.Check(r, verify.Options{})
		sameBuilds := judged.Builds == nil && m.Builds == nil || reflect.DeepEqual(judged.Builds, &m.Builds)
		if string(m.Status) != string(judged.Status) || !reflect.DeepEqual(m.Problem, judged.Problem) || !sameBuilds {
			t.Errorf("%s: stats has %s, %v and %v; verify %+v", file.Name, m.Status, m.Problem, m.Builds, judged)
		}
		for _, own := range m.Slots {
			start, _ := state.Decode(r.Snapshot)
			credits := start.Economy.Players[own.Slot].Credits
			if own.Tally != nil && credits+own.Harvested-own.Spent-own.Wasted != own.Credits {
				t.Errorf("%s: %+v does not lead from %d to %d credits", file.Name, own.Tally, credits, own.Credits)
			}
		}
	}
}

func TestStatsAgreeWithVerifyAndTheState(t *testing.T) { checkStats(t, "../../../testdata") }

func TestStatsAgreeWithVerifyAndTheStateInTheCorpus(t *testing.T) {
	for _, folder := range []string{"relay", "crash", "damaged", "older", "builds"} {
		checkStats(t, corpus.Path(t, folder))
	}
}

func BenchmarkStatsAndVerify(b *testing.B) {
	for _, name := range []string{"matches/ai-1.novaplay", "matches/battle-600.novaplay", "relay/soak-10000.novarec"} {
		data := corpus.Bytes(b, name)
		b.Run(name+"/verify", func(b *testing.B) {
			for b.Loop() {
				r, _ := recording.Parse(data)
				verify.Check(r, verify.Options{})
			}
		})
		b.Run(name+"/stats", func(b *testing.B) {
			for b.Loop() {
				r, _ := recording.Parse(data)
				report.Stats(name, r, player.Options{})
			}
		})
	}
}
