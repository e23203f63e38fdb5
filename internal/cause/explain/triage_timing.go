package explain

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

func oneSidedFlights(r *analysis.Result) []analysis.Flight {
	return slices.DeleteFunc(r.Flights(), func(f analysis.Flight) bool { return !f.IsOneSided() })
}

func timingSummary(r *analysis.Result) (paragraphs []string) {
	flights, gaps := oneSidedFlights(r), r.SequenceGaps()
	cause := "this is network timing, and no simulation bug"
	if len(flights) == 0 {
		cause = "they differ only in the bookkeeping of commands"
		if at := slices.IndexFunc(gaps, analysis.SequenceGap.IsRefusedOrder); at >= 0 {
			cause = fmt.Sprintf("the game of slot %d refused one of its own orders, which is no simulation bug",
				gaps[at].Client)
		}
	}
	agreement := "Both match the re-simulation in every unit, building, credit and fog cell."
	if r.Obstacle != nil {
		agreement = "They match each other in every unit, building, credit and fog cell."
	}
	paragraphs = []string{fmt.Sprintf("Neither client went wrong: %s. %s", cause, agreement)}
	if len(flights) > 0 {
		text := "The game's state hash also covers the commands that a client has received but not yet run, " +
			"and the two clients held different ones. " + flight(flights[0], *r.DesyncTick)
		if len(flights) > 1 {
			text += fmt.Sprintf(" Like it, %s reached only one hash.", words.Count(len(flights)-1, "other command"))
		}
		paragraphs = append(paragraphs, text)
	}
	for _, gap := range gaps {
		paragraphs = append(paragraphs, sequenceGap(gap))
	}
	paragraphs = append(paragraphs, "The relay ended a healthy match. "+
		"The fix belongs in the game: exchange the hash of the state with nothing in flight.")
	if r.Obstacle != nil {
		paragraphs = append(paragraphs, obstacle(r))
	}
	return paragraphs
}

func flight(f analysis.Flight, desync nova.Tick) string {
	c := f.Record
	given := fmt.Sprintf("Slot %d gave a %s (sequence %d) at tick %d, for tick %d",
		c.Slot(), c.Kind(), c.Sequence(), c.EnqueueTick(), c.TargetTick())
	switch peer := 1 - c.Slot(); {
	case c.Slot() > 1:
		return given + ", and only one client held it."
	case *f.Held[c.Slot()]:
		return fmt.Sprintf("%s, and it had not reached slot %d when that client took its hash.", given, peer)
	case c.EnqueueTick() >= desync:
		return fmt.Sprintf("%s, after taking its own hash. "+
			"Slot %d was a little behind, and received it before taking its hash.",
			given, peer)
	default:
		return fmt.Sprintf("%s, and only slot %d held it.", given, peer)
	}
}

func sequenceGap(gap analysis.SequenceGap) string {
	if gap.IsRefusedOrder() {
		return fmt.Sprintf("The game's state hash also covers the number of each slot's next command. "+
			"Slot %d is at %d and not %d, as it is when its own game has refused an order: "+
			"that uses up a number, and the other client never hears of it.", gap.Client, gap.Actual, gap.Expected)
	}
	return fmt.Sprintf("Slot %d expects %d as the next sequence of slot %d, and the commands account for %d. "+
		"The hash covers that number, but no rule reads it.", gap.Client, gap.Actual, gap.Of, gap.Expected)
}
