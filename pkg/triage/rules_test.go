package triage_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/triage"
)

func playUnder(first, second *rules.Set) []triage.File {
	m := samples.Network(1, 1000)
	m.Rules = [2]*rules.Set{first, second}
	return filesOf(m.Play())
}

// expectPlayReproduces plays the recording as `novarec play --rule` does, for every rule that the report proves.
func expectPlayReproduces(t *testing.T, files []triage.File, report *triage.Report) {
	t.Helper()
	for _, cause := range report.Causes {
		if cause.Kind != triage.ChangedRule {
			continue
		}
		rule := cause.Rule.Name + "=" + string(cause.Rule.Now)
		options, err := player.ParseOptions("", []string{rule})
		if err != nil {
			t.Fatal(err)
		}
		p, _ := options.Open(files[2].Recording)
		err = p.PlayAll(t.Context(), nil, nil)
		if err != nil || p.MatchingSlot == nil || *p.MatchingSlot != cause.Slot {
			t.Errorf("play --rule %s does not reproduce slot %d: %v", rule, cause.Slot, err)
		}
	}
}

func TestAChangedRuleIsNamedAndPlayReproducesIt(t *testing.T) {
	for _, c := range []struct {
		change, system string
		subset         int
	}{
		{"economy.harvest_rate=3", "economy", allFiles},
		{"production.spawns_at_building=off", "production", bothDiagnostics},
		{"construction.sites_have_role=off", "construction", recordingAlone},
	} {
		files := playUnder(samples.Changed(c.change), nil)
		result := analyse(t, pick(files, c.subset), analysis.Options{})
		report := reportOf(result)
		if report.Verdict != triage.Diverged || report.Causes[0].Rule == nil || !report.SearchComplete {
			t.Fatalf("%s: %q %+v", c.change, report.Summary, report.Causes)
		}
		first := report.Causes[0]
		got := first.Rule.Name + "=" + string(first.Rule.Now)
		if got != c.change || first.Slot != 0 || first.System != c.system || report.Systems[0] != c.system {
			t.Errorf("%s was taken for %s on slot %d, in %s of %v", c.change, got, first.Slot, first.System,
				report.Systems)
		}
		expectPlayReproduces(t, files, report)
		checkProofs(t, files, result, map[triage.CauseKind]int{})
	}
}

func TestARuleOfBothClientsIsNamedAndTriageGoesOnUnderIt(t *testing.T) {
	m := samples.Network(1, 1000)
	shared := samples.Changed("economy.harvest_rate=3")
	m.Rules, m.Tampers[1] = [2]*rules.Set{shared, shared}, richer(920, 4)
	report := triageOne(t, filesOf(m.Play()), triage.Options{})
	want := []triage.Rule{{Name: "economy.harvest_rate", Was: "2", Now: "3"}}
	if !slices.Equal(report.FaultySlots, []nova.Slot{1}) || !slices.Equal(report.SharedRules, want) ||
		!report.Causes[0].Proven {
		t.Errorf("%q with %+v", report.Summary, report.Causes)
	}
	if report.ClientBuilds[0] != nil {
		t.Errorf("no known build reproduces slot 0, and it is said to be %v", report.ClientBuilds[0])
	}
}

func TestClientsOfAnUnknownBuildThatAgreeAreTiming(t *testing.T) {
	m := samples.Network(3, 3000)
	m.QuietUntil, m.Tampers[0], m.Tampers[1] = 300, richer(70, 4), richer(70, 4)
	for _, subset := range []int{allFiles, bothDiagnostics} {
		if report := triageOne(t, pick(filesOf(m.Play()), subset), noSearch); report.Verdict != triage.Timing {
			t.Errorf("files %03b: %q", subset, report.Summary)
		}
	}
}

func TestTwoBuildsAreNamedFromAnyTwoHashes(t *testing.T) {
	older, _ := builds.All.Find("e80ccf2")
	newer, _ := builds.All.Find("e4a4cb1")
	m := samples.Network(1, 300)
	m.Start = newer.Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
	m.Rules[1] = older.Rules
	files := filesOf(m.Play())
	for _, subset := range []int{allFiles, bothDiagnostics, recordingAlone} {
		result := analyse(t, pick(files, subset), analysis.Options{Budget: noSearch.Budget})
		report := reportOf(result)
		if !slices.Equal(report.FaultySlots, []nova.Slot{1}) || report.Causes[0].Kind != triage.OlderBuild {
			t.Fatalf("files %03b: %q", subset, report.Summary)
		}
		got := report.ClientBuilds
		if !slices.Equal(got[0], []string{newer.Name}) || !slices.Contains(got[1], older.Name) {
			t.Errorf("files %03b: the builds are %v", subset, got)
		}
		if report.Causes[0].Rule.Name != "construction.sites_have_role" ||
			!strings.HasPrefix(report.Summary[1], "Neither") {
			t.Errorf("files %03b: %q and %+v", subset, report.Summary, report.Causes[0].Rule)
		}
		checkProofs(t, files, result, map[triage.CauseKind]int{})
	}
}

func TestEveryBuildIsTriagedFromItsDiagnosticsAlone(t *testing.T) {
	for _, build := range builds.All {
		m := samples.Network(2, 200)
		m.Start, m.Tampers[0] = build.Opening(2, [2]nova.Faction{nova.Legion, nova.Legion}), richer(170, 1)
		report := triageOne(t, pick(filesOf(m.Play()), bothDiagnostics), noSearch)
		if !slices.Equal(report.FaultySlots, []nova.Slot{0}) || !slices.Contains(report.ClientBuilds[1], build.Name) {
			t.Errorf("%s: %q, with the builds %v", build, report.Summary, report.ClientBuilds)
		}
	}
}

func TestATraceFindsItsClientAndFixesTheTick(t *testing.T) {
	m := samples.Network(1, 400)
	m.Tampers[1] = richer(220, 4)
	var traces []*analysis.Trace
	for slot, name := range []string{"sound", "faulty"} {
		trace := &analysis.Trace{Name: name, Trace: &hashtrace.Trace{}}
		m.Observers[slot] = func(k *sim.Kernel) {
			trace.Rows = append(trace.Rows, hashtrace.RowOf(k.State().Snapshot()))
		}
		traces = append(traces, trace)
	}
	report := reportOf(analyse(t, filesOf(m.Play()), analysis.Options{Traces: traces}))
	if cause := report.Causes[0]; !cause.Proven || cause.FirstTick != 220 || cause.LastTick != 220 {
		t.Errorf("the cause is %+v", cause)
	}
	const want = "faulty is the trace of slot 1. It leaves the re-simulation at tick 220, in economy."
	if !slices.Contains(report.Summary, want) {
		t.Errorf("got %q", report.Summary)
	}
}

func TestRenumberedEntitiesComeAfterTheRealDifference(t *testing.T) {
	infantry := rules.DefinitionOf(nova.Alliance, rules.BasicInfantry)
	spawn := func(tick nova.Tick, definition rules.DefinitionID, x uint16) lockstep.Tamper {
		return samples.Before(tick, func(s *state.State) {
			s.Entities.Spawn(state.NewEntity(rules.Current, 0, definition, state.Cell{X: x, Y: 10}))
		})
	}
	clean := analyse(t, filesOf(playWith(nil, richer(20, 4))), analysis.Options{Budget: noSearch.Budget})
	if born := clean.Window.End().Entities.At(4); born == nil {
		t.Fatal("nothing spawns in the window, so nothing can be renumbered")
	}
	result := analyse(t, filesOf(playWith(nil, spawn(1, infantry, 5))), analysis.Options{Budget: noSearch.Budget})
	renumbering := result.Clients[1].Renumbering
	if renumbering == nil || renumbering.Moves[0] != (analysis.IndexMove{Clean: 4, Client: 5}) {
		t.Fatalf("got %+v", renumbering)
	}
	for _, d := range renumbering.Differences {
		if d.Field().Path.Name == "role" {
			t.Errorf("%s compares two different entities", d.Field().Path)
		}
	}
	if first := reportOf(result).Differences[0]; strings.HasSuffix(first.Path, ".role") {
		t.Errorf("the first difference is %+v", first)
	}
}
