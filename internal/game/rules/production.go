package rules

import (
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

// ProductionRules govern queues, rally points and new entities.
type ProductionRules struct {
	MaxQueue      int   `min:"1" max:"12" about:"the number of entries in a queue"`
	MaxProducers  int   `min:"1" max:"64" about:"the number of rows in the producer table"`
	PricePercent  int64 `max:"1000" about:"the share of a unit's cost that is charged"`
	RefundPercent int64 `max:"1000" about:"the refund for cancelled units"`

	ChargesEveryUnit  Switch `about:"QueueUnit charges for every unit, not for one"`
	MergesEntries     bool   `about:"an order for the unit at the end of the queue joins that entry"`
	QueuesAtFront     bool   `about:"a new entry goes to the head of the queue"`
	RefundsEveryUnit  Switch `about:"CancelProduction refunds every unit of the entry, not one"`
	RefundsBegunUnit  Switch `about:"CancelProduction refunds the unit in progress too"`
	RefundIsCapped    Switch `about:"storage limits the refund for units"`
	CancelsWholeEntry Switch `about:"CancelProduction removes the whole entry, not one unit"`
	CancelKeepsOrder  Switch `about:"the entries behind a cancelled one keep their order"`
	CancelResetsHead  bool   `about:"CancelProduction resets the progress of the head of the queue"`
	CancelPassesWork  bool   `about:"the next entry takes over the progress of a cancelled one"`

	RallyOffsetX int `min:"-64" max:"64" about:"the x offset of the default rally point from its building"`
	RallyOffsetY int `min:"-64" max:"64" about:"the y offset of the default rally point from its building"`

	RallyKeepsFraction   Switch `about:"a rally point is stored with its fraction of a cell"`
	RallyRoundsToNearest bool   `about:"a rally point is rounded to the nearest cell, not down"`
	RallyRequestsField   bool   `about:"a new unit requests a flow field to its rally point"`
	OrdersToRally        Switch `about:"a new unit is ordered to the rally point"`

	RowsReversed  bool   `about:"producers work from the last row to the first"`
	RowsFillGaps  Switch `history:"yes" about:"a new producer row takes the lowest free position"`
	KeepsEmptyRow Switch `about:"a producer row stays when its queue runs empty"`
	FreesDeadRow  Switch `about:"the row of a producer that is gone is freed"`
	RefundsDead   bool   `about:"the queue of a producer that is gone is refunded"`

	WorkRate nova.Fixed `max:"1000" about:"the work that the head of a queue gets in a tick"`

	LowPowerSlowsWork   Switch `about:"low power slows production"`
	FinishesOnExactWork Switch `about:"a unit is finished when its work equals the build time"`
	AllEntriesWork      bool   `about:"every entry of a queue makes progress, not only the head"`
	CarriesSurplus      Switch `about:"surplus work goes to the next unit of the entry"`
	CarriesToNextEntry  bool   `about:"surplus work goes to the next entry"`
	NextEntryWorksNow   bool   `about:"the next entry starts in the tick in which the head is finished"`
	ResetsProgress      Switch `about:"progress starts again after each unit"`
	WaitingCapsProgress Switch `about:"a unit that waits for room gains no more progress"`

	SpawnsAtBuilding   Switch     `about:"a unit appears at its building, not at the rally point"`
	SpawnsInMiddle     bool       `about:"a unit appears in the middle of its cell, not on the corner"`
	HarvesterGetsField bool       `about:"a produced harvester is given the nearest field"`
	Search             CellSearch `about:"for a new unit"`

	HealthPercent  int64  `max:"1000" about:"the share of its full health with which a unit appears"`
	FirstCooldown  int32  `max:"30000" about:"the weapon cooldown with which a unit appears"`
	GenerationStep uint16 `max:"16" about:"what is added to the generation of a freed entity index"`

	SpawnInherits EntityFields `about:"what a new entity keeps of the last one at its index"`
	IndexReuse    IndexReuse   `about:"which free entity index is used next"`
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
