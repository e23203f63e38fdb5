package files

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/novarec/novarec/internal/wire"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// The limits on an archive, with all that is nested in it.
const (
	MaxEntries     = 20000
	MaxArchiveSize = 1 << 30
	MaxDepth       = 4
)

const (
	unknownSize = -1
	headSize    = 512
)

// A source is a stream that may be a recording, or a wrapping around some.
type source struct {
	name   string
	reader io.Reader
	size   int64
	// seekable is set for a plain file, so that a zip need not be read whole.
	seekable io.ReaderAt
	// named holds if the user asked for this very file.
	named bool
	depth int
}

var foreignWrappings = []struct {
	name, magic string
	offset      int
}{
	{"7z", "7z\xbc\xaf", 0}, {"RAR", "Rar!", 0}, {"xz", "\xfd7zXZ", 0}, {"zstd", "\x28\xb5\x2f\xfd", 0}, {"bzip2", "BZh", 0}, {"tar", "ustar", 257},
}

func (s *search) refuse(in source, code nova.Code, format string, args ...any) {
	s.emit(&File{Name: in.name, Flaw: &nova.Error{Code: code, Message: fmt.Sprintf(format, args...)}})
}

func (s *search) unwrap(in source) {
	if in.depth == 0 {
		s.entriesLeft, s.bytesLeft = MaxEntries, MaxArchiveSize
	}
	buffered := bufio.NewReaderSize(in.reader, headSize)
	head, err := buffered.Peek(headSize)
	if in.reader = buffered; err != nil && !errors.Is(err, io.EOF) { // Peek hands the error over once
		in.reader = io.MultiReader(bytes.NewReader(head), failingReader{err})
	}
	isGzip, isZip := bytes.HasPrefix(head, []byte("\x1f\x8b")), bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
	switch {
	case (isGzip || isZip) && in.depth == MaxDepth:
		s.refuse(in, nova.ArchiveTooLarge, "archives are nested more than %d deep", MaxDepth)
	case isGzip:
		s.unwrapGzip(in)
	case isZip:
		s.unwrapZip(in)
	case !within(in.name, s.only):
	case recording.Detect(head) != "", s.Also != nil && s.Also(in.name, head):
		s.emit(s.read(in))
	case in.named || hasGameExtension(in.name):
		s.rejectUnknown(in, head, err)
	default:
		s.Unrelated++
	}
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

// rejectUnknown passes on only the head, which is all that the message needs.
func (s *search) rejectUnknown(in source, head []byte, readError error) {
	for _, wrapping := range foreignWrappings {
		if bytes.HasPrefix(head[min(wrapping.offset, len(head)):], []byte(wrapping.magic)) {
			s.refuse(in, nova.ArchiveUnsupported, "this is a %s archive, and novarec opens only zip and gzip: unpack it first", wrapping.name)
			return
		}
	}
	s.emit(outcome(in, bytes.Clone(head), readError))
}

func (s *search) read(in source) *File {
	if in.size > nova.MaxFileSize {
		head, _ := io.ReadAll(io.LimitReader(in.reader, 16))
		return &File{Name: in.name, Data: head, Flaw: wire.TooLarge()}
	}
	data, err := readAll(in)
	if s.bytesLeft -= int64(len(data)); len(data) > nova.MaxFileSize {
		return &File{Name: in.name, Data: bytes.Clone(data[:16]), Flaw: wire.TooLarge()}
	}
	return outcome(in, data, err)
}

// readAll stops one byte past the limit. Given the size, it allocates once.
func readAll(in source) ([]byte, error) {
	limited := io.LimitReader(in.reader, nova.MaxFileSize+1)
	if in.size == unknownSize {
		return io.ReadAll(limited)
	}
	buffer := bytes.NewBuffer(make([]byte, 0, min(in.size, nova.MaxFileSize)+bytes.MinRead))
	_, err := buffer.ReadFrom(limited)
	return buffer.Bytes(), err
}

// outcome tells a failing disk from a damaged wrapping.
func outcome(in source, data []byte, err error) *File {
	file := &File{Name: in.name, Data: data}
	switch _, fromDisk := errors.AsType[*fs.PathError](err); {
	case err == nil || errors.Is(err, io.EOF):
	case fromDisk || in.depth == 0:
		return unreadable(in.name, err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		file.Flaw = wire.CutShort(nova.ArchiveDamaged, len(data), "the compressed data ends early")
	default:
		file.Flaw = &nova.Error{Code: nova.ArchiveDamaged, Message: fmt.Sprintf("the compressed data is damaged, so any byte may be wrong (%v)", err)}
	}
	return file
}

func (s *search) unwrapGzip(in source) {
	unpacked, err := gzip.NewReader(in.reader)
	if in.reader, in.size, in.seekable, in.depth = unpacked, unknownSize, nil, in.depth+1; err != nil {
		in.reader = failingReader{err}
	}
	s.unwrap(in)
}

func (s *search) unwrapZip(in source) {
	if in.seekable == nil {
		data, _ := readAll(in) // a failure shows below, as a missing directory
		if s.bytesLeft -= int64(len(data)); len(data) > nova.MaxFileSize {
			s.refuse(in, nova.ArchiveTooLarge, "a zip archive from a pipe or inside another is limited to 64 MiB: save it as a file of its own")
			return
		}
		in.seekable, in.size = bytes.NewReader(data), int64(len(data))
	}
	archive, err := zip.NewReader(in.seekable, in.size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is ever unpacked to disk
		s.refuse(in, nova.ArchiveDamaged, "the zip archive is cut short or damaged: its directory cannot be read")
		return
	}
	if s.entriesLeft -= len(archive.File); s.entriesLeft < 0 {
		s.refuse(in, nova.ArchiveTooLarge, "the archive has more than %d entries", MaxEntries)
		return
	}
	before, declared := s.found, uint64(0)
	for _, entry := range archive.File {
		// An entry above the size limit is refused or skipped without being unpacked.
		if entry.UncompressedSize64 <= nova.MaxFileSize {
			declared += entry.UncompressedSize64
		}
	}
	for _, entry := range archive.File {
		if s.bytesLeft < 0 || declared > MaxArchiveSize {
			s.refuse(in, nova.ArchiveTooLarge, "the archive unpacks to more than 1 GiB")
			return
		} else if s.stopped || s.entriesLeft < 0 {
			return
		}
		s.unwrapEntry(in, entry)
	}
	if s.found == before && (in.named || hasGameExtension(in.name)) {
		s.refuse(in, nova.BadMagic, "not a recording: it is a zip archive with no recording in it")
	}
}

func (s *search) unwrapEntry(archive source, entry *zip.File) {
	const encrypted = 1
	in := source{
		name:  archive.name + "/" + strings.ReplaceAll(entry.Name, `\`, "/"),
		size:  int64(min(entry.UncompressedSize64, nova.MaxFileSize+1)),
		depth: archive.depth + 1,
	}
	if strings.HasSuffix(in.name, "/") || !within(in.name, s.only) && !within(s.only, filepath.Clean(in.name)) {
		return
	}
	content, err := entry.Open()
	if err == nil {
		defer content.Close()
	}
	switch readable := err == nil && entry.Flags&encrypted == 0; {
	case isMacMetadata(in.name) || !readable && !hasGameExtension(in.name):
		s.Unrelated++
	case entry.Flags&encrypted != 0:
		s.refuse(in, nova.ArchiveUnsupported, "the entry is encrypted: unpack it first")
	case errors.Is(err, zip.ErrAlgorithm):
		s.refuse(in, nova.ArchiveUnsupported, "the entry is packed with zip method %d, and novarec knows only deflate: unpack it first", entry.Method)
	case err != nil:
		s.refuse(in, nova.ArchiveDamaged, "the entry is damaged (%v)", err)
	default:
		in.reader = content
		s.unwrap(in)
	}
}
