package diff_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func file(data []byte) *diff.Input {
	return diff.FromRecording("", parse(data))
}

func profileOf(text []byte) *diff.Input {
	p, _ := profile.Read(bytes.NewReader(text))
	return diff.FromProfile(p)
}

// logged keeps some columns of the rows whose ticks lie in a range and are multiples of every.
func logged(rows []hashtrace.Row, columns hashtrace.Columns, from, to, every nova.Tick) *diff.Input {
	trace := &hashtrace.Trace{Columns: columns}
	for _, row := range rows {
		if row.Tick >= from && row.Tick <= to && row.Tick%every == 0 {
			row.Has = columns
			trace.Rows = append(trace.Rows, row)
		}
	}
	return diff.FromTrace(trace)
}

// expectRows compares both ways round. want is equal, kind, the last agreeing and first diverging ticks, and blocks.
func expectRows(t *testing.T, a, b *diff.Input, want, phrase string) {
	t.Helper()
	for _, pair := range [][2]*diff.Input{{a, b}, {b, a}} {
		r := diff.Files(pair[0], pair[1], diff.Options{})
		got, _ := json.Marshal([]any{r.Equal, r.Kind, r.LastAgreeingTick, r.FirstDivergingTick, r.Blocks})
		if string(got) != want || !strings.Contains(strings.Join(r.Summary, " "), phrase) {
			t.Errorf("got %s, want %s and %q in %q", got, want, phrase, r.Summary)
		}
	}
}

// liveMatch has orders in flight at most ticks, and slot 1 goes wrong in the economy at tick 120.
func liveMatch() (relay *diff.Input, diagnostics [2]*diff.Input, rows [2][]hashtrace.Row) {
	m := samples.Network(5, 200)
	m.Pace, m.Folly = 2, 0.5
	for slot := range m.Tampers {
		m.Observers[slot] = func(k *sim.Kernel) {
			rows[slot] = append(rows[slot], hashtrace.RowOf(k.State().Snapshot()))
		}
	}
	m.Tampers[1] = samples.Before(120, func(s *state.State) { s.Economy.Fields[4].Remaining++ })
	files := m.Play()
	return file(files.Recording), [2]*diff.Input{file(files.Diagnostics[0]), file(files.Diagnostics[1])}, rows
}

func TestTracesOfLiveClients(t *testing.T) {
	const all, blocks = hashtrace.AllColumns, hashtrace.AllColumns &^ hashtrace.Live
	relay, diagnostics, rows := liveMatch()
	faulty := logged(rows[1], all, 1, 150, 1)
	expectRows(t, relay, faulty, `[false,"state",119,120,[104]]`, "at tick 120 (0:12.0), in block 104 (economy)")
	expectRows(t, logged(rows[0], all, 1, 150, 1), faulty, `[false,"state",119,120,[104]]`, "last agree at tick 119")
	expectRows(t, relay, logged(rows[1], blocks, 1, 150, 25), `[false,"state",100,125,[104]]`, "between tick 100")
	expectRows(t, relay, logged(rows[1], all, 130, 150, 1), `[false,"state",null,130,[104]]`, "diverged earlier")
	expectRows(t, relay, logged(rows[0], blocks, 1, 150, 1), `[true,null,150,null,null]`, "150 ticks from 1 to 150")
	expectRows(t, diagnostics[0], faulty, `[false,"state",119,120,[104]]`, "played from the opening")
	expectRows(t, diagnostics[1], faulty, `[true,null,150,null,null]`, "tick 150 alone")
	expectRows(t, logged(rows[0], all, 1, 9, 1), logged(rows[0], all, 10, 19, 1), `[null,null,null,null,null]`,
		"no tick")

	// The recording's commands explain every earlier difference in the state hash.
	expectRows(t, relay, logged(rows[1], hashtrace.State, 1, 150, 1), `[false,"state",119,120,null]`,
		"may be a divergence")
	report := diff.Files(relay, logged(rows[0], all, 1, 140, 1), diff.Options{})
	if !strings.Contains(report.Summary[0], "only by commands in flight") || fmt.Sprint(report.Blocks) != "[kernel]" {
		t.Errorf("got %v and %q", report.Blocks, report.Summary)
	}

	beyond := logged(slices.Concat(rows[0][:150], []hashtrace.Row{{Tick: 160}}), blocks, 1, 160, 1)
	expectRows(t, relay, beyond, `[false,"length",150,151,null]`, "goes on")
}

func TestProfiles(t *testing.T) {
	replay := samples.Tiny()[recording.Replay]
	text := samples.Profile(replay, 10)
	edited := func(change func(*profile.Profile)) *diff.Input {
		p, _ := profile.Read(bytes.NewReader(text))
		change(p)
		return diff.FromProfile(p)
	}
	for _, other := range []*diff.Input{file(replay), profileOf(text)} {
		expectRows(t, other, profileOf(text), `[true,null,40,null,null]`, "4 ticks from 10 to 40")
		expectRows(t, other, edited(func(p *profile.Profile) { p.Checkpoints[2].Hash++ }),
			`[false,"checkpoint",20,30,null]`, "between tick 20 (0:02.0) and tick 30")
		expectRows(t, other, edited(func(p *profile.Profile) { p.FingerprintHash++ }),
			`[false,"fingerprint",null,0,null]`, "different matches or builds")
		expectRows(t, other, edited(func(p *profile.Profile) { p.SnapshotDigest = profile.DigestOf(nil) }),
			`[false,"final_hash",40,null,null]`, "final snapshots differ")
		expectRows(t, other, edited(func(p *profile.Profile) { p.ReplayDigest = profile.DigestOf(nil) }),
			`[false,"final_hash",40,null,null]`, "the replays differ")
		expectRows(t, other,
			edited(func(p *profile.Profile) { p.Checkpoints, p.SnapshotDigest = p.Checkpoints[:2], "" }),
			`[false,"length",20,21,null]`, "failed before the end")
		expectRows(t, other, edited(func(p *profile.Profile) { p.Checkpoints, p.Ticks = p.Checkpoints[:2], 25 }),
			`[false,"length",20,26,null]`, "agree through tick 20 ")
		expectRows(t, other, profileOf(text[:500]), `[null,null,null,null,null]`, "cannot be compared")
	}
	expectRows(t, profileOf(text), profileOf(samples.Profile(replay, 4)), `[true,null,40,null,null]`,
		"2 ticks from 20 to 40")
}
