package rules

import (
	"fmt"
	"strings"
)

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
	"Radar", "DefensePlatform", "BasicInfantry", "AntiArmorInfantry", "ScoutVehicle", "LightTank",
	"BattleTank", "Artillery",
}

func (r Role) String() string {
	if r > Artillery {
		return fmt.Sprintf("Role(%d)", uint8(r))
	}
	return roleNames[r]
}

// IsBuilding reports whether the role is a building's, finished or not.
//
//game:method SimDefinitions.IsBuildingRole
func (r Role) IsBuilding() bool { return r >= HQ && r <= DefensePlatform }

// IsProducer reports whether the role's buildings make units.
//
//game:method ProductionSystem.IsProducerRole
func (r Role) IsProducer() bool {
	return r == HQ || r == Refinery || r == Barracks || r == VehicleFactory
}

// A RoleSet has bit r set for role r.
//
//game:upkeep
type RoleSet uint32

// Roles builds a set.
//
//game:upkeep
func Roles(roles ...Role) (set RoleSet) {
	for _, role := range roles {
		set |= 1 << role
	}
	return set
}

// BuildingRoles holds the role of every building.
const BuildingRoles RoleSet = 1<<(DefensePlatform+1) - 1<<HQ

// Has reports whether the role is in the set.
func (set RoleSet) Has(role Role) bool { return set>>role&1 != 0 }

func (set RoleSet) String() string { return formatSet(int64(set), roleNames[:]) }

func (Role) names() []string { return roleNames[:] }

// Only buildings can be members of a set that is a parameter.
func (RoleSet) members() []string {
	return append(make([]string, HQ), roleNames[HQ:DefensePlatform+1]...)
}

// Armor is the column of the damage table.
type Armor uint8

// The classes of armor. The game has Air too, which nothing wears.
const (
	InfantryArmor Armor = iota
	LightArmor
	MediumArmor
	HeavyArmor
	BuildingArmor
	armorCount
)

func (Armor) names() []string { return strings.Fields("Infantry Light Medium Heavy Building") }

func (a Armor) String() string { return a.names()[a] }

// A DamageType is the row of the damage table.
type DamageType uint8

// The types of damage.
const (
	Kinetic DamageType = iota
	Energy
	Explosive
	Fire
	Bio
	Radiation
	damageTypeCount
)

func (DamageType) names() []string {
	return strings.Fields("Kinetic Energy Explosive Fire Bio Radiation")
}

func (t DamageType) String() string { return t.names()[t] }
