package sim

import (
	"fmt"
	"math"

	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Throw is a point at which the game throws an exception and the match is lost.
type Throw struct {
	Tick   nova.Tick
	System rules.System
	// Command is the command that was executing, or nil if another step threw.
	Command *command.Record
	// Entity is the index of the entity that the step was working on, or -1.
	Entity int
	// Place says in words where the game throws, and Condition why.
	Place, Condition string
	// Places are the methods of the game that were running, the innermost first.
	Places []places.Place
}

// Problem restates the throw as a located error.
func (t *Throw) Problem() *nova.Error {
	message := fmt.Sprintf("the game throws in %s: %s", t.Place, t.Condition)
	return &nova.Error{Code: nova.SimulationFault, Tick: new(t.Tick), Message: message}
}

// An exception is the value of a panic that stands for one of the game's.
type exception string

const (
	storeFull       exception = "the entity store is full, and PlaceBuilding does not check for room"
	producersFull   exception = "all 64 producer rows are taken, and SetRallyPoint does not check for room"
	slotOutOfRange  exception = "a slot above 7 has no account or faction"
	negativeSight   exception = "a sight radius is negative"
	reachOverflowed exception = "weapon range plus the target's radius leaves the Q16.16 range"
)

// requireReach throws where a weapon's range plus a radius does not fit a Q16.16 number.
//
//game:method SimFixed.CheckedRaw
func requireReach(reach int64) {
	//game:upkeep
	if reach > math.MaxInt32 {
		panic(reachOverflowed)
	}
}

//game:method FogOfWarSystem.RevealCircle
func requireSight(e *state.Entity) {
	//game:upkeep
	if e.Sight < 0 {
		panic(negativeSight)
	}
}

// whereabouts is kept up to date so that a throw or an event can say where it happened.
type whereabouts struct {
	system rules.System
	entity int
	inStep bool
}

func (k *Kernel) throwFrom(thrown any) *Throw {
	throw := &Throw{Tick: k.Tick(), System: k.at.system, Entity: k.at.entity, Places: places.OfCallers()}
	switch condition := thrown.(type) {
	case exception:
		throw.Condition = string(condition)
	case fix.Error:
		throw.Condition = string(condition)
	default:
		panic(thrown) // a bug of ours must not pass for one of the game's
	}
	if k.at.system == rules.Execution && len(k.results) < len(k.executed) {
		throw.Command = new(k.executed[len(k.results)])
		throw.Place = throw.Command.String()
		return throw
	}
	throw.Place = fmt.Sprintf("the %s step of %s", k.at.system, k.state.EntityName(k.at.entity))
	if e := k.state.Entities.At(k.at.entity); e != nil && k.at.system == rules.Movement && isTravelling(e) {
		throw.Place += fmt.Sprintf(", on its way from cell %d,%d to cell %d,%d",
			e.X.Cell(), e.Y.Cell(), e.Goal.X, e.Goal.Y)
	}
	return throw
}
