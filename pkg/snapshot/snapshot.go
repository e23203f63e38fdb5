// Package snapshot reads and writes NOVASNAP, the container that holds the state
// between two ticks as numbered, hashed blocks. Every recording embeds one.
//
// The container accepts any blocks. Package playback decodes their contents.
package snapshot

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
)

// Magic begins every snapshot.
const Magic = "NOVASNAP"

const (
	version    = 1
	headerSize = 24
	entrySize  = 14

	// The offsets of the header's fields.
	countOffset       = 10
	payloadSizeOffset = 12
	stateHashOffset   = 16
)

// A Snapshot is a container whose hashes have been checked.
type Snapshot struct {
	// StateHash is the hash that the clients compare.
	StateHash nova.Hash
	// Blocks are in ascending order of id.
	Blocks []Block

	data []byte
}

// A Block is one part of the state. Content is a view into the snapshot's bytes.
type Block struct {
	ID      nova.Block
	Hash    nova.Hash
	Content []byte
}

// Parse checks a snapshot and keeps data. An error is a [*nova.Error].
func Parse(data []byte) (*Snapshot, error) {
	in, err := wire.Open(data, Magic, headerSize, nova.TruncatedHeader)
	if err == nil {
		err = in.Version(Magic, version)
	}
	if err != nil {
		return nil, err
	}
	count, payloadSize := int(in.U16()), in.U32()
	s := &Snapshot{StateHash: nova.Hash(in.U64()), data: data}
	s.Blocks, err = readBlocks(&in, count, payloadSize)
	if err != nil {
		return nil, err
	}
	if sum := stateHash(s.Blocks); sum != s.StateHash {
		return nil, wire.Damaged(nova.StateHashMismatch, stateHashOffset,
			"the stored state hash is %s, the blocks give %s", s.StateHash, sum)
	}
	return s, nil
}

func readBlocks(in *wire.Reader, count int, payloadSize uint32) ([]Block, *nova.Error) {
	if count == 0 {
		return nil, wire.Damaged(nova.EmptyBlockTable, countOffset, "the snapshot has no blocks")
	}
	if in.Left() < count*entrySize {
		return nil, wire.CutShort(nova.TruncatedBlockTable, headerSize,
			"the table of %d blocks needs %d bytes, %d remain", count, count*entrySize, in.Left())
	}
	blocks, lengths := make([]Block, count), make([]uint32, count)
	var total uint64
	for i := range blocks {
		start := in.Offset()
		blocks[i].ID, lengths[i], blocks[i].Hash = nova.Block(in.U16()), in.U32(), nova.Hash(in.U64())
		total += uint64(lengths[i])
		if i > 0 && blocks[i].ID == blocks[i-1].ID {
			return nil, inBlock(blocks[i].ID, wire.Damaged(nova.DuplicateBlockID, start, "the block is listed twice"))
		}
		if i > 0 && blocks[i].ID < blocks[i-1].ID {
			return nil, inBlock(blocks[i].ID, wire.Damaged(nova.NonCanonicalBlockOrder, start,
				"the block is listed after block %d", blocks[i-1].ID))
		}
	}
	switch left := uint64(in.Left()); {
	case total != uint64(payloadSize):
		return nil, wire.Damaged(nova.PayloadLengthMismatch, payloadSizeOffset,
			"the header counts %d bytes of blocks, the table %d", payloadSize, total)
	case left < total:
		return nil, wire.CutShort(nova.PayloadLengthMismatch, in.Offset(),
			"the blocks need %d bytes, %d remain", total, left)
	case left > total:
		return nil, wire.Damaged(nova.PayloadLengthMismatch, in.Offset()+int(total),
			"%d bytes follow the last block", left-total)
	}
	for i := range blocks {
		block, start := &blocks[i], in.Offset()
		block.Content = in.Bytes(int(lengths[i]))
		if sum := wire.BlockDomain.Sum(block.Content); sum != block.Hash {
			return nil, inBlock(block.ID, wire.Damaged(nova.BlockHashMismatch, start,
				"the stored hash is %s, the content gives %s", block.Hash, sum))
		}
	}
	return blocks, nil
}

func inBlock(id nova.Block, err *nova.Error) *nova.Error {
	err.Block = &id
	return err
}

func stateHash(blocks []Block) nova.Hash {
	parts := make([][]byte, 0, 2*len(blocks))
	for _, block := range blocks {
		head := wire.AppendU32(wire.AppendU16(make([]byte, 0, 6), block.ID), len(block.Content))
		parts = append(parts, head, block.Content)
	}
	return wire.StateDomain.Sum(parts...)
}

// New builds a snapshot from a copy of blocks, whose ids must be distinct. It
// sorts them and computes their hashes.
func New(blocks []Block) *Snapshot {
	blocks = slices.SortedFunc(slices.Values(blocks), func(a, b Block) int { return cmp.Compare(a.ID, b.ID) })
	payloadSize := 0
	for _, block := range blocks {
		payloadSize += len(block.Content)
	}
	s := &Snapshot{StateHash: stateHash(blocks), Blocks: blocks}
	out := append(make([]byte, 0, headerSize+entrySize*len(blocks)+payloadSize), Magic...)
	out = wire.AppendU16(wire.AppendU16(out, version), len(blocks))
	out = wire.AppendU64(wire.AppendU32(out, payloadSize), s.StateHash)
	for i, block := range blocks {
		blocks[i].Hash = wire.BlockDomain.Sum(block.Content)
		out = wire.AppendU64(wire.AppendU32(wire.AppendU16(out, block.ID), len(block.Content)), blocks[i].Hash)
	}
	for i, block := range blocks {
		out = append(out, block.Content...)
		blocks[i].Content = slices.Clip(out[len(out)-len(block.Content):])
	}
	s.data = out
	return s
}

// Bytes returns the encoded snapshot, which the caller must not change.
func (s *Snapshot) Bytes() []byte { return s.data }

// Tick returns the tick that the state belongs to. It fails if block 1 is
// missing or of an unknown version.
func (s *Snapshot) Tick() (nova.Tick, bool) {
	for _, block := range s.Blocks {
		if block.ID == nova.BlockKernel {
			in := wire.NewReader(block.Content, 0)
			blockVersion, tick := in.U8(), in.U32()
			if blockVersion == 1 && !in.Short() {
				return nova.Tick(tick), true
			}
		}
	}
	return 0, false
}
