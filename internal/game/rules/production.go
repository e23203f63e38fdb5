package rules

import "github.com/novarec/novarec/pkg/nova"

// ProductionRules govern queues, rally points and new entities.
type ProductionRules struct {
	MaxQueue     int `min:"1" max:"12" about:"the number of entries in a queue"`
	MaxProducers int `min:"1" max:"64" about:"the number of rows in the producer table"`

	RallyOffsetX int `min:"-64" max:"64" about:"the x offset of the default rally point from its building"`
	RallyOffsetY int `min:"-64" max:"64" about:"the y offset of the default rally point from its building"`

	//game:method PlayerEconomyState.ProductionSpeedMultiplierQ16
	WorkRate         nova.Fixed `max:"1000" about:"the work that the head of a queue gets in a tick"`
	SearchRings      int        `max:"64" about:"the last ring that is searched for a new unit"`
	SpawnsAtBuilding Switch     `about:"a unit appears at its building, not at the rally point"`

	ProductionVariants
}
