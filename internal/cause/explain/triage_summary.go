package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Summary gives the conclusion about a match, in paragraphs.
func Summary(r *analysis.Result) []string {
	paragraphs := conclusionOf(r)
	for _, c := range r.Copies {
		if c.Refutation != nil {
			paragraphs = append(paragraphs, fmt.Sprintf(
				"The replay %s has this match's commands, and refutes the re-simulation: %v.", c.Name, c.Refutation))
		}
	}
	var changes []string
	for _, change := range r.Forced.Rules {
		changes = append(changes, change.String())
	}
	if changes != nil {
		// It follows the headline, since the verdict blames whoever differs from these rules.
		paragraphs = slices.Insert(paragraphs, 1, words.ChangedRules(changes))
	}
	return paragraphs
}

func conclusionOf(r *analysis.Result) []string {
	switch {
	case r.Crash != nil:
		return crashSummary(r)
	case r.DesyncTick == nil:
		return append([]string{noDesyncSummary(r)}, sharedRules(r)...)
	}
	headline := fmt.Sprintf("Desync at %s. The peers last agreed at tick %d.", words.Tick(*r.DesyncTick), *r.LastAgreed)
	paragraphs := []string{headline}
	switch {
	case r.Verdict == analysis.Timing:
		paragraphs = append(paragraphs, timingSummary(r)...)
	case r.Verdict == analysis.Diverged:
		paragraphs = append(paragraphs, divergenceSummary(r))
	case r.Obstacle != nil:
		paragraphs = append(paragraphs, obstacle(r)+" Nobody is blamed.")
		if r.BetweenClients != nil {
			count := words.Count(len(r.BetweenClients), "field")
			paragraphs = append(paragraphs, fmt.Sprintf("The two clients differ from each other in %s.", count))
		}
	default:
		paragraphs = append(paragraphs, openQuestion(r), likelihood(r))
	}
	paragraphs = append(paragraphs, sharedRules(r)...)
	for _, m := range r.CommandMismatches() {
		paragraphs = append(paragraphs, commandMismatch(m))
	}
	paragraphs = append(paragraphs, traceSummary(r.Clients[0]), traceSummary(r.Clients[1]), contradiction(r), cutoff(r))
	return slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" })
}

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
	if r.DesyncTick != nil {
		paragraphs = append(paragraphs,
			fmt.Sprintf("The clients went on from the half-run tick, and desynced at %s.", words.Tick(*r.DesyncTick)))
	}
	return paragraphs
}

func noDesyncSummary(r *analysis.Result) string {
	const oneRun = "A replay holds one run, and cannot show a desync. "
	file := r.Recording.Recording
	end := words.Tick(file.LastTick)
	switch {
	case r.Obstacle != nil && r.Obstacle.Kind == analysis.EndMissing && file.End != nil:
		return fmt.Sprintf("Whether the match desynced is unknown: %s. It is sound up to there.",
			words.Incomplete(file.End, file.LastTick))
	case r.Obstacle != nil && r.Obstacle.Kind == analysis.EndMissing:
		return fmt.Sprintf("Whether the match desynced is unknown: the sound part of the file ends at %s.", end)
	case file.Format == recording.Replay && r.Obstacle != nil:
		return oneRun + obstacle(r)
	case file.Format == recording.Replay:
		return fmt.Sprintf("%sThe re-simulation bears it out through %s.", oneRun, end)
	case r.Obstacle != nil:
		return "The file holds no desync. " + obstacle(r)
	}
	return fmt.Sprintf("No desync. The recording ends at %s with the reason %s, "+
		"and the re-simulation meets %d of its %s.",
		end, file.End.Reason, r.Verified, words.Count(len(file.Checkpoints), "checkpoint"))
}

const hiddenChange = "This is probably another build of the game, " +
	"with a rule change that its fingerprint does not show."

// obstacle says why there is no clean run to judge the clients by.
func obstacle(r *analysis.Result) string {
	switch r.Obstacle.Kind {
	case analysis.Unfinished:
		if r.Cutoff == analysis.Interrupted {
			return "The re-simulation was interrupted."
		}
		return "The budget ran out before the re-simulation was done. A longer --budget lets it finish."
	case analysis.OneRun:
		return fmt.Sprintf("This one has the input delay of a network match, and is sound through %s.",
			words.Tick(r.Recording.Recording.LastTick))
	case analysis.CommandsMissing:
		return "No file holds all of the commands, so the match cannot be re-simulated."
	case analysis.CommandsUnconfirmed:
		return "A damaged diagnostic does not list all the commands that its client ran, and no recording does. " +
			"The clients may have run different ones, and only the relay knows which were right."
	case analysis.OtherOpening:
		return "The match did not begin with the game's standard opening, so it cannot be re-simulated."
	case analysis.TickTooLate:
		return "No match can reach that tick, since the relay's recording would be full long before. " +
			"The diagnostic cannot be right, and is not re-simulated."
	case analysis.SharedDifference:
		if r.Recording == nil {
			return "Both clients differ in the same way from a re-simulation that starts with the game's standard " +
				"opening. This is probably another build of the game, or another opening."
		}
		return "Both clients differ from the re-simulation in the same field. " + hiddenChange
	default:
		return playbackFailure(r)
	}
}

func playbackFailure(r *analysis.Result) string {
	switch problem := r.Obstacle.Problem; {
	case problem.Code == nova.FinalStateMismatch || problem.Code == nova.ResultMismatch:
		return fmt.Sprintf("It refutes the re-simulation at %s: %s. %s",
			words.Tick(*problem.Tick), problem.Message, hiddenChange)
	case r.Recording == nil:
		return fmt.Sprintf("The match cannot be re-simulated from the game's standard opening, which is a guess: %v.",
			problem)
	case problem.Code == nova.CheckpointMismatch:
		return fmt.Sprintf("The re-simulation misses the checkpoint at %s, on which both clients agreed. %s",
			words.Tick(*problem.Tick), hiddenChange)
	case player.IsUnsupported(problem):
		return fmt.Sprintf("It is probably another build of the game. The recording cannot be played: %s.",
			problem.Message)
	default:
		return fmt.Sprintf("The match cannot be re-simulated: %v.", problem)
	}
}

// clientName gives "Slot 1 (Legion)".
func clientName(r *analysis.Result, slot nova.Slot) string {
	return fmt.Sprintf("Slot %d (%s)", slot, r.Window.States[0].Economy.Players[slot].Faction)
}

func divergenceSummary(r *analysis.Result) string {
	faulty := r.Suspects()
	if len(faulty) == 2 {
		return "Both clients diverged from the re-simulation, each in its own way."
	}
	c, sound := faulty[0], r.Clients[1-faulty[0].Slot]
	what := "diverged"
	if len(c.Causes) > 0 {
		switch h := c.Causes[0].Hypothesis.(type) {
		case search.OtherBuild:
			return fmt.Sprintf("Neither client is broken: they ran different builds. %s ran %s. %s ran the newer %s.",
				clientName(r, c.Slot), buildNames(c.Builds), clientName(r, sound.Slot), buildNames(sound.Builds))
		case search.ChangedRule:
			what = fmt.Sprintf("ran a different %s rule", h.Parameter.System)
		}
	}
	return fmt.Sprintf("%s %s. Slot %d matches %s.", clientName(r, c.Slot), what, sound.Slot, reference(r))
}

// reference names what a sound client matches. That is the build of the clean run, and maybe some older ones too.
func reference(r *analysis.Result) string {
	if len(r.Build.Rules.ChangesTo(r.Host.Rules)) > 0 {
		return "the re-simulation"
	}
	return words.Builds(r.Build.Name)
}

// traceSummary says what a client's log of hashes shows.
func traceSummary(c *analysis.Client) string {
	t := c.Trace
	if t == nil {
		return ""
	}
	lead := fmt.Sprintf("%s is the trace of slot %d.", t.Name, c.Slot)
	if t.Parted == nil {
		return lead + " It agrees with the re-simulation."
	}
	at := fmt.Sprintf("at tick %d", *t.Parted)
	if t.Agreed+1 < *t.Parted {
		at = fmt.Sprintf("after tick %d and by tick %d", t.Agreed, *t.Parted)
	}
	if !t.IsConclusive() {
		return fmt.Sprintf("%s It leaves the re-simulation for good %s, but only in %s, which also cover the commands "+
			"in flight.", lead, at, words.And(t.Columns.Names()))
	}
	var blocks []string
	for _, block := range (t.Columns &^ hashtrace.Live).Blocks() {
		blocks = append(blocks, block.String())
	}
	return fmt.Sprintf("%s It leaves the re-simulation %s, in %s.", lead, at, words.And(blocks))
}

// openQuestion serves when the state of a client is unknown.
func openQuestion(r *analysis.Result) string {
	sentences := []string{"These files cannot settle it."}
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if r.Recording == nil {
		say("With no recording, the re-simulation starts from the game's standard opening, which is a guess.")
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
			say("The state of slot %d differs from it in %s, and nothing that was tried explains them.",
				c.Slot, words.Count(len(c.Differences), "field"))
		case c.Differs():
			say("%s differs from the re-simulation, but nothing shows that slot %d does not differ with it, "+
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
	switch r.Likely {
	case analysis.Timing:
		return "It is most likely timing, which is the usual cause, and nothing here speaks against that. " +
			"The game's state hash covers the commands in flight, so two healthy clients desync " +
			"whenever an order has reached only one of them."
	case analysis.Diverged:
		return fmt.Sprintf("Most likely slot %d diverged: timing cannot explain a difference in the simulation.",
			r.Suspects()[0].Slot)
	default:
		return ""
	}
}

func commandMismatch(m analysis.CommandMismatch) string {
	switch {
	case m.OfRelay == nil:
		return fmt.Sprintf("Slot %d applied %s at tick %d, where the relay recorded no such command.",
			m.Slot, m.OfClient, m.OfClient.TargetTick())
	case m.OfClient == nil:
		return fmt.Sprintf("Slot %d did not apply %s, which the relay recorded for tick %d.",
			m.Slot, m.OfRelay, m.OfRelay.TargetTick())
	}
	return fmt.Sprintf("Slot %d applied %s for tick %d with other content than the relay recorded.",
		m.Slot, m.OfClient, m.OfClient.TargetTick())
}

func contradiction(r *analysis.Result) string {
	if r.Contradicting == "" {
		return ""
	}
	return r.Contradicting + " has the same seed and tick, but lists other commands. " +
		"Either it is from a rematch, or a client lost a command: only the relay's whole recording can tell."
}

func cutoff(r *analysis.Result) string {
	switch {
	case r.Obstacle != nil && r.Obstacle.Kind == analysis.Unfinished:
		return ""
	case r.Cutoff == analysis.Interrupted:
		return "The search was interrupted."
	case r.Cutoff == analysis.OutOfTime:
		return "The search ran out of time. With a longer --budget it may find more."
	case r.Cutoff == analysis.OutOfWork && r.Likely == analysis.Timing:
		return "A short search found no fault that gives the hashes. " +
			"With a longer --budget, such as --budget 2m, it goes further."
	case r.Cutoff == analysis.OutOfWork:
		return "The search stopped at its usual limit of work. " +
			"With a longer --budget, such as --budget 2m, it goes further."
	}
	return ""
}
