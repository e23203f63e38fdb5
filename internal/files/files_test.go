package files_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/testkit/samples"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

var sound = samples.Tiny()[recording.Relay]

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return out.Bytes()
}

func zipped(entries map[string][]byte) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = entry.Write(entries[name])
	}
	_ = archive.Close()
	return out.Bytes()
}

// claiming returns a zip whose entries say that they unpack to size bytes each.
func claiming(count int, size uint64) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := range count {
		entry, _ := archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i), UncompressedSize64: size, CompressedSize64: 1024})
		_, _ = entry.Write(sound[:1024])
	}
	_ = archive.Close()
	return out.Bytes()
}

func changed(data []byte, at int) []byte {
	data = bytes.Clone(data)
	data[(at+len(data))%len(data)]++
	return data
}

func describe(finder *files.Finder, path string) string {
	var found []string
	for file := range finder.All([]string{path}) {
		outcome := "ok"
		if file.Err != nil {
			outcome = "unreadable"
		} else if damage := file.Recording().Damage; damage != nil {
			outcome = string(damage.Code)
		}
		found = append(found, file.Name+" "+outcome)
	}
	return strings.Join(found, ", ")
}

func TestWrappings(t *testing.T) {
	report := zipped(map[string][]byte{
		"bug [7]/对局 1.bin": sound, "bug [7]/": nil, "Player.log": []byte("log"), "__MACOSX/bug [7]/._a.novarec": []byte("fork"), "notes.novadiag": []byte("no diagnostic"),
	})
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"plain":                {sound, "f ok"},
		"gzip":                 {gzipped(sound), "f ok"},
		"a bug report":         {report, "f/bug [7]/对局 1.bin ok, f/notes.novadiag BadMagic"},
		"nested":               {gzipped(zipped(map[string][]byte{"in.zip": zipped(map[string][]byte{"a": gzipped(sound)})})), "f/in.zip/a ok"},
		"nested too deep":      {gzipped(gzipped(gzipped(gzipped(gzipped(sound))))), "f ArchiveTooLarge"},
		"cut gzip":             {gzipped(sound)[:900], "f ArchiveDamaged"},
		"gzip cut in its head": {gzipped(sound)[:5], "f ArchiveDamaged"},
		"gzip's checksum":      {changed(gzipped(sound), -6), "f ArchiveDamaged"},
		"zip's checksum":       {changed(zipped(map[string][]byte{"a": sound}), 600), "f/a ArchiveDamaged"},
		"cut zip":              {report[:len(report)-30], "f ArchiveDamaged"},
		"zip of logs":          {zipped(map[string][]byte{"Player.log": nil}), "f BadMagic"},
		"7z":                   {[]byte("7z\xbc\xaf\x27\x1c"), "f ArchiveUnsupported"},
		"empty":                {nil, "f EmptyFile"},
		"gzip bomb":            {slices.Concat(gzipped(sound[:8]), bytes.Repeat(gzipped(make([]byte, 1<<20)), 600)), "f FileTooLarge"},
		"zip bomb":             {claiming(1, 600<<20), "f/0 FileTooLarge"},
		"too much in all":      {claiming(17, nova.MaxFileSize), "f ArchiveTooLarge"},
		"too many entries":     {claiming(files.MaxEntries+1, 1024), "f ArchiveTooLarge"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.WriteFile("f", c.data, 0o600); err != nil {
				t.Fatal(err)
			}
			if got := describe(&files.Finder{}, "f"); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if got, want := describe(&files.Finder{Stdin: bytes.NewReader(c.data)}, "-"), strings.ReplaceAll("-"+c.want[1:], ", f", ", -"); got != want {
				t.Errorf("from standard input, got %q, want %q", got, want)
			}
		})
	}
}

func TestAFileOverTheLimitIsNotReadWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("f", sound, 0o600), os.Truncate("f", nova.MaxFileSize+1)); err != nil {
		t.Fatal(err)
	}
	if file, err := new(files.Finder).One("f"); err != nil || file.Flaw.Code != "FileTooLarge" || len(file.Data) > 1024 {
		t.Errorf("got %d bytes with %v: %v", len(file.Data), file.Flaw, err)
	}
}

func TestResultsComeInTheOrderOfTheInputs(t *testing.T) {
	// The first input cannot finish before the second has.
	secondDone := make(chan struct{})
	got := slices.Collect(files.InOrder(slices.Values([]int{0, 1, 2, 3}), 2, func(n int) int {
		switch n {
		case 0:
			<-secondDone
		case 2:
			close(secondDone)
		}
		return n * n
	}))
	if !slices.Equal(got, []int{0, 1, 4, 9}) {
		t.Error(got)
	}
}
