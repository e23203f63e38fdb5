package state

import (
	"encoding/binary"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// An Encoder writes states into one buffer that it reuses. The zero Encoder is ready.
type Encoder struct {
	codec codec
	spans [len(Blocks)]struct{ start, end int }
	// reduced serves [Encoder.HashIn].
	reduced reducedKernel
}

// Encode returns the input of the state hash, which is valid until the next
// call. If visit is not nil it sees every field but the fog cells, and may change Raw.
func (e *Encoder) Encode(s *State, visit func(*Field)) []byte {
	c := &e.codec
	c.out = slices.Grow(c.out[:0], s.usualLength()) // so that the buffer is not copied as it grows
	c.out, c.visit = wire.StateDomain.Begin(c.out), visit
	for i, b := range s.blocks() {
		c.out = wire.AppendU32(wire.AppendU16(c.out, Blocks[i]), 0)
		start := len(c.out)
		c.field.Block = Blocks[i]
		b.describe(c)
		binary.LittleEndian.PutUint32(c.out[start-4:], uint32(len(c.out)-start))
		e.spans[i].start, e.spans[i].end = start, len(c.out)
	}
	return c.out
}

// usualLength is enough for the encoding, unless many commands are waiting.
func (s *State) usualLength() int {
	const perIndex, perEntity, otherBlocks = 7, 60, 8192
	size := s.Size()
	living := size.Capacity - len(s.Entities.Free)
	return perIndex*size.Capacity + perEntity*living + size.Teams*size.Width*size.Height + otherBlocks
}

// Hash returns the state hash.
func (e *Encoder) Hash(s *State) nova.Hash { return wire.Finish(e.Encode(s, nil)) }

// Content returns block Blocks[i] of the state that was encoded last.
func (e *Encoder) Content(i int) []byte { return e.codec.out[e.spans[i].start:e.spans[i].end] }

// Snapshot saves the state as the game would.
func (s *State) Snapshot() *snapshot.Snapshot {
	var encoder Encoder
	encoder.Encode(s, nil)
	blocks := make([]snapshot.Block, len(Blocks))
	for i, id := range Blocks {
		blocks[i] = snapshot.Block{ID: id, Content: encoder.Content(i)}
	}
	return snapshot.New(blocks)
}
