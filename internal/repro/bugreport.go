package repro

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/analysis"
	"github.com/novarec/novarec/internal/builds"
	"github.com/novarec/novarec/internal/explain"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/nova"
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
func cleanRules(r *analysis.Result) string {
	return rulesName(r.Build, r.Build.Rules.ChangesTo(r.Host.Rules))
}

// cleanFlags are the flags, each with a space before it, that make novarec play the replay as the clean run.
func cleanFlags(r *analysis.Result) (flags string) {
	if r.Start == nil {
		return ""
	}
	for _, change := range r.Build.Rules.ChangesTo(r.Host.Rules) {
		flags += " --rule " + change.String()
	}
	if flags != "" {
		flags = " --build " + r.Build.Name + flags
	}
	return flags
}

func steps(r *analysis.Result, folder *Folder) []Step {
	s := spanOf(r)
	switch {
	case r.Verdict == analysis.None:
		return []Step{{Text: "There is nothing to reproduce."}}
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
		list = append(list, crashSteps(r)...)
	} else {
		list = append(list, replayStep(r, s))
	}
	list = append(list, snapshotStep(s, folder))
	if r.Crash == nil && r.Verdict != analysis.Timing {
		list = append(list, Step{
			fmt.Sprintf("Log the hashes after each tick to actual.tsv, and compare them with those expected "+
				"for ticks %d to %d. That names the first tick and block that differ.", s.first, s.last),
			[]string{"novarec diff " + hashesFile + " actual.tsv"},
		})
	}
	for _, cause := range likeliestCauses(r) {
		list = append(list, causeStep(r, cause))
	}
	if r.Verdict == analysis.Timing {
		list = append(list, timingStep(r))
	}
	return list
}

func triageCommand(r *analysis.Result) string {
	line := "novarec triage" + cleanFlags(r)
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

func replayStep(r *analysis.Result, s *span) Step {
	text := fmt.Sprintf("Play %s with the game's replay playback. It has the match's commands through tick %d. "+
		"Its results and final hash come from novarec's playback of %s. "+
		"They are expected values, and no evidence about the game.",
		replayFile, s.last, cleanRules(r))
	if r.Recording == nil {
		text += " With no recording, its start is the game's standard opening."
	}
	return Step{Text: text}
}

func crashSteps(r *analysis.Result) []Step {
	throw := r.Crash.Throw
	play := Step{Text: fmt.Sprintf("Play %s with the game's playback. It throws in tick %d: look in %s. "+
		"The replay %s stops one tick earlier, and passes. Any hashes and results in the two are novarec's.",
		throwFile(r), throw.Tick, throw.System.Place(), replayFile)}
	if cleanFlags(r) != "" { // reduce would keep the rule's first effect, and not the throw
		return []Step{play}
	}
	return []Step{play, {"For a test, keep only the commands that the throw needs.",
		[]string{fmt.Sprintf("novarec reduce %s -o small-%[1]s", throwFile(r))}}}
}

func snapshotStep(s *span, folder *Folder) Step {
	text := fmt.Sprintf("Break at the start of tick %d. The state just before, at tick %d, is in %s.",
		s.before+1, s.before, snapshotFile)
	if folder != nil && folder.Warning() != "" {
		text += " " + folder.Warning()
	}
	return Step{Text: text}
}

// Warning says what the snapshot loses of the state. It is empty if that is nothing.
func (f *Folder) Warning() string {
	var lost []string
	if f.loss.producerGaps {
		lost = append(lost, "the gaps in the producer table")
	}
	if f.loss.constructionGaps {
		lost = append(lost, "the gaps in the construction tables")
	}
	if f.loss.orphanCells {
		lost = append(lost, "the cells under buildings that have no row")
	}
	if len(lost) == 0 && f.loss.driftsAt == nil {
		return ""
	}
	effect := "A game restored from it keeps the expected hashes, but may drift later."
	if f.loss.driftsAt != nil {
		effect = fmt.Sprintf("A game restored from it drifts at tick %d, so play the replay instead.", *f.loss.driftsAt)
	}
	return fmt.Sprintf("Warning: the snapshot loses %s. %s", cmp.Or(words.And(lost), "state"), effect)
}

func causeStep(r *analysis.Result, cause explain.Cause) Step {
	client := r.Clients[cause.Slot]
	flag := ""
	switch {
	case cause.Kind == "build" && len(client.Builds) > 0:
		flag = " --build " + client.Builds[len(client.Builds)-1].Name
	case cause.Kind == "rule" && cleanFlags(r) == "":
		flag = " --rule " + cause.Rule.String()
	case cause.Kind == "rule":
		return Step{
			fmt.Sprintf("Slot %d's rules fail the replay, as this shows.", cause.Slot),
			[]string{fmt.Sprintf("novarec verify%s --rule %s %s", cleanFlags(r), cause.Rule, replayFile)},
		}
	default:
		return Step{Text: fmt.Sprintf("On slot %d, in %s, %s. Watch for that in %s. "+
			"If it came from outside the simulation, or happened only once, the replay passes.",
			cause.Slot, ticksOf(cause.FirstTick, cause.LastTick), cause.Description, cause.System.Place())}
	}
	return Step{
		fmt.Sprintf("Slot %d's rules fail the replay, as the first command shows. "+
			"The second keeps only the commands that this needs, for a test.", cause.Slot),
		[]string{
			"novarec verify" + flag + " " + replayFile,
			"novarec reduce" + flag + " " + replayFile + " -o small.novaplay",
		},
	}
}

func ticksOf(first, last nova.Tick) string {
	if first == last {
		return fmt.Sprintf("tick %d", first)
	}
	return fmt.Sprintf("one of ticks %d to %d", first, last)
}

func timingStep(r *analysis.Result) Step {
	text := fmt.Sprintf("The replay passes with the hashes of %s, since playback has no commands in flight. ",
		hashesFile)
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

// buildLines are the bug form's environment.
func buildLines(r *analysis.Result) (lines []string) {
	if r.Build != nil && r.Start != nil {
		lines = append(lines, "The clean run is played as "+cleanRules(r)+".")
	}
	for _, c := range r.Clients {
		switch {
		case len(c.Builds) > 0:
			line := fmt.Sprintf("Slot %d matches %s", c.Slot, words.Builds(builds.Names(c.Builds)...))
			if cleanFlags(r) != "" {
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
		f.Hash(), builds.Describe(f.Build), f.StartSeed, words.Count(int(f.InputDelayTicks), "tick")))
}
