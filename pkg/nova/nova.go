// Package nova holds the values that all the other packages share: ticks,
// slots, hashes, entity ids, fixed-point numbers, and the located [Error].
package nova

import (
	"fmt"
	"strconv"

	"github.com/novarec/novarec/internal/format/enum"
)

// MaxFileSize is the most that the game reads or writes in one file.
const MaxFileSize = 64 << 20

// A Slot is a player's seat in a match. Network matches use slots 0 and 1.
type Slot uint8

// A Sequence numbers the commands of one slot, from 1.
type Sequence uint32

// SlotCount is the number of slots that every match has, playing or not.
const SlotCount = 8

// MarshalJSON writes a number, so that a list of slots is not taken for bytes.
func (s Slot) MarshalJSON() ([]byte, error) { return strconv.AppendUint(nil, uint64(s), 10), nil }

// A Faction belongs to a slot and selects its units and buildings.
type Faction uint8

// The factions.
const (
	Alliance Faction = iota
	Legion
)

func (f Faction) String() string { return enum.Name(f, "Faction", []string{"Alliance", "Legion"}) }

// MarshalText writes the faction's name.
func (f Faction) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (f *Faction) UnmarshalText(text []byte) error { return enum.Parse(f, text) }

// A Hash is an XXH64 value. It prints as 16 lower-case hex digits.
type Hash uint64

func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// MarshalText writes the 16 hex digits.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads the 16 hex digits.
func (h *Hash) UnmarshalText(text []byte) error {
	value, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil || len(text) != 16 {
		return fmt.Errorf("%q is not 16 hex digits", text)
	}
	*h = Hash(value)
	return nil
}

// A Seed starts a match's random number generator. It prints like a [Hash].
type Seed uint64

func (s Seed) String() string { return Hash(s).String() }

// MarshalText writes the 16 hex digits.
func (s Seed) MarshalText() ([]byte, error) { return Hash(s).MarshalText() }

// UnmarshalText reads the 16 hex digits.
func (s *Seed) UnmarshalText(text []byte) error { return (*Hash)(s).UnmarshalText(text) }

// An EntityID names a unit or building in a command: its generation times 1024
// plus its index in the entity store. Ids below 1024 name nothing.
type EntityID uint32

// Index is the entity's place in the store, the 17 of "Harvester #17".
func (id EntityID) Index() int { return int(id & 1023) }

// Generation tells apart the entities that have held one index.
func (id EntityID) Generation() uint32 { return uint32(id >> 10) }

// A Fixed is a Q16.16 number: 65536 is one map cell, or one tick of work.
type Fixed int32

// Cell is the number of the map cell that the coordinate lies in.
func (f Fixed) Cell() int { return int(f >> 16) }

// String gives five decimals, enough to show one raw unit.
func (f Fixed) String() string { return strconv.FormatFloat(float64(f)/65536, 'f', 5, 64) }

// A Block identifies one part of the state in a snapshot.
type Block uint16

// The blocks that the game writes.
const (
	BlockKernel       Block = 1
	BlockEntities     Block = 100
	BlockPathfinding  Block = 101
	BlockVision       Block = 102
	BlockEconomy      Block = 104
	BlockConstruction Block = 105
	BlockProduction   Block = 106
	BlockVictory      Block = 107
)

var blockNames = []string{
	BlockKernel: "kernel", BlockEntities: "entities", BlockPathfinding: "pathfinding", BlockVision: "vision",
	BlockEconomy: "economy", BlockConstruction: "construction", BlockProduction: "production", BlockVictory: "victory",
}

func (b Block) String() string { return enum.Name(b, "Block", blockNames) }
