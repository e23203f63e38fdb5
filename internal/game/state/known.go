package state

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// DecodeKnown is [Decode] for showing and comparing a state that a newer build may have written. It passes
// over the unknown blocks, and leaves their fields zero. No kernel can play such a state.
func DecodeKnown(snap *snapshot.Snapshot) (*State, *nova.Error) {
	if snap.Unknown() == nil {
		return Decode(snap)
	}
	s := &State{}
	for _, stored := range snap.Blocks {
		if !stored.IsKnown() {
			continue
		}
		if problem := decodeBlock(s.blocks()[slices.Index(Blocks[:], stored.ID)], stored); problem != nil {
			return nil, problem
		}
	}
	s.Construction.Restore(rules.Current.Construction.Footprint)
	return s, nil
}

// UnreadBlocks lists the parts of a State that [DecodeKnown] leaves zero.
func UnreadBlocks(snap *snapshot.Snapshot) (unread []nova.Block) {
	for _, id := range Blocks {
		if !slices.ContainsFunc(snap.Blocks, func(b snapshot.Block) bool { return b.ID == id && b.IsKnown() }) {
			unread = append(unread, id)
		}
	}
	return unread
}
