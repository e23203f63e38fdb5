package rules

import (
	"math/bits"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/fingerprint"
)

// Hashing says how a build hashes its rules and definitions.
type Hashing struct {
	// Revision is that of the rules. Revision 0 hashes none of them.
	Revision uint16
	// OnePrerequisite stores a definition's prerequisite as a role, not as a set of roles.
	OnePrerequisite bool
}

// The tags that begin the input of each hash.
const (
	rulesTag = 1
	mapTag   = 3
)

// Fingerprint returns what a build with these rules says of itself. The hashes are
// computed from the figures, so a wrong figure here makes no recording playable.
func (s *Set) Fingerprint(hashing Hashing) fingerprint.Build {
	return fingerprint.Build{
		StateSchemaVersion: 1, CommandSchemaVersion: 1, PayloadSchemaVersion: 1,
		SnapshotSchemaVersion: 1, SidecarSchemaVersion: 1,
		NumericModelID: "Q16_16_V1", TicksPerSecond: 10, PRNGID: "XorShift128PlusV1",
		RulesHash:       wire.Finish(s.RulesInput(hashing)),
		DefinitionsHash: wire.Finish(s.DefinitionsInput(hashing)),
		MapHash:         wire.Finish(itemsInput(mapTag, nil)), // Quirk: the game does not hash its map.
	}
}

// RulesInput returns the bytes whose hash is the rules hash.
func (s *Set) RulesInput(hashing Hashing) []byte {
	return itemsInput(rulesTag, s.hashedRules(hashing.Revision))
}

func (s *Set) hashedRules(revision uint16) [][]byte {
	economy, construction := &s.Economy, &s.Construction
	items := [][]byte{
		wire.AppendU16(nil, revision),
		wire.AppendU64(nil, uint64(economy.HQCapacity)),
		wire.AppendU64(nil, uint64(economy.StorageCapacity)),
	}
	for _, value := range []int{
		int(economy.DecayPercent), int(economy.DecayInterval),
		int(construction.RepairRate), int(construction.LowPowerRepairRate),
		construction.Footprint, int(construction.RepairCostPercent), construction.BuildRadius, construction.BuildingGap,
		construction.RefineryFieldMin, construction.RefineryFieldMax, construction.FieldGap,
	} {
		items = append(items, wire.AppendU32(nil, value))
	}
	// Each revision added items at the end. A later one than these is taken to have added none.
	itemsByRevision := []int{0, 5, 7, 14}
	return items[:itemsByRevision[min(int(revision), len(itemsByRevision)-1)]]
}

func itemsInput(tag int, items [][]byte) []byte {
	out := wire.AppendU32(wire.AppendU32(wire.DefinitionsDomain.Begin(nil), tag), len(items))
	for i, item := range items {
		out = append(wire.AppendU32(out, i+1), item...)
	}
	return out
}

// DefinitionsInput returns the bytes whose hash is the definitions hash.
func (s *Set) DefinitionsInput(hashing Hashing) []byte {
	out := wire.DefinitionsDomain.Begin(make([]byte, 0, 2048))
	words := func(values ...int32) {
		for _, value := range values {
			out = wire.AppendU32(out, value)
		}
	}
	words(1, int32(LastDefinition))
	for id := DefinitionID(1); id <= LastDefinition; id++ {
		d := s.Definition(id)
		words(int32(id))
		isUnit := min(d.Tier, 1) // only units have a tier
		out = append(out, isUnit, byte(id.Faction()), byte(id.Role()))
		words(int32(d.Cost), d.BuildTicks, d.PowerProvided, d.PowerRequired)
		out = append(out, byte(min(d.Prerequisites, 1)))
		if hashing.OnePrerequisite {
			out = append(out, byte(bits.Len32(uint32(d.Prerequisites>>1))))
		} else {
			words(int32(d.Prerequisites))
		}
		out = append(out, d.Tier, byte(d.Producer))
		words(d.MaxHealth, int32(d.Speed))
		out = append(out, byte(d.Armor), byte(d.Weapon.Type))
		words(d.Weapon.Damage, d.Weapon.Range, d.Weapon.Cooldown, d.Cargo)
	}
	return out
}
