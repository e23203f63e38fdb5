package verify_test

import (
	"bytes"
	"io"
	"testing"
	"time"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/output/table"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
	"github.com/novarec/novarec/pkg/triage"
	"github.com/novarec/novarec/pkg/verify"
)

func parse(data []byte) *recording.Recording {
	r, _ := recording.Parse(data)
	return r
}

// runEverything puts data through the library call and the printer of every
// subcommand, beside a sound file where one takes two. It returns verify's status.
func runEverything(t *testing.T, data []byte, sound *recording.Recording, budget time.Duration) verify.Status {
	r, out, csv := parse(data), render.New(io.Discard, render.Table, false), render.New(io.Discard, render.CSV, false)
	out.Info(report.Describe("f", r))
	verified := report.Verify(t.Context(), "f", r, check.Options{})
	out.Verify(verified)
	played, err := report.Play(t.Context(), "f", r, report.PlayOptions{})
	if err != nil {
		t.Fatal(err)
	}
	out.Play(played)
	for _, name := range table.Names() {
		if r.Snapshot == nil {
			break
		} else if rows, err := table.Open(r, &table.Query{Table: name}); err != nil {
			t.Fatalf("dump of %s: %v", name, err)
		} else {
			csv.Dump(rows)
		}
	}
	inputs := [2]*diff.Input{diff.FromRecording("a", r), diff.FromRecording("b", sound)}
	out.Comparison(inputs, diff.Files(inputs[0], inputs[1], diff.Options{}))

	matches, strays := triage.Gather([]triage.File{{Name: "f", Recording: r}, {Name: "sound", Recording: sound}})
	out.Unused(strays)
	for _, match := range matches {
		found, result, err := match.Examine(t.Context(), triage.Options{Budget: &budget})
		if err != nil {
			t.Fatal(err)
		}
		out.Triage(found, explain.Match(result))
	}

	if salvage, err := verify.Recover(data); err == nil {
		sealed := verify.Check(parse(salvage.Data), verify.Options{NoPlayback: true})
		if sealed.Status == verify.Invalid {
			t.Fatalf("verify does not read what recover wrote: %v", sealed.Problem)
		}
	} else if _, explained := err.(*nova.Error); !explained { //nolint:errorlint // it must not be wrapped
		t.Fatal(err)
	}
	return verify.Status(verified.Status)
}

// partnerOf returns the file to set beside one of this format.
func partnerOf(tiny map[recording.Format][]byte, format recording.Format) *recording.Recording {
	return parse(tiny[map[recording.Format]recording.Format{
		recording.Relay: recording.Diagnostic, recording.Diagnostic: recording.Relay,
		recording.Replay: recording.Replay, recording.Snapshot: recording.Relay,
	}[format]])
}

func TestEveryCutAndEveryChangedByte(t *testing.T) {
	tiny := samples.Tiny()
	for format, whole := range tiny {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			partner := partnerOf(tiny, format)
			if status := runEverything(t, whole, partner, time.Second); status != verify.OK {
				t.Fatalf("the whole file is %s", status)
			}
			// Every byte is verified. The other commands see a sample, and each outcome at least once.
			const sampling = 97
			seen := map[string]bool{}
			judge := func(data []byte, at int) verify.Status {
				r := parse(data)
				judged := verify.Check(r, verify.Options{NoPlayback: r.Damage != nil})
				outcome := string(judged.Status)
				if judged.Problem != nil {
					outcome += string(judged.Problem.Code)
				}
				if !seen[outcome] || at%sampling == 0 {
					runEverything(t, data, partner, 0)
				}
				seen[outcome] = true
				return judged.Status
			}
			for at := range whole {
				if status := judge(whole[:at:at], at); status != verify.Invalid {
					t.Errorf("cut at byte %d, the file is %s", at, status)
				}
				changed := bytes.Clone(whole)
				changed[at] ^= 1 << (at % 8)
				status := judge(changed, at)
				if hashed := format == recording.Replay || format == recording.Snapshot; hashed && status == verify.OK {
					t.Errorf("a change to byte %d passes", at)
				}
			}
		})
	}
}

func fuzzReader(f *testing.F, format recording.Format) {
	tiny := samples.Tiny()
	partner := partnerOf(tiny, format)
	f.Add(tiny[format])
	f.Add(tiny[format][:len(tiny[format])-20])
	f.Fuzz(func(t *testing.T, data []byte) { runEverything(t, data, partner, 0) })
}

func FuzzRelayRecording(f *testing.F) { fuzzReader(f, recording.Relay) }
func FuzzReplay(f *testing.F)         { fuzzReader(f, recording.Replay) }
func FuzzDiagnostic(f *testing.F)     { fuzzReader(f, recording.Diagnostic) }
func FuzzSnapshot(f *testing.F)       { fuzzReader(f, recording.Snapshot) }

// FuzzState changes bytes of a state and makes every hash fit again, so that the
// change gets past the readers and into restore, playback and triage.
func FuzzState(f *testing.F) {
	tiny := samples.Tiny()
	match, late := parse(tiny[recording.Relay]), parse(tiny[recording.Diagnostic])
	f.Add([]byte{})
	f.Add([]byte{1, 0, 110, 0x7f, 5, 0, 6, 0xff})
	f.Add([]byte{1, 0, 72, 9, 4, 0, 8, 0x7f, 0, 0, 1, 0xff})
	f.Fuzz(func(t *testing.T, edits []byte) {
		initial, fingerprint := edited(match.Snapshot, edits), *match.Fingerprint
		fingerprint.InitialStateHash = initial.StateHash
		writer := novarec2.NewWriter(&fingerprint, initial)
		for frame := range match.Frames() {
			writer.Add(novarec2.Entry{Frame: frame})
		}
		runEverything(t, writer.Finish(novarec2.End{Reason: novarec2.PeerLost}), match, 0)

		wrong := edited(late.Snapshot, edits)
		writer = novarec2.NewWriter(match.Fingerprint, match.Snapshot)
		file, _ := novarec2.Parse(tiny[recording.Relay])
		for entry := range file.Entries() {
			if entry.Desync != nil {
				entry.Desync.Hashes[1] = wrong.StateHash
			}
			writer.Add(entry)
		}
		runEverything(t, diagnostic.Encode(1, wrong, nil), parse(writer.Finish(*file.End)), 3*time.Millisecond)
	})
}

// edited takes edits of four bytes each: the block, the offset and the new value.
func edited(original *snapshot.Snapshot, edits []byte) *snapshot.Snapshot {
	blocks := make([]snapshot.Block, len(original.Blocks))
	for i, block := range original.Blocks {
		blocks[i] = snapshot.Block{ID: block.ID, Content: bytes.Clone(block.Content)}
	}
	for ; len(edits) >= 4; edits = edits[4:] {
		content := blocks[int(edits[0])%len(blocks)].Content
		content[(int(edits[1])<<8|int(edits[2]))%len(content)] = edits[3]
	}
	return snapshot.New(blocks)
}
