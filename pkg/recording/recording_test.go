package recording_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/replayfile"
	"github.com/novarec/novarec/pkg/snapshot"
)

// rewritten builds a sound file anew from its decoded parts.
func rewritten(data []byte, r *recording.Recording) []byte {
	snap := snapshot.New(slices.Clone(r.Snapshot.Blocks))
	switch r.Format {
	case recording.Replay:
		writer := replayfile.NewWriter(r.Fingerprint, snap)
		for frame := range r.Frames() {
			writer.Frame(frame)
		}
		return writer.Finish(*r.FinalHash)
	case recording.Relay:
		file, _ := novarec2.Parse(data)
		writer := novarec2.NewWriter(r.Fingerprint, snap)
		for entry := range file.Entries() {
			writer.Add(entry)
		}
		return writer.Finish(*r.End)
	case recording.Diagnostic:
		return diagnostic.Encode(*r.Writer, snap, slices.Collect(r.Commands()))
	default:
		return snap.Bytes()
	}
}

func TestReadingThenWritingGivesTheSameBytes(t *testing.T) {
	for format, data := range samples.Tiny() {
		r, err := recording.Parse(data)
		if err != nil || r.Format != format || !bytes.Equal(rewritten(data, r), data) {
			t.Errorf("%s does not round-trip: %v", format, err)
		}
		s, problem := state.Decode(r.Snapshot)
		if problem != nil || !bytes.Equal(s.Snapshot().Bytes(), r.Snapshot.Bytes()) {
			t.Errorf("the state in %s does not round-trip: %v", format, problem)
		}
	}
}

func TestEverySoundFileOfTheCorpusRoundTrips(t *testing.T) {
	seen := map[recording.Format]bool{}
	for _, folder := range []string{"builds", "crash", "damaged", "desync", "matches", "older", "relay"} {
		root := corpus.Path(t, folder) + string(filepath.Separator)
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			data, _ := os.ReadFile(path)
			if r, damage := recording.Parse(data); damage == nil && r.Unsupported == nil {
				seen[r.Format] = true
				if !bytes.Equal(rewritten(data, r), data) {
					t.Errorf("%s does not round-trip", path)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(seen) != 4 {
		t.Fatalf("saw only %v", seen)
	}
}

func TestADiagnosticMayHoldMoreThan65536Commands(t *testing.T) {
	r, _ := recording.Parse(samples.Tiny()[recording.Snapshot])
	var records []command.Record
	for i := range nova.Sequence(70000) {
		sell := command.Payload{Kind: command.Sell, Actors: []nova.EntityID{1024}}
		records = append(records, command.New(command.Header{TargetTick: 1, Sequence: i + 1}, sell))
	}
	r, err := recording.Parse(diagnostic.Encode(0, r.Snapshot, records))
	if err != nil || len(slices.Collect(r.Commands())) != len(records) {
		t.Errorf("read %d commands: %v", r.RecordCount, err)
	}
}

func TestWhatIsNoRecordingIsNamed(t *testing.T) {
	newer := bytes.Clone(samples.Tiny()[recording.Replay])
	newer[8] = 9
	for content, want := range map[string]string{
		"":                          "empty",
		"NOVAR":                     "inside its magic",
		"hello, world":              "not a recording",
		"<b>no page":                "begins with",
		"see <html>":                "begins with",
		" <!DOCTYPE html>":          "web page",
		"\ufeff<html>":              "web page",
		"NOVAREC9 and so on":        "NOVAREC9 is a newer format",
		"NOVAREC: and so on":        "begins with",
		strings.Repeat("\x00", 512): "zeros only",
		"version https://git-lfs.github.com/spec/v1": "git lfs pull",
		"NOVAREC1 and so on":                         "NOVAREC1 is an older format than NOVAREC2",
		"NOVADIAG1 and so on":                        "NOVADIAG1 is an older format than NOVADIAG2",
		"NOVAREC3 and so on":                         "NOVAREC3 is a newer format than NOVAREC2",
		string(newer):                                "version 9",
		"NOVAREC2" + string(make([]byte, 64<<20)):    "FileTooLarge",
	} {
		if _, err := recording.Read(strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", content, err, want)
		}
	}
}
