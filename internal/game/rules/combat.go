package rules

import (
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

// CombatRules govern targets and hits. The weapons are in the definitions.
type CombatRules struct {
	DamageRounding Rounding `about:"the rounding of damage after armor"`

	CombatLogic
}

// CombatLogic holds the decisions of combat. Any change here takes its plain form.
type CombatLogic struct {
	ExtraRange     nova.Fixed `min:"-20" max:"128" about:"the cells that are added to every weapon's range"`
	ExtraAimRange  nova.Fixed `min:"-20" max:"128" about:"the cells that are added to the range of acquiring"`
	ExtraFireRange nova.Fixed `min:"-20" max:"128" about:"the cells that are added to the range of firing"`
	LeastRange     nova.Fixed `max:"128" about:"the distance in cells within which a weapon cannot fire"`

	RangeMeasure          Measure `about:"the measure of whether a target is in range"`
	RangeIncludesEdge     Switch  `about:"a target at exactly a weapon's range is in range"`
	RangeAddsTargetRadius Switch  `about:"the target's radius is added to a weapon's range"`
	RangeAddsOwnRadius    bool    `about:"the attacker's radius is added to its weapon's range"`

	NeedsSight     Switch `about:"combat needs the target to be visible"`
	AimNeedsSight  Switch `about:"only a visible entity is acquired"`
	FireNeedsSight Switch `about:"only a visible target is fired at"`
	ExploredIsSeen bool   `about:"an explored cell counts as visible in combat"`

	AimSkipsTicks nova.Tick `max:"1000" about:"the number of ticks between those in which targets are acquired"`

	Preference      Preference `about:"the candidate that is acquired"`
	NearestMeasure  Measure    `about:"the measure by which a candidate is nearest"`
	Tie             Tie        `about:"the index that is acquired among equal candidates"`
	IgnoredTargets  Targets    `about:"the entities that are never acquired"`
	AimsAtFriends   bool       `about:"an entity of the same slot can be acquired"`
	AimsWhileMoving Switch     `about:"a unit acquires a target while it moves"`
	AimsOnCooldown  Switch     `about:"an entity acquires a target while its weapon cools down"`
	AimsAnew        bool       `about:"an entity that has a target still acquires a better one"`
	AimsPastDead    bool       `about:"an entity whose target is gone acquires another in that same tick"`
	AimsAtOwnTurn   bool       `about:"each entity acquires just before it fires, not in a pass before"`
	Release         Release    `about:"when a living target is dropped"`

	SitesHoldFire   Switch `about:"unfinished buildings do not fight"`
	SitesAreSpared  Switch `about:"unfinished buildings are neither acquired nor hit"`
	SitesAreHidden  Switch `about:"unfinished buildings are not acquired"`
	SitesAreImmune  Switch `about:"an order to attack an unfinished building is dropped"`
	FiresOnLowPower Switch `about:"buildings fight on low power"`

	Order            Order  `about:"the order in which entities fire"`
	FiresAtOnce      Switch `about:"an entity fires in the tick in which it acquires"`
	FiresWhileMoving Switch `about:"a unit fires while it moves"`
	FiresAtFriends   Switch `about:"an ordered attack hits an entity of the same slot"`
	UnarmedKeepAim   Switch `about:"an unarmed entity keeps the target that it was given"`
	FiringTurns      bool   `about:"an entity that fires turns towards its target"`
	VictimAimsBack   bool   `about:"an entity with no target aims at whoever hits it"`

	ExtraCooldown int32 `min:"-100" max:"1000" about:"the ticks that are added to every weapon's cooldown"`
	ExtraCooling  int32 `min:"-1" max:"100" about:"the extra ticks by which a cooldown runs down in a tick"`
	ExtraDamage   int32 `min:"-1000" max:"1000" about:"the damage that is added to every hit"`
	LeastDamage   int32 `max:"1000" about:"the least damage of a hit"`
	BonusPercent  int64 `min:"-100" max:"1000" about:"the share that is added to the damage of every weapon"`

	Cooling            Cooling `about:"when a weapon's cooldown runs down"`
	ShotStartsCooldown Switch  `about:"firing starts the weapon's cooldown"`
	KillStartsCooldown Switch  `about:"a shot that kills starts the cooldown too"`
	Armor              Shield  `about:"the armor that a hit must get through"`
	Profile            Profile `about:"the faction whose weapons and armor an entity has"`
	KillsAtZero        Switch  `about:"an entity whose health is exactly 0 dies"`
	Death              Death   `about:"when an entity that was killed is removed"`
	KillClearsTargets  Switch  `about:"a kill clears the target of all who aim at the victim"`
}

// A Measure is a way to take the distance between two positions.
type Measure uint8

// The measures.
const (
	ExactDistance Measure = iota
	RoundedSquares
	FloatSquares
	WholeSquares
	WholeDistance
	CellDistance
	ChebyshevDistance
	ManhattanDistance
)

func (Measure) names() []string {
	return strings.Fields("exact rounded_squares float whole_squares whole_distance between_cells chebyshev manhattan")
}

// A Preference ranks the candidates for a target.
type Preference uint8

// The preferences. AnyTarget leaves the choice to the tie-break.
const (
	Nearest Preference = iota
	Farthest
	AnyTarget
	LastTarget
	Weakest
	Strongest
)

func (Preference) names() []string {
	return strings.Fields("nearest farthest first last weakest strongest")
}

// Targets is a set of kinds of target.
type Targets uint8

// The kinds of target.
const (
	BuildingTargets Targets = 1 << iota
	HarvesterTargets
	BuilderTargets
	UnarmedTargets
	UnitTargets
)

func (Targets) members() []string {
	return strings.Fields("buildings harvesters builders unarmed units")
}

// Release is a set of reasons to drop a target.
type Release uint8

// The reasons.
const (
	OutOfRange Release = 1 << iota
	OutOfSight
	AfterShot
)

func (Release) members() []string { return strings.Fields("out_of_range out_of_sight after_shot") }

// Cooling says when cooldowns run down.
type Cooling uint8

// The times.
const (
	BeforeFiring Cooling = iota
	AfterFiring
	InsteadOfFiring
	OnlyWithTarget
	OnlyInRange
)

func (Cooling) names() []string {
	return strings.Fields("before_firing after_firing instead_of_firing only_with_target only_in_range")
}

// Shield says whose armor counts against a hit.
type Shield uint8

// The choices of armor.
const (
	TargetArmor Shield = iota
	AttackerArmor
	NoArmor
)

func (Shield) names() []string { return strings.Fields("the_targets the_attackers none") }

// Profile says by which faction an entity fights.
type Profile uint8

// The choices of faction.
const (
	OwnProfile Profile = iota
	AllianceProfile
	LegionProfile
)

func (Profile) names() []string { return strings.Fields("own alliance legion") }

// Death says when the killed are removed.
type Death uint8

// The times. Until it is removed, an entity can fire and be hit.
const (
	DiesAtOnce Death = iota
	DiesAfterPass
	DiesAfterPassByIndex
)

func (Death) names() []string {
	return strings.Fields("at_once after_all_shots after_all_shots_by_index")
}
