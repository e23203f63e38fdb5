package diff_test

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

func show[T any](value *T) string {
	if value == nil {
		return "null"
	}
	return fmt.Sprint(*value)
}

// expect compares both ways round.
func expect(t *testing.T, a, b *recording.Recording, equal string, kind diff.Kind, tick string, paths ...string) {
	t.Helper()
	for _, pair := range [][2]*recording.Recording{{a, b}, {b, a}} {
		report := diff.Recordings(pair[0], pair[1], diff.Options{})
		if show(report.Equal) != equal || report.Kind != kind || show(report.FirstDivergingTick) != tick {
			t.Errorf("got equal %s and %q at %s, want %s and %q at %s: %q",
				show(report.Equal), report.Kind, show(report.FirstDivergingTick), equal, kind, tick, report.Summary)
		}
		listed := map[string]bool{}
		for _, d := range report.Differences {
			if listed[d.Path] {
				t.Errorf("%s is listed twice", d.Path)
			}
			listed[d.Path] = true
		}
		for _, path := range paths {
			if !listed[path] {
				t.Errorf("%s is not among %v", path, report.Differences)
			}
		}
	}
}

func TestCorpusPairs(t *testing.T) {
	type pair struct {
		Pair  string     `json:"pair"`
		A     string     `json:"a"`
		B     string     `json:"b"`
		Kind  string     `json:"kind"`
		Equal bool       `json:"equal"`
		Tick  *nova.Tick `json:"first_diverging_tick"`
	}
	kinds := map[string]diff.Kind{
		"result": diff.Result, "prefix": diff.Length, "seed": diff.Fingerprint, "final_hash": diff.FinalHash,
	}
	for _, p := range corpus.Manifest[pair](t, "pairs", "truth.json") {
		t.Run(p.Pair, func(t *testing.T) {
			kind := cmp.Or(kinds[p.Kind], diff.Commands)
			if p.Equal {
				kind = ""
			}
			a, b := corpus.Recording(t, "pairs", p.Pair, p.A), corpus.Recording(t, "pairs", p.Pair, p.B)
			expect(t, a, b, fmt.Sprint(p.Equal), kind, show(p.Tick))
		})
	}
}

func parse(data []byte) *recording.Recording {
	r, _ := recording.Parse(data)
	return r
}

func rewrite(data []byte, change func(novarec2.Entry)) *recording.Recording {
	file, _ := novarec2.Parse(bytes.Clone(data))
	writer := novarec2.NewWriter(file.Fingerprint, file.Snapshot)
	for entry := range file.Entries() {
		change(entry)
		writer.Add(entry)
	}
	return parse(writer.Finish(*file.End))
}

func TestAnyTwoFormats(t *testing.T) {
	files := samples.Testdata()
	match := parse(files["one-off/match.novarec"])
	sound, faulty := parse(files["one-off/slot0.novadiag"]), parse(files["one-off/slot1.novadiag"])
	expect(t, match, sound, "true", "", "null")
	expect(t, match, parse(sound.Snapshot.Bytes()), "true", "", "null")
	expect(t, match, faulty, "false", diff.State, "1950", "entities[19].position_x")
	expect(t, sound, faulty, "false", diff.State, "1950", "entities[19].position_x")
	expect(t, parse(match.Snapshot.Bytes()), faulty, "false", diff.State, "null", "kernel.tick")
	expect(t, parse(files["match.novarec"]), faulty, "false", diff.Fingerprint, "0", "fingerprint.start_seed")
	expect(t, parse(files["local.novaplay"]), match, "false", diff.Fingerprint, "0", "fingerprint.input_delay_ticks")
	expect(t, parse(files["one-off/match.novarec"][:50000]), match, "null", "", "null")
}

func TestAChangedCheckpoint(t *testing.T) {
	data := samples.Network(1, 300).Play().Recording
	changed := rewrite(data, func(e novarec2.Entry) {
		if e.Checkpoint != nil && e.Checkpoint.Tick == 150 {
			e.Checkpoint.Hash++
		}
	})
	expect(t, parse(data), changed, "false", diff.Checkpoint, "150", "checkpoint.state_hash")
}

func TestAChangedCommandShowsItsEffect(t *testing.T) {
	data, tick := samples.Network(1, 300).Play().Recording, ""
	changed := rewrite(data, func(e novarec2.Entry) {
		if e.Frame != nil && tick == "" && len(e.Frame.Records) > 0 && e.Frame.Records[0].Kind() == command.Move {
			tick = fmt.Sprint(e.Frame.Tick)
			encoded := e.Frame.Records[0].Bytes()
			encoded[len(encoded)-6] += 20 // the whole cells of target_x
		}
	})
	expect(t, parse(data), changed, "false", diff.Commands, tick, "commands[0].target_x", "pathfinding.mru.x")
}

func TestEqualMeansThatAllIsEqual(t *testing.T) {
	data := samples.Tiny()[recording.Relay]
	file, _ := novarec2.Parse(data)
	ended := func(reason novarec2.Reason, keep func(novarec2.Entry) bool) *recording.Recording {
		writer := novarec2.NewWriter(file.Fingerprint, file.Snapshot)
		for entry := range file.Entries() {
			if keep(entry) {
				writer.Add(entry)
			}
		}
		return parse(writer.Finish(novarec2.End{Reason: reason}))
	}
	noDesync := func(e novarec2.Entry) bool { return e.Desync == nil }
	left := ended(novarec2.PeerLost, noDesync)
	expect(t, parse(data), left,
		"false", diff.Checkpoint, "100", "desync.slot0_hash", "desync.slot1_hash", "end.reason")
	expect(t, left, ended(novarec2.ServerStopped, noDesync), "false", diff.Ending, "null", "end.reason")
	expect(t, left, ended(novarec2.PeerLost, noDesync), "true", "", "null")
}

func TestARefutedPlaybackIsNoFact(t *testing.T) {
	files := samples.Tiny()
	altered := rewrite(files[recording.Relay], func(e novarec2.Entry) {
		if e.Checkpoint != nil {
			e.Checkpoint.Hash++
		}
	})
	report := diff.Recordings(parse(files[recording.Diagnostic]), altered, diff.Options{})
	if problem := report.Problems[1]; problem == nil || problem.Code != nova.CheckpointMismatch {
		t.Errorf("the problem is %v", problem)
	}
	if report.Equal != nil || report.Kind != diff.Playback || !strings.Contains(report.Summary[0], "b refutes our") {
		t.Errorf("got %q, and %q", report.Kind, report.Summary)
	}
}

func TestTheLastAgreeingTickAndTheBlocks(t *testing.T) {
	files := samples.Tiny()
	match, faulty := parse(files[recording.Relay]), parse(files[recording.Diagnostic])
	for name, test := range map[string]struct {
		a, b         *recording.Recording
		tick, blocks string
	}{
		"a file and itself":      {match, match, "100", "[]"},
		"a client and its match": {match, faulty, "50", "[economy]"},
		"a state and itself":     {faulty, parse(files[recording.Snapshot]), "100", "[]"},
		"two matches":            {match, parse(files[recording.Replay]), "null", "[]"},
	} {
		report := diff.Recordings(test.a, test.b, diff.Options{})
		if show(report.LastAgreeingTick) != test.tick || fmt.Sprint(report.Blocks) != test.blocks {
			t.Errorf("%s: got tick %s and blocks %v", name, show(report.LastAgreeingTick), report.Blocks)
		}
	}
}

func TestZeroValuesAreEmptyFiles(t *testing.T) {
	for _, report := range []*diff.Report{
		diff.Recordings(&recording.Recording{}, nil, diff.Options{}), diff.Files(&diff.Input{}, nil, diff.Options{}),
	} {
		if report.Equal != nil || report.Problems[0] == nil || report.Problems[1] == nil {
			t.Errorf("got %+v", report)
		}
	}
}

func TestARecoveredFileLacksItsDesync(t *testing.T) {
	whole := samples.Tiny()[recording.Relay]
	const desyncAndEndSize = 21 + 14
	salvage, err := verify.Recover(whole[:len(whole)-desyncAndEndSize])
	if err != nil {
		t.Fatal(err)
	}
	expect(t, parse(salvage.Data), parse(whole), "false", diff.Checkpoint, "100", "desync.slot0_hash", "end.reason")
}

func TestADiagnosticThatIsCutWithinATickLacksNoCommand(t *testing.T) {
	last := samples.Network(1, 0).Start.State().Clone()
	last.Kernel.Tick = 50
	var records []command.Record
	for sequence := range nova.Sequence(2) {
		header := command.Header{EnqueueTick: 4, TargetTick: 7, Sequence: sequence + 1}
		stop := command.Payload{Kind: command.Stop, Actors: []nova.EntityID{1024}}
		records = append(records, command.New(header, stop))
	}
	data := diagnostic.Encode(0, last.Snapshot(), records)
	both, _ := recording.Parse(data)
	cut, _ := recording.Parse(data[:len(data)-1])
	first, _ := recording.Parse(diagnostic.Encode(0, last.Snapshot(), records[:1]))
	expect(t, both, cut, "null", "", "null")
	expect(t, both, first, "false", diff.Commands, "7", "commands[1]")
}
