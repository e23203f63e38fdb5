package repro

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/play/words"
)

// steps says how to see the match go wrong again. With no folder, the first step makes it.
func steps(r *analysis.Result, folder *Folder) []Step {
	s := spanOf(r)
	switch {
	case r.Verdict == analysis.None:
		return []Step{{Text: "There is nothing to reproduce."}}
	case r.Verdict == analysis.Timing && (folder == nil || s == nil):
		return []Step{timingStep(r)}
	case r.Verdict == analysis.Timing:
		return []Step{timingStep(r), {Text: fmt.Sprintf("For comparison, %s is the same match with nothing in flight. "+
			"It passes, with the state of %s at tick %d and the hashes of %s.",
			replayFile, snapshotFile, s.before, hashesFile)}}
	case s == nil:
		return []Step{{"The match cannot be played again from these files, so there is no replay. " +
			"To check again with more files, add them to this command.", []string{triageCommand(r)}}}
	}
	var list []Step
	if folder == nil {
		list = append(list, Step{"Write the reproduction, and go to its folder.",
			[]string{triageCommand(r) + " --repro repro", "cd repro"}})
	}
	if r.Crash != nil {
		list = append(list, hostStep(r), throwStep(r), breakStep(s, folder))
		if hasChangedRules(r) { // reduce would keep the rule's first effect, and not the throw
			return list
		}
		reduceFlags := ""
		if !r.Build.IsBuiltIn() {
			reduceFlags = cleanFlags(r)
		}
		return append(list, Step{"For a test, keep only the commands that the throw needs.",
			[]string{fmt.Sprintf("novarec reduce%s %s -o small-%[2]s", reduceFlags, throwFile(r))}})
	}
	list = append(list, hostStep(r), replayStep(r, s), breakStep(s, folder))
	list = append(list, snapshotSteps(r, s)...)
	for _, cause := range likeliestCauses(r) {
		list = append(list, causeStep(r, cause))
	}
	return list
}

func triageCommand(r *analysis.Result) string {
	line := "novarec triage" + explain.CleanFlags(r)
	for _, f := range r.Files() {
		line += " " + words.ShellArgument(f.Name)
	}
	for _, c := range r.Clients {
		if c.Trace != nil {
			line += " " + words.ShellArgument(c.Trace.Name)
		}
	}
	return line
}

func causeStep(r *analysis.Result, cause explain.Cause) Step {
	when := "in" + strings.TrimPrefix(explain.When(cause), "at")
	advice := places.LookAt(cause.Places) +
		" If it came from outside the simulation, or happened only once, the replay passes."
	if cause.Finding == nil {
		return Step{Text: fmt.Sprintf("No cause is proven. Slot %d first differed %s. %s", cause.Slot, when, advice)}
	}
	other, isOfRules := cause.Finding.Hypothesis.(search.OtherRules)
	if !isOfRules {
		return Step{Text: fmt.Sprintf("On slot %d, %s, %s. %s", cause.Slot, when, cause.Description, advice)}
	}
	flags := clientFlags(r, other)
	verify := "novarec verify" + flags + " " + replayFile
	if hasChangedRules(r) { // reduce would keep their first effect, and not the client's
		return Step{fmt.Sprintf("Slot %d's rules fail the replay, as this shows.", cause.Slot), []string{verify}}
	}
	return Step{
		fmt.Sprintf("Slot %d's rules fail the replay, as the first command shows. "+
			"The second keeps only the commands that this needs, for a test.", cause.Slot),
		[]string{verify, "novarec reduce" + flags + " " + replayFile + " -o small.novaplay"},
	}
}

func timingStep(r *analysis.Result) Step {
	text := "No replay shows this desync, since playback has no commands in flight. "
	if !slices.ContainsFunc(r.Flights(), heldByOne) {
		return Step{Text: text + "To see the desync itself, play a network match and give an order that " +
			"the client itself refuses, so that only its own next_sequence goes up."}
	}
	return Step{Text: text + fmt.Sprintf("To see the desync itself, play a network match and give an order "+
		"just before a hash tick such as %d, so that only one client holds it when the hashes are taken.",
		*r.DesyncTick)}
}

func heldByOne(f analysis.Flight) bool {
	return f.Held[0] == nil || f.Held[1] == nil || *f.Held[0] != *f.Held[1]
}
