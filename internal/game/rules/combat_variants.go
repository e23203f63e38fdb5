package rules

import (
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

// CombatRules are all variants, since the figures of combat are in the definitions and the damage table.
type CombatRules struct {
	TurnVariants
	CandidateVariants
	PreferenceVariants
	RangeVariants
	HitVariants
	DamageVariants

	ExtraCooling   int32   `min:"-1" max:"100" about:"the extra ticks by which a cooldown runs down in a tick"`
	ExploredIsSeen bool    `about:"an explored cell counts as visible in combat"`
	Profile        Profile `about:"the faction whose weapons and armor an entity has"`
}

// TurnVariants change who takes a turn in combat, and when.
type TurnVariants struct {
	//game:method CombatSystem.ExecuteTick where it fires
	ExtraFireRange nova.Fixed `min:"-20" max:"128" about:"the cells that are added to the range of firing"`
	//game:method CombatSystem.ExecuteTick where it picks a target
	AimSkipsTicks nova.Tick `max:"1000" about:"the number of ticks between those in which targets are acquired"`
	//game:method CombatSystem.ExecuteTick where it picks a target
	AimsWhileMoving Switch `about:"a unit acquires a target while it moves"`
	//game:method CombatSystem.ExecuteTick where it picks a target
	AimsOnCooldown Switch `about:"an entity acquires a target while its weapon cools down"`
	//game:method CombatSystem.ExecuteTick where it picks a target
	AimsAnew bool `about:"an entity that has a target still acquires a better one"`
	//game:method CombatSystem.ExecuteTick where it picks a target
	AimsPastDead bool `about:"an entity whose target is gone acquires another in that same tick"`
	//game:method CombatSystem.ExecuteTick where it picks a target
	AimsAtOwnTurn bool `about:"each entity acquires just before it fires, not in a pass before"`
	//game:method CombatSystem.ExecuteTick where it fires
	Release         Release `about:"when a living target is dropped"`
	SitesHoldFire   Switch  `about:"unfinished buildings do not fight"`
	SitesAreSpared  Switch  `about:"unfinished buildings are neither acquired nor hit"`
	FiresOnLowPower Switch  `about:"buildings fight on low power"`
	//game:method CombatSystem.ExecuteTick where it fires
	Order Order `about:"the order in which entities fire"`
	//game:method CombatSystem.ExecuteTick where it fires
	FiresAtOnce Switch `about:"an entity fires in the tick in which it acquires"`
	//game:method CombatSystem.ExecuteTick where it fires
	FiresWhileMoving Switch `about:"a unit fires while it moves"`
	//game:method CombatSystem.ExecuteTick where it fires
	FiresAtFriends Switch `about:"an ordered attack hits an entity of the same slot"`
	//game:method CombatSystem.ExecuteTick where it fires
	UnarmedKeepAim Switch `about:"an unarmed entity keeps the target that it was given"`
	//game:method CombatSystem.ExecuteTick where weapons cool down
	Cooling Cooling `about:"when a weapon's cooldown runs down"`
	//game:method CombatSystem.ExecuteTick where it fires
	Death Death `about:"when an entity that was killed is removed"`
}

// CandidateVariants change who can be acquired.
type CandidateVariants struct {
	ExtraAimRange  nova.Fixed `min:"-20" max:"128" about:"the cells that are added to the range of acquiring"`
	IgnoredTargets Targets    `about:"the entities that are never acquired"`
}

// PreferenceVariants change which candidate is acquired.
type PreferenceVariants struct {
	Preference     Preference `about:"the candidate that is acquired"`
	NearestMeasure Measure    `about:"the measure by which a candidate is nearest"`
}

// RangeVariants change what is in range.
type RangeVariants struct {
	//game:method CombatSystem.IsInRange
	ExtraRange   nova.Fixed `min:"-20" max:"128" about:"the cells that are added to every weapon's range"`
	LeastRange   nova.Fixed `max:"128" about:"the distance in cells within which a weapon cannot fire"`
	RangeMeasure Measure    `about:"the measure of whether a target is in range"`
	//game:method CombatSystem.IsInRange
	RangeAddsOwnRadius bool `about:"the attacker's radius is added to its weapon's range"`
}

// HitVariants change what a shot does besides its damage.
type HitVariants struct {
	ExtraCooldown      int32  `min:"-100" max:"1000" about:"the ticks that are added to every weapon's cooldown"`
	KillStartsCooldown Switch `about:"a shot that kills starts the cooldown too"`
	FiringTurns        bool   `about:"an entity that fires turns towards its target"`
	VictimAimsBack     bool   `about:"an entity with no target aims at whoever hits it"`
}

// DamageVariants change the damage of a hit.
type DamageVariants struct {
	DamageRounding Rounding `about:"the rounding of damage after armor"`
	//game:method DamageMatrix.Resolve
	//game:method CombatSystem.ExecuteTick where it fires
	ExtraDamage int32 `min:"-1000" max:"1000" about:"the damage that is added to every hit"`
	//game:method DamageMatrix.Resolve
	//game:method CombatSystem.ExecuteTick where it fires
	LeastDamage int32 `max:"1000" about:"the least damage of a hit"`
	//game:method DamageMatrix.Resolve
	//game:method CombatSystem.ExecuteTick where it fires
	BonusPercent int64  `min:"-100" max:"1000" about:"the share that is added to the damage of every weapon"`
	Armor        Shield `about:"the armor that a hit must get through"`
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

// The preferences. AnyTarget takes the lowest index.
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
