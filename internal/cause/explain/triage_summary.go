package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Summary gives the conclusion about a match, in paragraphs.
func Summary(r *analysis.Result) []string {
	paragraphs := withoutEmpty(conclusionOf(r))
	for _, c := range r.Copies {
		if c.Refutation != nil {
			paragraphs = append(paragraphs, fmt.Sprintf(
				"The replay %s has this match's commands, and refutes the re-simulation: %v.", c.Name, c.Refutation))
		}
	}
	if changes := r.Forced.ChangedRules(); len(changes) > 0 {
		// It follows the headline, since the verdict blames whoever differs from these rules.
		paragraphs = slices.Insert(paragraphs, 1, words.ChangedRules(changes))
	}
	return paragraphs
}

// Advice follows the summary where there are no sections. It asks for diagnostics, and says how to keep a build.
func Advice(r *analysis.Result) (paragraphs []string) {
	if s := requestSection(r); s.Title != "" {
		paragraphs = []string{fmt.Sprintf("%s: %s %s.", s.Title, s.Paragraphs[0], strings.Join(s.Lines, "; "))}
	}
	if r.Learned != nil {
		paragraphs = append(paragraphs, "To keep the build that was learned: "+learnCommand(r))
	}
	return paragraphs
}

func conclusionOf(r *analysis.Result) []string {
	switch {
	case r.Crash != nil:
		return append(crashSummary(r), learnedSummary(r))
	case r.DesyncTick == nil:
		return []string{noDesyncSummary(r), learnedSummary(r), sharedHashForm(r)}
	}
	headline := fmt.Sprintf("Desync at %s. The peers last agreed at tick %d.", words.Tick(*r.DesyncTick), *r.LastAgreed)
	paragraphs := []string{headline, learnedSummary(r)}
	switch {
	case r.Verdict == analysis.Timing:
		paragraphs = append(paragraphs, timingSummary(r)...)
	case r.HasObstacle(analysis.OtherHashForms):
		paragraphs = append(paragraphs, hashFormsSummary(r)...)
	case r.Verdict == analysis.Diverged:
		paragraphs = append(paragraphs, divergenceSummary(r))
	case r.Obstacle != nil:
		paragraphs = append(paragraphs, unjudgedSummary(r)...)
	default:
		paragraphs = append(paragraphs, openQuestion(r), likelihood(r))
	}
	paragraphs = append(paragraphs, sharedHashForm(r))
	for _, m := range r.CommandMismatches() {
		paragraphs = append(paragraphs, commandMismatch(m))
	}
	paragraphs = append(paragraphs, traceParagraphs(r)...)
	return append(paragraphs, contradiction(r), cutoff(r))
}

func noDesyncSummary(r *analysis.Result) string {
	const oneRun = "A replay holds one run, and cannot show a desync. "
	file := r.Recording.Recording
	end := words.Tick(file.LastTick)
	switch {
	case r.HasObstacle(analysis.EndMissing) && file.End != nil:
		return fmt.Sprintf("Whether the match desynced is unknown: %s. It is sound up to there.",
			words.Incomplete(file.End, file.LastTick))
	case r.HasObstacle(analysis.EndMissing):
		return fmt.Sprintf("Whether the match desynced is unknown: the sound part of the file ends at %s.", end)
	case file.Format == recording.Replay && r.Obstacle != nil:
		return oneRun + obstacle(r)
	case file.Format == recording.Replay:
		return fmt.Sprintf("%sThe re-simulation agrees with it through %s.", oneRun, end)
	case r.Obstacle != nil:
		return "The file holds no desync. " + obstacle(r)
	}
	return fmt.Sprintf("No desync. The recording ends at %s with the reason %s, "+
		"and the re-simulation meets %d of its %s.",
		end, file.End.Reason, r.Verified, words.Count(len(file.Checkpoints), "checkpoint"))
}

// clientName gives "Slot 1 (Legion)".
func clientName(r *analysis.Result, slot nova.Slot) string {
	return fmt.Sprintf("Slot %d (%s)", slot, r.Window.States[0].Economy.Players[slot].Faction)
}

func divergenceSummary(r *analysis.Result) string {
	faulty := r.Faulty()
	if len(faulty) == 2 {
		return "Both clients diverged from the re-simulation, each in its own way."
	}
	c, sound := faulty[0], r.Clients[1-faulty[0].Slot]
	verdict := fmt.Sprintf("%s %s. Slot %d matches %s.",
		clientName(r, c.Slot), causeHeadline(c), sound.Slot, reference(r))
	// The verdict blames whoever differs from the builds that novarec knows, and the game may have moved on.
	outdated := fmt.Sprintf("slot %d has the newer build, and slot %d is the outdated one.", c.Slot, sound.Slot)
	switch {
	case c.State == nil:
		return fmt.Sprintf("%s Of slot %d there is only the hash, which leaves out the commands in flight. "+
			"That client's diagnostic (.novadiag) would show what differs.", verdict, c.Slot)
	case len(c.Causes) == 0 && r.Cutoff == analysis.SearchSkipped:
		return verdict
	case len(c.Causes) == 0:
		return verdict + " If the cause is a change that was meant, " + outdated
	}
	switch c.Causes[0].Hypothesis.(type) {
	case search.OtherBuild:
		return fmt.Sprintf("Neither client is broken: they ran different builds. %s ran %s. %s ran the newer %s.",
			clientName(r, c.Slot), buildNames(c.Builds), clientName(r, sound.Slot), buildNames(sound.Builds))
	case search.ChangedRule:
		return verdict + " If the change was meant, " + outdated
	}
	return verdict
}

// reference names what a sound client matches. That is the build of the clean run, and maybe some older ones too.
func reference(r *analysis.Result) string {
	if r.Learned != nil {
		return "that build"
	} else if len(r.ChangedRules()) > 0 {
		return "the re-simulation"
	}
	return words.Builds(r.Build.Name)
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

func cutoff(r *analysis.Result) string {
	const goFurther = " With a longer --budget, such as --budget 2m, it goes further."
	switch {
	case r.HasObstacle(analysis.Unfinished):
		return ""
	case r.Cutoff == analysis.Interrupted:
		return "The search was interrupted."
	case r.Cutoff == analysis.OutOfTime:
		return "The search ran out of time. With a longer --budget it may find more."
	case r.Cutoff != analysis.OutOfWork:
		return ""
	case r.Obstacle != nil:
		return "Learning the build stopped at its usual limit of work." + goFurther
	case r.Likely == analysis.Timing:
		return "A short search found no fault that gives the hashes." + goFurther
	}
	return "The search stopped at its usual limit of work." + goFurther
}
