package triage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
	"github.com/novarec/novarec/pkg/triage"
)

// These tests use matches of builds that novarec does not know, played by our own model of the relay and its clients.

// busy has commands in flight at most checkpoints.
func busy(ticks nova.Tick) lockstep.Match {
	m := samples.Network(3, ticks)
	m.QuietUntil, m.Pace, m.Folly = 0, 1, 0.9
	return m
}

// drawsAt is a fault that the search proves at once. It changes both words of the random generator.
func drawsAt(tick nova.Tick) lockstep.Tamper { return interfere(search.RandomDraws{Count: 3}, tick) }

func summaryOf(report *triage.Report) string { return strings.Join(report.Summary, " ") }

var reducedHashings = []lockstep.Hashing{
	{Form: state.NoIngress}, {Form: state.NoIngress, Reduced: true},
	{Form: state.NothingInFlight}, {Form: state.NothingInFlight, Reduced: true},
}

func TestAFaultIsProvenInEveryFormOfTheHash(t *testing.T) {
	for _, hashing := range reducedHashings {
		m := busy(400)
		m.Hashing, m.Tampers[1] = [2]lockstep.Hashing{hashing, hashing}, drawsAt(320)
		files := filesOf(m.Play())
		subsets := []int{allFiles, recordingAlone}
		if hashing.Reduced {
			subsets = []int{bothDiagnostics, 0b110}
		}
		for _, subset := range subsets {
			report := triageOne(t, pick(files, subset), triage.Options{})
			if !slices.Equal(report.FaultySlots, []nova.Slot{1}) || len(report.Causes) == 0 ||
				!report.Causes[0].Proven || len(report.Differences) != 2 {
				t.Errorf("%v, files %03b: %q with %v", hashing, subset, report.Summary, report.Differences)
			}
			if subset != bothDiagnostics && !strings.Contains(summaryOf(report), hashing.Form.String()) {
				t.Errorf("%v, files %03b: the form is not named: %q", hashing, subset, report.Summary)
			}
		}
		// Such a hash leaves timing no excuse, so it names the client before any search.
		report := triageOne(t, pick(files, recordingAlone), noSearch)
		if !slices.Equal(report.FaultySlots, []nova.Slot{1}) {
			t.Errorf("%v, the hashes alone: %q", hashing, report.Summary)
		}
	}
}

func TestTheClientThatHashesTheWholeStateIsTheOlder(t *testing.T) {
	for _, hashing := range reducedHashings {
		for newer := range nova.Slot(2) {
			m := busy(400)
			m.Latency, m.Jitter, m.Hashing[newer] = 0, 0, hashing
			report := triageOne(t, filesOf(m.Play()), triage.Options{})
			// To store nothing in flight is also what it takes for a command to be late, unless it is the client's own.
			isOwn := func(f triage.Flight) bool { return f.Slot == newer }
			if hashing == reducedHashings[3] && !slices.ContainsFunc(report.InFlight, isOwn) {
				if report.Verdict != triage.Timing {
					t.Errorf("%v on slot %d: %q", hashing, newer, report.Summary)
				}
			} else if !slices.Equal(report.FaultySlots, []nova.Slot{1 - newer}) ||
				report.Causes[0].Kind != triage.OlderBuild {
				t.Errorf("%v on slot %d: %q", hashing, newer, report.Summary)
			}
		}
	}
	m := busy(400)
	m.Hashing = [2]lockstep.Hashing{{Form: state.NoIngress}, {Form: state.NothingInFlight}}
	m.Latency, m.Jitter = 0, 0
	if report := triageOne(t, filesOf(m.Play()), triage.Options{}); report.Verdict != triage.Undetermined {
		t.Errorf("two newer forms: %q", report.Summary)
	}
}

func TestABuildFileIsToldFromItsBase(t *testing.T) {
	const rule = "economy.harvest_rate=3"
	m := samples.Network(1, 1000)
	m.Rules[0] = samples.Changed(rule)
	files := filesOf(m.Play())
	if report := triageOne(t, files, triage.Options{}); !strings.Contains(summaryOf(report), "slot 1 is the outdated") {
		t.Errorf("with no build file: %q", report.Summary)
	}
	for _, subset := range []int{allFiles, bothDiagnostics, recordingAlone} {
		report := triageOne(t, pick(files, subset), triage.Options{Builds: buildFile(t, "[rules]\n"+rule)})
		if !slices.Equal(report.FaultySlots, []nova.Slot{1}) || report.Causes[0].Kind != triage.OlderBuild ||
			!slices.Equal(report.ClientBuilds[0], []string{"next"}) || report.Causes[0].Rule.Now != "2" {
			t.Errorf("files %03b: %v: %q", subset, report.ClientBuilds, report.Summary)
		}
	}
}

func TestTerrainIsNamedAndCanBeGiven(t *testing.T) {
	var cells []string
	for y := range 12 {
		cells = append(cells, fmt.Sprintf("[15, %d], [12, %d]", y, y+12))
	}
	paths := buildFile(t, "[terrain]\nblocked = ["+strings.Join(cells, ", ")+"]")
	known, err := builds.Load(paths...)
	if err != nil {
		t.Fatal(err)
	}
	m := samples.Network(1, 1000)
	m.Start, m.Tampers[1] = known[len(known)-1].Opening(1, [2]nova.Faction{0, 1}), drawsAt(920)
	files := filesOf(m.Play())
	report := triageOne(t, files, noSearch)
	if report.FaultySlots != nil || !strings.Contains(summaryOf(report), "24 blocked cells") {
		t.Errorf("with no build file: %q", report.Summary)
	}
	report = triageOne(t, files, triage.Options{Builds: paths})
	if !slices.Equal(report.FaultySlots, []nova.Slot{1}) || !report.Causes[0].Proven {
		t.Errorf("with it: %q", report.Summary)
	}
}

// withBlock108 adds a block whose last byte changes at a tick, or never for 0.
func withBlock108(changesAt nova.Tick) lockstep.Layout {
	return func(s *state.State, blocks []snapshot.Block) []snapshot.Block {
		content := []byte{1, 0, 0}
		if changesAt != 0 && s.Kernel.Tick >= changesAt {
			content[2] = 9
		}
		return append(blocks, snapshot.Block{ID: 108, Content: content})
	}
}

func TestClientsThatCannotBePlayedAreComparedWithEachOther(t *testing.T) {
	timing, inField, inNewBlock := busy(1000), samples.Network(1, 200), samples.Network(1, 200)
	timing.Layouts = [2]lockstep.Layout{withBlock108(0), withBlock108(0)}
	inField.Layouts, inField.Tampers[1] = timing.Layouts, richer(120, 4)
	inNewBlock.Layouts = [2]lockstep.Layout{withBlock108(0), withBlock108(120)}
	for _, subset := range []int{allFiles, bothDiagnostics} {
		report := triageOne(t, pick(filesOf(timing.Play()), subset), triage.Options{})
		if report.Verdict != triage.Timing || len(report.InFlight) == 0 {
			t.Errorf("timing, files %03b: %q", subset, report.Summary)
		}
		report = triageOne(t, pick(filesOf(inField.Play()), subset), triage.Options{})
		if report.FaultySlots != nil || report.Differences[0].Path != "economy.fields[4].remaining" ||
			report.Systems[0] != "economy" || len(report.Needs) > 0 {
			t.Errorf("a field, files %03b: %+v", subset, report)
		}
		report = triageOne(t, pick(filesOf(inNewBlock.Play()), subset), triage.Options{})
		if report.FaultySlots != nil || report.Differences[0].Block != 108 ||
			!strings.Contains(summaryOf(report), "first at offset 2") {
			t.Errorf("the new block, files %03b: %q", subset, report.Summary)
		}
	}
}

func TestABuildOfBothClientsIsLearned(t *testing.T) {
	// The first changes the fingerprint, and the second does not.
	for _, rule := range []string{"construction.alliance.refinery.build_ticks=100", "economy.harvest_rate=3"} {
		changes, err := rules.ParseChanges(rule)
		if err != nil {
			t.Fatal(err)
		}
		m := samples.Network(1, 600)
		m.Start = builds.Newest.Derive("next", changes...).Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
		m.Tampers[0] = drawsAt(570)
		report := triageOne(t, filesOf(m.Play()), triage.Options{})
		if !slices.Equal(report.FaultySlots, []nova.Slot{0}) || !report.Causes[0].Proven ||
			len(report.SharedRules) != 1 || !strings.Contains(summaryOf(report), "novarec learn file2 file0 file1 -o") {
			t.Fatalf("%s: %q", rule, report.Summary)
		}
		if learned := report.SharedRules[0]; learned.Name+"="+string(learned.Now) != rule {
			t.Errorf("%s is learned as %v", rule, learned)
		}
	}
}

func TestAnUnknownCommandPointsToANewerBuild(t *testing.T) {
	match := playWith(nil, richer(220, 4))
	var files []triage.File
	for slot, data := range match.Diagnostics {
		own, _ := recording.Parse(data)
		commands := slices.Collect(own.Commands())
		stored := slices.Clone(commands[0].Bytes())
		stored[15] = 18 // its kind
		commands[0], _ = command.Parse(stored)
		files = append(files, parsed("diagnostic", diagnostic.Encode(nova.Slot(slot), own.Snapshot, commands)))
	}
	report := triageOne(t, files, noSearch)
	if len(report.Needs) > 0 || len(report.Differences) != 1 || !strings.Contains(summaryOf(report), "a newer build") {
		t.Errorf("it needs %q: %q", report.Needs, report.Summary)
	}
}
