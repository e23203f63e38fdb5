// Package rules holds the game's constants and definitions, and finds the set
// that a fingerprint names.
package rules

import (
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
)

// Footprint is the side of every building, in cells.
const Footprint = 3

// A Set is what one build of the game plays by.
type Set struct {
	// Build is the fingerprint's name for this set. Its two hashes are computed
	// from the figures below, so a wrong figure makes no recording playable.
	Build fingerprint.Build

	// The rules hash covers these. Distances are cells between footprints' edges.
	Revision                           uint16
	HQCapacity, StorageCapacity        int64
	DecayPercent                       int64
	DecayInterval                      nova.Tick
	RepairRate, LowPowerRepairRate     int32
	RepairCostPercent                  int64
	BuildRadius, BuildingGap           int
	RefineryFieldMin, RefineryFieldMax int
	FieldGap                           int

	// No hash covers these.
	CancelRefundPercent, SellRefundPercent int64
	HarvestRate                            int32
	HarvestReach, DeliveryReach            int
	TimeLimit                              nova.Tick
	damagePercent                          [explosive + 1][buildingArmor + 1]int32

	// definitions[0] is the generic unit's combat profile.
	definitions [LastDefinition + 1]Definition
}

// Definition returns the figures of an id. An id that names nothing gets those
// of the generic unit, so that a state with a wrong id can still be played.
func (s *Set) Definition(id DefinitionID) *Definition {
	if id > LastDefinition {
		id = 0
	}
	return &s.definitions[id]
}

// Damage is what one hit takes from a target's health.
func (s *Set) Damage(weapon Weapon, armor Armor) int32 {
	return weapon.Damage * s.damagePercent[weapon.Type][armor] / 100
}
