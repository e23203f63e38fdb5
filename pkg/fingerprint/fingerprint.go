// Package fingerprint reads and writes the header that says which build and
// which match a recording belongs to.
//
// A fingerprint covers only some of the game's rules. Two builds can simulate
// differently under equal fingerprints.
package fingerprint

import (
	"github.com/novarec/novarec/internal/format/enum"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
)

// A Fingerprint identifies a match: the build that ran it, and its setup.
type Fingerprint struct {
	Build
	SlotOccupancy    [nova.SlotCount]Occupancy    `json:"slot_occupancy"`
	SlotFaction      [nova.SlotCount]nova.Faction `json:"slot_faction"`
	StartSeed        nova.Seed                    `json:"start_seed"`
	InitialStateHash nova.Hash                    `json:"initial_state_hash"`
	InputDelayTicks  nova.Tick                    `json:"input_delay_ticks"`
}

// Build is the part of a fingerprint that is the same for all matches of one build.
type Build struct {
	StateSchemaVersion    uint16    `json:"state_schema_version"`
	CommandSchemaVersion  uint16    `json:"command_schema_version"`
	PayloadSchemaVersion  uint16    `json:"payload_schema_version"`
	SnapshotSchemaVersion uint16    `json:"snapshot_schema_version"`
	SidecarSchemaVersion  uint16    `json:"sidecar_schema_version"`
	NumericModelID        string    `json:"numeric_model_id"`
	TicksPerSecond        uint16    `json:"ticks_per_second"`
	PRNGID                string    `json:"prng_id"`
	RulesHash             nova.Hash `json:"rules_hash"`
	DefinitionsHash       nova.Hash `json:"definitions_hash"`
	MapHash               nova.Hash `json:"map_hash"`
}

// Occupancy says who plays a slot.
type Occupancy uint8

// The occupancies.
const (
	Free Occupancy = iota
	Human
	AI
)

func (o Occupancy) String() string { return enum.Name(o, "Occupancy", []string{"Free", "Human", "AI"}) }

// MarshalText writes the occupancy's name.
func (o Occupancy) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (o *Occupancy) UnmarshalText(text []byte) error { return enum.Parse(o, text) }

// Parse decodes data, which must be exactly one fingerprint. An error is a [*nova.Error].
func Parse(data []byte) (*Fingerprint, error) {
	f := &Fingerprint{}
	in := wire.NewReader(data, 0)
	for _, field := range f.fields() {
		start := in.Offset()
		problem := field.read(&in)
		if in.Short() {
			problem = "is cut"
		}
		if problem != "" {
			return nil, wire.Damaged(nova.FingerprintMalformed, start, "%s %s", field.name, problem)
		}
	}
	if in.Left() > 0 {
		return nil, wire.Damaged(nova.FingerprintMalformed, in.Offset(), "%d bytes follow the last field", in.Left())
	}
	return f, nil
}

// Bytes encodes the fingerprint.
func (f *Fingerprint) Bytes() []byte {
	var out []byte
	for _, field := range f.fields() {
		out = field.write(out)
	}
	return out
}

// Hash is the value that the relay prints in its log when the match starts.
func (f *Fingerprint) Hash() nova.Hash {
	var out []byte
	tag := 0
	for _, field := range f.fields() {
		if !field.continuesArray {
			tag++
			out = wire.AppendU32(out, tag)
		}
		out = field.write(out)
	}
	return wire.DefinitionsDomain.Sum(out)
}

// A Difference is one field in which two fingerprints differ.
type Difference struct {
	// Field is the JSON key, such as "rules_hash" or "slot_faction[1]".
	Field string
	A, B  nova.Value
}

// Compare lists the fields that differ, in file order.
func Compare(a, b *Fingerprint) []Difference {
	var differences []Difference
	others := b.fields()
	for i, field := range a.fields() {
		if x, y := field.value(), others[i].value(); x.String() != y.String() {
			differences = append(differences, Difference{field.name, x, y})
		}
	}
	return differences
}
