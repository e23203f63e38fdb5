// Package rules holds everything that the simulation plays by as plain data: a [Set].
//
// A build of the game, a change that triage suspects and a user's --rule are all
// a Set. Each system has one file here, and each field there is one [Parameter]:
// its name is the field's in lower case with underscores, and its tags give its
// meaning and range. So a new rule is one line here, and a use in the kernel.
//
// Figures get their values in [Current]. Every other field is a decision at which
// the game's code could have gone another way, and its zero value is what the
// newest build does.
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
	Turns [StepCount]Turn
	// Definitions is indexed by DefinitionID. Element 0 is the generic unit's combat profile.
	Definitions [LastDefinition + 1]Definition
	// DamagePercent is the share of a weapon's damage that gets through each armor.
	DamagePercent [damageTypeCount][armorCount]int32
	// Sites holds the generated changes to the simulation's code that are on.
	Sites sites.Changes

	// Terrain is nil in every released build.
	Terrain *Terrain
}

// Definition returns the figures of an id. An id that names nothing gets those
// of the generic unit, so that a state with a wrong id can still be played.
func (s *Set) Definition(id DefinitionID) *Definition {
	if id > LastDefinition {
		id = 0
	}
	return &s.Definitions[id]
}

// Damage is what one hit takes from a target's health.
func (s *Set) Damage(weapon Weapon, armor Armor) int32 {
	percent := s.DamagePercent[weapon.Type][armor]
	return int32(s.Combat.DamageRounding.Percent(int64(weapon.Damage), int64(percent)))
}
