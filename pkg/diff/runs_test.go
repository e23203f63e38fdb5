package diff_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

type savedMatch struct {
	recording []byte
	// states are those of each client at ticks 1 to 100.
	states [2][]*snapshot.Snapshot
}

// saved has orders in flight. Slot 1 has a credit too many at ticks 60 to 69, and a wrong reserve from tick 80 on.
var saved = sync.OnceValue(func() (match savedMatch) {
	m := samples.Network(5, 100)
	m.Pace, m.Folly = 2, 0.5
	for slot := range m.Observers {
		m.Observers[slot] = func(k *sim.Kernel) {
			if k.Tick() <= 100 {
				match.states[slot] = append(match.states[slot], k.State().Snapshot())
			}
		}
	}
	m.Tampers[1] = func(k *sim.Kernel, batch []command.Record) []command.Record {
		samples.Before(60, func(s *state.State) { s.Economy.Players[7].Credits++ })(k, batch)
		samples.Before(70, func(s *state.State) { s.Economy.Players[7].Credits-- })(k, batch)
		return samples.Before(80, func(s *state.State) { s.Economy.Fields[4].Remaining++ })(k, batch)
	}
	match.recording = m.Play().Recording
	return match
})

// folderOf saves snapshots under names that say nothing of their ticks.
func folderOf(tb testing.TB, states []*snapshot.Snapshot) string {
	folder := tb.TempDir()
	for _, snap := range states {
		if err := os.WriteFile(filepath.Join(folder, snap.StateHash.String()), snap.Bytes(), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return folder
}

func open(tb testing.TB, path string) *diff.Input {
	in, err := diff.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(in.Close)
	return in
}

func runOf(tb testing.TB, states []*snapshot.Snapshot) *diff.Input {
	return open(tb, folderOf(tb, states))
}

func zipped(tb testing.TB, folder string) *diff.Input {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := archive.AddFS(os.DirFS(folder)); err != nil || archive.Close() != nil {
		tb.Fatal(err)
	}
	in, err := diff.Read(&packed)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(in.Close)
	return in
}

func paths(differences []diff.Difference) (paths []string) {
	for _, d := range differences {
		paths = append(paths, d.Path)
	}
	return paths
}

// expectRun compares both ways round. want is equal, the ticks of diverging, healing and lasting, and the paths.
func expectRun(t *testing.T, a, b *diff.Input, want, phrase string) {
	t.Helper()
	for _, pair := range [][2]*diff.Input{{a, b}, {b, a}} {
		r := diff.Files(pair[0], pair[1], diff.Options{})
		got, _ := json.Marshal([]any{
			r.Equal, r.FirstDivergingTick, r.HealsAt, r.LastingFrom, paths(r.Differences), paths(r.LastingDifferences),
		})
		text := fmt.Sprint(r.Summary, r.Problems)
		if string(got) != want || !strings.Contains(text, phrase) {
			t.Errorf("got %s, want %s and %q in %s", got, want, phrase, text)
		}
	}
}

func TestTheSnapshotsOfARun(t *testing.T) {
	const (
		credits, reserve = `["economy.players[7].credits"]`, `["economy.fields[4].remaining"]`
		whole            = `[false,60,70,80,` + credits + `,` + reserve + `]`
		equal            = `[true,null,null,null,null,null]`
	)
	match := saved()
	relay, good, bad := file(match.recording), runOf(t, match.states[0]), runOf(t, match.states[1])
	expectRun(t, good, bad, whole, "heals at tick 70, and one lasts from tick 80")
	expectRun(t, relay, bad, whole, "diverge at tick 60")
	expectRun(t, good, zipped(t, folderOf(t, match.states[1][55:85])), whole, "through tick 85")
	expectRun(t, relay, good, equal, "set aside")
	expectRun(t, good, runOf(t, match.states[1][:59]), equal, "59 ticks from 1 to 59")
	expectRun(t, good, runOf(t, match.states[1][50:75]), `[false,60,70,null,`+credits+`,null]`, "agree at tick 75")
	sparse := runOf(t, []*snapshot.Snapshot{match.states[1][9], match.states[1][74], match.states[1][89]})
	expectRun(t, good, sparse, `[false,90,null,90,`+reserve+`,null]`, "between tick 75 (0:07.5) and tick 90")
	expectRun(t, good, file(match.states[1][64].Bytes()), `[false,65,null,65,`+credits+`,null]`, "differ at tick 65")

	var rows []hashtrace.Row
	for _, snap := range match.states[1] {
		rows = append(rows, hashtrace.RowOf(snap))
	}
	hashes := `["hashes.state","hashes.b104"]`
	expectRun(t, good, log(t, header+lines(rows, nil)), `[false,60,70,80,`+hashes+`,`+hashes+`]`, "block 104")
	expectRun(t, good, log(t, header+lines(rows[:59], nil)), equal, "set aside")
}

func TestRunsOfAnUnknownLayout(t *testing.T) {
	var runs [2][]*snapshot.Snapshot
	for slot, states := range saved().states {
		for i, snap := range states[:20] {
			extra := snapshot.Block{ID: 108, Content: []byte{1, 0, byte(slot * (i / 12))}}
			runs[slot] = append(runs[slot], snapshot.New(append(slices.Clone(snap.Blocks), extra)))
		}
	}
	expectRun(t, runOf(t, runs[0]), runOf(t, runs[1]), `[false,13,null,13,["blocks[108].bytes[2]"],null]`,
		"in block 108.")
}

func TestWhatIsNoOneRun(t *testing.T) {
	const unknown = `[null,null,null,null,null,null]`
	match := saved()
	good := runOf(t, match.states[0][50:65])
	expectRun(t, good, runOf(t, slices.Concat(match.states[0][55:62], match.states[1][55:62])), unknown,
		"two runs")
	otherSeed := builds.Newest.Opening(6, [2]nova.Faction{}).State().Snapshot()
	expectRun(t, good, runOf(t, append(match.states[0][55:58:58], otherSeed)), unknown, "different seeds")
	expectRun(t, good, file(otherSeed.Bytes()), `[false,0,null,null,["fingerprint.start_seed"],null]`,
		"different matches")

	// The game was killed while it saved.
	folder := folderOf(t, match.states[1][50:55])
	if err := os.WriteFile(filepath.Join(folder, "last.novasnap"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	expectRun(t, good, open(t, folder), unknown, "last.novasnap was left out")
}

func BenchmarkTenThousandSnapshots(b *testing.B) {
	const ticks = 10_000
	folders := [2]string{b.TempDir(), b.TempDir()}
	s, _ := state.Decode(saved().states[0][99])
	for tick := range nova.Tick(ticks) {
		for side, folder := range folders {
			s.Kernel.Tick, s.Economy.Players[0].Credits = tick, int64(side)*int64(tick/(ticks-10))
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(tick)), s.Snapshot().Bytes(), 0o600); err != nil {
				b.Fatal(err)
			}
		}
	}
	for b.Loop() {
		report := diff.Files(open(b, folders[0]), open(b, folders[1]), diff.Options{})
		if show(report.FirstDivergingTick) != fmt.Sprint(ticks-10) {
			b.Fatal(report.Summary)
		}
	}
}
