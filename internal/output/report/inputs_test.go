package report_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/recording"
)

func gather(t *testing.T, contents map[string][]byte, more ...string) *report.LearnInputs {
	folder, store := t.TempDir(), &files.Store{}
	t.Cleanup(store.Close)
	for name, data := range contents {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return report.GatherForLearning(new(files.Finder).All(append(more, folder)), store)
}

func TestLearningGetsEachMatchItsReplayAndTheSnapshots(t *testing.T) {
	tiny := samples.Tiny()
	r, _ := recording.Parse(tiny[recording.Relay])
	p, _ := player.Options{}.Open(r)
	match := rewind.Match{
		Fingerprint: r.Fingerprint, Initial: r.Snapshot, Start: &p.Kernel, Commands: slices.Collect(r.Commands()),
	}
	replay, _, err := match.Replay(t.Context(), r.LastTick, nil)
	if err != nil {
		t.Fatal(err)
	}
	in := gather(t, map[string][]byte{
		"a.novarec": tiny[recording.Relay], "copy.novarec": tiny[recording.Relay], "a.novaplay": replay,
		"slot1.novadiag": tiny[recording.Diagnostic], "end.novasnap": tiny[recording.Snapshot],
	})
	matches := in.Evidence.Matches
	if len(matches) != 2 || len(in.Evidence.Runs) != 1 || len(in.Damaged)+len(in.Unopened) > 0 {
		t.Fatalf("got %+v", in)
	}
	if matches[0].Recording.Format != recording.Relay || matches[0].Diagnostics[0] != nil ||
		matches[0].Diagnostics[1] == nil || matches[1].Recording.Format != recording.Replay {
		t.Errorf("got %+v", matches)
	}
	if in := gather(t, map[string][]byte{"a.novaplay": replay, "b.novaplay": replay}); len(in.Evidence.Matches) != 1 {
		t.Errorf("a replay and its copy are %d matches", len(in.Evidence.Matches))
	}
}

func TestLearningNamesWhatItCannotRead(t *testing.T) {
	relay := samples.Tiny()[recording.Relay]
	in := gather(t, map[string][]byte{"cut.novarec": relay[:len(relay)-3]}, "missing.novarec")
	if len(in.Unopened) != 1 || len(in.Damaged) != 1 || len(in.Evidence.Matches) != 1 {
		t.Errorf("got %+v", in)
	}
}
