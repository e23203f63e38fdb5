package rules

import "strings"

// ProductionVariants are ways in which production might be written, and is in no build.
type ProductionVariants struct {
	PriceVariants
	QueueVariants
	RefundVariants
	CancelVariants
	RowVariants
	ProgressVariants
	SearchVariants
	UnitVariants
	StoreVariants

	RallyKeepsFraction   Switch `about:"a rally point is stored with its fraction of a cell"`
	RallyRoundsToNearest bool   `about:"a rally point is rounded to the nearest cell, not down"`
	RallyRequestsField   bool   `about:"a new unit requests a flow field to its rally point"`
	RowsFillGaps         Switch `history:"yes" about:"a new producer row takes the lowest free position"`
	CarriesSurplus       Switch `about:"surplus work goes to the next unit of the entry"`
	//game:method EntityManager.SpawnUnit
	SpawnInherits EntityFields `about:"what a new entity keeps of the last one at its index"`
}

// PriceVariants change what QueueUnit charges.
type PriceVariants struct {
	PricePercent     int64  `max:"1000" about:"the share of a unit's cost that is charged"`
	ChargesEveryUnit Switch `about:"QueueUnit charges for every unit, not for one"`
}

// QueueVariants change where a new entry goes.
type QueueVariants struct {
	MergesEntries bool `about:"an order for the unit at the end of the queue joins that entry"`
	QueuesAtFront bool `about:"a new entry goes to the head of the queue"`
}

// RefundVariants change the refund for cancelled units.
type RefundVariants struct {
	RefundPercent    int64  `max:"1000" about:"the refund for cancelled units"`
	RefundsEveryUnit Switch `about:"CancelProduction refunds every unit of the entry, not one"`
	RefundsBegunUnit Switch `about:"CancelProduction refunds the unit in progress too"`
	RefundIsCapped   Switch `about:"storage limits the refund for units"`
}

// CancelVariants change what CancelProduction does to the queue.
type CancelVariants struct {
	CancelsWholeEntry Switch `about:"CancelProduction removes the whole entry, not one unit"`
	CancelKeepsOrder  Switch `about:"the entries behind a cancelled one keep their order"`
	CancelResetsHead  bool   `about:"CancelProduction resets the progress of the head of the queue"`
	CancelPassesWork  bool   `about:"the next entry takes over the progress of a cancelled one"`
}

// RowVariants change the pass over the producers.
type RowVariants struct {
	RowsReversed  bool   `about:"producers work from the last row to the first"`
	KeepsEmptyRow Switch `about:"a producer row stays when its queue runs empty"`
	RefundsDead   bool   `about:"the queue of a producer that is gone is refunded"`
}

// ProgressVariants change which entries get work.
type ProgressVariants struct {
	AllEntriesWork     bool `about:"every entry of a queue makes progress, not only the head"`
	CarriesToNextEntry bool `about:"surplus work goes to the next entry"`
	NextEntryWorksNow  bool `about:"the next entry starts in the tick in which the head is finished"`
}

// UnitVariants change a new unit.
type UnitVariants struct {
	//game:method UnitState.UnitState
	HealthPercent int64 `max:"1000" about:"the share of its full health with which a unit appears"`
	//game:method UnitState.UnitState
	FirstCooldown      int32 `max:"30000" about:"the weapon cooldown with which a unit appears"`
	SpawnsInMiddle     bool  `about:"a unit appears in the middle of its cell, not on the corner"`
	HarvesterGetsField bool  `about:"a produced harvester is given the nearest field"`
}

// StoreVariants change what becomes of a freed entity index.
type StoreVariants struct {
	//game:method EntityManager.DespawnUnit
	GenerationStep uint16 `max:"16" about:"what is added to the generation of a freed entity index"`
	//game:method EntityManager.DespawnUnit
	IndexReuse IndexReuse `about:"which free entity index is used next"`
}

// IndexReuse orders the free entity indices.
type IndexReuse uint8

// The orders of reuse.
const (
	LastFreed IndexReuse = iota
	FirstFreed
	LowestFree
)

func (IndexReuse) names() []string { return strings.Fields("last_freed first_freed lowest") }
