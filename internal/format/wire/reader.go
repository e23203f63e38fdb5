// Package wire is the decoding core under every format: a bounded reader, the
// matching append functions, the game's hash domains and located errors.
package wire

import (
	"encoding/binary"

	"github.com/novarec/novarec/pkg/nova"
)

// A Reader takes little-endian values from a byte slice without copying. A read
// past the end yields zero and sets Short, so a run of reads needs one check.
type Reader struct {
	data   []byte
	offset int
	short  bool
}

// NewReader reads data from offset on.
func NewReader(data []byte, offset int) Reader { return Reader{data: data, offset: offset} }

// Offset is the position of the next read.
func (r *Reader) Offset() int { return r.offset }

// Left is the number of unread bytes.
func (r *Reader) Left() int { return len(r.data) - r.offset }

// Short reports whether any read ran past the end.
func (r *Reader) Short() bool { return r.short }

// Rest returns the unread bytes and leaves them unread.
func (r *Reader) Rest() []byte { return r.data[r.offset:] }

// Bytes returns a view of the next n bytes, or nil if fewer remain.
func (r *Reader) Bytes(n int) []byte {
	if uint(n) > uint(len(r.data)-r.offset) {
		r.short = true
		return nil
	}
	r.offset += n
	return r.data[r.offset-n : r.offset : r.offset]
}

// U8 reads one byte.
func (r *Reader) U8() uint8 {
	if b := r.Bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// U16 reads two bytes.
func (r *Reader) U16() uint16 {
	if b := r.Bytes(2); b != nil {
		return binary.LittleEndian.Uint16(b)
	}
	return 0
}

// U32 reads four bytes.
func (r *Reader) U32() uint32 {
	if b := r.Bytes(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// U64 reads eight bytes.
func (r *Reader) U64() uint64 {
	if b := r.Bytes(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// Blob reads a u32 length and that many bytes. It fails with code if the length
// is cut, above limit or past the end; what names the blob in the message.
func (r *Reader) Blob(limit uint32, code nova.Code, what string) ([]byte, *nova.Error) {
	start := r.offset
	length := r.U32()
	switch {
	case r.short:
		return nil, CutShort(code, start, "the file ends in the length of %s", what)
	case length > limit:
		return nil, Damaged(code, start, "%s claims %d bytes, the limit is %d", what, length, limit)
	case int(length) > r.Left():
		return nil, CutShort(code, start, "%s needs %d bytes, %d remain", what, length, r.Left())
	}
	return r.Bytes(int(length)), nil
}

// Open makes the checks that every format begins with, in the game's order, and
// returns a reader that stands after the magic.
func Open(data []byte, magic string, minimum int, tooShort nova.Code) (Reader, *nova.Error) {
	switch {
	case len(data) > nova.MaxFileSize:
		return Reader{}, TooLarge()
	case len(data) < minimum:
		return Reader{}, CutShort(tooShort, len(data),
			"a %s file has at least %d bytes, this one %d", magic, minimum, len(data))
	case string(data[:len(magic)]) != magic:
		return Reader{}, Damaged(nova.BadMagic, 0, "the file does not begin with %s", magic)
	}
	return NewReader(data, len(magic)), nil
}

// Version reads a u16 format version, and fails unless it is the one we know.
func (r *Reader) Version(format string, known uint16) *nova.Error {
	start := r.offset
	found := r.U16()
	if found == known {
		return nil
	}
	age := "newer"
	if found < known {
		age = "older"
	}
	return Damaged(nova.UnsupportedFormatVersion, start,
		"%s version %d is %s than version %d, the one that novarec reads", format, found, age, known)
}
