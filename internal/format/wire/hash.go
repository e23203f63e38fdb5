package wire

import (
	"github.com/cespare/xxhash/v2"

	"github.com/novarec/novarec/pkg/nova"
)

// A Domain is the prefix that keeps the game's kinds of hash apart.
type Domain string

// The game's hash domains, each with its closing zero byte.
const (
	StateDomain       Domain = "NOVA_STATE_V1\x00"
	BlockDomain       Domain = "NOVA_FILE_V1\x00"
	DefinitionsDomain Domain = "NOVA_DEFINITIONS_V1\x00"
	ChainDomain       Domain = "NOVA_REPLAY_CHAIN_V1\x00"
)

// Sum hashes the parts, laid end to end, in this domain.
func (d Domain) Sum(parts ...[]byte) nova.Hash {
	var digest xxhash.Digest
	digest.Reset()
	_, _ = digest.WriteString(string(d)) // a digest's writes cannot fail
	for _, part := range parts {
		_, _ = digest.Write(part)
	}
	return nova.Hash(digest.Sum64())
}

// Begin empties buffer and starts a hash input in it, to be ended by [Finish].
// On short inputs that is several times as fast as Sum.
func (d Domain) Begin(buffer []byte) []byte { return append(buffer[:0], d...) }

// Finish hashes an input started by [Domain.Begin].
func Finish(input []byte) nova.Hash { return nova.Hash(xxhash.Sum64(input)) }
