package rules

import (
	"fmt"

	"github.com/novarec/novarec/pkg/nova"
)

// A DefinitionID is role + 17 × faction. Buildings and units share the numbers.
//
//game:upkeep
type DefinitionID uint16

// LastDefinition is the highest id that names anything.
const LastDefinition = DefinitionID(2 * Artillery)

// DefinitionOf returns the id of a faction's unit or building, or 0 if there is none.
//
//game:upkeep
func DefinitionOf(faction nova.Faction, role Role) DefinitionID {
	if role == GenericUnit || role > Artillery || faction > nova.Legion {
		return 0
	}
	return DefinitionID(role) + DefinitionID(Artillery)*DefinitionID(faction)
}

// Role is GenericUnit for an id that names nothing.
func (id DefinitionID) Role() Role {
	if id == 0 || id > LastDefinition {
		return GenericUnit
	}
	return Role(id-1)%Artillery + 1
}

// Faction is meaningful only for an id that names something.
func (id DefinitionID) Faction() nova.Faction {
	return nova.Faction((id - 1) / DefinitionID(Artillery))
}

// IsBuilding reports whether the id names a building.
func (id DefinitionID) IsBuilding() bool { return id.Role().IsBuilding() }

// IsUnit reports whether the id names a unit.
func (id DefinitionID) IsUnit() bool { return id.Role() != GenericUnit && !id.IsBuilding() }

func (id DefinitionID) String() string {
	if id.Role() == GenericUnit {
		return fmt.Sprintf("unknown definition %d", uint16(id))
	}
	return id.Faction().String() + " " + id.Role().String()
}

// A Weapon holds the figures of an attack. An unarmed entity has one with no damage.
type Weapon struct {
	Type     DamageType `about:"the damage type"`
	Damage   int32      `max:"1e6" about:"the damage"`
	Range    int32      `max:"256" about:"the weapon range in cells"`
	Cooldown int32      `max:"30000" about:"the weapon cooldown in ticks"`
}

// IsArmed reports whether the weapon does damage.
//
//game:method WeaponProfile.IsArmed
func (w *Weapon) IsArmed() bool { return w.Damage > 0 }

// A Definition holds the figures of one kind of unit or building.
type Definition struct {
	Cost       int64 `max:"1e6" about:"the cost"`
	BuildTicks int32 `max:"30000" about:"the build time in ticks"`
	MaxHealth  int32 `min:"1" max:"1e6" about:"the full health"`
	Armor      Armor `about:"the armor"`
	Weapon

	// For buildings.
	PowerProvided int32   `max:"1e5" about:"the power output"`
	PowerRequired int32   `max:"1e5" about:"the power demand"`
	Prerequisites RoleSet `about:"the prerequisites"`

	// For units.
	Tier     uint8      `min:"1" max:"2" about:"the tier"`
	Producer Role       `about:"the producer"`
	Speed    nova.Fixed `max:"128" about:"the speed in cells a second"`
	Cargo    int32      `max:"1e6" about:"the cargo capacity"`
}

// Work is the progress at which the unit or building is finished.
//
//game:inline
func (d *Definition) Work() nova.Fixed { return nova.Fixed(d.BuildTicks << 16) }
