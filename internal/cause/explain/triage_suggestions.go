package explain

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/builds"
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
	switch causes := Causes(r); {
	case r.Crash != nil:
		tick := r.Crash.Throw.Tick
		add(r.Recording, "dump --from %d --to %d", tick-min(tick, ticksBeforeCrash), tick)
		add(r.Recording, "play --to %d", tick-1)
	case len(causes) > 0 && isOfRules(causes[0]):
		add(r.Recording, "play %s --to %d", playingFlags(r, causes[0]), causes[0].FirstTick)
	case len(causes) > 0 && causes[0].Entity != nil:
		add(r.Recording, "dump --entity %d", *causes[0].Entity)
		add(r.Recording, "dump --table entities --entity %d --at %d", *causes[0].Entity, causes[0].FirstTick)
	case len(causes) > 0:
		add(r.Recording, "dump --from %d", *r.LastAgreed+1)
	}
	if first, second := r.Diagnostics[0], r.Diagnostics[1]; first != nil && second != nil {
		add(second, "diff %s", words.ShellArgument(first.Name))
	} else if len(r.Flights()) > 0 {
		add(cmp.Or(first, second), "dump --table pending")
	}
	return lines
}

// playingFlags make a command play as the client with this cause did.
func playingFlags(r *analysis.Result, cause Cause) string {
	build, set := r.Build, cause.Finding.Hypothesis.(search.OtherRules).Rules(r.Host.Rules)
	if other, ok := cause.Finding.Hypothesis.(search.OtherBuild); ok {
		build = other.Build
	}
	var flags []string
	if build != builds.Newest {
		flags = append(flags, "--build "+build.Name)
	}
	for _, change := range build.Rules.ChangesTo(set) {
		flags = append(flags, "--rule "+change.String())
	}
	return strings.Join(flags, " ")
}
