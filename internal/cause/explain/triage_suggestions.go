package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// suggestions are the commands that show more of what the account names.
func suggestions(r *analysis.Result) (lines []string) {
	const ticksBeforeCrash nova.Tick = 50
	add := func(f *analysis.File, format string, args ...any) {
		if f != nil && f.Name != "-" {
			lines = append(lines, "novarec "+fmt.Sprintf(format, args...)+" "+words.ShellArgument(f.Name))
		}
	}
	clean := CleanFlags(r)
	switch causes := Causes(r); {
	case r.Crash != nil:
		tick := r.Crash.Throw.Tick
		add(r.Recording, "dump%s --from %d --to %d", clean, tick-min(tick, ticksBeforeCrash), tick)
		add(r.Recording, "play%s --to %d", clean, tick-1)
	case len(causes) == 0:
	case isOfRules(causes[0]):
		add(r.Recording, "play%s --to %d", clientFlags(r, causes[0]), causes[0].FirstTick)
	case causes[0].Entity != nil:
		add(r.Recording, "dump%s --entity %d", clean, *causes[0].Entity)
		add(r.Recording, "dump%s --table entities --entity %d --at %d", clean, *causes[0].Entity, causes[0].FirstTick)
	default:
		add(r.Recording, "dump%s --from %d", clean, *r.LastAgreed+1)
	}
	if first, second := r.Diagnostics[0], r.Diagnostics[1]; first != nil && second != nil {
		add(second, "diff %s", words.ShellArgument(first.Name))
	} else if len(r.Flights()) > 0 {
		add(cmp.Or(first, second), "dump --table pending")
	}
	if r.HasObstacle(analysis.Unplayable, analysis.SharedDifference) && mayBeLearned(r.Obstacle.Problem) &&
		r.UnstoredTerrain == 0 {
		lines = append(lines, learnCommand(r))
	}
	return lines
}

// mayBeLearned takes nil for a playback that only both clients' states refute.
func mayBeLearned(problem *nova.Error) bool {
	return problem == nil || slices.Contains([]nova.Code{
		nova.CheckpointMismatch, nova.FingerprintMismatch, nova.FinalStateMismatch, nova.ResultMismatch,
	}, problem.Code)
}

// CleanFlags make a command play as the clean run does. Each has a space before it.
// There are none for a built-in build that the command would find by itself.
func CleanFlags(r *analysis.Result) string {
	if r.Start == nil || r.Build.IsBuiltIn() && !r.Forced.IsForced() {
		return ""
	}
	return playingFlags(r.Build, r.Host.Rules, r.Forced.Build != nil)
}

// clientFlags make a command play as the client with this cause did.
func clientFlags(r *analysis.Result, cause Cause) string {
	set := cause.Finding.Hypothesis.(search.OtherRules).Rules(r.Host.Rules)
	if other, ok := cause.Finding.Hypothesis.(search.OtherBuild); ok {
		return playingFlags(other.Build, set, true)
	}
	return playingFlags(r.Build, set, r.Forced.Build != nil)
}

// playingFlags name a build and the changes that give a rule set. The newest built-in build needs no name.
func playingFlags(build *builds.Build, set *rules.Set, mustName bool) (flags string) {
	for !build.IsBuiltIn() && build.File == "" { // it was learned, and no command knows it
		build = build.Base
	}
	flags = buildFileFlags(build)
	if mustName || build != builds.Newest {
		flags += " --build " + words.ShellArgument(build.Name)
	}
	return flags + RuleFlags(build.Rules, set)
}

// RuleFlags turn one rule set into another. Each has a space before it.
func RuleFlags(from, to *rules.Set) (flags string) {
	for _, change := range from.ChangesTo(to) {
		flags += " --rule " + change.String()
	}
	return flags
}

// buildFileFlags load a build's file, and those of its bases.
func buildFileFlags(build *builds.Build) (flags string) {
	for ; build.File != ""; build = build.Base {
		flags += " --builds " + words.ShellArgument(build.File)
	}
	return flags
}
