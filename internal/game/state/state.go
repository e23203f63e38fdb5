// Package state is the simulation's stored state as flat, typed values.
//
// Each block has one file, and in it one describe method that lists the block's
// fields in stored order. Reading, writing, hashing, listing, comparing and
// changing a field by its path all run that method, so a new field is added once.
//
// A State also keeps what a snapshot loses: the gaps in the producer table and
// the cells under orphan buildings. To branch a match, copy the State.
package state

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// Limits on what a snapshot may ask for, far above the game's 128 and 1024.
const (
	MaxMapSide  = 2048
	MaxCapacity = 16384
)

// A State is a match between two ticks.
type State struct {
	Kernel       KernelBlock
	Entities     Entities
	Pathfinding  Pathfinding
	Vision       Vision
	Economy      Economy
	Construction Construction
	Production   Production
	Victory      Victory
}

// Blocks lists the blocks of a game snapshot in stored order.
var Blocks = [...]nova.Block{
	nova.BlockKernel, nova.BlockEntities, nova.BlockPathfinding, nova.BlockVision,
	nova.BlockEconomy, nova.BlockConstruction, nova.BlockProduction, nova.BlockVictory,
}

// A block is one part of the state.
type block interface {
	describe(c *codec)
	// flaw returns why the game would refuse to restore the block, or "".
	flaw(h host) string
}

// A host is what the game's checks see beyond the block itself.
type host struct {
	rules  *rules.Set
	active SlotSet
	vision *Vision
}

func (s *State) blocks() [len(Blocks)]block {
	return [...]block{
		&s.Kernel, &s.Entities, &s.Pathfinding, &s.Vision, &s.Economy, &s.Construction, &s.Production, &s.Victory,
	}
}

// A SlotSet has bit n set for slot n.
//
//game:upkeep
type SlotSet uint8

// AllSlots serves a snapshot that comes without a fingerprint.
const AllSlots SlotSet = 0xff

// Has reports whether the slot is in the set. No slot above 7 is.
func (set SlotSet) Has(slot nova.Slot) bool { return set>>slot&1 != 0 }

// Decode reads a snapshot's blocks. It takes any values that it can store, since
// a faulty client's state must still be shown: [State.Validate] judges them.
func Decode(snap *snapshot.Snapshot) (*State, *nova.Error) {
	if unknown := snap.Unknown(); unknown != nil {
		return nil, unknown
	}
	if missing := UnreadBlocks(snap); missing != nil {
		return nil, refusal(nova.RestoreFailed, missing[0], "the block is missing")
	}
	return decodeBlocks(snap)
}

// DecodeKnown is [Decode] for showing and comparing a state that a newer build may have written. It passes
// over the unknown blocks, and leaves their fields zero. No kernel can play such a state.
func DecodeKnown(snap *snapshot.Snapshot) (*State, *nova.Error) {
	if snap.Unknown() == nil {
		return Decode(snap)
	}
	return decodeBlocks(snap)
}

func decodeBlocks(snap *snapshot.Snapshot) (*State, *nova.Error) {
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

// Validate makes the game's checks before a restore, for a host with these active slots.
func (s *State) Validate(set *rules.Set, active SlotSet) *nova.Error {
	for i, b := range s.blocks() {
		if flaw := b.flaw(host{set, active, &s.Vision}); flaw != "" {
			return refusal(nova.RestoreFailed, Blocks[i], flaw)
		}
	}
	return nil
}

func refusal(code nova.Code, id nova.Block, flaw string) *nova.Error {
	return &nova.Error{Code: code, Message: "the state cannot be restored: " + flaw, Block: &id}
}

// CopyFrom makes s equal to other, reusing its memory.
func (s *State) CopyFrom(other *State) {
	s.Kernel.CopyFrom(&other.Kernel)
	s.Entities.copyFrom(&other.Entities)
	s.Pathfinding.copyFrom(&other.Pathfinding)
	s.Vision.copyFrom(&other.Vision)
	s.Economy.copyFrom(&other.Economy)
	s.Construction.copyFrom(&other.Construction)
	s.Production = other.Production
	s.Victory = other.Victory
}

// Clone returns an independent copy.
func (s *State) Clone() *State {
	clone := &State{}
	clone.CopyFrom(s)
	return clone
}

// EntityName gives the role and index, as in "Harvester #17", or the index alone for a free slot.
func (s *State) EntityName(index int) string {
	if e := s.Entities.At(index); e != nil {
		return fmt.Sprintf("%s #%d", e.Role, index)
	}
	return fmt.Sprintf("#%d", index)
}

func overwrite[T any](to *[]T, from []T) { *to = append((*to)[:0], from...) }
