package repro

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/words"
)

// A BugReport is a triage in the order of the game's bug form.
type BugReport struct {
	Title string
	// Happened and Conclusions say what happened.
	Happened    []string
	Conclusions []explain.Section
	Expected    string
	Steps       []Step
	Builds      []string
	Evidence    []explain.Section
}

// A Step is one thing to do, with any command lines that do it.
type Step struct {
	Text     string
	Commands []string
}

// NewBugReport lays out a match's account. With a folder, the steps start from its files. With nil, they first make it.
func NewBugReport(r *analysis.Result, text explain.Triage, folder *Folder) *BugReport {
	title, _, _ := strings.Cut(text.Summary[0], ". ")
	report := &BugReport{
		Title: strings.TrimSuffix(title, "."), Happened: slices.Clone(text.Summary),
		Expected: expected(r), Steps: steps(r, folder), Builds: buildLines(r),
	}
	for _, section := range text.Sections {
		if section.Kind == explain.Conclusion {
			report.Conclusions = append(report.Conclusions, section)
		} else {
			report.Evidence = append(report.Evidence, section)
		}
	}
	for _, f := range r.Files() {
		if f.Recording.Damage != nil {
			damaged := fmt.Sprintf("Only the sound part of %s was used: %v.", f.Name, f.Recording.Damage)
			report.Happened = append(report.Happened, damaged)
		}
	}
	return report
}

func expected(r *analysis.Result) string {
	switch {
	case r.Crash != nil:
		return fmt.Sprintf("Tick %d runs to its end. No legal command should make the game throw.", r.Crash.Throw.Tick)
	case r.Verdict == analysis.None:
		return "Just that: nothing went wrong in this match."
	case r.DesyncTick == nil:
		return "A whole recording, whose every hash one of the known builds meets."
	case r.Verdict == analysis.Timing:
		return fmt.Sprintf("The match goes on after tick %d. "+
			"Clients whose simulations agree should report the same hash, whenever commands reach them.", *r.DesyncTick)
	}
	sentence := fmt.Sprintf("Both clients have the same state at tick %d.", *r.DesyncTick)
	if r.Window != nil && r.Obstacle == nil {
		sentence += fmt.Sprintf(" With no commands in flight, %s gives the hash %s there.",
			cleanRules(r), r.Window.End().Snapshot().StateHash)
	}
	if slices.ContainsFunc(likeliestCauses(r), func(c explain.Cause) bool { return c.Kind == "build" }) {
		sentence += " Builds that play differently should have different fingerprints, " +
			"so that the relay refuses the match."
	}
	return sentence
}

// cleanRules names what the clean run is played by.
func cleanRules(r *analysis.Result) string { return rulesName(r.Build, r.ChangedRules()) }

// buildLines are the bug form's environment.
func buildLines(r *analysis.Result) (lines []string) {
	if r.Build != nil && r.Start != nil {
		lines = append(lines, "The clean run is played as "+cleanRules(r)+".")
		if own := ownBuild(r); own != nil {
			lines = append(lines, fmt.Sprintf("That is build %s with: %s. The reproduction has it as %s.",
				own.Base, own.Summary(), buildFile))
		}
	}
	for _, c := range r.Clients {
		switch {
		case len(c.Builds) > 0:
			line := fmt.Sprintf("Slot %d matches %s", c.Slot, words.Builds(builds.Names(c.Builds)...))
			if len(r.ChangedRules()) > 0 {
				line += ", with the same changes"
			}
			lines = append(lines, line+".")
		case c.Differs() && r.Obstacle == nil:
			lines = append(lines, fmt.Sprintf("No known build reproduces slot %d.", c.Slot))
		case c.Hash != nil:
			lines = append(lines, fmt.Sprintf("The build of slot %d is unknown.", c.Slot))
		}
	}
	if r.Recording == nil {
		return append(lines, "There is no recording, and so no fingerprint.")
	}
	f := r.Recording.Recording.Fingerprint
	return append(lines, fmt.Sprintf("The fingerprint %s has %s, the seed %s and an input delay of %s.",
		f.Hash(), builds.All.Describe(f.Build), f.StartSeed, words.Count(int(f.InputDelayTicks), "tick")))
}
