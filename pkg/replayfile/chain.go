package replayfile

import (
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
)

const (
	genesisTag = iota
	frameTag
	finalTag
)

// A chain computes the hash that links each frame to all that came before it.
type chain struct {
	value nova.Hash
	input []byte
}

func newChain(f *fingerprint.Fingerprint) chain {
	return chain{value: wire.ChainDomain.Sum(wire.AppendBlob(wire.AppendU32(nil, genesisTag), f.Bytes()))}
}

func (c *chain) beginFrame(tick nova.Tick, count int) {
	input := wire.AppendU64(wire.AppendU32(wire.ChainDomain.Begin(c.input), frameTag), c.value)
	c.input = wire.AppendU16(wire.AppendU32(input, tick), count)
}

// add hashes the record's length as a u32, although the file stores a u16.
func (c *chain) add(record command.Record, result command.Result) {
	c.input = wire.AppendU16(wire.AppendBlob(c.input, record.Bytes()), result)
}

func (c *chain) frameSum() nova.Hash { return wire.Finish(c.input) }

func (c *chain) finalSum(state nova.Hash) nova.Hash {
	return wire.ChainDomain.Sum(wire.AppendU64(wire.AppendU64(wire.AppendU32(nil, finalTag), c.value), state))
}
