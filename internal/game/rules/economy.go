package rules

import "github.com/novarec/novarec/pkg/nova"

// EconomyRules govern credits, storage, power and harvesting.
type EconomyRules struct {
	HQCapacity      int64  `hashed:"yes" max:"1e9" about:"the credits that an HQ stores"`
	StorageCapacity int64  `hashed:"yes" max:"1e9" about:"the credits that a Storage stores"`
	CapsCredits     Switch `about:"storage limits deposits, and credits above it decay"`

	DecayPercent  int64     `hashed:"yes" max:"100" about:"the share of the credits above the storage cap that decays"`
	DecayInterval nova.Tick `hashed:"yes" min:"1" max:"30000" about:"the number of ticks between decays"`
	LeastDecay    int64     `max:"1e6" about:"the least that decays of credits above the storage cap"`

	//game:method PlayerEconomyState.LowPowerMultiplier
	LowPowerWorkRate nova.Fixed `max:"16" about:"the speed of work on low power, as a share of full speed"`

	HarvestRate   int32 `max:"10000" about:"the Aetherium that a harvester gathers in a tick"`
	HarvestReach  int   `max:"256" about:"the distance in cells from which a harvester gathers"`
	DeliveryReach int   `max:"256" about:"the distance in cells from which a harvester delivers"`

	EconomyVariants
}
