package files_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/pkg/recording"
)

func outputs(force bool, inputs ...string) *files.Outputs {
	return &files.Outputs{Inputs: inputs, Finder: &files.Finder{}, Force: force}
}

func TestWhatAnOutputMayReplace(t *testing.T) {
	tiny := samples.Tiny()
	inFolderWith(t, map[string][]byte{
		"in/match": sound, "in/state": tiny[recording.Snapshot], "in/page.html": []byte("<html>"),
		"report.zip": zipped(map[string][]byte{"a": sound}), "night": gzipped(tarred()), "text.novarec": []byte("old"),
		"replay": tiny[recording.Replay], "state": tiny[recording.Snapshot], "empty": nil, "same": []byte("new"),
		"shorter": []byte("ne"), "longer": []byte("newer"),
	})
	if err := os.Link("in/match", "link"); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		input, output string
		force         bool
		refusal       string
	}{
		{"in/match", "new", false, ""},
		{"in/match", "empty", false, ""},
		{"in/match", "same", false, ""},
		{"in/match", "shorter", false, "add --force"},
		{"in/match", "longer", false, "add --force"},
		{"in/match", "state", false, "add --force"},
		{"in/match", "text.novarec", false, "add --force"},
		{"in", "in/page.html", false, "add --force"},
		{"in/match", "night", false, "add --force"},
		{"in/match", "replay", true, ""},
		{"in/match", "./in/../in/match", true, "is an input"},
		{"in/match", "link", true, "is an input"},
		{"in", "in/state", true, "is an input"},
		{"in/*", "in/page.html", true, "is an input"},
		{"report.zip/a", "report.zip", true, "is an input"},
		{"in/match", "in", true, "names a folder"},
		{"in/match", "none/new", true, "folder does not exist"},
		{"in/match", "-", true, "needs a file name"},
	} {
		want, _ := os.ReadFile(c.output)
		output, err := outputs(c.force, c.input).File(c.output)
		if err == nil {
			err = output.WriteBytes([]byte("new"))
		}
		if (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%+v: %v", c, err)
		}
		if c.refusal == "" {
			want = []byte("new")
		}
		if got, _ := os.ReadFile(c.output); string(got) != string(want) {
			t.Errorf("%+v: the file has %d bytes, want %d", c, len(got), len(want))
		}
	}
}

func TestTwoOutputsMayNotShareAPath(t *testing.T) {
	inFolderWith(t, map[string][]byte{"sub/other": nil})
	for _, second := range []string{"out", "./out", "sub/../out"} {
		run := outputs(true)
		_, errFirst := run.File("out")
		_, errSecond := run.File(second)
		if errFirst != nil || errSecond == nil {
			t.Errorf("%s: %v, %v", second, errFirst, errSecond)
		}
	}
}

func TestAFailedWriteLeavesWhatWasThere(t *testing.T) {
	inFolderWith(t, map[string][]byte{"out": []byte("old")})
	output, _ := outputs(true).File("out")
	err := output.Write(func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return errors.New("the disk is full")
	})
	entries, _ := os.ReadDir(".")
	if data, _ := os.ReadFile("out"); err == nil || string(data) != "old" || len(entries) != 1 {
		t.Errorf("%v, with %d bytes in out, and the files %v", err, len(data), entries)
	}
}

func TestAFolderAppearsWholeOrNotAtAll(t *testing.T) {
	inFolderWith(t, nil)
	folder, _ := outputs(false).Folder("repro/")
	err := folder.Write(map[string][]byte{"a": nil, "a/b": nil}, nil) // a cannot be both a file and a folder
	if entries, _ := os.ReadDir("."); err == nil || len(entries) > 0 {
		t.Fatalf("%v, with the files %v", err, entries)
	}
	first := map[string][]byte{"issue.md": []byte("old"), "1/replay": sound, "2/replay": sound}
	if err := folder.Write(first, nil); err != nil {
		t.Fatal(err)
	}
	_, errPlain := outputs(false).Folder("repro")
	_, errInput := outputs(true, "repro/1/replay").Folder("repro")
	folder, err = outputs(true).Folder("repro")
	if errPlain == nil || errInput == nil || err != nil {
		t.Fatal(errPlain, errInput, err)
	}
	err = folder.Write(map[string][]byte{"issue.md": []byte("new")}, []string{"2/replay"})
	entries, _ := os.ReadDir("repro")
	if data, _ := os.ReadFile("repro/issue.md"); err != nil || string(data) != "new" || len(entries) != 2 {
		t.Errorf("%v, with %q, and the files %v", err, data, entries)
	}
}

func TestAMissingFolderIsMadeOnlyWhenItsFileIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := outputs(false).FileAndFolder("new/builds/"); err == nil {
		t.Error("a folder is taken for a file")
	}
	output, err := outputs(false).FileAndFolder("new/builds/x.toml")
	if _, missing := os.Stat("new"); err != nil || missing == nil {
		t.Fatalf("the claim gives %v, and the folder %v", err, missing)
	}
	err = output.WriteBytes([]byte("build"))
	if got, _ := os.ReadFile("new/builds/x.toml"); string(got) != "build" {
		t.Errorf("the file has %q: %v", got, err)
	}
}
