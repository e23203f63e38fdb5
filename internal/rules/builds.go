package rules

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/wire"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
)

// FingerprintMismatch is the problem code of a build that the kernel cannot play.
const FingerprintMismatch nova.Code = "FingerprintMismatch"

// Playable lists the sets that the kernel implements.
var Playable = []*Set{Current}

// mapStub is the map hash of every match: the game does not hash its map.
const mapStub nova.Hash = 0x4ebd789a337e56f4

// The hashes of earlier builds serve only to name what cannot be played.
var (
	earlierRules = map[nova.Hash]string{
		0x9512b3be34c8266c: "the legacy rules stub",
		0x531ce8f614a16cb5: "rules revision 1",
		0x07725ea26668c9f8: "rules revision 2",
	}
	earlierDefinitions = map[nova.Hash]string{
		0xc699b82c47bd61d5: "the legacy definitions stub",
		0x6326fa3e56cff5a3: "the earlier definitions",
	}
)

// For returns the set that a build plays by, or an error that names what differs.
func For(build fingerprint.Build) (*Set, *nova.Error) {
	for _, set := range Playable {
		if set.Build == build {
			return set, nil
		}
	}
	var fields []string
	for _, d := range fingerprint.Compare(&fingerprint.Fingerprint{Build: build}, &fingerprint.Fingerprint{Build: Current.Build}) {
		fields = append(fields, fmt.Sprintf("%s is %s, not %s", d.Field, d.A, d.B))
	}
	return nil, &nova.Error{Code: FingerprintMismatch, Message: fmt.Sprintf(
		"written by a build that novarec cannot play (%s): %s", Name(build), strings.Join(fields, "; "))}
}

// Name describes a build's rules and definitions.
func Name(build fingerprint.Build) string {
	rules, definitions := "unknown rules", "unknown definitions"
	if name, ok := earlierRules[build.RulesHash]; ok {
		rules = name
	}
	if name, ok := earlierDefinitions[build.DefinitionsHash]; ok {
		definitions = name
	}
	for _, set := range Playable {
		if build.RulesHash == set.Build.RulesHash {
			rules = fmt.Sprintf("rules revision %d", set.Revision)
		}
	}
	if build.DefinitionsHash == Current.Build.DefinitionsHash {
		definitions = "the current definitions"
	}
	return rules + " with " + definitions
}

func named(s *Set) *Set {
	s.Build = fingerprint.Build{
		StateSchemaVersion: 1, CommandSchemaVersion: 1, PayloadSchemaVersion: 1, SnapshotSchemaVersion: 1, SidecarSchemaVersion: 1,
		NumericModelID: "Q16_16_V1", TicksPerSecond: 10, PRNGID: "XorShift128PlusV1",
		RulesHash: s.rulesHash(), DefinitionsHash: s.definitionsHash(), MapHash: mapStub,
	}
	return s
}

func (s *Set) rulesHash() nova.Hash {
	items := [][]byte{wire.AppendU16(nil, s.Revision), wire.AppendU64(nil, uint64(s.HQCapacity)), wire.AppendU64(nil, uint64(s.StorageCapacity))}
	for _, value := range []int{
		int(s.DecayPercent), int(s.DecayInterval), int(s.RepairRate), int(s.LowPowerRepairRate), Footprint,
		int(s.RepairCostPercent), s.BuildRadius, s.BuildingGap, s.RefineryFieldMin, s.RefineryFieldMax, s.FieldGap,
	} {
		items = append(items, wire.AppendU32(nil, value))
	}
	out := wire.AppendU32(wire.AppendU32(nil, 1), len(items))
	for i, item := range items {
		out = append(wire.AppendU32(out, i+1), item...)
	}
	return wire.DefinitionsDomain.Sum(out)
}

func (s *Set) definitionsHash() nova.Hash {
	out := wire.AppendU32(wire.AppendU32(nil, 1), int(LastDefinition))
	words := func(values ...int32) {
		for _, value := range values {
			out = wire.AppendU32(out, value)
		}
	}
	for id := DefinitionID(1); id <= LastDefinition; id++ {
		d := s.Definition(id)
		words(int32(id))
		out = append(out, min(d.Tier, 1), byte(id.Faction()), byte(id.Role())) // only units have a tier
		words(int32(d.Cost), d.BuildTicks, d.PowerProvided, d.PowerRequired)
		out = append(out, byte(min(d.Prerequisites, 1)))
		words(int32(d.Prerequisites))
		out = append(out, d.Tier, byte(d.Producer))
		words(d.MaxHealth, int32(d.Speed))
		out = append(out, byte(d.Armor), byte(d.Weapon.Type))
		words(d.Weapon.Damage, d.Weapon.Range, d.Weapon.Cooldown, d.Cargo)
	}
	return wire.DefinitionsDomain.Sum(out)
}
