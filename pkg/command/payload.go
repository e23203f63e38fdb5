package command

import (
	"encoding/binary"
	"iter"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
)

// MaxActors is the most entities that one order can address.
const MaxActors = 100

// A Payload is the content of an order. Each kind uses a few of the fields and
// leaves the others zero.
type Payload struct {
	Kind Kind
	// Actors are the entities that get the order: an ascending list, or the one
	// building or site. PlaceBuilding has none.
	Actors []nova.EntityID
	// Target is what AttackTarget and Repair aim at.
	Target nova.EntityID
	// X and Y are the point of Move and SetRallyPoint.
	X, Y nova.Fixed
	// Definition is the building of PlaceBuilding or the unit of QueueUnit.
	Definition uint16
	// GridX and GridY are the lowest cell of PlaceBuilding's footprint.
	GridX, GridY uint16
	// Field is the Aetherium field of Harvest.
	Field uint16
	// Count is the number of units of QueueUnit.
	Count uint16
	// QueueIndex is the entry that CancelProduction removes; 0 is the head.
	QueueIndex uint16
	// Module is the module of InstallDefenseModule.
	Module uint16
	// Raw is the undecoded payload of an order of an unknown kind or version, and nil for any other.
	Raw []byte
}

// An argument is one scalar of a payload. Those up to argY take four bytes, the others two.
type argument uint8

const (
	argEntity argument = iota
	argBuilding
	argTarget
	argX
	argY
	argBuildingDef
	argField
	argModule
	argUnitDef
	argGridX
	argGridY
	argCount
	argQueueIndex
)

var argumentNames = [...]string{
	"entity_id", "building_entity_id", "target_entity_id", "target_x", "target_y", "building_def_id",
	"field_id", "module_id", "unit_def_id", "grid_x", "grid_y", "count", "queue_index",
}

func (a argument) size() int {
	if a <= argY {
		return 4
	}
	return 2
}

func (a argument) read(data []byte) uint32 {
	if a.size() == 4 {
		return binary.LittleEndian.Uint32(data)
	}
	return uint32(binary.LittleEndian.Uint16(data))
}

// A layout is the one description of a kind's payload: an optional id list, then scalars.
type layout struct {
	list      bool
	arguments []argument
}

var layouts = [...]layout{
	Move:                 {true, []argument{argX, argY}},
	Stop:                 {true, nil},
	AttackTarget:         {true, []argument{argTarget}},
	Harvest:              {true, []argument{argField}},
	ReturnCargo:          {true, nil},
	PlaceBuilding:        {false, []argument{argBuildingDef, argGridX, argGridY}},
	CancelConstruction:   {false, []argument{argEntity}},
	Repair:               {true, []argument{argTarget}},
	Sell:                 {false, []argument{argEntity}},
	QueueUnit:            {false, []argument{argBuilding, argUnitDef, argCount}},
	CancelProduction:     {false, []argument{argBuilding, argQueueIndex}},
	SetRallyPoint:        {false, []argument{argBuilding, argX, argY}},
	InstallDefenseModule: {false, []argument{argBuilding, argModule}},
}

func (k Kind) layout() *layout {
	if int(k) < len(layouts) {
		return &layouts[k]
	}
	return &layouts[0]
}

// HasEntityList reports whether the kind addresses a list of entities.
func (k Kind) HasEntityList() bool { return k.layout().list }

// shortField returns the field that holds a two-byte argument.
func (p *Payload) shortField(a argument) *uint16 {
	switch a {
	case argField:
		return &p.Field
	case argModule:
		return &p.Module
	case argGridX:
		return &p.GridX
	case argGridY:
		return &p.GridY
	case argCount:
		return &p.Count
	case argQueueIndex:
		return &p.QueueIndex
	default:
		return &p.Definition
	}
}

func (p *Payload) get(a argument) int64 {
	switch a {
	case argEntity, argBuilding:
		if len(p.Actors) == 0 {
			return 0
		}
		return int64(p.Actors[0])
	case argTarget:
		return int64(p.Target)
	case argX:
		return int64(p.X)
	case argY:
		return int64(p.Y)
	default:
		return int64(*p.shortField(a))
	}
}

func (p *Payload) set(a argument, value uint32) {
	switch a {
	case argEntity, argBuilding:
		p.Actors = append(p.Actors, nova.EntityID(value))
	case argTarget:
		p.Target = nova.EntityID(value)
	case argX:
		p.X = nova.Fixed(value)
	case argY:
		p.Y = nova.Fixed(value)
	default:
		*p.shortField(a) = uint16(value)
	}
}

// Arguments yields the raw values that follow the entity list, under the game's
// names for them, such as "target_x".
func (p *Payload) Arguments() iter.Seq2[string, int64] {
	return func(yield func(string, int64) bool) {
		if p.Raw != nil {
			return
		}
		for _, a := range p.Kind.layout().arguments {
			if !yield(argumentNames[a], p.get(a)) {
				return
			}
		}
	}
}

func (p *Payload) appendTo(out []byte) []byte {
	if p.Raw != nil {
		return append(out, p.Raw...)
	}
	if p.Kind.HasEntityList() {
		out = wire.AppendU16(out, len(p.Actors))
		for _, id := range p.Actors {
			out = wire.AppendU32(out, id)
		}
	}
	for _, a := range p.Kind.layout().arguments {
		if a.size() == 4 {
			out = wire.AppendU32(out, uint32(p.get(a)))
		} else {
			out = wire.AppendU16(out, uint16(p.get(a)))
		}
	}
	return out
}

// Decode fills p from the record, reusing the memory of p.Actors. The result is
// meaningful for a record that is valid or unknown, as all those from the file readers are.
func (r Record) Decode(p *Payload) {
	*p = Payload{Kind: r.Kind(), Actors: p.Actors[:0]}
	if !r.IsKnown() {
		p.Raw = r.data[HeaderSize:]
		return
	}
	in := wire.NewReader(r.data, HeaderSize)
	if p.Kind.HasEntityList() {
		for range min(int(in.U16()), in.Left()/4) {
			p.Actors = append(p.Actors, nova.EntityID(in.U32()))
		}
	}
	for _, a := range p.Kind.layout().arguments {
		if data := in.Bytes(a.size()); data != nil {
			p.set(a, a.read(data))
		}
	}
}
