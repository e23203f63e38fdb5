// Package command reads and writes the players' orders. A [Record] is one order
// as every recording stores it, a [Payload] is its decoded content, and a [Frame]
// is the records of one tick.
package command

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
)

// The game's limits on records.
const (
	// HeaderSize is also the least size of a record.
	HeaderSize    = 20
	MaxRecordSize = 4096
	MaxPerTick    = 256
)

const payloadVersion = 1

// A Record is a view of one well-framed order. It shares the bytes that it was
// parsed from. The zero Record is not usable.
type Record struct{ data []byte }

// A Header says who gave an order and when.
type Header struct {
	// EnqueueTick is the issuer's tick when the order was given.
	EnqueueTick nova.Tick
	// TargetTick is the tick in which the order executes.
	TargetTick nova.Tick
	Slot       nova.Slot
	// Sequence counts the slot's orders from 1. Gaps are legal.
	Sequence nova.Sequence
}

// A Frame holds the records of one tick, in canonical order.
type Frame struct {
	Tick    nova.Tick
	Records []Record
	// Results has one code for each record, or none if the format stores none.
	Results []Result
	// Chain is the hash chain's value after this frame. Only NOVAPLAY has one.
	Chain nova.Hash
}

// Parse checks that data is exactly one well-framed record. It does not look at
// the payload: see [Record.Validate].
func Parse(data []byte) (Record, Reason) {
	if len(data) < 2 {
		return Record{}, RecordTruncated
	}
	length := int(binary.LittleEndian.Uint16(data))
	if length < HeaderSize || length > MaxRecordSize || length > len(data) ||
		int(binary.LittleEndian.Uint16(data[18:])) != length-HeaderSize {
		return Record{}, RecordLengthInvalid
	}
	if length < len(data) {
		return Record{}, TrailingBytes
	}
	return Record{data}, 0
}

// New encodes an order. The record is valid only if [Record.Validate] says so.
func New(header Header, payload Payload) Record {
	body := payload.appendTo(nil)
	out := wire.AppendU16(make([]byte, 0, HeaderSize+len(body)), HeaderSize+len(body))
	out = wire.AppendU32(out, header.EnqueueTick)
	out = wire.AppendU32(out, header.TargetTick)
	out = wire.AppendU32(append(out, byte(header.Slot)), header.Sequence)
	out = wire.AppendU16(out, payload.Kind)
	out = wire.AppendU16(append(out, payloadVersion), len(body))
	return Record{append(out, body...)}
}

// Bytes returns the encoded record, which the caller must not change.
func (r Record) Bytes() []byte { return r.data }

// EnqueueTick is the issuer's tick when the order was given.
func (r Record) EnqueueTick() nova.Tick { return nova.Tick(binary.LittleEndian.Uint32(r.data[2:])) }

// TargetTick is the tick in which the order executes.
func (r Record) TargetTick() nova.Tick { return nova.Tick(binary.LittleEndian.Uint32(r.data[6:])) }

// Slot is the issuer.
func (r Record) Slot() nova.Slot { return nova.Slot(r.data[10]) }

// Sequence is the order's number among those of its slot.
func (r Record) Sequence() nova.Sequence {
	return nova.Sequence(binary.LittleEndian.Uint32(r.data[11:]))
}

// Kind says which order this is.
func (r Record) Kind() Kind { return Kind(binary.LittleEndian.Uint16(r.data[15:])) }

// Equal reports whether both records have the same bytes.
func (r Record) Equal(other Record) bool { return bytes.Equal(r.data, other.data) }

// String names the record, as in "Move (slot 0, sequence 108)".
func (r Record) String() string {
	return fmt.Sprintf("%s (slot %d, sequence %d)", r.Kind(), r.Slot(), r.Sequence())
}

// Compare gives the canonical order: by target tick, then slot, then sequence.
func Compare(a, b Record) int {
	if a.TargetTick() != b.TargetTick() {
		return cmp.Compare(a.TargetTick(), b.TargetTick())
	}
	if a.Slot() != b.Slot() {
		return cmp.Compare(a.Slot(), b.Slot())
	}
	return cmp.Compare(a.Sequence(), b.Sequence())
}
