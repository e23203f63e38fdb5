package rules

import "fmt"

// A Role says what an entity is. With its owner's faction it selects a [Definition].
type Role uint8

// The roles. GenericUnit has no definition, and only staged matches hold one.
const (
	GenericUnit Role = iota
	Builder
	Harvester
	HQ
	Refinery
	Power
	Storage
	Barracks
	VehicleFactory
	ResearchLab
	Radar
	DefensePlatform
	BasicInfantry
	AntiArmorInfantry
	ScoutVehicle
	LightTank
	BattleTank
	Artillery
)

var roleNames = [...]string{
	"Unit", "Builder", "Harvester", "HQ", "Refinery", "Power", "Storage", "Barracks", "VehicleFactory", "ResearchLab",
	"Radar", "DefensePlatform", "BasicInfantry", "AntiArmorInfantry", "ScoutVehicle", "LightTank", "BattleTank", "Artillery",
}

func (r Role) String() string {
	if r > Artillery {
		return fmt.Sprintf("Role(%d)", uint8(r))
	}
	return roleNames[r]
}

// IsBuilding reports whether the role is a building's, finished or not.
func (r Role) IsBuilding() bool { return r >= HQ && r <= DefensePlatform }

// IsProducer reports whether the role's buildings make units.
func (r Role) IsProducer() bool {
	return r == HQ || r == Refinery || r == Barracks || r == VehicleFactory
}

// A RoleSet has bit r set for role r.
type RoleSet uint32

// Roles builds a set.
func Roles(roles ...Role) (set RoleSet) {
	for _, role := range roles {
		set |= 1 << role
	}
	return set
}

// Armor is the column of the damage table.
type Armor uint8

const (
	infantryArmor Armor = iota
	lightArmor
	mediumArmor
	heavyArmor
	buildingArmor
)

// A DamageType is the row of the damage table.
type DamageType uint8

// No definition uses the game's four other damage types.
const (
	kinetic   DamageType = 0
	explosive DamageType = 2
)
