package fingerprint

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
)

// A field binds one stored value to its encoding. read returns what is wrong with it, if anything.
type field struct {
	name           string
	continuesArray bool
	read           func(*wire.Reader) string
	write          func([]byte) []byte
	value          func() nova.Value
}

// fields is the one description of the layout.
func (f *Fingerprint) fields() []field {
	return slices.Concat(
		[]field{
			number("state_schema_version", &f.StateSchemaVersion),
			number("command_schema_version", &f.CommandSchemaVersion),
			number("payload_schema_version", &f.PayloadSchemaVersion),
			number("snapshot_schema_version", &f.SnapshotSchemaVersion),
			number("sidecar_schema_version", &f.SidecarSchemaVersion),
			identifier("numeric_model_id", &f.NumericModelID),
			number("ticks_per_second", &f.TicksPerSecond),
			identifier("prng_id", &f.PRNGID),
			word("rules_hash", &f.RulesHash),
			word("definitions_hash", &f.DefinitionsHash),
			word("map_hash", &f.MapHash),
		},
		perSlot("slot_occupancy", &f.SlotOccupancy, AI),
		perSlot("slot_faction", &f.SlotFaction, nova.Legion),
		[]field{
			word("start_seed", &f.StartSeed),
			word("initial_state_hash", &f.InitialStateHash),
			ticks("input_delay_ticks", &f.InputDelayTicks),
		},
	)
}

func number(name string, p *uint16) field {
	return field{
		name:  name,
		read:  func(in *wire.Reader) string { *p = in.U16(); return "" },
		write: func(out []byte) []byte { return wire.AppendU16(out, *p) },
		value: func() nova.Value { return nova.Value{Number: new(int64(*p))} },
	}
}

func ticks(name string, p *nova.Tick) field {
	return field{
		name:  name,
		read:  func(in *wire.Reader) string { *p = nova.Tick(in.U32()); return "" },
		write: func(out []byte) []byte { return wire.AppendU32(out, *p) },
		value: func() nova.Value { return nova.Value{Number: new(int64(*p))} },
	}
}

func word[T ~uint64](name string, p *T) field {
	return field{
		name:  name,
		read:  func(in *wire.Reader) string { *p = T(in.U64()); return "" },
		write: func(out []byte) []byte { return wire.AppendU64(out, *p) },
		value: func() nova.Value { return nova.Value{Text: nova.Hash(*p).String()} },
	}
}

func identifier(name string, p *string) field {
	return field{
		name: name,
		read: func(in *wire.Reader) string {
			length := in.U32()
			if length < 1 || length > 64 {
				return fmt.Sprintf("has %d bytes, not 1 to 64", length)
			}
			text := in.Bytes(int(length))
			if slices.ContainsFunc(text, func(c byte) bool { return c < ' ' || c > '~' }) {
				return "is not printable ASCII"
			}
			*p = string(text)
			return ""
		},
		write: func(out []byte) []byte { return wire.AppendBlob(out, []byte(*p)) },
		value: func() nova.Value { return nova.Value{Text: *p} },
	}
}

func perSlot[T ~uint8](name string, values *[nova.SlotCount]T, highest T) []field {
	fields := make([]field, len(values))
	for i := range values {
		p := &values[i]
		fields[i] = field{
			name:           fmt.Sprintf("%s[%d]", name, i),
			continuesArray: i > 0,
			read: func(in *wire.Reader) string {
				*p = T(in.U8())
				if *p > highest {
					return fmt.Sprintf("is %d, above %d", *p, highest)
				}
				return ""
			},
			write: func(out []byte) []byte { return append(out, byte(*p)) },
			value: func() nova.Value { return nova.Value{Text: fmt.Sprint(*p)} },
		}
	}
	return fields
}
