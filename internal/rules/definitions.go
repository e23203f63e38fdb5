package rules

import (
	"fmt"

	"github.com/novarec/novarec/pkg/nova"
)

// A DefinitionID is role + 17 × faction. Buildings and units share the numbers.
type DefinitionID uint16

// LastDefinition is the highest id that names anything.
const LastDefinition = DefinitionID(2 * Artillery)

// DefinitionOf returns the id of a faction's unit or building, or 0 if there is none.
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

// A Weapon with no damage is none. Range is in cells and Cooldown in ticks.
type Weapon struct {
	Type                    DamageType
	Damage, Range, Cooldown int32
}

// A Definition holds the figures of one kind of unit or building.
type Definition struct {
	Cost       int64
	BuildTicks int32
	MaxHealth  int32
	Armor      Armor
	Weapon     Weapon

	// For buildings.
	PowerProvided, PowerRequired int32
	Prerequisites                RoleSet

	// For units. Speed is in cells per second.
	Tier     uint8
	Producer Role
	Speed    nova.Fixed
	Cargo    int32
}

// Work is the progress at which the unit or building is finished.
func (d *Definition) Work() nova.Fixed { return nova.Fixed(d.BuildTicks << 16) }

func building(cost int64, ticks, health, provided, required int32, needs ...Role) Definition {
	return Definition{
		Cost: cost, BuildTicks: ticks, MaxHealth: health, Armor: buildingArmor,
		PowerProvided: provided, PowerRequired: required, Prerequisites: Roles(needs...),
	}
}

func unit(cost int64, ticks, health int32, tier uint8, producer Role, speed nova.Fixed, armor Armor) Definition {
	return Definition{Cost: cost, BuildTicks: ticks, MaxHealth: health, Tier: tier, Producer: producer, Speed: speed, Armor: armor}
}

func (d Definition) armed(kind DamageType, damage, reach, cooldown int32) Definition {
	d.Weapon = Weapon{kind, damage, reach, cooldown}
	return d
}

func (d Definition) carrying(cargo int32) Definition {
	d.Cargo = cargo
	return d
}
