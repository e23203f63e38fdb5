package rules

import "github.com/novarec/novarec/pkg/nova"

// EconomyVariants are ways in which economy might be written, and is in no build.
type EconomyVariants struct {
	ScheduleVariants
	PowerVariants
	StorageVariants
	DecayVariants
	HarvestVariants
	GatherVariants
	RefineryVariants
	UnloadVariants

	PowerTolerance     int32  `min:"-1000" max:"1000" about:"the power that a slot may lack and not be low on it"`
	HarvestMetric      Metric `about:"the measure of a harvester's distance from its field"`
	NearestFieldMetric Metric `about:"the measure by which a new harvester's field is nearest"`
}

// ScheduleVariants change when the parts of the economy run.
type ScheduleVariants struct {
	PowerInterval       nova.Tick `min:"1" max:"30000" about:"the number of ticks between counts of power"`
	DecayPhase          nova.Tick `max:"30000" about:"the tick of the interval in which credits decay"`
	DecaysBeforeHarvest bool      `about:"credits decay before harvesters deliver"`
}

// PowerVariants change how power is counted.
type PowerVariants struct {
	PowerMissesLosses bool `about:"power is counted again only when a building is added"`
	SitesProvidePower bool `about:"unfinished buildings provide power"`
	SitesRequirePower bool `about:"unfinished buildings require power"`
}

// StorageVariants change the storage cap.
type StorageVariants struct {
	HQsThatStore   int32 `max:"256" about:"the number of a slot's HQs that add to its storage"`
	StorageNeedsHQ bool  `about:"a slot with no HQ stores nothing"`
}

// DecayVariants change how much decays.
type DecayVariants struct {
	DecayRounding        Rounding `about:"the rounding of decay"`
	DecaysWholeBalance   bool     `about:"decay is a share of all credits, not of those above the cap"`
	DecaysWithoutStorage Switch   `about:"the credits of a slot with no storage decay"`
}

// HarvestVariants change the pass over the harvesters.
type HarvestVariants struct {
	HarvestOrder      Order `about:"the order in which harvesters work"`
	GathersOnDelivery bool  `about:"a harvester gathers in the tick in which it delivers"`
}

// GatherVariants change gathering.
type GatherVariants struct {
	GathersWhileMoving   Switch `about:"a harvester gathers while it moves"`
	LowPowerSlowsHarvest bool   `about:"low power slows gathering"`
	FullReturns          Switch `about:"a full harvester starts to return"`
	FullKeepsField       Switch `about:"a harvester keeps its field when it starts to return"`
	ExhaustionEndsOrder  Switch `about:"a harvester drops a field that is exhausted"`
	ExhaustionReturns    bool   `about:"a harvester whose field is exhausted returns with its load"`
}

// RefineryVariants change where a harvester delivers.
type RefineryVariants struct {
	DeliveryMetric Metric  `about:"the measure of a harvester's distance from a refinery"`
	DeliveryRoles  RoleSet `about:"the buildings that take deliveries"`
}

// UnloadVariants change what a delivery does.
type UnloadVariants struct {
	DeliveryPercent     int64        `max:"1000" about:"the share of a load that is paid in credits"`
	DeliveryClears      EntityFields `about:"what a delivery clears"`
	DeliversWhileMoving Switch       `about:"a harvester delivers while it moves"`
	DeliveryIsCapped    Switch       `about:"storage limits what a delivery pays"`
	DeliveryKeepsExcess bool         `about:"a harvester keeps what storage has no room for"`
}
