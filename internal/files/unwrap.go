package files

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"

	"github.com/novarec/novarec/internal/format/wire"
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
	// headSize is how much of a file is looked at to tell what it is.
	headSize = 4096
)

var errTooLarge = errors.New("the archive unpacks to more than 1 GiB: unpack it, and name the folder")

// A source is a stream that may be a recording, or a wrapping around some.
type source struct {
	name   string
	reader io.Reader
	size   int64
	// seekable is set for a plain file, so that a zip need not be read whole.
	seekable io.ReaderAt
	// named holds if the user asked for this very file.
	named bool
	// onDisk holds if name is the path of a regular file.
	onDisk bool
	depth  int
}

// expected reports whether the source ought to hold recordings, so that it may not be skipped.
func (in source) expected() bool {
	return in.named || hasGameExtension(in.name) || hasArchiveExtension(in.name)
}

func (s *search) refuse(in source, code nova.Code, format string, args ...any) {
	s.emit(&File{Name: in.name, Flaw: &nova.Error{Code: code, Message: fmt.Sprintf(format, args...)}})
}

// unwrap emits whatever the source holds.
func (s *search) unwrap(in source) {
	if in.depth == 0 {
		s.entriesLeft, s.bytesLeft, s.declaredLeft = MaxEntries, MaxArchiveSize, MaxArchiveSize
		s.names = map[string]int{}
	}
	buffered := bufio.NewReaderSize(in.reader, headSize)
	in.reader = buffered
	head, err := buffered.Peek(headSize)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	if err != nil { // Peek hands the error over only once
		in.reader = io.MultiReader(bytes.NewReader(head), failingReader{err})
	}
	wrapping := wrappingOf(head)
	switch {
	case wrapping == nil && recording.Detect(head) != "" && within(in.name, s.only):
		s.emit(read(in))
	case wrapping == nil:
		s.takeOther(in, head, err)
	case in.depth == MaxDepth:
		s.refuse(in, nova.ArchiveTooLarge, "archives are nested more than %d deep", MaxDepth)
	case wrapping.decompress != nil:
		s.decompress(in, wrapping)
	case wrapping.name == "zip":
		s.unwrapZip(in)
	case wrapping.name == "tar":
		s.unwrapTar(in)
	default:
		s.refuse(in, nova.ArchiveUnsupported, "novarec does not open %s archives: unpack it first", wrapping.name)
	}
}

// takeOther handles a file that is neither a wrapping nor one of the game's four formats.
func (s *search) takeOther(in source, head []byte, headError error) {
	head = bytes.Clone(head) // takeHashes may read on, which overwrites the peeked bytes
	switch {
	case !within(in.name, s.only) && headError == nil:
	case s.takeHashes(in, head):
	case in.expected() || headError != nil:
		// The head is all that the message needs. It is not the file, so it cannot be read again.
		in.onDisk = false
		s.emit(outcome(in, head, headError))
	default:
		s.Unrelated++
	}
}

func (s *search) decompress(in source, wrapping *wrapping) {
	unpacked, err := wrapping.decompress(in.reader)
	in.size, in.seekable = unknownSize, nil
	in.depth++
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		s.emit(outcome(in, nil, err))
		return
	}
	defer unpacked.Close()
	in.reader = limitedReader{unpacked, &s.bytesLeft}
	s.unwrap(in)
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

// A limitedReader draws on an allowance of bytes that it shares with others.
type limitedReader struct {
	reader io.Reader
	left   *int64
}

func (r limitedReader) Read(into []byte) (int, error) {
	if *r.left < 0 {
		return 0, errTooLarge
	}
	n, err := r.reader.Read(into)
	*r.left -= int64(n)
	return n, err
}

func read(in source) *File {
	const magicSize = 16
	if in.size > nova.MaxFileSize {
		magic, _ := io.ReadAll(io.LimitReader(in.reader, magicSize))
		return &File{Name: in.name, Data: magic, Flaw: wire.TooLarge()}
	}
	data, err := readAll(in)
	if len(data) > nova.MaxFileSize {
		return &File{Name: in.name, Data: bytes.Clone(data[:magicSize]), Flaw: wire.TooLarge()}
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

// outcome makes a file of what was read. A disk's error becomes its Err, and a wrapping's its Flaw.
func outcome(in source, data []byte, err error) *File {
	file := &File{Name: in.name, Data: data, onDisk: in.onDisk}
	_, fromDisk := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
	case fromDisk || in.depth == 0:
		return unreadable(in.name, err)
	case errors.Is(err, errTooLarge):
		file.Flaw = &nova.Error{Code: nova.ArchiveTooLarge, Message: err.Error()}
	case errors.Is(err, xz.ErrMemlimit), errors.Is(err, zstd.ErrWindowSizeExceeded),
		errors.Is(err, zstd.ErrDecoderSizeExceeded):
		message := fmt.Sprintf("it needs more than %d MiB of memory to unpack: unpack it first", maxWindow>>20)
		file.Flaw = &nova.Error{Code: nova.ArchiveTooLarge, Message: message}
	case errors.Is(err, io.ErrUnexpectedEOF):
		file.Flaw = wire.CutShort(nova.ArchiveDamaged, len(data), "the packed data ends early")
	default:
		message := fmt.Sprintf("the packed data is damaged, so any byte may be wrong (%v)", err)
		file.Flaw = &nova.Error{Code: nova.ArchiveDamaged, Message: message}
	}
	return file
}
