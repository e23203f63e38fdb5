package sim

import (
	"fmt"

	"github.com/novarec/novarec/internal/fix"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// FaultCode is the problem code of a tick in which the game throws.
const FaultCode nova.Code = "SimulationFault"

// A Fault is a point at which the game throws an exception and the match is lost.
type Fault struct {
	Tick nova.Tick
	// Command is the command that was executing, or nil if a system threw.
	Command *command.Record
	// Entity is the index of the entity that a system was working on, or -1.
	Entity int
	// Place says in words where the game throws, and Condition why.
	Place, Condition string
}

// Problem restates the fault as a located error.
func (f *Fault) Problem() *nova.Error {
	return &nova.Error{Code: FaultCode, Tick: new(f.Tick), Message: fmt.Sprintf("the game throws in %s: %s", f.Place, f.Condition)}
}

// A broken condition is the value of a panic that stands for the game's exception.
type broken string

const (
	storeFull       broken = "the entity store is full, and PlaceBuilding does not check for room"
	producersFull   broken = "all 64 producer rows are taken, and SetRallyPoint does not check for room"
	slotOutOfRange  broken = "a slot above 7 has no account or faction"
	negativeSight   broken = "a sight radius is negative"
	reachOverflowed broken = "weapon range plus the target's radius leaves the Q16.16 range"
)

type phase uint8

const (
	commandPhase phase = iota
	constructionPhase
	productionPhase
	movementPhase
	visionPhase
	combatPhase
)

func (p phase) String() string {
	return [...]string{"command", "construction", "production", "movement", "vision", "combat"}[p]
}

// whereabouts is kept up to date so that a fault can say where it happened.
type whereabouts struct {
	phase  phase
	entity int
}

func (k *Kernel) enter(p phase) { k.at = whereabouts{p, -1} }

func (k *Kernel) faultFrom(thrown any) *Fault {
	fault := &Fault{Tick: k.Tick(), Entity: k.at.entity}
	switch condition := thrown.(type) {
	case broken:
		fault.Condition = string(condition)
	case fix.Fault:
		fault.Condition = string(condition)
	default:
		panic(thrown) // a bug of ours must not pass for one of the game's
	}
	if k.at.phase == commandPhase {
		fault.Command = new(k.executed[len(k.results)])
		fault.Place = fault.Command.String()
		return fault
	}
	fault.Place = fmt.Sprintf("the %s step of %s", k.at.phase, k.state.EntityName(k.at.entity))
	if e := k.state.Entities.At(k.at.entity); e != nil && k.at.phase == movementPhase && travelling(e) {
		fault.Place += fmt.Sprintf(", on its way from cell %d,%d to cell %d,%d", e.X.Cell(), e.Y.Cell(), e.Goal.X, e.Goal.Y)
	}
	return fault
}

func (k *Kernel) player(slot nova.Slot) *state.Account {
	if slot >= nova.SlotCount {
		panic(slotOutOfRange)
	}
	return &k.state.Economy.Players[slot]
}
