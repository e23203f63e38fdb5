// Package rules holds everything that the simulation plays by as plain data: a [Set].
//
// A build of the game, a change that triage suspects and a user's --rule are all
// a Set. Each system has one file here, and each field there is one [Parameter]:
// its name is the field's in lower case with underscores, and its tags give its
// meaning and range. So a new rule is one line here, and a use in the kernel.
//
// A system's rules are the game's figures, the switches in which its builds differ, and
// variants that only a search tries. [Current] has the values of the newest build.
package rules

import (
	"github.com/novarec/novarec/internal/game/sites"
	"github.com/novarec/novarec/pkg/fingerprint"
)

// A Set is what one simulation plays by. It points to nothing that changes, so a copy is independent.
type Set struct {
	// Build is what a fingerprint says of these rules. Changing a parameter leaves it alone.
	Build fingerprint.Build

	Execution    ExecutionRules
	Economy      EconomyRules
	Construction ConstructionRules
	Production   ProductionRules
	Pathfinding  PathfindingRules
	Movement     MovementRules
	Vision       VisionRules
	Combat       CombatRules
	Victory      VictoryRules
	Numerics     NumericsRules

	// Checks says which checks a command must pass.
	Checks [CheckCount]bool
	// Turns moves steps out of their usual order.
	//game:method MatchRunner.InitializeMatch
	Turns [StepCount]Turn
	// Definitions is indexed by DefinitionID. Element 0 is the generic unit's combat profile.
	//game:method SimDefinitions.Units
	//game:method SimDefinitions.Buildings
	Definitions [LastDefinition + 1]Definition
	// DamagePercent is the share of a weapon's damage that gets through each armor.
	//game:method DamageMatrix.MultiplierPercents
	DamagePercent [damageTypeCount][armorCount]int32
	// Sites holds the generated changes to the simulation's code that are on.
	Sites sites.Changes

	// Terrain is nil in every released build.
	Terrain *Terrain
}

// Definition returns the figures of an id. An id that names nothing gets those
// of the generic unit, so that a state with a wrong id can still be played.
//
//game:upkeep
func (s *Set) Definition(id DefinitionID) *Definition {
	if id > LastDefinition {
		id = 0
	}
	return &s.Definitions[id]
}

// Damage is what one hit takes from a target's health.
//
//game:method DamageMatrix.Resolve
//game:method DamageMatrix.GetMultiplierPercent
func (s *Set) Damage(weapon Weapon, armor Armor) int32 {
	return weapon.Damage * s.DamagePercent[weapon.Type][armor] / 100
}

// A Switch is something that the newest build does, so the zero Switch is on.
// What it does not do is a plain bool.
//
//game:upkeep
type Switch uint8

// Off turns a Switch off.
const Off Switch = 1

// On reports whether the thing is done.
func (s Switch) On() bool { return s != Off }

func (Switch) names() []string { return []string{"on", "off"} }
