package state_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/snapshot"
)

// withBlock replaces a block by what edit makes of it, or adds it.
func withBlock(snap *snapshot.Snapshot, id nova.Block, edit func([]byte) []byte) *snapshot.Snapshot {
	blocks := slices.Clone(snap.Blocks)
	i := slices.IndexFunc(blocks, func(b snapshot.Block) bool { return b.ID == id })
	if i < 0 {
		blocks, i = append(blocks, snapshot.Block{ID: id}), len(blocks)
	}
	blocks[i].Content = edit(slices.Clone(blocks[i].Content))
	return snapshot.New(blocks)
}

func TestCompareSnapshots(t *testing.T) {
	base, _ := snapshot.Parse(samples.Tiny()[recording.Snapshot])
	changed := func(edit func(*state.State)) *snapshot.Snapshot {
		s, _ := state.Decode(base)
		edit(s)
		return s.Snapshot()
	}
	richer := changed(func(s *state.State) { s.Economy.Players[0].Credits++ })
	inFlight := changed(func(s *state.State) { s.Kernel.Ingress[1].NextSequence++ })
	newer := func(snap *snapshot.Snapshot, id nova.Block, tail ...byte) *snapshot.Snapshot {
		return withBlock(snap, id, func(content []byte) []byte { return slices.Concat([]byte{9}, tail, content) })
	}
	noIngress := withBlock(base, nova.BlockKernel, func(content []byte) []byte {
		return append(content[:21], 0, 0, 0, 0, 0, 0)
	})
	for _, test := range []struct {
		name           string
		a, b           *snapshot.Snapshot
		paths, blocks  string
		sentence       string
		sameSimulation bool
	}{
		{"equal", base, base, "", "[]", "", true},
		{"a field", base, richer, "economy.players[0].credits", "[economy]", "", false},
		{"in flight", base, inFlight, "kernel.ingress.slots[1].next_sequence", "[kernel]", "", true},
		{"a field beside an equal unknown block", newer(base, 100), newer(richer, 100),
			"economy.players[0].credits", "[economy]", "", false},
		{"an unknown version", newer(base, 100, 1, 2, 3), newer(inFlight, 100, 1, 7, 7),
			"blocks[100].bytes[2] kernel.ingress.slots[1].next_sequence", "[entities]",
			"block 100 (entities) is unknown to novarec. It differs in 2 of", false},
		{"an unknown block", newer(base, 108, 1), newer(base, 108, 1, 2), "blocks[108].bytes[2]", "[Block(108)]",
			"2 bytes in a and 3 in b, and differs, first at offset 2.", false},
		{"a block on one side", base, newer(base, 108), "blocks[108].bytes[0]", "[Block(108)]",
			"Only b has block 108.", false},
		{"a newer block 1", newer(base, 1, 1), newer(base, 1, 2), "blocks[1].bytes[1]", "[kernel]", "offset 1", true},
	} {
		c := state.CompareSnapshots(test.a, test.b)
		var paths, sentences []string
		for _, d := range c.Differences {
			paths = append(paths, d.Field().Path.String())
		}
		for _, block := range c.AsBytes {
			sentences = append(sentences, block.Sentence([2]string{"a", "b"}))
		}
		if strings.Join(paths, " ") != test.paths || fmt.Sprint(c.Blocks()) != test.blocks ||
			!strings.Contains(strings.Join(sentences, " "), test.sentence) {
			t.Errorf("%s: got %v in %v, and %q", test.name, paths, c.Blocks(), sentences)
		}
		sameHash := state.SimulationHash(test.a) == state.SimulationHash(test.b)
		if sameHash != test.sameSimulation || c.OnlyInFlight() != (test.sameSimulation && paths != nil) {
			t.Errorf("%s: same simulation hash: %v, only in flight: %v", test.name, sameHash, c.OnlyInFlight())
		}
	}
	if c := state.CompareSnapshots(inFlight, noIngress); len(c.Differences) > 0 {
		t.Errorf("a state without its ingress differs in %v", c.Differences[0].Field().Path)
	}
}

func TestTellingFieldsComeFirst(t *testing.T) {
	base, _ := snapshot.Parse(samples.Tiny()[recording.Snapshot])
	s, _ := state.Decode(base)
	for i := range s.Entities.Slots {
		s.Entities.Slots[i].Health++
	}
	s.Economy.Players[1].Credits++
	differences := state.CompareSnapshots(base, s.Snapshot()).Differences
	if len(differences) < 6 || differences[3].Field().Path.Name != "credits" {
		t.Errorf("the fourth of %d is %v", len(differences), differences[3].Field().Path)
	}
}
