package rules

import "github.com/novarec/novarec/internal/game/fix"

// A definition's id is its role added to one of these.
const (
	alliance = 0
	legion   = Artillery
)

var currentDefinitions = [...]Definition{
	GenericUnit: {Armor: InfantryArmor, Weapon: Weapon{Type: Kinetic, Damage: 15, Range: 8, Cooldown: 5}},

	alliance + Builder: {
		Cost: 800, BuildTicks: 300, MaxHealth: 350, Armor: LightArmor,
		Tier: 1, Producer: HQ, Speed: 3 * fix.One,
	},
	alliance + Harvester: {
		Cost: 700, BuildTicks: 250, MaxHealth: 800, Armor: LightArmor,
		Tier: 1, Producer: Refinery, Speed: 2*fix.One + fix.Half, Cargo: 330,
	},
	alliance + HQ: {
		Cost: 2500, BuildTicks: 600, MaxHealth: 2000, Armor: BuildingArmor,
		PowerProvided: 30,
	},
	alliance + Refinery: {
		Cost: 700, BuildTicks: 200, MaxHealth: 800, Armor: BuildingArmor,
		PowerRequired: 20,
	},
	alliance + Power: {
		Cost: 450, BuildTicks: 150, MaxHealth: 400, Armor: BuildingArmor,
		PowerProvided: 100, Prerequisites: Roles(HQ),
	},
	alliance + Storage: {
		Cost: 300, BuildTicks: 100, MaxHealth: 400, Armor: BuildingArmor,
		PowerRequired: 5, Prerequisites: Roles(Refinery),
	},
	alliance + Barracks: {
		Cost: 500, BuildTicks: 180, MaxHealth: 600, Armor: BuildingArmor,
		PowerRequired: 15, Prerequisites: Roles(HQ, Power),
	},
	alliance + VehicleFactory: {
		Cost: 900, BuildTicks: 250, MaxHealth: 900, Armor: BuildingArmor,
		PowerRequired: 25, Prerequisites: Roles(Refinery, Barracks),
	},
	alliance + ResearchLab: {
		Cost: 1000, BuildTicks: 300, MaxHealth: 700, Armor: BuildingArmor,
		PowerRequired: 30, Prerequisites: Roles(VehicleFactory),
	},
	alliance + Radar: {
		Cost: 400, BuildTicks: 150, MaxHealth: 500, Armor: BuildingArmor,
		PowerRequired: 20, Prerequisites: Roles(Power, Barracks),
	},
	alliance + DefensePlatform: {
		Cost: 400, BuildTicks: 120, MaxHealth: 600, Armor: BuildingArmor,
		PowerRequired: 10, Prerequisites: Roles(Power),
		Weapon: Weapon{Type: Kinetic, Damage: 20, Range: 10, Cooldown: 10},
	},
	alliance + BasicInfantry: {
		Cost: 120, BuildTicks: 100, MaxHealth: 90, Armor: InfantryArmor,
		Tier: 1, Producer: Barracks, Speed: 4 * fix.One,
		Weapon: Weapon{Type: Kinetic, Damage: 10, Range: 7, Cooldown: 9},
	},
	alliance + AntiArmorInfantry: {
		Cost: 250, BuildTicks: 150, MaxHealth: 100, Armor: InfantryArmor,
		Tier: 2, Producer: Barracks, Speed: 3*fix.One + fix.Half,
		Weapon: Weapon{Type: Explosive, Damage: 50, Range: 10, Cooldown: 25},
	},
	alliance + ScoutVehicle: {
		Cost: 300, BuildTicks: 120, MaxHealth: 220, Armor: LightArmor,
		Tier: 1, Producer: VehicleFactory, Speed: 6 * fix.One,
		Weapon: Weapon{Type: Kinetic, Damage: 12, Range: 8, Cooldown: 10},
	},
	alliance + LightTank: {
		Cost: 600, BuildTicks: 200, MaxHealth: 550, Armor: MediumArmor,
		Tier: 1, Producer: VehicleFactory, Speed: 4 * fix.One,
		Weapon: Weapon{Type: Kinetic, Damage: 35, Range: 9, Cooldown: 20},
	},
	alliance + BattleTank: {
		Cost: 900, BuildTicks: 280, MaxHealth: 1100, Armor: HeavyArmor,
		Tier: 2, Producer: VehicleFactory, Speed: 3 * fix.One,
		Weapon: Weapon{Type: Kinetic, Damage: 60, Range: 10, Cooldown: 25},
	},
	alliance + Artillery: {
		Cost: 1000, BuildTicks: 320, MaxHealth: 350, Armor: LightArmor,
		Tier: 2, Producer: VehicleFactory, Speed: 2*fix.One + fix.Half,
		Weapon: Weapon{Type: Explosive, Damage: 110, Range: 20, Cooldown: 70},
	},

	legion + Builder: {
		Cost: 650, BuildTicks: 240, MaxHealth: 320, Armor: LightArmor,
		Tier: 1, Producer: HQ, Speed: 3 * fix.One,
	},
	legion + Harvester: {
		Cost: 550, BuildTicks: 200, MaxHealth: 750, Armor: LightArmor,
		Tier: 1, Producer: Refinery, Speed: 2*fix.One + fix.Half, Cargo: 300,
	},
	legion + HQ: {
		Cost: 2000, BuildTicks: 500, MaxHealth: 1700, Armor: BuildingArmor,
		PowerProvided: 30,
	},
	legion + Refinery: {
		Cost: 550, BuildTicks: 160, MaxHealth: 680, Armor: BuildingArmor,
		PowerRequired: 15,
	},
	legion + Power: {
		Cost: 350, BuildTicks: 120, MaxHealth: 340, Armor: BuildingArmor,
		PowerProvided: 80, Prerequisites: Roles(HQ),
	},
	legion + Storage: {
		Cost: 250, BuildTicks: 80, MaxHealth: 340, Armor: BuildingArmor,
		PowerRequired: 5, Prerequisites: Roles(Refinery),
	},
	legion + Barracks: {
		Cost: 400, BuildTicks: 140, MaxHealth: 510, Armor: BuildingArmor,
		PowerRequired: 10, Prerequisites: Roles(HQ, Power),
	},
	legion + VehicleFactory: {
		Cost: 700, BuildTicks: 200, MaxHealth: 765, Armor: BuildingArmor,
		PowerRequired: 20, Prerequisites: Roles(Refinery, Barracks),
	},
	legion + ResearchLab: {
		Cost: 800, BuildTicks: 240, MaxHealth: 595, Armor: BuildingArmor,
		PowerRequired: 25, Prerequisites: Roles(VehicleFactory),
	},
	legion + Radar: {
		Cost: 300, BuildTicks: 120, MaxHealth: 425, Armor: BuildingArmor,
		PowerRequired: 15, Prerequisites: Roles(Power, Barracks),
	},
	legion + DefensePlatform: {
		Cost: 300, BuildTicks: 100, MaxHealth: 510, Armor: BuildingArmor,
		PowerRequired: 8, Prerequisites: Roles(Power),
		Weapon: Weapon{Type: Kinetic, Damage: 20, Range: 10, Cooldown: 10},
	},
	legion + BasicInfantry: {
		Cost: 60, BuildTicks: 80, MaxHealth: 55, Armor: InfantryArmor,
		Tier: 1, Producer: Barracks, Speed: 4 * fix.One,
		Weapon: Weapon{Type: Kinetic, Damage: 8, Range: 6, Cooldown: 10},
	},
	legion + AntiArmorInfantry: {
		Cost: 200, BuildTicks: 120, MaxHealth: 90, Armor: InfantryArmor,
		Tier: 2, Producer: Barracks, Speed: 3*fix.One + fix.Half,
		Weapon: Weapon{Type: Explosive, Damage: 40, Range: 9, Cooldown: 25},
	},
	legion + ScoutVehicle: {
		Cost: 220, BuildTicks: 90, MaxHealth: 180, Armor: LightArmor,
		Tier: 1, Producer: VehicleFactory, Speed: 6 * fix.One,
		Weapon: Weapon{Type: Kinetic, Damage: 10, Range: 7, Cooldown: 10},
	},
	legion + LightTank: {
		Cost: 450, BuildTicks: 150, MaxHealth: 480, Armor: MediumArmor,
		Tier: 1, Producer: VehicleFactory, Speed: 4 * fix.One,
		Weapon: Weapon{Type: Kinetic, Damage: 28, Range: 8, Cooldown: 20},
	},
	legion + BattleTank: {
		Cost: 700, BuildTicks: 220, MaxHealth: 1250, Armor: HeavyArmor,
		Tier: 2, Producer: VehicleFactory, Speed: 3 * fix.One,
		Weapon: Weapon{Type: Explosive, Damage: 50, Range: 8, Cooldown: 25},
	},
	legion + Artillery: {
		Cost: 800, BuildTicks: 260, MaxHealth: 320, Armor: LightArmor,
		Tier: 2, Producer: VehicleFactory, Speed: 2*fix.One + fix.Half,
		Weapon: Weapon{Type: Explosive, Damage: 60, Range: 18, Cooldown: 70},
	},
}

// No definition uses the four damage types after these two, unless a changed rule says so.
var currentDamagePercent = [damageTypeCount][armorCount]int32{
	Kinetic:   {InfantryArmor: 100, LightArmor: 75, MediumArmor: 50, HeavyArmor: 25, BuildingArmor: 30},
	Explosive: {InfantryArmor: 75, LightArmor: 75, MediumArmor: 100, HeavyArmor: 100, BuildingArmor: 75},
	Energy:    {InfantryArmor: 75, LightArmor: 100, MediumArmor: 100, HeavyArmor: 75, BuildingArmor: 50},
	Fire:      {InfantryArmor: 150, LightArmor: 75, MediumArmor: 50, HeavyArmor: 25, BuildingArmor: 100},
	Bio:       {InfantryArmor: 125, LightArmor: 75, MediumArmor: 75, HeavyArmor: 50, BuildingArmor: 75},
	Radiation: {InfantryArmor: 100, LightArmor: 75, MediumArmor: 75, HeavyArmor: 75, BuildingArmor: 50},
}
