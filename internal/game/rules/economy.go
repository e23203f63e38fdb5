package rules

import "github.com/novarec/novarec/pkg/nova"

// EconomyRules govern credits, storage, power and harvesting.
type EconomyRules struct {
	HQCapacity      int64 `hashed:"yes" max:"1e9" about:"the credits that an HQ stores"`
	StorageCapacity int64 `hashed:"yes" max:"1e9" about:"the credits that a Storage stores"`
	HQsThatStore    int32 `max:"256" about:"the number of a slot's HQs that add to its storage"`

	CapsCredits         Switch `about:"storage limits deposits, and credits above it decay"`
	StorageNeedsHQ      bool   `about:"a slot with no HQ stores nothing"`
	SitesStore          bool   `about:"unfinished buildings store credits"`
	DepositCutsExcess   bool   `about:"a deposit cuts a balance above the storage cap down to it"`
	DepositIsWhole      bool   `about:"a deposit below the storage cap is made in full, even if it passes it"`
	ExactCreditsSuffice Switch `about:"a slot can pay a price that equals its credits"`

	DecayPercent  int64     `hashed:"yes" max:"100" about:"the share of the credits above the storage cap that decays"`
	DecayInterval nova.Tick `hashed:"yes" min:"1" max:"30000" about:"the number of ticks between decays"`
	DecayPhase    nova.Tick `max:"30000" about:"the tick of the interval in which credits decay"`
	LeastDecay    int64     `max:"1e6" about:"the least that decays of credits above the storage cap"`

	DecayRounding        Rounding `about:"the rounding of decay"`
	DecaysWholeBalance   bool     `about:"decay is a share of all credits, not of those above the cap"`
	DecaysWithoutStorage Switch   `about:"the credits of a slot with no storage decay"`
	DecaysBeforeHarvest  bool     `about:"credits decay before harvesters deliver"`

	PowerInterval    nova.Tick  `min:"1" max:"30000" about:"the number of ticks between counts of power"`
	PowerTolerance   int32      `min:"-1000" max:"1000" about:"the power that a slot may lack and not be low on it"`
	LowPowerWorkRate nova.Fixed `max:"16" about:"the speed of work on low power, as a share of full speed"`

	PowerMissesLosses bool `about:"power is counted again only when a building is added"`
	SitesProvidePower bool `about:"unfinished buildings provide power"`
	SitesRequirePower bool `about:"unfinished buildings require power"`
	SitesHavePower    bool `about:"unfinished buildings both provide and require power"`

	HarvestRate  int32 `max:"10000" about:"the Aetherium that a harvester gathers in a tick"`
	HarvestReach int   `max:"256" about:"the distance in cells from which a harvester gathers"`

	HarvestMetric        Metric `about:"the measure of a harvester's distance from its field"`
	HarvestOrder         Order  `about:"the order in which harvesters work"`
	GathersWhileMoving   Switch `about:"a harvester gathers while it moves"`
	LowPowerSlowsHarvest bool   `about:"low power slows gathering"`
	GatherDrainsField    Switch `about:"what is gathered is taken from the field"`
	GatherHeedsCapacity  Switch `about:"a harvester gathers no more than it has room for"`
	GatherHeedsReserve   Switch `about:"a harvester gathers no more than the field has left"`
	FullReturns          Switch `about:"a full harvester starts to return"`
	FullReturnsAtOnce    Switch `about:"a harvester starts to return in the tick in which it fills"`
	FullKeepsField       Switch `about:"a harvester keeps its field when it starts to return"`
	ExhaustionEndsOrder  Switch `about:"a harvester drops a field that is exhausted"`
	ExhaustionEndsAtOnce Switch `about:"a harvester drops a field in the tick in which it exhausts it"`
	ExhaustionReturns    bool   `about:"a harvester whose field is exhausted returns with its load"`

	DeliveryReach   int   `max:"256" about:"the distance in cells from which a harvester delivers"`
	DeliveryPercent int64 `max:"1000" about:"the share of a load that is paid in credits"`

	DeliveryMetric      Metric       `about:"the measure of a harvester's distance from a refinery"`
	DeliveryRoles       RoleSet      `about:"the buildings that take deliveries"`
	DeliveryClears      EntityFields `about:"what a delivery clears"`
	DeliversToSites     bool         `about:"unfinished buildings take deliveries"`
	DeliversToEnemies   bool         `about:"another slot's buildings take deliveries"`
	DeliversWhileMoving Switch       `about:"a harvester delivers while it moves"`
	DeliveryIsCapped    Switch       `about:"storage limits what a delivery pays"`
	DeliveryKeepsExcess bool         `about:"a harvester keeps what storage has no room for"`
	EmptyStopsReturning Switch       `about:"a harvester with no load stops returning"`
	GathersOnDelivery   bool         `about:"a harvester gathers in the tick in which it delivers"`

	NearestFieldMetric    Metric `about:"the measure by which a new harvester's field is nearest"`
	NearestFieldTie       Tie    `about:"the winner among fields that are equally near"`
	NearestFieldHasSupply Switch `about:"a new harvester is sent to no exhausted field"`
}
