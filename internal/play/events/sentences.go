package events

import (
	"cmp"
	"fmt"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
)

// Sentence puts an event into one sentence. commands are those of its tick, and checks
// those of the command that it belongs to. Only an order needs either.
func Sentence(e *sim.Event, commands []command.Record, checks []sim.CheckResult) string {
	if e.Kind != sim.Ordered {
		return string(appendEvent(nil, e))
	}
	var payload command.Payload
	commands[e.Command].Decode(&payload)
	return string(appendOrder(nil, commands[e.Command], &payload, command.Result(e.Amount), Refusal(checks)))
}

// appendEvent takes any event but an order.
func appendEvent(out []byte, e *sim.Event) []byte {
	if e.Reason == sim.Hit {
		return appendHit(out, e)
	}
	return append(out, rarerEvent(e)...)
}

// rarerEvent takes any event but an order or a hit.
func rarerEvent(e *sim.Event) string {
	switch e.Kind {
	case sim.Spawned:
		return spawnEvent(e)
	case sim.Removed:
		return removalEvent(e)
	case sim.HealthChanged:
		return healthEvent(e)
	case sim.CreditsChanged:
		return fmt.Sprintf("Slot %d %s, and has %d.", e.Slot, creditsClause(e), e.Values[0])
	case sim.Finished:
		return subjectName(e.Entity) + " was finished."
	case sim.PowerLost:
		return fmt.Sprintf("Slot %d is low on power: it needs %d and has %d.", e.Slot, e.Values[1], e.Values[0])
	case sim.PowerRegained:
		return fmt.Sprintf("Slot %d has enough power again: it needs %d and has %d.", e.Slot, e.Values[1], e.Values[0])
	case sim.FieldExhausted:
		return fmt.Sprintf("%s exhausted field %d.", subjectName(e.Entity), e.Amount)
	case sim.Stalled:
		return stallEvent(e)
	case sim.Decided:
		return decisionEvent(e)
	default:
		return fmt.Sprintf("An event of the unknown kind %d.", e.Kind)
	}
}

func subjectName(s sim.Subject) string { return string(appendSubject(make([]byte, 0, 32), s)) }

func appendSubject(out []byte, s sim.Subject) []byte {
	if s.Index < 0 {
		return append(out, "something that is gone"...)
	}
	out = append(append(out, s.Role.String()...), ' ')
	return words.AppendEntity(out, int(s.Index), int(s.Generation))
}

// Orders and hits are nearly all of a long match's events, so their sentences are made without allocation.

func appendOrder(out []byte, order command.Record, p *command.Payload, result command.Result, refusal string) []byte {
	out = words.AppendNumber(out, "Slot ", order.Slot())
	out = words.AppendNumber(out, ", order ", order.Sequence())
	if result == command.Applied {
		out = words.AppendOrder(append(out, ": "...), p)
		return append(out, '.')
	}
	out = words.AppendOrder(append(out, " ("...), p)
	out = append(out, ") was refused: "...)
	return append(append(out, cmp.Or(refusal, result.String())...), '.')
}

func appendHit(out []byte, e *sim.Event) []byte {
	out = append(appendSubject(out, e.Other), " hit "...)
	out = words.AppendNumber(appendSubject(out, e.Entity), " for ", -e.Amount)
	if health := e.Values[0]; health < 0 {
		out = words.AppendNumber(out, ", and it had only ", health-e.Amount)
	} else {
		out = words.AppendNumber(out, ", leaving ", health)
	}
	return append(out, '.')
}

func spawnEvent(e *sim.Event) string {
	entity := subjectName(e.Entity)
	switch e.Reason {
	case sim.Placed:
		// In the older builds a site's role is that of a generic unit.
		number := words.Entity(int(e.Entity.Index), int(e.Entity.Generation))
		return fmt.Sprintf("Slot %d placed %s %s around %d,%d.", e.Slot, e.Definition.Role(), number, e.Values[0],
			e.Values[1])
	case sim.Produced:
		return subjectName(e.Other) + " made " + entity + "."
	case sim.Granted:
		return entity + " came with " + subjectName(e.Other) + "."
	default:
		return fmt.Sprintf("%s appeared at %d,%d.", entity, e.Values[0], e.Values[1])
	}
}

func removalEvent(e *sim.Event) string {
	entity := subjectName(e.Entity)
	switch e.Reason {
	case sim.Killed:
		return subjectName(e.Other) + " destroyed " + entity + "."
	case sim.Sold:
		return entity + " was sold."
	case sim.Cancelled:
		return "The site of " + entity + " was cancelled."
	default:
		return entity + " was removed."
	}
}

func healthEvent(e *sim.Event) string {
	entity, health := subjectName(e.Entity), e.Values[0]
	switch e.Reason {
	case sim.Repaired:
		return fmt.Sprintf("%s repaired %s by %d, to %d.", subjectName(e.Other), entity, e.Amount, health)
	case sim.Completed:
		return fmt.Sprintf("On completion, the health of %s changed by %+d, to %d.", entity, e.Amount, health)
	default:
		return fmt.Sprintf("The health of %s changed by %+d, to %d.", entity, e.Amount, health)
	}
}

func creditsClause(e *sim.Event) string {
	entity, bought := subjectName(e.Entity), e.Definition.Role().String()
	offered, storageCap := e.Values[1], e.Values[2]
	got := "got " + credits(e.Amount)
	if offered > e.Amount {
		got = fmt.Sprintf("got %d of %s (storage holds %d)", e.Amount, credits(offered), storageCap)
	}
	if e.Definition.IsUnit() {
		bought += " at " + entity
	} else {
		bought = entity
	}
	switch e.Reason {
	case sim.Delivered:
		return got + " from the cargo of " + entity
	case sim.Sold:
		return got + " for selling " + entity
	case sim.Cancelled:
		return got + " for cancelling " + bought
	case sim.Bought:
		return fmt.Sprintf("paid %s for %s", credits(-e.Amount), bought)
	case sim.Repaired:
		return fmt.Sprintf("paid %s to repair %s", credits(-e.Amount), entity)
	case sim.Decayed:
		return fmt.Sprintf("lost %s to decay above its storage cap of %d", credits(-e.Amount), storageCap)
	default:
		return fmt.Sprintf("had a change of %+d credits", e.Amount)
	}
}

func credits(amount int64) string { return words.Count(amount, "credit") }

func stallEvent(e *sim.Event) string {
	entity, other, found, needed := subjectName(e.Entity), subjectName(e.Other), e.Values[0], e.Values[1]
	tooFar := fmt.Sprintf("%s away, and must be within %d", words.Count(int(found), "cell"), needed)
	switch e.Reason {
	case sim.NoBuilder:
		return "Work on " + entity + " waits: it has no builder."
	case sim.BuilderOutOfReach:
		return "Work on " + entity + " waits: " + other + " is " + tooFar + "."
	case sim.FieldOutOfReach:
		return entity + " cannot harvest: its field is " + tooFar + "."
	case sim.RefineryOutOfReach:
		return entity + " cannot deliver: " + other + " is " + tooFar + "."
	case sim.NoRefinery:
		return entity + " cannot deliver: there is no Refinery."
	case sim.NoFreeCell:
		return fmt.Sprintf("%s holds back its %s: there is no free cell.", entity, e.Definition.Role())
	case sim.EntityStoreFull:
		return fmt.Sprintf("%s holds back its %s: the entity store is full.", entity, e.Definition.Role())
	case sim.CannotPay:
		return fmt.Sprintf("The repair of %s waits: it costs %s, and slot %d has %d.",
			entity, credits(needed), e.Slot, found)
	default:
		return "The work of " + entity + " waits."
	}
}

func decisionEvent(e *sim.Event) string {
	switch state.Outcome(e.Amount) {
	case state.VictoryElimination:
		return fmt.Sprintf("Slot %d won by elimination.", e.Slot)
	case state.DrawTimeLimit:
		return "The match was drawn at the time limit."
	default:
		return "The match was drawn: all sides were defeated at once."
	}
}
