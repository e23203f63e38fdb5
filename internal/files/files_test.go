package files_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/files"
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

type member struct {
	name string
	data []byte
}

func tarred(members ...member) []byte {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, m := range members {
		_ = archive.WriteHeader(&tar.Header{Name: m.name, Size: int64(len(m.data))})
		_, _ = archive.Write(m.data)
	}
	_ = archive.Close()
	return out.Bytes()
}

// tarClaiming returns the start of a tar whose first entry says that it has this size.
func tarClaiming(size int64) []byte {
	var out bytes.Buffer
	_ = tar.NewWriter(&out).WriteHeader(&tar.Header{Name: "relay.log", Size: size})
	return out.Bytes()
}

// xzed returns the sample in testdata, which "xz" packed: a tar with our sample crash.novarec as "a".
func xzed() []byte {
	packed, _ := os.ReadFile("testdata/night.tar.xz")
	return packed
}

// withHugeDictionary makes the first block of an xz stream ask for 4 GiB.
func withHugeDictionary(packed []byte) []byte {
	header := packed[12:24]
	header[4] = 40
	binary.LittleEndian.PutUint32(header[8:], crc32.ChecksumIEEE(header[:8]))
	return packed
}

func zstded(data []byte) []byte { return zstd.EncodeTo(nil, data) }

// claiming returns a zip whose entries say that they unpack to size bytes each.
func claiming(count int, size uint64) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := range count {
		header := &zip.FileHeader{Name: fmt.Sprint(i), UncompressedSize64: size, CompressedSize64: 1024}
		entry, _ := archive.CreateRaw(header)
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
		"bug [7]/对局 1.bin": sound, "bug [7]/": nil, "Player.log": []byte("log"),
		"__MACOSX/bug [7]/._a.novarec": []byte("fork"), "notes.novadiag": []byte("no diagnostic"),
	})
	night := tarred(member{"./a", sound}, member{"relay.log", []byte("log")}, member{"old/b.gz", gzipped(sound)})
	justOne := tarred(member{"a", sound})
	inner := zipped(map[string][]byte{"a": gzipped(sound)})
	zeros := bytes.Repeat(gzipped(make([]byte, 1<<20)), 600)
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"plain":                {sound, "f ok"},
		"gzip":                 {gzipped(sound), "f ok"},
		"a bug report":         {report, "f/bug [7]/对局 1.bin ok, f/notes.novadiag BadMagic"},
		"nested":               {gzipped(zipped(map[string][]byte{"in.zip": inner})), "f/in.zip/a ok"},
		"zstd":                 {zstded(sound), "f ok"},
		"tar":                  {night, "f/a ok, f/old/b.gz ok"},
		"tar.gz":               {gzipped(night), "f/a ok, f/old/b.gz ok"},
		"tar.zst":              {zstded(night), "f/a ok, f/old/b.gz ok"},
		"tar.xz":               {xzed(), "f/a ok"},
		"padded zstd":          {append(zstded(sound), make([]byte, 700)...), "f ok"},
		"padded xz":            {append(xzed(), make([]byte, 700)...), "f/a ok"},
		"zstd's checksum":      {changed(zstded(sound), -2), "f ArchiveDamaged"},
		"padded gzip":          {append(gzipped(sound), make([]byte, 700)...), "f ok"},
		"gzip and a newline":   {append(gzipped(sound), '\n'), "f ok"},
		"a DOS name":           {zipped(map[string][]byte{"M\x81ller": sound}), "f/Müller ok"},
		"zstd in one segment":  {[]byte("\x28\xb5\x2f\xfd\xa0\x00\x00\x00\x10\x01\x00\x00"), "f ArchiveTooLarge"},
		"gzip in two members":  {append(gzipped(sound[:99]), gzipped(sound[99:])...), "f ok"},
		"one name twice":       {tarred(member{"a", sound[:5]}, member{"a", sound}), "f/a (2) ok"},
		"tar cut in an entry":  {night[:2000], "f/a ArchiveDamaged, f ArchiveDamaged"},
		"tar cut after one":    {justOne[:len(justOne)-1024], "f/a ok, f ArchiveDamaged"},
		"tar.gz's checksum":    {changed(gzipped(justOne), -6), "f/a ok, f ArchiveDamaged"},
		"tar of logs":          {tarred(member{"relay.log", nil}), "f BadMagic"},
		"tar bomb":             {append(gzipped(tarClaiming(2<<30)), zeros...), "f ArchiveTooLarge"},
		"cut zstd":             {zstded(sound)[:200], "f ArchiveDamaged"},
		"cut xz":               {xzed()[:40], "f ArchiveDamaged"},
		"xz's dictionary":      {withHugeDictionary(xzed()), "f ArchiveTooLarge"},
		"zstd's window":        {[]byte("\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00"), "f ArchiveTooLarge"},
		"nested too deep":      {gzipped(gzipped(gzipped(gzipped(gzipped(sound))))), "f ArchiveTooLarge"},
		"cut gzip":             {gzipped(sound)[:900], "f ArchiveDamaged"},
		"gzip cut in its head": {gzipped(sound)[:5], "f ArchiveDamaged"},
		"gzip's checksum":      {changed(gzipped(sound), -6), "f ArchiveDamaged"},
		"zip's checksum":       {changed(zipped(map[string][]byte{"a": sound}), 600), "f/a ArchiveDamaged"},
		"cut zip":              {report[:len(report)-30], "f ArchiveDamaged"},
		"zip of logs":          {zipped(map[string][]byte{"Player.log": nil}), "f BadMagic"},
		"7z":                   {[]byte("7z\xbc\xaf\x27\x1c"), "f ArchiveUnsupported"},
		"empty":                {nil, "f EmptyFile"},
		"gzip bomb":            {slices.Concat(gzipped(sound[:8]), zeros), "f FileTooLarge"},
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
			want := strings.ReplaceAll("-"+c.want[1:], ", f", ", -")
			if got := describe(&files.Finder{Stdin: bytes.NewReader(c.data)}, "-"); got != want {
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
	file, err := new(files.Finder).One("f")
	if err != nil || file.Flaw.Code != "FileTooLarge" || len(file.Data) > 1024 {
		t.Errorf("got %d bytes with %v: %v", len(file.Data), file.Flaw, err)
	}
}

// inFolderWith makes a working folder that holds the files.
func inFolderWith(t *testing.T, contents map[string][]byte) {
	t.Chdir(t.TempDir())
	for name, data := range contents {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, data, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPaths(t *testing.T) {
	cut := sound[:len(sound)-3]
	inFolderWith(t, map[string][]byte{
		"day/a.novarec": sound, "day/b.novarec": sound, "day/notes.txt": nil, "bug [7]/a": sound,
		"bad/a": sound, "bad/b": []byte("7z\xbc\xaf"), "bad/c": gzipped(sound)[:12], "bad/d.zip": []byte("<html>"),
		"bad/log.gz": gzipped([]byte("log")), "twice.tar": tarred(member{"a", cut}, member{"a", sound}),
	})
	for path, want := range map[string]string{
		"day/*.novarec":   "day/a.novarec ok, day/b.novarec ok",
		"bug [7]/*":       "bug [7]/a ok",
		"day/*.zip":       "day/*.zip unreadable",
		"bad":             "bad/a ok, bad/b ArchiveUnsupported, bad/c ArchiveDamaged, bad/d.zip BadMagic",
		"twice.tar":       "twice.tar/a EndInvalid, twice.tar/a (2) ok",
		"twice.tar/a (2)": "twice.tar/a (2) ok",
		"twice.tar/b":     "twice.tar/b unreadable",
	} {
		if got := filepath.ToSlash(describe(&files.Finder{}, path)); got != want {
			t.Errorf("%s gives %q, want %q", path, got, want)
		}
	}
}

func TestLinkedFoldersAreFollowedOnce(t *testing.T) {
	inFolderWith(t, map[string][]byte{"day/a": sound, "elsewhere/b": sound, "beside": sound})
	for link, target := range map[string]string{
		"day/linked": "../elsewhere", "day/twice": "../elsewhere", "day/self": ".", "day/up": "..",
		"elsewhere/back": "../day",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip("this system allows no links:", err)
		}
	}
	if got := filepath.ToSlash(describe(&files.Finder{}, "day")); got != "day/a ok, day/linked/b ok" {
		t.Error(got)
	}
}

func TestLinksInArchivesAreSkippedByName(t *testing.T) {
	var zipData, tarData bytes.Buffer
	zipFile, tarFile := zip.NewWriter(&zipData), tar.NewWriter(&tarData)
	link := &zip.FileHeader{Name: "latest.novarec"}
	link.SetMode(os.ModeSymlink | 0o777)
	entry, _ := zipFile.CreateHeader(link)
	_, _ = entry.Write([]byte("a"))
	entry, _ = zipFile.Create("a")
	_, _ = entry.Write(sound)
	_ = tarFile.WriteHeader(&tar.Header{Name: "latest.novarec", Typeflag: tar.TypeLink, Linkname: "a"})
	_ = zipFile.Close()
	_ = tarFile.Flush()
	tarData.Write(tarred(member{"a", sound}))
	inFolderWith(t, map[string][]byte{"z": zipData.Bytes(), "t": tarData.Bytes()})
	for _, name := range []string{"z", "t"} {
		finder := &files.Finder{}
		got := describe(finder, name)
		if got != name+"/a ok" || !slices.Equal(finder.Links, []string{name + "/latest.novarec"}) {
			t.Errorf("got %s, with the links %v", got, finder.Links)
		}
	}
}

func TestWhatIsKeptReadsTheSameLater(t *testing.T) {
	inFolderWith(t, map[string][]byte{
		"plain": sound[:3000], "packed": gzipped(sound), "cut": gzipped(sound)[:900],
		"night": gzipped(tarred(member{"a", sound[:500]}, member{"a", sound})),
	})
	var store files.Store
	defer store.Close()
	finder := &files.Finder{Stdin: bytes.NewReader(sound)}
	found := slices.Collect(finder.All([]string{"plain", "packed", "cut", "night", "-"}))
	var handles []*files.Handle
	for _, file := range found {
		handle, err := store.Keep(file)
		if err != nil {
			t.Fatal(err)
		}
		handles = append(handles, handle)
	}
	if err := os.WriteFile("plain", sound, 0o600); err != nil || len(handles) != 6 { // it has grown
		t.Fatal(len(handles), err)
	}
	for i, handle := range handles {
		if file, err := handle.Read(); err != nil || !reflect.DeepEqual(file, found[i]) {
			t.Errorf("%s reads differently: %v", handle.Name, err)
		}
	}
	_ = os.WriteFile("plain", changed(sound, 100), 0o600)
	if _, err := handles[0].Read(); err == nil {
		t.Error("a changed file passes for the one that was kept")
	}
}

func TestProgressCoversAllInputs(t *testing.T) {
	inFolderWith(t, map[string][]byte{"day/a": sound, "day/b": sound, "day/c": sound, "d": sound})
	var percents []int64
	finder := &files.Finder{Progress: func(done, total int64) { percents = append(percents, 100*done/total) }}
	for range finder.All([]string{"day", "d"}) {
		continue
	}
	if !slices.Equal(percents, []int64{0, 25, 50, 75}) {
		t.Error(percents)
	}
}

func TestResultsComeInTheOrderOfTheInputs(t *testing.T) {
	// The first file cannot finish before the third has begun. The last has only an error.
	found := []*files.File{{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d", Err: errors.New("unopened")}}
	thirdBegun := make(chan struct{})
	work := func(file *files.File) string {
		switch file.Name {
		case "a":
			<-thirdBegun
		case "c":
			close(thirdBegun)
		}
		return file.Name
	}
	var got []string
	for result, err := range files.InOrder(slices.Values(found), 2, work) {
		got = append(got, fmt.Sprint(result, err))
	}
	if !slices.Equal(got, []string{"a<nil>", "b<nil>", "c<nil>", "unopened"}) {
		t.Error(got)
	}
}
