package snapshot

import (
	"fmt"

	"github.com/novarec/novarec/pkg/nova"
)

// knownVersion is the first byte of a block in every build that novarec knows, or 0 if none has the block.
func knownVersion(id nova.Block) uint8 {
	switch id {
	case nova.BlockKernel, nova.BlockVision, nova.BlockConstruction, nova.BlockProduction:
		return 1
	case nova.BlockPathfinding, nova.BlockEconomy, nova.BlockVictory:
		return 2
	case nova.BlockEntities:
		return 5
	}
	return 0
}

// IsKnown reports whether a build that novarec knows has this block, in this version.
// An empty block states no version, and counts as a damaged one of the known.
func (b Block) IsKnown() bool {
	version := knownVersion(b.ID)
	return version != 0 && (len(b.Content) == 0 || b.Content[0] == version)
}

// Unknown names the first block that is not known, and is nil if there is none. The block's hash
// is right, so it is the work of another build rather than damage.
func (s *Snapshot) Unknown() *nova.Error {
	for _, block := range s.Blocks {
		if block.IsKnown() {
			continue
		}
		why := "no build that novarec knows has this block"
		if version := knownVersion(block.ID); version != 0 {
			why = fmt.Sprintf("the block has version %d, where the builds that novarec knows have %d",
				block.Content[0], version)
		}
		return &nova.Error{
			Code: nova.UnknownBlock, Block: new(block.ID), Message: why + ", so a newer build probably wrote the file",
		}
	}
	return nil
}
