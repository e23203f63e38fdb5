package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
)

// An Obstacle is a reason why a match cannot be judged against a clean run.
type Obstacle struct {
	Kind ObstacleKind
	// Problem is what stopped playback, for the kinds that say so.
	Problem *nova.Error

	throw *sim.Throw
}

// An ObstacleKind sorts obstacles.
type ObstacleKind int

// The kinds of obstacle.
const (
	// Unplayable means that playback stopped with a Problem.
	Unplayable ObstacleKind = iota
	// Unfinished means that the Cutoff came during playback.
	Unfinished
	// EndMissing means that the recording holds no desync, but stops before the match did.
	EndMissing
	// OneRun means that the only file is a replay of a network match.
	OneRun
	// CommandsMissing means that no file lists all of the commands.
	CommandsMissing
	// UnknownCommand means that the lists stop at a command which only a newer build could have.
	UnknownCommand
	// CommandsUnconfirmed means that a client which differs may have run other commands than the one list there is.
	CommandsUnconfirmed
	// OtherOpening means that there is no recording, and the diagnostics are not of the game's map.
	OtherOpening
	// TickTooLate means that a diagnostic names a tick that no match can reach.
	TickTooLate
	// SharedDifference means that both clients differ from the clean run in the same way.
	SharedDifference
	// OtherHashForms means that the clients hashed different things, and would desync whatever their simulations did.
	OtherHashForms
)

// HasObstacle reports whether there is an obstacle of one of these kinds.
func (r *Result) HasObstacle(kinds ...ObstacleKind) bool {
	return r.Obstacle != nil && slices.Contains(kinds, r.Obstacle.Kind)
}

// Needs are the files that would settle an Undetermined match.
type Needs struct {
	// Diagnostics lists the slots whose diagnostic is missing.
	Diagnostics []nova.Slot
	// Recording asks for the relay's, and WholeRecording for the rest of one that stops early.
	Recording, WholeRecording bool
}

// Needs says which files are missing for a verdict.
func (r *Result) Needs() (needs Needs) {
	if r.Verdict != Undetermined || r.HasObstacle(Unfinished, TickTooLate, OtherHashForms) {
		return needs
	} else if r.DesyncTick == nil {
		return Needs{Recording: r.HasObstacle(OneRun), WholeRecording: r.HasObstacle(EndMissing)}
	}
	for _, c := range r.Clients {
		if c.File == nil && c.State == nil {
			needs.Diagnostics = append(needs.Diagnostics, c.Slot)
		}
	}
	isUnplayableBuild := r.HasObstacle(Unplayable) && player.IsUnsupported(r.Obstacle.Problem) ||
		r.HasObstacle(UnknownCommand)
	guessInDoubt := r.Recording == nil && (r.Obstacle != nil || !r.Clients[0].IsSound() && !r.Clients[1].IsSound())
	needs.Recording = !isUnplayableBuild &&
		(guessInDoubt || r.HasObstacle(CommandsMissing, CommandsUnconfirmed) || r.Contradicting != "")
	return needs
}
