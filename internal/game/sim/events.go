//game:upkeep
package sim

import (
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
)

// An Event is one thing that happened in a tick. What its fields hold depends on its kind.
type Event struct {
	Kind   EventKind
	Reason Reason
	// System is the one whose rule acted. For a command, that may be construction or production.
	System rules.System
	Slot   nova.Slot
	// Entity is whom it happened to, and Other who did it.
	Entity, Other Subject
	// Definition is the unit or building that was bought, refunded or waited for, or 0.
	Definition rules.DefinitionID
	// Command is the index in [Kernel.Executed] of the command that was executing, or -1.
	Command int
	Amount  int64
	Values  [3]int64
}

// A Subject is an entity as it was at the time of an event. Its Index is -1 if there is none.
type Subject struct {
	state.Handle
	Owner nova.Slot
	Role  rules.Role
}

// An EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	// Ordered ends each command. Amount is its command.Result, and [Kernel.Checks] has the why.
	Ordered EventKind = iota
	// Spawned has the health in Amount, and the cell in Values. Other is the building that made it.
	Spawned
	// Removed has the killer in Other.
	Removed
	// HealthChanged has the change in Amount, and the new health in Values[0]. For a Hit,
	// Values[1] is the weapon's damage and Values[2] the percent that the armor lets through.
	HealthChanged
	// CreditsChanged has the change in Amount, and the new balance in Values[0]. For a deposit,
	// Values[1] is what was offered, and for that and decay Values[2] is the storage cap.
	CreditsChanged
	// Finished is a site becoming a building.
	Finished
	// PowerLost and PowerRegained have the power provided and required in Values.
	PowerLost
	PowerRegained
	// FieldExhausted has the field's id in Amount, and the harvester in Entity.
	FieldExhausted
	// Stalled is work that stops, or stops for a new reason. Values has what was found and what is needed.
	Stalled
	// Decided has the state.Outcome in Amount, and the winner in Slot.
	Decided
)

// A Reason says why something happened.
type Reason uint8

// The reasons, by the kinds of event that have them.
const (
	NoReason Reason = iota

	// Spawned.
	Placed
	Produced
	Granted

	// Removed, and for the last two CreditsChanged.
	Killed
	Sold
	Cancelled

	// HealthChanged, and for the last CreditsChanged.
	Hit
	Completed
	Repaired

	// CreditsChanged.
	Delivered
	Bought
	Decayed

	// Stalled.
	NoBuilder
	BuilderOutOfReach
	FieldOutOfReach
	RefineryOutOfReach
	NoRefinery
	NoFreeCell
	EntityStoreFull
	CannotPay
)

// A CheckResult is one check that a command was put through.
type CheckResult struct {
	Check  rules.Check
	Passed bool
	// Values are what was compared, as [rules.CheckInfo] words them.
	Values [2]int64
	// Command is the index in [Kernel.Executed].
	Command int
}

// An eventLog holds what happened in the last tick. It stays empty unless someone listens.
type eventLog struct {
	listening bool
	events    []Event
	checks    []CheckResult
	// stalls holds the work that is stalled in this tick, and earlierStalls that of the last.
	stalls, earlierStalls map[stall]bool
}

type stall struct {
	entity state.Handle
	reason Reason
}

// Listen turns the collection of events and checks on or off. It holds across a Load.
func (k *Kernel) Listen(on bool) {
	k.log = eventLog{listening: on, stalls: map[stall]bool{}, earlierStalls: map[stall]bool{}}
}

// Events returns what happened in the last tick, in order. It is valid until the next.
func (k *Kernel) Events() []Event { return k.log.events }

// Checks returns the checks of one command of the last tick, in the order of
// execution. The first that failed decided its result.
func (k *Kernel) Checks(command int) []CheckResult {
	checks := k.log.checks
	for len(checks) > 0 && checks[0].Command < command {
		checks = checks[1:]
	}
	count := 0
	for count < len(checks) && checks[count].Command == command {
		count++
	}
	return checks[:count]
}

func (l *eventLog) reset() {
	clear(l.stalls)
	l.events, l.checks = l.events[:0], l.checks[:0]
}

func (l *eventLog) beginTick() {
	if l.listening {
		l.stalls, l.earlierStalls = l.earlierStalls, l.stalls
		l.reset()
	}
}

// nobody stands for no entity.
const nobody = -1

// A cause says why a value changes, and whom that concerns.
type cause struct {
	reason        Reason
	entity, other int
	definition    rules.DefinitionID
	// noted holds Values[1] and Values[2] of a change of health or credits.
	noted [2]int64
}

func because(reason Reason, entity, other int) cause {
	return cause{reason: reason, entity: entity, other: other}
}

func (c cause) of(definition rules.DefinitionID) cause {
	c.definition = definition
	return c
}

func (c cause) noting(first, second int64) cause {
	c.noted = [2]int64{first, second}
	return c
}

// report logs an event, if someone listens.
func (k *Kernel) report(kind EventKind, slot nova.Slot, why cause, amount int64, values ...int64) {
	if k.log.listening && k.at.inStep {
		k.appendEvent(kind, slot, why, amount, values)
	}
}

func (k *Kernel) appendEvent(kind EventKind, slot nova.Slot, why cause, amount int64, values []int64) {
	event := Event{
		Kind: kind, Reason: why.reason, System: k.at.system, Slot: slot, Definition: why.definition,
		Entity: k.subject(why.entity), Other: k.subject(why.other), Command: -1, Amount: amount,
	}
	copy(event.Values[:], values)
	if k.at.system == rules.Execution {
		event.Command = len(k.results)
		event.System = SystemOf(k.executed[event.Command].Kind())
	}
	k.log.events = append(k.log.events, event)
}

func (k *Kernel) subject(index int) Subject {
	e := k.state.Entities.At(index)
	if e == nil {
		return Subject{Handle: state.NoHandle}
	}
	return Subject{Handle: k.handleAt(index), Owner: e.Owner, Role: e.Role}
}

// reportStall is told of stalled work in every tick, and logs only the first.
func (k *Kernel) reportStall(why cause, found, needed int64) {
	if !k.log.listening {
		return
	}
	stalled := stall{k.handleAt(why.entity), why.reason}
	if !k.log.earlierStalls[stalled] && !k.log.stalls[stalled] {
		k.report(Stalled, k.state.Entities.Slots[why.entity].Owner, why, 0, found, needed)
	}
	k.log.stalls[stalled] = true
}
