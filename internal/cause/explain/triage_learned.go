package explain

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/play/words"
)

// learnedSummary tells of the build that triage learned from the match, or is empty.
func learnedSummary(r *analysis.Result) string {
	learned := r.Learned
	if learned == nil {
		return ""
	}
	text := fmt.Sprintf("Both clients ran a build that novarec does not know. It is build %s with %s",
		learned.Build.Base, whatChanged(learned))
	if r.Verified > 0 {
		text += ", and meets the " + words.Count(r.Verified, "agreed checkpoint")
	}
	switch {
	case len(learned.Unconfirmed) > 0:
		return text + ". " + learnedFingerprint(learned)
	case slices.ContainsFunc(learned.Changes, func(c learn.Change) bool { return c.IsConfirmed }):
		return text + ". Its figures give the recording's fingerprint."
	}
	return text + "."
}

func learnedSection(r *analysis.Result) Section {
	if r.Learned == nil {
		return Section{}
	}
	s := Section{
		Title:  fmt.Sprintf("The learned build, %s, and the command that keeps it", r.Build),
		Header: []string{"RULE", "WAS", "NOW", "FIRST MATTERED"}, Lines: []string{learnCommand(r)},
	}
	for _, c := range r.Learned.Changes {
		p, first := c.Parameter, "-"
		if c.Source == learn.FromPlay {
			first = fmt.Sprint("tick ", c.FirstTick)
		}
		s.Rows = append(s.Rows, row(p.Name, p.Format(c.Was), p.Format(c.Value), first))
	}
	return s
}

// learnCommand writes a build file from the match's files.
func learnCommand(r *analysis.Result) string {
	paths := fileNames(r)
	if r.Source != "" {
		paths = []string{r.Source}
	}
	command := "novarec learn"
	for _, path := range paths {
		command += " " + words.ShellArgument(path)
	}
	if r.Learned != nil {
		command += buildFileFlags(r.Learned.Build.Base)
	}
	return command + " -o next.toml"
}
