package explain

import (
	"fmt"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/play/words"
)

func crashSummary(r *analysis.Result) []string {
	throw := r.Crash.Throw
	paragraphs := []string{
		fmt.Sprintf("Crash at %s: the game throws in %s.", words.Tick(throw.Tick), throw.Place),
		fmt.Sprintf("The broken condition: %s. Every client throws alike, so none is at fault.", throw.Condition),
	}
	if c := r.Crash.Command; c != nil {
		paragraphs = append(paragraphs, fmt.Sprintf("The order behind it: %s, by slot %d for tick %d (sequence %d).",
			words.Order(*c), c.Slot(), c.TargetTick(), c.Sequence()))
	}
	return append(paragraphs, callStack(throw.Places), afterCrash(r))
}

// callStack takes the methods that were running, the innermost first.
func callStack(running []places.Place) string {
	const listedCallers = 2
	if len(running) == 0 {
		return ""
	}
	text := places.LookAt(running[:1])
	if callers := places.Methods(running)[1:]; len(callers) > 0 {
		text += fmt.Sprintf(" It is reached from %s.", words.And(firstFew(callers, listedCallers)))
	}
	return text
}

// afterCrash tells of a match that outlived the throw, where no playback can follow it.
func afterCrash(r *analysis.Result) string {
	const how = "They went on from the half-run tick, or ran a newer build that no longer throws there."
	checkpoints := r.Recording.Recording.Checkpoints
	if r.DesyncTick != nil {
		return fmt.Sprintf("The clients later desynced, at %s. %s", words.Tick(*r.DesyncTick), how)
	} else if last := len(checkpoints) - 1; last >= 0 && checkpoints[last].Tick >= r.Crash.Throw.Tick {
		return fmt.Sprintf("The clients still agreed at %s. %s", words.Tick(checkpoints[last].Tick), how)
	}
	return ""
}
