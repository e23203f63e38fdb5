package repro_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/cause/repro"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

var noSearch = analysis.Options{Budget: new(time.Duration(0))}

func analyse(t *testing.T, name string, options analysis.Options, files ...[]byte) *analysis.Result {
	t.Helper()
	var found []*pairing.File
	for _, data := range files {
		found = append(found, pairing.InMemory(name, parse(data)))
	}
	matches, _ := pairing.Sort(found)
	result, err := analysis.Run(t.Context(), matches[0], options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func sample(folder string) [][]byte {
	return [][]byte{
		testdata[folder+"/match.novarec"], testdata[folder+"/slot0.novadiag"], testdata[folder+"/slot1.novadiag"],
	}
}

func played(change func(*lockstep.Match)) [][]byte {
	m := samples.Network(1, 1000)
	change(&m)
	files := m.Play()
	return [][]byte{files.Recording, files.Diagnostics[0], files.Diagnostics[1]}
}

// expectFolder checks that a folder's files agree with each other, and returns its snapshot's tick and its report.
func expectFolder(t *testing.T, r *analysis.Result) (nova.Tick, string) {
	t.Helper()
	folder, err := repro.NewFolder(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	report := string(render.BugReportFile(repro.NewBugReport(r, explain.Match(r), folder)))
	if len(folder.Files) == 0 {
		return 0, report
	}
	replay, before := parse(folder.Files["match.novaplay"]), parse(folder.Files["before.novasnap"])
	p, problem := player.Options{Rules: r.Build.Rules.ChangesTo(r.Host.Rules), Build: r.Build}.Open(replay)
	if problem != nil || p.PlayTo(before.LastTick) != nil || p.Kernel.Hash() != before.Snapshot.StateHash {
		t.Fatalf("the replay does not lead to the snapshot: %v", problem)
	}
	if problem := p.PlayTo(p.End()); problem != nil || replay.Damage != nil {
		t.Errorf("the replay does not verify: %v, %v", problem, replay.Damage)
	}
	trace, _ := hashtrace.Read(bytes.NewReader(folder.Files["expected.tsv"]))
	base := r.Build
	for !base.IsBuiltIn() {
		base = base.Base
	}
	options := diff.Options{Build: base.Name}
	for _, change := range base.Rules.ChangesTo(r.Host.Rules) {
		options.Rules = append(options.Rules, change.String())
	}
	logged, _ := diff.Read(bytes.NewReader(folder.Files["expected.tsv"]))
	compared := diff.Files(diff.FromRecording("", replay), logged, options)
	_, covered := trace.At(before.LastTick)
	if !covered || !*compared.Equal || *compared.LastAgreeingTick != replay.LastTick {
		t.Errorf("the hashes are not the replay's: %q", compared.Summary)
	}
	if r.Crash != nil {
		throws, _ := player.Options{}.Open(parse(folder.Files["throws.novarec"]))
		throws.Strict = true
		if throws.PlayTo(throws.End()) == nil || throws.Throw == nil || throws.Throw.Tick != before.LastTick+1 {
			t.Errorf("the file of the throw gives %v", throws.Throw)
		}
	}
	return before.LastTick, report
}

func TestEveryKindOfFindingGetsAReproduction(t *testing.T) {
	older, _ := builds.All.Find("e80ccf2")
	newer, _ := builds.All.Find("e4a4cb1")
	for name, test := range map[string]struct {
		files  [][]byte
		before nova.Tick
		phrase string
	}{
		"a rule": {
			sample("desync"), 2004, "novarec reduce --rule combat.kinetic_against_light_percent=90 match.novaplay",
		},
		"the host": {
			[][]byte{testdata["crash.novarec"]}, 8, "a map of 32 by 32 cells, an entity capacity of 4, 2 teams",
		},
		"timing":           {sample("timing"), 1150, "only one client holds it"},
		"a crash":          {[][]byte{testdata["crash.novarec"]}, 8, "novarec reduce throws.novarec"},
		"no desync":        {[][]byte{testdata["match.novarec"]}, 0, "nothing to reproduce"},
		"an unknown start": {[][]byte{samples.Tiny()[recording.Diagnostic]}, 0, "there is no replay"},
		"two builds": {played(func(m *lockstep.Match) {
			m.Start, m.Rules = newer.Opening(1, [2]nova.Faction{}), [2]*rules.Set{1: older.Rules}
		}), 3, "novarec verify --build e80ccf2 match.novaplay"},
	} {
		t.Run(name, func(t *testing.T) {
			before, report := expectFolder(t, analyse(t, "file", analysis.Options{}, test.files...))
			if strings.Contains(report, "network timing") && strings.Contains(report, "Break") {
				t.Errorf("a timing desync has no tick to break at:\n%s", report)
			}
			if before != test.before || !strings.Contains(report, test.phrase) || strings.Contains(report, "Warning") {
				t.Errorf("want tick %d and %q, got tick %d and:\n%s", test.before, test.phrase, before, report)
			}
		})
	}
}

func TestTheReproductionOfALostCommandStopsBeforeItsTick(t *testing.T) {
	var lost command.Record
	r := analyse(t, "file", noSearch, played(func(m *lockstep.Match) {
		m.Tampers[0] = func(k *sim.Kernel, batch []command.Record) []command.Record {
			if k.Tick()+1 != 9 {
				return batch
			}
			lost = batch[0]
			return batch[1:]
		}
	})...)
	// The search has its own tests, and takes seconds to rule out every other cause.
	proof := search.Proof{Hypothesis: search.WrongCommand{Record: lost, Mishap: search.Skipped}, After: 8}
	r.Clients[0].Causes = []search.Finding{{Proof: proof, FirstTick: 9, LastTick: 9}}
	before, report := expectFolder(t, r)
	for _, want := range []string{"StepTick at the start of tick 9", "On slot 0, in tick 9, "} {
		if before != 8 || !strings.Contains(report, want) || strings.Contains(report, "Warning") {
			t.Errorf("want tick 8 and %q, got tick %d and:\n%s", want, before, report)
		}
	}
}

func TestALearnedBuildGoesWithItsReproduction(t *testing.T) {
	next := builds.Newest.Derive("next", rules.Current.ChangesTo(samples.Changed("economy.harvest_rate=3"))...)
	r := analyse(t, "file", analysis.Options{}, played(func(m *lockstep.Match) {
		m.Start = next.Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
		m.Tampers[1] = samples.Before(420, func(s *state.State) { s.Economy.Fields[4].Remaining++ })
	})...)
	folder, err := repro.NewFolder(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	list, err := builds.All.Parse("clean-run.toml", folder.Files["clean-run.toml"])
	if err != nil {
		t.Fatal(err)
	}
	p, problem := player.Options{Builds: list}.Open(parse(folder.Files["match.novaplay"]))
	if problem != nil || p.PlayTo(p.End()) != nil || p.Build.Name != "clean-run" {
		t.Errorf("the replay does not verify under %s: %v", folder.Files["clean-run.toml"], problem)
	}
	_, report := expectFolder(t, r)
	for _, want := range []string{"novarec diff --builds clean-run.toml match.novaplay", "On slot 1, in one of ticks"} {
		if !strings.Contains(report, want) {
			t.Errorf("%q is not in:\n%s", want, report)
		}
	}
}

func TestTwoDiagnosticsAloneStartFromTheStandardOpening(t *testing.T) {
	before, report := expectFolder(t, analyse(t, "file", noSearch, sample("desync")[1:]...))
	if before != 2000 || !strings.Contains(report, "standard opening") {
		t.Errorf("got tick %d and:\n%s", before, report)
	}
}

func TestASnapshotThatLosesStateGetsAWarning(t *testing.T) {
	files := played(func(m *lockstep.Match) {
		// Selling the first of two producers leaves a gap at position 0.
		sold := m.Start.Stage(0, rules.Barracks, state.CellAt(20, 20))
		kept := m.Start.Stage(0, rules.Barracks, state.CellAt(30, 20))
		m.Start.Edit(func(s *state.State) {
			s.Production.Positions[0].Entity, s.Production.Positions[1].Entity, s.Production.Taken = sold, kept, 0b11
			s.Entities.Despawn(sold.Index())
		})
		m.Tampers[1] = samples.Before(70, func(s *state.State) { s.Economy.Fields[4].Remaining++ })
	})
	result := analyse(t, "file", noSearch, files...)
	_, report := expectFolder(t, result)
	if !strings.Contains(report, "Warning: the snapshot loses the gaps in the producer") {
		t.Error(report)
	}
}

func TestAFileNameStaysTextInMarkdown(t *testing.T) {
	const name = "a ```\n# b [c](http://d) <img> @e"
	result := analyse(t, name, noSearch, testdata["match.novarec"][:50000])
	report := string(render.BugReportFile(repro.NewBugReport(result, explain.Match(result), nil)))
	for _, want := range []string{
		"a ```` ```\\n# ```` b `[c](http://d)` `<img>` `@e` was used",
		"\n````\na ```\\n# b [c](http://d) <img> @e\n````\n",
	} {
		if !strings.Contains(report, want) {
			t.Errorf("%q is not in:\n%s", want, report)
		}
	}
}

func TestAClientWithNoProvenCauseGetsAReproduction(t *testing.T) {
	r := analyse(t, "file", noSearch, sample("desync")...)
	r.Cutoff = analysis.OutOfWork // as a search that finds nothing leaves it
	before, report := expectFolder(t, r)
	const want = "No cause is proven. Slot 1 first differed in one of ticks 2001 to 2050. Look at "
	if before != 2000 || !strings.Contains(report, want) {
		t.Errorf("got tick %d and:\n%s", before, report)
	}
}

func TestTheCommandsForAnOlderBuildKeepTheUsersRules(t *testing.T) {
	older, _ := builds.All.Find("e80ccf2")
	newer, _ := builds.All.Find("e4a4cb1")
	options := noSearch
	options.Playing = playing(t, "", "construction.sell_refund_percent=60")
	files := played(func(m *lockstep.Match) {
		m.Start, m.Rules = newer.Opening(1, [2]nova.Faction{}), [2]*rules.Set{1: older.Rules}
	})
	_, report := expectFolder(t, analyse(t, "file", options, files[1:]...))
	if !strings.Contains(report, "verify --build e80ccf2 --rule construction.sell_refund_percent=60 match.novaplay") {
		t.Error(report)
	}
}
