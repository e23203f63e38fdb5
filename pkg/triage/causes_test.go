package triage_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/triage"
)

// accountOf returns the titles and paragraphs of a report's text.
func accountOf(r *analysis.Result) string {
	account := explain.Match(r)
	lines := account.Summary
	for _, s := range account.Sections {
		lines = append(append(lines, s.Title+":"), s.Paragraphs...)
	}
	return strings.Join(lines, "\n")
}

func expectInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}

func TestChangedCodeIsToldByItsEffectAndItsMethod(t *testing.T) {
	files := playUnder(nil, samples.Changed("economy.gather_drains_field=off"))
	result := analyse(t, files, analysis.Options{})
	report := reportOf(result)
	const method = "EconomySystem.ExecuteHarvestOrder"
	if first := report.Causes[0]; first.Kind != triage.ChangedRule || first.Places[0] != method ||
		report.Places[0] != method || len(report.Places) > 8 {
		t.Fatalf("the places are %v, and the first cause is %+v", report.Places, first)
	}
	expectInOrder(t, accountOf(result), "ran different economy code", "what is gathered is taken from the field",
		"the reserve of Aetherium field", " stayed ", "where build adff15f has ",
		"Look at "+method, "(Simulation/Economy/EconomySystem.cs)")
	expectPlayReproduces(t, files, report)
}

func TestARefusedCommandComesFirstWithItsChecks(t *testing.T) {
	result := analyse(t, playUnder(nil, samples.Changed("construction.build_radius=0")), analysis.Options{})
	expectInOrder(t, accountOf(result), "What happened:", "PlaceBuilding", "was refused",
		"where build adff15f applies it", "The checks of that command", "Causes that fit equally well:")
	first := reportOf(result).Causes[0]
	if first.Kind != triage.ChangedRule || first.Command == nil || len(first.Checks) == 0 {
		t.Errorf("the first cause is %+v", first)
	}
}

// withSnapshots triages a match together with the snapshots that slot 1 saved after each tick.
func withSnapshots(t *testing.T, m lockstep.Match) (*triage.Report, *analysis.Result) {
	t.Helper()
	folder := t.TempDir()
	save := func(name string, data []byte) {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	m.Observers[1] = func(k *sim.Kernel) { save(fmt.Sprint(k.Tick(), ".novasnap"), k.State().Snapshot().Bytes()) }
	match := m.Play()
	save("match.novarec", match.Recording)
	save("slot0.novadiag", match.Diagnostics[0])
	save("slot1.novadiag", match.Diagnostics[1])
	inputs := triage.Open([]string{folder}, triage.OpenOptions{})
	defer inputs.Close()
	report, result, err := inputs.Matches[0].Examine(t.Context(), triage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report, result
}

func TestSnapshotsProveAFaultThatNoSearchWouldGuess(t *testing.T) {
	m := samples.Network(1, 100)
	m.Tampers[1] = samples.Before(12, func(s *state.State) {
		e := entityWhere(s, func(e *state.Entity) bool { return e.Speed > 0 })
		e.X, e.Y = e.X+48611, e.Y-30707
	})
	report, result := withSnapshots(t, m)
	first := report.Causes[0]
	if !first.Proven || first.FirstTick != 12 || first.LastTick != 12 ||
		report.Places[0] != "MovementSystem.ExecuteTick" {
		t.Errorf("the places are %v: %s", report.Places, accountOf(result))
	}
}

func TestSnapshotsProveAChangedRuleThroughToTheDesync(t *testing.T) {
	m := samples.Network(1, 400)
	m.Rules[1] = samples.Changed("construction.work_rate=1.25")
	report, result := withSnapshots(t, m)
	isTrue := func(c triage.Cause) bool { return c.Rule != nil && c.Rule.Now == "1.25" }
	if result.Clients[1].FirstWrong == nil || slices.IndexFunc(report.Causes, isTrue) != 0 {
		t.Error(accountOf(result))
	}
}

func TestASnapshotStandsInForADiagnosticUnderALearnedBuild(t *testing.T) {
	next := builds.Newest.Derive("next", rules.Current.ChangesTo(samples.Changed("economy.harvest_rate=3"))...)
	m := samples.Network(1, 500)
	m.Start = next.Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
	// These are more refused orders than are tried for a bare hash.
	m.Tampers[1] = samples.Before(450, func(s *state.State) { s.Kernel.Ingress[1].NextSequence += 100 })
	match, folder := m.Play(), t.TempDir()
	for name, data := range map[string][]byte{
		"match.novarec": match.Recording, "slot0.novadiag": match.Diagnostics[0],
		"slot1.novasnap": parsed("", match.Diagnostics[1]).Recording.Snapshot.Bytes(),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	inputs := triage.Open([]string{folder}, triage.OpenOptions{})
	defer inputs.Close()
	report := inputs.Matches[0].Triage(t.Context(), triage.Options{})
	if report.Verdict != triage.Timing || len(report.SharedRules) != 1 {
		t.Errorf("%s: %q", report.Verdict, report.Summary)
	}
}

func TestAReportOfTwoUnprovenClientsFitsOneScreen(t *testing.T) {
	spoil := func(slot nova.Slot) lockstep.Tamper {
		return samples.Before(20, func(s *state.State) {
			e := entityWhere(s, func(e *state.Entity) bool { return e.Speed > 0 && e.Owner == slot })
			e.X, e.Y, e.Health = e.X+48611, e.Y-30707, e.Health-3
			s.Economy.Players[slot].Credits++
			s.Economy.Fields[3+slot].Remaining++
		})
	}
	result := analyse(t, filesOf(playWith(spoil(0), spoil(1))), analysis.Options{Budget: noSearch.Budget})
	result.Cutoff = analysis.OutOfWork // as a search that finds nothing leaves it
	var out strings.Builder
	p := render.New(&out, render.Table, false)
	p.Triage(reportOf(result), explain.Match(result))
	if err := p.Flush(); err != nil {
		t.Fatal(err)
	}
	text := out.String()
	if strings.Count(text, "\n") > 40 || strings.Count(text, "No cause is proven") != 2 {
		t.Errorf("%d lines:\n%s", strings.Count(text, "\n"), text)
	}
}
