package triage_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/playback"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
	"github.com/novarec/novarec/pkg/triage"
)

// A savedMatch is a desync whose clients saved their states for its last 50 ticks.
type savedMatch struct {
	t      *testing.T
	folder string
	states [2][]*snapshot.Snapshot
}

func saveMatch(t *testing.T, m lockstep.Match) *savedMatch {
	saved := &savedMatch{t: t, folder: t.TempDir()}
	for slot, layout := range m.Layouts {
		m.Observers[slot] = func(k *sim.Kernel) {
			snap := k.State().Snapshot()
			if layout != nil {
				snap = snapshot.New(layout(k.State(), snap.Blocks))
			}
			saved.states[slot] = append(saved.states[slot], snap)
		}
	}
	files := m.Play()
	for slot, states := range saved.states {
		saved.states[slot] = states[files.DesyncTick-50 : files.DesyncTick]
	}
	saved.write("bug/match", files.Recording)
	saved.write("bug/slot0", files.Diagnostics[0])
	saved.write("bug/slot1", files.Diagnostics[1])
	return saved
}

func (m *savedMatch) write(name string, data []byte) {
	path := filepath.Join(m.folder, name)
	if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, data, 0o600) != nil {
		m.t.Fatal("cannot write", path)
	}
}

func (m *savedMatch) run(name string, states []*snapshot.Snapshot) string {
	for _, snap := range states {
		m.write(name+"/"+snap.StateHash.String(), snap.Bytes())
	}
	return name
}

// log adds shift to every tick.
func (m *savedMatch) log(name string, states []*snapshot.Snapshot, shift nova.Tick) string {
	var text []byte
	for _, snap := range states {
		row := hashtrace.RowOf(snap)
		row.Tick += shift
		text = row.Append(text)
	}
	m.write(name, text)
	return name
}

// reasons say why each stray was set aside, by its base name.
type reasons map[string]string

// examine takes paths that hold one match.
func examine(t *testing.T, options triage.Options, paths ...string) (*triage.Report, reasons) {
	t.Helper()
	in := triage.Open(paths, triage.OpenOptions{})
	defer in.Close()
	if len(in.Matches) != 1 {
		t.Fatalf("%v hold %d matches: %v", paths, len(in.Matches), in.Errors)
	}
	report, _, err := in.Matches[0].Examine(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	strays := reasons{}
	for _, stray := range in.Strays() {
		strays[filepath.Base(stray.File)] = stray.Reason
	}
	return report, strays
}

// expect takes as want each trace's file, slot, first tick and fields, and as strays a phrase of each one's reason.
func (m *savedMatch) expect(options triage.Options, want string, strays reasons, names ...string) *triage.Report {
	m.t.Helper()
	var paths []string
	for _, name := range names {
		paths = append(paths, filepath.Join(m.folder, name))
	}
	report, given := examine(m.t, options, paths...)
	got := []any{}
	for _, trace := range report.Traces {
		got = append(got, filepath.Base(trace.File), trace.Slot, trace.FirstDivergingTick, trace.Fields)
	}
	if text, _ := json.Marshal(got); string(text) != want || len(given) != len(strays) {
		m.t.Errorf("%v: got %s and the strays %v, want %s: %q", names, text, given, want, report.Summary)
	}
	for name, phrase := range strays {
		if !strings.Contains(given[name], phrase) {
			m.t.Errorf("%s is set aside as %q, want %q", name, given[name], phrase)
		}
	}
	return report
}

// harvesting is a match in which slot 1 has another rate, which first matters at tick 227.
func harvesting(t *testing.T, rate string) *savedMatch {
	m := samples.Network(19, 300)
	m.Latency, m.Jitter, m.Rules[1] = 0, 0, samples.Changed("economy.harvest_rate="+rate)
	return saveMatch(t, m)
}

func TestATraceCountsOnlyIfItIsShownToBeAClients(t *testing.T) {
	const fields = `["entities[7].cargo_ae","economy.fields[1].remaining"]`
	m := harvesting(t, "3")
	good, bad, other := m.states[0], m.states[1], harvesting(t, "1").states[1]
	nobodys := reasons{m.log("nobodys", other[:47], 0): "nothing shows whose"}
	for _, test := range []struct {
		want   string
		strays reasons
		names  []string
	}{
		{`["run",1,227,` + fields + `]`, nil, []string{"bug", m.run("run", bad), m.log("log", bad, 0)}},
		{`["log",1,227,[]]`, nobodys, []string{"nobodys", "bug", "log"}},
		{`[]`, reasons{"late": "one tick off"}, []string{"bug", m.log("late", bad, 1)}},
		{`["both",1,227,[]]`, nil, []string{"bug", m.log("both", slices.Concat(other, bad), 0)}},
		{`[]`, reasons{"mixed": "make one run"}, []string{"bug", m.run("mixed", slices.Concat(good, bad))}},
		// A snapshot of each client stands in for its diagnostic.
		{fmt.Sprintf(`["%s",0,null,[],"%s",1,250,%s]`, good[49].StateHash, bad[49].StateHash, fields),
			nil, []string{"bug/match", m.run("ends", []*snapshot.Snapshot{good[49], bad[49]})}},
	} {
		for range 2 {
			noSearch := triage.Options{Budget: new(time.Duration(0))}
			if report := m.expect(noSearch, test.want, test.strays, test.names...); report.Verdict != triage.Diverged {
				t.Errorf("%v: got %s", test.names, report.Verdict)
			}
			slices.Reverse(test.names)
		}
	}

	// Neither of these reaches the desync, so only the cause can show whose they are.
	report := m.expect(triage.Options{}, `["two",1,227,`+fields+`]`, nobodys,
		"bug", "nobodys", m.run("two", bad[25:27]))
	alone := m.expect(triage.Options{}, `[]`, nobodys, "nobodys", "bug")
	for _, c := range [][]triage.Cause{report.Causes, alone.Causes} {
		if len(c) == 0 || !c[0].Proven || c[0].Rule == nil || c[0].Rule.Now != "3" {
			t.Errorf("got %+v", c)
		}
	}
}

func TestRunsOfAnUnplayableBuildGiveTheFirstField(t *testing.T) {
	match := samples.Network(1, 200)
	match.Tampers[1] = both(richer(120, 4), samples.Before(130, func(s *state.State) { s.Entities.Slots[0].Health-- }))
	newer := func(_ *state.State, blocks []snapshot.Block) []snapshot.Block {
		return append(blocks, snapshot.Block{ID: 108, Content: []byte{1}})
	}
	match.Layouts = [2]lockstep.Layout{newer, newer}
	m := saveMatch(t, match)
	const first = `120,["economy.fields[4].remaining"]`
	report := m.expect(triage.Options{}, `["a",0,`+first+`,"b",1,`+first+`]`, nil,
		"bug", m.run("a", m.states[0]), m.run("b", m.states[1]))
	if report.Systems[0] != "economy" || !strings.HasPrefix(report.Places[0], "EconomySystem.") {
		t.Errorf("got %v and %v", report.Systems, report.Places)
	}
}

func TestAwkwardLogsCostNoProof(t *testing.T) {
	for _, test := range []struct {
		match, log string
		traces     int
	}{
		{corpus.Path(t, "changed", "c23"), "f-two-matches.tsv", 1},
		{"../../testdata/desync", "s-nobodys-trace.tsv", 0},
		{"../../testdata/desync", "s-ten-million-lines.tsv.zst", 0},
	} {
		report, strays := examine(t, triage.Options{}, test.match, corpus.Path(t, "field", test.log))
		if len(report.Causes) == 0 || !report.Causes[0].Proven || report.Causes[0].Kind != triage.ChangedRule ||
			len(report.Traces) != test.traces || len(strays) != 1-test.traces {
			t.Errorf("%s: got %v, the strays %v and %q", test.log, report.Traces, strays, report.Summary)
		}
	}
}

// windowUnder saves the states that a recording's last 50 ticks have under a changed rule.
func windowUnder(t *testing.T, r *recording.Recording, rule *triage.Rule) string {
	p, err := playback.New(r, playback.Options{Rules: []string{rule.Name + "=" + string(rule.Now)}})
	m := &savedMatch{t: t, folder: t.TempDir()}
	for err == nil && p.Tick() < r.Desync.Tick {
		if err = p.Step(); p.Tick()+50 >= r.Desync.Tick {
			m.run(".", []*snapshot.Snapshot{p.Snapshot()})
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return m.folder
}

func TestSnapshotsOfChangedCodeGiveTheTrueTickAndFields(t *testing.T) {
	type truth struct {
		Case    string    `json:"case"`
		Class   string    `json:"class"`
		Tick    nova.Tick `json:"fault_tick"`
		Lasting nova.Tick `json:"lasting_from"`
		Agreed  nova.Tick `json:"last_good_checkpoint"`
		Fields  []string  `json:"first_fields"`
	}
	for _, want := range corpus.Manifest[truth](t, "changed", "truth.json") {
		if want.Class == "leak" || want.Class == "both" {
			continue
		}
		t.Run(want.Case, func(t *testing.T) {
			folder := corpus.Path(t, "changed", want.Case)
			names, _ := filepath.Glob(filepath.Join(folder, "*.novarec"))
			match, _ := diff.Open(names[0])
			alone, _ := examine(t, triage.Options{}, folder)
			if len(alone.Causes) == 0 || alone.Causes[0].Rule == nil {
				t.Skip("no rule is proven")
			}
			window := windowUnder(t, match.Recording(), alone.Causes[0].Rule)
			run, _ := diff.Open(window)
			compared := diff.Files(match, run, diff.Options{})
			listed, _ := json.Marshal(compared.Differences)
			isMissing := func(path string) bool { return !bytes.Contains(listed, []byte(`"`+path+`"`)) }
			if *compared.LastingFrom != want.Lasting || want.Tick > want.Agreed &&
				(*compared.FirstDivergingTick != want.Tick || slices.ContainsFunc(want.Fields, isMissing)) {
				t.Errorf("want %+v, got %q and %s", want, compared.Summary, listed)
			}
			report, _ := examine(t, triage.Options{}, folder, window)
			if len(report.Traces) != 1 || *report.Traces[0].FirstDivergingTick != *compared.FirstDivergingTick ||
				len(report.Causes) == 0 || report.Causes[0].Rule == nil {
				t.Errorf("with the snapshots, triage gives %+v: %q", report.Traces, report.Summary)
			}
		})
	}
}
