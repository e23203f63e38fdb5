// Package files is the one place where files are opened and written. It knows a
// file by its content, and looks inside folders, compressed files and archives.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// ErrEmptyFolder is the Err of a folder in which nothing was found.
var ErrEmptyFolder = errors.New("the folder holds no recordings (a relay records only if NOVA_RECORD_DIR is set)")

// A File is one input, unpacked.
type File struct {
	// Name is its path, such as report.zip/match.novarec for an archive's entry.
	Name string
	Data []byte
	// Trace or Profile is set in place of Data for such a file, if the finder has Hashes.
	Trace   *hashtrace.Trace
	Profile *profile.Profile
	// Flaw is what is wrong with its size or wrapping. Data then holds what could be saved.
	Flaw *nova.Error
	// Err reports that it could not be opened or read at all.
	Err error

	// onDisk reports that Name is a path at which just this file can be read again.
	onDisk bool
}

// Recording parses the file. A flaw in the wrapping counts as its damage.
func (f *File) Recording() *recording.Recording {
	r, _ := recording.Parse(f.Data)
	if f.Flaw != nil {
		r.Damage = f.Flaw
	}
	return r
}

// IsStillWritten reports whether the file is a relay's .partial that is sound so far, and has no ending yet.
func (f *File) IsStillWritten() bool {
	name := f.Name
	if wrapped := strings.TrimSuffix(name, filepath.Ext(name)); filepath.Ext(wrapped) == ".partial" {
		name = wrapped
	}
	if filepath.Ext(name) != ".partial" || f.Err != nil || f.Flaw != nil {
		return false
	}
	// The relay leaves the name on a file that it sealed at its size cap, too.
	damage := f.Recording().Damage
	return len(f.Data) == 0 || damage != nil && damage.CutShort
}

// A Finder turns paths into files.
type Finder struct {
	Stdin io.Reader
	// SkipPartial leaves out the recordings that a relay is still writing.
	SkipPartial bool
	// Hashes also finds hash traces and determinism profiles.
	Hashes bool
	// Progress, if set, is told how many bytes of the inputs have been dealt with.
	Progress func(done, total int64)
	// Unrelated counts the files in folders and archives that were skipped as no
	// recordings, and Partial those left out by SkipPartial.
	Unrelated, Partial int
	// Links names the links in archives that were skipped. What they lead to has an entry of its own.
	Links []string

	bytesRead int64
}

// A search is one pass over one path.
type search struct {
	*Finder
	yield   func(*File) bool
	stopped bool
	// found counts what was yielded or left out as partial.
	found int
	// only, if set, is the path inside an archive that was asked for.
	only string
	// What is left of the outermost archive's limits: entries, unpacked bytes, and declared sizes.
	entriesLeft             int
	bytesLeft, declaredLeft int64
	// names counts the entries of each name in the outermost archive.
	names map[string]int
}

// All yields the files under the paths, in a stable order, reading each as its turn comes.
func (f *Finder) All(paths []string) iter.Seq[*File] {
	return func(yield func(*File) bool) {
		paths := Expand(paths)
		if f.Progress != nil {
			yield = f.withProgress(yield, totalSize(paths))
		}
		for _, path := range paths {
			s := &search{Finder: f, yield: yield}
			s.start(path)
			if s.stopped {
				return
			}
		}
	}
}

// One returns the single file at path, which may be an archive or folder that
// holds just one. Traces and profiles beside a recording do not count.
func (f *Finder) One(path string) (*File, error) { return OneOf(path, f.All([]string{path})) }

// OneOf is [Finder.One] for the files that were found at path.
func OneOf(path string, found iter.Seq[*File]) (*File, error) {
	var recordings, hashes []*File
	for file := range found {
		switch {
		case file.Err != nil:
			return nil, file.Err
		case file.Trace != nil || file.Profile != nil:
			hashes = append(hashes[:min(len(hashes), 1)], file)
		case len(recordings) == 0:
			recordings = append(recordings, file)
		case file.Flaw != nil && strings.HasPrefix(recordings[0].Name, file.Name+"/"):
			// The archive around the one recording is damaged.
			recordings[0].Flaw = cmp.Or(recordings[0].Flaw, file.Flaw)
		default:
			return nil, moreThanOne(path, recordings[0], file)
		}
	}
	switch {
	case len(recordings) > 0:
		return recordings[0], nil
	case len(hashes) > 1:
		return nil, moreThanOne(path, hashes[0], hashes[1])
	}
	return hashes[0], nil
}

func moreThanOne(path string, a, b *File) error {
	if info, err := os.Stat(path); path == Stdin || err == nil && info.Mode()&os.ModeNamedPipe != 0 {
		return fmt.Errorf("%s holds more than one recording: save it as a file, and name the one you mean", path)
	}
	return fmt.Errorf("%s holds more than one recording: name the one you mean, such as %q or %q", path, a.Name, b.Name)
}

// finds reports whether a walk over its folder would yield the file, or something in it.
func (f *Finder) finds(path string) bool {
	s := &search{Finder: &Finder{Hashes: f.Hashes}, yield: func(*File) bool { return false }}
	s.open(path, false)
	return s.found > 0
}

func (s *search) emit(file *File) {
	s.found++
	if s.SkipPartial && file.IsStillWritten() {
		s.Partial++
	} else if !s.stopped {
		s.stopped = !s.yield(file)
	}
}

func (s *search) start(path string) {
	if path == Stdin {
		s.unwrap(source{name: path, reader: s.Stdin, size: unknownSize, named: true})
		return
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		s.startInsideArchive(path, err)
	case !info.IsDir():
		s.open(path, true)
	default:
		s.walk(path)
		if s.found == 0 {
			s.emit(unreadable(path, ErrEmptyFolder))
		}
	}
}

// startInsideArchive takes the names that we print for entries, such as report.zip/match.novarec.
func (s *search) startInsideArchive(path string, notFound error) {
	if archive := enclosingFile(path); archive != "" {
		s.only = filepath.Clean(path)
		s.open(archive, false)
		notFound = fmt.Errorf("%s has no such entry", archive)
	} else if strings.ContainsAny(path, "*?") {
		notFound = errors.New("no file matches")
	}
	if s.found == 0 {
		s.emit(unreadable(path, notFound))
	}
}

func unreadable(name string, err error) *File {
	return &File{Name: name, Err: fmt.Errorf("%s: %w", name, withoutPath(err))}
}

func (s *search) walk(folder string) {
	for entry := range entriesUnder(folder) {
		switch {
		case s.stopped:
			return
		case entry.err != nil && (entry.info != nil || hasGameExtension(entry.path) || hasArchiveExtension(entry.path)):
			s.emit(unreadable(entry.path, entry.err))
		case entry.err != nil || !entry.info.Mode().IsRegular() || isMacMetadata(entry.path):
			s.Unrelated++
		default:
			s.open(entry.path, false)
		}
	}
}

func (s *search) open(path string, named bool) {
	file, err := os.Open(path)
	if err != nil {
		s.emit(unreadable(path, err))
		return
	}
	defer file.Close()
	counted, before := countedFile{file, &s.bytesRead}, s.bytesRead
	in := source{name: path, reader: counted, size: unknownSize, named: named}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		in.size, in.seekable, in.onDisk = info.Size(), counted, true
	}
	s.unwrap(in)
	s.bytesRead = before + max(in.size, 0) // what was skipped is dealt with too
}
