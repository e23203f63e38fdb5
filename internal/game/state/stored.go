package state

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A Comparison says how two stored states differ. It needs no playback, so it serves any build.
type Comparison struct {
	// A and B hold the blocks that can be decoded on both sides. Their other blocks are zero.
	A, B *State
	// Differences has the telling fields first, and the bookkeeping of commands last. A block
	// that was compared as bytes is one difference here, which holds its first differing bytes.
	Differences []Difference
	// AsBytes describes those blocks.
	AsBytes []BlockBytes
}

// BlockBytes says how a block of an unknown layout differs.
type BlockBytes struct {
	Block nova.Block
	// Sizes are its lengths on both sides, or -1 on a side that lacks it.
	Sizes [2]int
	// Offset is that of the first differing byte, and Count their number within the shorter side.
	Offset, Count int
}

// Of returns the state in a snapshot, even if the game would refuse to restore it.
// It is nil if there is no snapshot, or novarec cannot decode it.
func Of(snap *snapshot.Snapshot) (s *State) {
	if snap != nil {
		s, _ = Decode(snap)
	}
	return s
}

// CompareSnapshots compares two states block by block: by field where the layout is known, and else as bytes.
// It returns nil if either is nil.
func CompareSnapshots(a, b *snapshot.Snapshot) *Comparison {
	if a == nil || b == nil {
		return nil
	}
	c := &Comparison{A: &State{}, B: &State{}}
	pairs := map[nova.Block][2]*snapshot.Block{}
	for side, snap := range []*snapshot.Snapshot{a, b} {
		for i, stored := range snap.Blocks {
			pair := pairs[stored.ID]
			pair[side] = &snap.Blocks[i]
			pairs[stored.ID] = pair
		}
	}
	explained := map[nova.Block]bool{}
	for id, pair := range pairs {
		// Block 1 has several encodings of one content, so its bytes say nothing once it is decoded.
		explained[id] = c.decode(id, pair) && id == nova.BlockKernel
	}
	c.Differences = Compare(c.A, c.B)
	for _, d := range c.Differences {
		explained[d.Field().Block] = true
	}
	for _, id := range slices.Sorted(maps.Keys(pairs)) {
		if !explained[id] {
			c.compareBytes(id, pairs[id])
		}
	}
	sortTellingFirst(c.Differences)
	return c
}

// decode fills a block of both states, or of neither.
func (c *Comparison) decode(id nova.Block, pair [2]*snapshot.Block) bool {
	i := slices.Index(Blocks[:], id)
	for _, stored := range pair {
		if i < 0 || stored == nil || decodeBlock(new(State).blocks()[i], *stored) != nil {
			return false
		}
	}
	for side, s := range []*State{c.A, c.B} {
		_ = decodeBlock(s.blocks()[i], *pair[side]) // it has just succeeded
	}
	if id == nova.BlockKernel && (lacksIngress(pair[0].Content) || lacksIngress(pair[1].Content)) {
		c.A.Kernel.resetIngress()
		c.B.Kernel.resetIngress()
	}
	return true
}

// lacksIngress takes a sound block 1. A client that hashes in the form NoIngress may store it so.
func lacksIngress(content []byte) bool { return binary.LittleEndian.Uint32(content[ingressAt:]) == 0 }

func (c *Comparison) compareBytes(id nova.Block, pair [2]*snapshot.Block) {
	const shownBytes = 8
	found := BlockBytes{Block: id, Sizes: [2]int{-1, -1}}
	var contents [2][]byte
	for side, stored := range pair {
		if stored != nil {
			contents[side], found.Sizes[side] = stored.Content, len(stored.Content)
		}
	}
	if found.Sizes[0] == found.Sizes[1] && bytes.Equal(contents[0], contents[1]) {
		return
	}
	found.Offset = min(len(contents[0]), len(contents[1]))
	for offset := found.Offset - 1; offset >= 0; offset-- {
		if contents[0][offset] != contents[1][offset] {
			found.Offset, found.Count = offset, found.Count+1
		}
	}
	var fields [2]*Field
	for side, content := range contents {
		if pair[side] != nil {
			fields[side] = &Field{
				Block: id, Path: Path{Table: bytesTable, Row: int(id), List: "bytes", Item: found.Offset},
				Entity: noIndex, Unit: Text, key: int64(id),
				text: fmt.Sprintf("% x", content[found.Offset:min(len(content), found.Offset+shownBytes)]),
			}
		}
	}
	c.AsBytes = append(c.AsBytes, found)
	c.Differences = append(c.Differences, Difference{fields[0], fields[1]})
}

const bytesTable = "blocks"

// IsBytes reports whether the field stands for a whole block that was compared as bytes.
func (f *Field) IsBytes() bool { return f.Path.Table == bytesTable }

// Sentence says how the block differs. sides names the two states, as in "slot 0".
func (b BlockBytes) Sentence(sides [2]string) string {
	name := fmt.Sprint("block ", uint16(b.Block))
	if slices.Contains(Blocks[:], b.Block) {
		name += fmt.Sprintf(" (%s)", b.Block)
	}
	if lacks := slices.Index(b.Sizes[:], -1); lacks >= 0 {
		return fmt.Sprintf("Only %s has %s.", sides[1-lacks], name)
	}
	how := fmt.Sprintf("It differs in %d of %d bytes", b.Count, b.Sizes[0])
	if b.Sizes[0] != b.Sizes[1] {
		how = fmt.Sprintf("It has %d bytes in %s and %d in %s, and differs", b.Sizes[0], sides[0], b.Sizes[1], sides[1])
	}
	return fmt.Sprintf("The layout of %s is unknown to novarec. %s, first at offset %d.", name, how, b.Offset)
}

// Writers lists the systems that write the block, or none for a block that no known build has.
func (b BlockBytes) Writers() []rules.System {
	switch {
	case b.Block == nova.BlockEntities:
		return []rules.System{
			rules.Movement, rules.Combat, rules.Economy, rules.Execution, rules.Production, rules.Construction,
		}
	case b.Block == nova.BlockEconomy:
		return []rules.System{rules.Economy, rules.Construction, rules.Production}
	case slices.Contains(Blocks[:], b.Block):
		return (&Field{Block: b.Block}).Writers()
	}
	return nil
}

// Simulated lists the differences that are more than the bookkeeping of commands in flight.
func (c *Comparison) Simulated() []Difference {
	if first := slices.IndexFunc(c.Differences, isBookkeeping); first >= 0 {
		return c.Differences[:first:first]
	}
	return c.Differences
}

// OnlyInFlight reports whether the states differ, but only by commands in flight. A block 1
// of an unknown layout counts as such, since all else in it is the same on every client.
func (c *Comparison) OnlyInFlight() bool { return len(c.Differences) > 0 && len(c.Simulated()) == 0 }

// Blocks lists the blocks that differ, by id. Commands in flight count only if nothing else differs.
func (c *Comparison) Blocks() (blocks []nova.Block) {
	differences := c.Simulated()
	if len(differences) == 0 {
		differences = c.Differences
	}
	for _, d := range differences {
		blocks = append(blocks, d.Field().Block)
	}
	slices.Sort(blocks)
	return slices.Compact(blocks)
}

func isBookkeeping(d Difference) bool {
	f := d.Field()
	return f.IsBookkeeping() || f.IsBytes() && f.Block == nova.BlockKernel
}

// Remoteness guesses how far down the chain of consequences a difference lies.
func (d Difference) Remoteness() int {
	switch f := d.Field(); {
	case f.IsBytes():
		return 1
	case f.Block == nova.BlockVision:
		return 5
	case f.Is(Rotation):
		return 4
	case f.Is(Presence):
		return 0
	case !f.Changeable() || d.A == nil || d.B == nil:
		return 3
	case f.Unit == FixedPoint:
		return 2
	}
	return 1
}

// sortTellingFirst puts the likely origins first. Only the first few of each kind
// of field count as such, so that a hundred positions cannot hide one cooldown.
func sortTellingFirst(differences []Difference) {
	const examples, repeated, bookkeeping = 3, 10, 20
	ranks, seen := make(map[Difference]int, len(differences)), map[string]int{}
	for _, d := range differences {
		rank, kind := d.Remoteness(), d.Field().Path.Pattern()
		seen[kind]++
		switch {
		case isBookkeeping(d):
			rank = bookkeeping
		case seen[kind] > examples:
			rank += repeated
		}
		ranks[d] = rank
	}
	slices.SortStableFunc(differences, func(a, b Difference) int { return cmp.Compare(ranks[a], ranks[b]) })
}

// SimulationHash is the same for two stored states exactly if they differ in no more than commands in flight.
func SimulationHash(snap *snapshot.Snapshot) nova.Hash {
	first := snap.Blocks[0]
	if first.ID != nova.BlockKernel {
		return snap.StateHash
	}
	var kernel KernelBlock
	if decodeBlock(&kernel, first) != nil {
		return snapshot.New(snap.Blocks[1:]).StateHash
	}
	// At most ticks nothing is in flight, and the stored hash saves a pass over the whole state.
	if bytes.Equal(new(reducedKernel).encode(NothingInFlight, &kernel), first.Content) {
		return snap.StateHash
	}
	hash, _ := NothingInFlight.HashOf(snap)
	return hash
}

// SeedOf returns the seed of a stored state's match. It is known only if
// both PRNG words lead back to it, since a fault may have changed one.
func SeedOf(snap *snapshot.Snapshot) (seed nova.Seed, known bool) {
	seeds := (&KernelBlock{PRNG: PRNGOf(snap)}).Seeds()
	return seeds[0], seeds[0] == seeds[1]
}
