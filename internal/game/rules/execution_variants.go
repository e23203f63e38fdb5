package rules

import "strings"

// ExecutionVariants are ways in which execution might be written, and is in no build.
type ExecutionVariants struct {
	OrderVariants
	FormationVariants

	//game:method SimulationKernel.ApplyDueBatches
	//game:method CommandBatch.CompareRecords
	CommandOrder        CommandOrder `about:"the order in which the commands of one tick run"`
	SkipsBadActors      bool         `about:"dead and foreign actors are left out, and the order is not refused"`
	MoveRoundsToNearest bool         `about:"Move rounds its point to the nearest cell, not down"`
}

// OrderVariants change what an order does to its actors besides.
type OrderVariants struct {
	//game:method UnitCommandStateView.ApplyMove
	MoveClears EntityFields `about:"what Move clears"`
	//game:method UnitCommandStateView.Apply where it applies AttackTarget
	AttackClears EntityFields `about:"what AttackTarget clears"`
	//game:method UnitCommandStateView.Apply where it applies Harvest
	HarvestClears EntityFields `about:"what Harvest clears"`
	//game:method UnitCommandStateView.Apply where it applies ReturnCargo
	ReturnClears EntityFields `about:"what ReturnCargo clears"`
	//game:method UnitCommandStateView.Apply where it applies Repair
	RepairClears EntityFields `about:"what Repair clears"`
	//game:method UnitCommandStateView.Apply where it applies AttackTarget
	AttackKeepsOldAim bool `about:"AttackTarget passes over actors that have a target"`
	//game:method UnitCommandStateView.Apply where it applies AttackTarget
	AttackMoves bool `about:"AttackTarget sends the actors to the target's cell"`
	//game:method UnitCommandStateView.Apply where it applies Harvest
	HarvestMoves bool `about:"Harvest sends the actors to the field"`
}

// FormationVariants change the goals that a Move hands out.
type FormationVariants struct {
	FormationFirstRing     int    `max:"64" about:"the first ring of cells in a formation"`
	FormationOrder         Order  `about:"the order in which actors take their places in a formation"`
	FormationScan          Scan   `about:"the order of the cells in each ring of a formation"`
	FormationSkipsTaken    bool   `about:"a formation leaves out cells on which an entity stands"`
	FormationSkipsImmobile bool   `about:"buildings take no place in a formation"`
	FormationSharesTarget  Switch `about:"all of a formation follow the flow field of its destination"`
}

// A CommandOrder sorts the commands of one tick.
type CommandOrder uint8

// The orders of commands. Commands that tie keep the order of BySlot.
const (
	BySlot CommandOrder = iota
	BySlotReversed
	BySequence
	BySequenceReversed
	BySlotThenSequenceReversed
	AllReversed
	ByKind
)

func (CommandOrder) names() []string {
	return strings.Fields(`by_slot by_slot_reversed by_sequence by_sequence_reversed by_slot_then_sequence_reversed
		reversed by_kind`)
}
