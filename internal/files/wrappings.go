package files

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// A wrapping is a format of compression or of archive.
type wrapping struct {
	name   string
	magic  string
	offset int
	// decompress is set for those that wrap a single stream.
	decompress func(io.Reader) (io.ReadCloser, error)
}

// Tar comes first, since it starts with the name of a file, which may look like any magic.
var wrappings = []wrapping{
	{name: "tar", magic: "ustar", offset: 257},
	{name: "zip", magic: "PK\x03\x04"},
	{name: "zip", magic: "PK\x05\x06"},
	{name: "gzip", magic: gzipMagic, decompress: openGzip},
	{name: "zstd", magic: "\x28\xb5\x2f\xfd", decompress: openZstd},
	{name: "zstd", magic: "\x50\x2a\x4d\x18", decompress: openZstd}, // pzstd starts with a skippable frame
	{name: "xz", magic: "\xfd7zXZ\x00", decompress: openXz},
	{name: "bzip2", magic: "1AY&SY", offset: 4, decompress: openBzip2},
	{name: "7z", magic: "7z\xbc\xaf"},
	{name: "RAR", magic: "Rar!\x1a"},
	{name: "LZ4", magic: "\x04\x22\x4d\x18"},
}

const gzipMagic = "\x1f\x8b"

// wrappingOf returns nil for a plain file.
func wrappingOf(head []byte) *wrapping {
	for i, w := range wrappings {
		if bytes.HasPrefix(head[min(w.offset, len(head)):], []byte(w.magic)) {
			return &wrappings[i]
		}
	}
	return nil
}

// maxWindow bounds the memory that a stream may ask for in its header. It is the most that
// the zstd program takes by default, and twice what xz -9 needs.
const maxWindow = 128 << 20

func openZstd(packed io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return nil, err
	}
	// As with gzip, what follows the last frame is ignored.
	return errorReplacer{decoder.IOReadCloser(), zstd.ErrMagicMismatch, io.EOF}, nil
}

func openXz(packed io.Reader) (io.ReadCloser, error) {
	unpacked, err := xz.NewReader(packed, maxWindow)
	stream := errorReplacer{io.NopCloser(unpacked), xz.ErrBuf, io.ErrUnexpectedEOF}
	return stream, stream.replace(err)
}

// An errorReplacer gives a standard error in place of one that is a library's own.
type errorReplacer struct {
	io.ReadCloser
	own, standard error
}

func (r errorReplacer) Read(into []byte) (int, error) {
	n, err := r.ReadCloser.Read(into)
	return n, r.replace(err)
}

func (r errorReplacer) replace(err error) error {
	if errors.Is(err, r.own) {
		return r.standard
	}
	return err
}

func openBzip2(packed io.Reader) (io.ReadCloser, error) {
	return io.NopCloser(bzip2.NewReader(packed)), nil
}

func openGzip(packed io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReader(packed)
	members, err := gzip.NewReader(buffered)
	return gzipMembers{members, buffered}, err
}

// gzipMembers ignores what follows the last member, as the gzip program does. Some uploads add zeros there.
type gzipMembers struct {
	*gzip.Reader
	packed *bufio.Reader
}

func (g gzipMembers) Read(into []byte) (int, error) {
	g.Multistream(false)
	n, err := g.Reader.Read(into)
	if errors.Is(err, io.EOF) {
		if next, _ := g.packed.Peek(len(gzipMagic)); string(next) == gzipMagic {
			err = g.Reset(g.packed)
		}
	}
	return n, err
}
