package triage

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/command"
)

func (q *inquiry) reportTiming() {
	q.conclude(Timing)
	for _, c := range q.clients {
		q.listDifferences(c.slot, state.Compare(q.window.end(), c.state), q.window.end(), c.state)
	}
	q.say("Neither client went wrong: this is network timing, and no simulation bug. " +
		"Both match the re-simulation in every unit, building, credit and fog cell.")
	if lopsided := slices.DeleteFunc(q.flights(), func(f Flight) bool { return *f.Held[0] == *f.Held[1] }); len(lopsided) > 0 {
		text := "The game's state hash also covers the commands that a client has received but not yet run, and the two clients held different ones. "
		if text += q.explainFlight(lopsided[0]); len(lopsided) > 1 {
			text += fmt.Sprintf(" Like it, %s reached only one hash.", words.Count(len(lopsided)-1, "other command"))
		}
		q.say("%s", text)
	}
	for _, c := range q.clients {
		q.explainSequences(c)
	}
	q.say("The relay ended a healthy match. The fix belongs in the game: leave the pending commands and next_sequence out of the state hash.")
}

func (q *inquiry) explainFlight(f Flight) string {
	given := fmt.Sprintf("Slot %d gave a %s (sequence %d) at tick %d, for tick %d", f.Slot, f.Kind, f.Sequence, f.EnqueueTick, f.Tick)
	switch {
	case f.Slot > 1:
		return given + ", and only one client held it."
	case *f.Held[f.Slot]:
		return fmt.Sprintf("%s, and it had not reached slot %d when that client took its hash.", given, 1-f.Slot)
	case f.EnqueueTick >= q.window.last:
		return fmt.Sprintf("%s, after taking its own hash. Slot %d was a little behind, and received it before taking its hash.", given, 1-f.Slot)
	}
	return fmt.Sprintf("%s, and only slot %d held it.", given, 1-f.Slot)
}

// explainSequences covers a counter that the commands in flight do not account for.
func (q *inquiry) explainSequences(c *client) {
	var expected state.KernelBlock
	expected.CopyFrom(&q.window.end().Kernel)
	sim.HoldInFlight(&expected, c.state.Kernel.Pending())
	for slot, in := range c.state.Kernel.Ingress {
		switch want := expected.Ingress[slot].NextSequence; {
		case in.NextSequence == want:
		case slot == int(c.slot) && in.NextSequence > want:
			q.say("The game's state hash also covers the number of each slot's next command. Slot %d is at %d and not %d, "+
				"as it is when its own game has refused an order: that uses up a number, and the other client never hears of it.", slot, in.NextSequence, want)
		default:
			q.say("Slot %d expects %d as the next sequence of slot %d, and the commands account for %d. The hash covers that number, but no rule reads it.",
				c.slot, in.NextSequence, slot, want)
		}
	}
}

func (q *inquiry) flights() (flights []Flight) {
	var held [2][]command.Record
	for slot, c := range q.clients {
		if c.state != nil {
			held[slot] = c.state.Kernel.Pending()
		}
	}
	all := slices.Concat(held[0], held[1])
	slices.SortStableFunc(all, command.Compare)
	for _, record := range slices.CompactFunc(all, command.Record.Equal) {
		flight := Flight{Command: *nameCommand(record), EnqueueTick: record.EnqueueTick()}
		for slot, c := range q.clients {
			if c.state != nil {
				flight.Held[slot] = new(slices.ContainsFunc(held[slot], record.Equal))
			}
		}
		flights = append(flights, flight)
	}
	return flights
}

func (q *inquiry) listFlights() { q.InFlight = append(q.InFlight, q.flights()...) }
