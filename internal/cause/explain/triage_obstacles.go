package explain

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// hiddenChange is the likely reason why both clients differ from the clean run.
func hiddenChange(r *analysis.Result) string {
	if r.UnstoredTerrain > 0 {
		return words.UnstoredTerrain(r.UnstoredTerrain)
	}
	return "This is probably another build of the game, with a rule change that its fingerprint does not show."
}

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
	case analysis.UnknownCommand:
		return "The match has a command that novarec does not know, so it cannot be re-simulated. " +
			"This is probably a newer build of the game."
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
		return "Both clients differ from the re-simulation in the same field. " + hiddenChange(r)
	default:
		return playbackFailure(r)
	}
}

func playbackFailure(r *analysis.Result) string {
	switch problem := r.Obstacle.Problem; {
	case problem.Code == nova.FinalStateMismatch || problem.Code == nova.ResultMismatch:
		return fmt.Sprintf("It refutes the re-simulation at %s: %s. %s",
			words.Tick(*problem.Tick), problem.Message, hiddenChange(r))
	case player.IsUnsupported(problem):
		return fmt.Sprintf("This is probably another build of the game. The match cannot be re-simulated: %s.",
			unsupported(problem))
	case r.Recording == nil:
		return fmt.Sprintf("The match cannot be re-simulated from the game's standard opening, which is a guess: %v.",
			problem)
	case problem.Code == nova.CheckpointMismatch:
		return fmt.Sprintf("The re-simulation misses the checkpoint at %s, on which both clients agreed. %s",
			words.Tick(*problem.Tick), hiddenChange(r))
	default:
		return fmt.Sprintf("The match cannot be re-simulated: %v.", problem)
	}
}

func unsupported(problem *nova.Error) string {
	if problem.Block != nil {
		return fmt.Sprintf("block %d: %s", *problem.Block, problem.Message)
	}
	return problem.Message
}

// unjudgedSummary serves when there is no clean run, and the verdict is not timing.
func unjudgedSummary(r *analysis.Result) []string {
	if r.BetweenClients == nil {
		return []string{obstacle(r) + " Nobody is blamed."}
	}
	paragraphs := []string{fmt.Sprintf(
		"The two simulations differ in %s. Nothing shows which of them is wrong, so nobody is blamed. %s",
		extentBetweenClients(r), obstacle(r))}
	for _, block := range r.UnknownBlocks() {
		paragraphs = append(paragraphs, block.Sentence([2]string{"slot 0", "slot 1"}))
	}
	return paragraphs
}

// extentBetweenClients gives "3 fields", or "3 fields and 1 block of an unknown layout".
func extentBetweenClients(r *analysis.Result) string {
	blocks := 0
	for _, d := range r.BetweenClients {
		if d.Field().IsBytes() {
			blocks++
		}
	}
	extent := words.Extent(len(r.BetweenClients)-blocks, blocks)
	if blocks > 0 {
		extent += " of an unknown layout"
	}
	return extent
}

// suspectsSection says where to look when the clients can only be compared with each other.
func suspectsSection(r *analysis.Result) Section {
	const listedSystems, listedPlaces = 4, 4
	s := Section{Kind: Conclusion, Title: "Where to look"}
	if r.Verdict != analysis.Undetermined || r.BetweenClients == nil {
		return s
	}
	names := words.Names(r.Systems())
	if len(names) == 0 {
		s.Paragraphs = []string{"At the code that writes the new block. Every block that novarec knows is the same."}
	} else {
		s.Paragraphs = []string{fmt.Sprintf("The systems that write what differs, the likeliest first: %s.",
			strings.Join(firstFew(names, listedSystems), ", "))}
	}
	if methods := r.Places(); len(methods) > 0 {
		s.Paragraphs[0] += fmt.Sprintf(" Look at %s.", words.And(firstFew(methods, listedPlaces)))
	}
	s.Paragraphs = append(s.Paragraphs, "For the first tick and field, have both clients save a snapshot after "+
		"each tick, and give the two folders to novarec diff.")
	return s
}
