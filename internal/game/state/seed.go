package state

import (
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// The constants of SplitMix64, and the inverses of its factors modulo 2^64.
const (
	golden                    = 0x9E3779B97F4A7C15
	firstFactor, firstInverse = 0xBF58476D1CE4E5B9, 0x96DE1B173F119089
	lastFactor, lastInverse   = 0x94D049BB133111EB, 0x319642B2D24D8EC3
)

// PRNGWords returns the generator's words for a seed. Nothing ever draws from them.
func PRNGWords(seed nova.Seed) (words [2]uint64) {
	for i := range words {
		z := uint64(seed) + uint64(i+1)*golden
		z = (z ^ z>>30) * firstFactor
		z = (z ^ z>>27) * lastFactor
		words[i] = z ^ z>>31
	}
	return words
}

// Seeds returns the seed that each PRNG word came from. They are equal unless a word was changed.
func (k *KernelBlock) Seeds() (seeds [2]nova.Seed) {
	for i, z := range k.PRNG {
		z = (z ^ z>>31 ^ z>>62) * lastInverse
		z = (z ^ z>>27 ^ z>>54) * firstInverse
		seeds[i] = nova.Seed((z ^ z>>30 ^ z>>60) - uint64(i+1)*golden)
	}
	return seeds
}

// PRNGOf returns a snapshot's PRNG words, even if its other blocks cannot be read.
func PRNGOf(snap *snapshot.Snapshot) [2]uint64 {
	var k KernelBlock
	if len(snap.Blocks) > 0 {
		k.describe(&codec{reading: true, in: wire.NewReader(snap.Blocks[0].Content, 0)})
	}
	return k.PRNG
}
