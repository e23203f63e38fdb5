package diff_test

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/testkit/corpus"
	"github.com/novarec/novarec/internal/testkit/samples"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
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
	for _, report := range []*diff.Report{diff.Recordings(a, b, diff.Options{}), diff.Recordings(b, a, diff.Options{})} {
		if show(report.Equal) != equal || report.Kind != kind || show(report.FirstDivergingTick) != tick {
			t.Errorf("got equal %s and %q at %s, want %s and %q at %s: %q", show(report.Equal), report.Kind, show(report.FirstDivergingTick), equal, kind, tick, report.Summary)
		}
		for _, path := range paths {
			if !slices.ContainsFunc(report.Differences, func(d diff.Difference) bool { return d.Path == path }) {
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
	kinds := map[string]diff.Kind{"result": diff.Result, "prefix": diff.Length, "seed": diff.Fingerprint, "final_hash": diff.FinalHash}
	for _, p := range corpus.Manifest[pair](t, "pairs", "truth.json") {
		t.Run(p.Pair, func(t *testing.T) {
			kind := cmp.Or(kinds[p.Kind], diff.Commands)
			if p.Equal {
				kind = ""
			}
			expect(t, corpus.Recording(t, "pairs", p.Pair, p.A), corpus.Recording(t, "pairs", p.Pair, p.B), fmt.Sprint(p.Equal), kind, show(p.Tick))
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
	match, sound, faulty := parse(files["desync/match.novarec"]), parse(files["desync/slot0.novadiag"]), parse(files["desync/slot1.novadiag"])
	expect(t, match, sound, "true", "", "null")
	expect(t, match, parse(sound.Snapshot.Bytes()), "true", "", "null")
	expect(t, match, faulty, "false", diff.State, "1950", "entities[19].position_x")
	expect(t, sound, faulty, "false", diff.State, "1950", "entities[19].position_x")
	expect(t, parse(match.Snapshot.Bytes()), faulty, "false", diff.State, "null", "kernel.tick")
	expect(t, parse(files["match.novarec"]), faulty, "false", diff.Fingerprint, "0", "fingerprint.start_seed")
	expect(t, parse(files["local.novaplay"]), match, "false", diff.Fingerprint, "0", "fingerprint.input_delay_ticks")
	expect(t, parse(files["desync/match.novarec"][:50000]), match, "null", "", "null")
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
