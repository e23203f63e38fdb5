package words

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// Entity gives "#17", or "#17.2" for the second entity that has the index.
func Entity(index, generation int) string {
	return string(AppendEntity(make([]byte, 0, 16), index, generation))
}

// EntityID is [Entity] for a packed id.
func EntityID(id nova.EntityID) string { return Entity(id.Index(), int(id.Generation())) }

// AppendEntity adds what [Entity] gives.
func AppendEntity(out []byte, index, generation int) []byte {
	out = AppendNumber(out, "#", index)
	if generation > 1 {
		out = AppendNumber(out, ".", generation)
	}
	return out
}

// StoredBlock gives "block 100 (entities) in version 6", or "block 108" for one with no name.
func StoredBlock(block snapshot.Block) string {
	if !slices.Contains(state.Blocks[:], block.ID) || len(block.Content) == 0 {
		return fmt.Sprintf("block %d", block.ID)
	}
	return fmt.Sprintf("block %d (%s) in version %d", block.ID, block.ID, block.Content[0])
}
