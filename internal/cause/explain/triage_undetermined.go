package explain

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/play/words"
)

// openQuestion serves when the state of a client is unknown.
func openQuestion(r *analysis.Result) string {
	sentences := []string{"These files cannot settle it."}
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if r.Recording == nil {
		say("With no recording, the re-simulation starts from the opening of a known build, which is a guess.")
	}
	if r.Diagnostics == [2]*analysis.File{} && r.Clients[0].State == nil && r.Clients[1].State == nil {
		say("The recording holds only the clients' hashes, and neither is that of the re-simulation.")
		return strings.Join(sentences, " ")
	}
	for _, c := range r.Clients {
		switch {
		case c.IsSound():
			say("%s matches the re-simulation.", clientName(r, c.Slot))
		case c.Differs() && r.Likely != analysis.Diverged:
			say("The state of slot %d differs from it in %s, which may only mean another opening or build.",
				c.Slot, words.Count(len(c.Differences), "field"))
		case c.Differs():
			say("%s differs from the re-simulation, but slot %d might differ in the same way, "+
				"as it would under another build.", clientName(r, c.Slot), 1-c.Slot)
		case c.Hash == nil:
			say("Nothing is known of slot %d.", c.Slot)
		case c.File != nil:
			say("The diagnostic of slot %d holds a state that cannot be read, "+
				"and nothing that was tried gives its hash.", c.Slot)
		default:
			say("Of slot %d there is only the hash, which is not that of the re-simulation.", c.Slot)
		}
	}
	return strings.Join(sentences, " ")
}

func likelihood(r *analysis.Result) string {
	switch {
	case r.Likely == analysis.Timing:
		return "It is most likely timing, which is the usual cause, and nothing here speaks against that. " +
			"The game's state hash covers the commands in flight, so two healthy clients desync " +
			"whenever an order has reached only one of them."
	case r.Likely == analysis.Diverged && len(r.Suspects()) == 0:
		return "Timing cannot be the cause, since the hash leaves out the commands in flight. " +
			"Most likely a client diverged."
	case r.Likely == analysis.Diverged:
		return fmt.Sprintf("Most likely slot %d diverged: timing cannot explain a difference in the simulation.",
			r.Suspects()[0].Slot)
	default:
		return ""
	}
}

func contradiction(r *analysis.Result) string {
	if r.Contradicting == "" {
		return ""
	}
	return r.Contradicting + " has the same seed and tick, but lists other commands. " +
		"Either it is from a rematch, or a client lost a command: only the relay's whole recording can tell."
}
