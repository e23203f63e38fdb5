package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/words"
)

// Learned puts a learned build into words. A part that has nothing to say is empty.
type Learned struct {
	// Verdict says what the build is, and how much of the files it explains.
	Verdict string
	// Changes has a paragraph for each of the result's changes.
	Changes                        []string
	ExchangedHash, Opening         string
	Fingerprint, Terrain, Coverage string
	// Problems has a paragraph for each of the result's problems.
	Problems []string
}

// Learning describes a result.
func Learning(r *learn.Result) *Learned {
	b := r.Build
	l := &Learned{Verdict: learnedVerdict(r), Fingerprint: learnedFingerprint(r), Coverage: unexercised(r.Unexercised)}
	for _, change := range r.Changes {
		what := RuleDifference(change.Change, change.Was, "build "+b.Base.Name)
		l.Changes = append(l.Changes, what+" "+changeEvidence(change, r))
	}
	if b.ExchangedHash != b.Base.ExchangedHash {
		l.ExchangedHash = fmt.Sprintf("The clients hash %s, where those of build %s hash %s.",
			b.ExchangedHash.Describe(), b.Base, b.Base.ExchangedHash.Describe())
	}
	if !b.Setup.Equal(&b.Base.Setup) {
		l.Opening = fmt.Sprintf("The opening has %s and %s, where that of build %s has %d and %d.",
			words.Count(b.Setup.Credits, "credit"), words.Count(len(b.Setup.Fields), "Aetherium field"),
			b.Base, b.Base.Setup.Credits, len(b.Base.Setup.Fields))
		if b.Setup.Credits == b.Base.Setup.Credits && len(b.Setup.Fields) == len(b.Base.Setup.Fields) {
			l.Opening = fmt.Sprintf("The opening has other fields, HQs or builders than that of build %s.", b.Base)
		}
	}
	if r.Terrain > 0 {
		l.Terrain = words.UnstoredTerrain(r.Terrain)
	}
	for _, problem := range r.Problems {
		l.Problems = append(l.Problems, problem.File+": "+Unexplained(problem, b.Base))
	}
	return l
}

// Remarks lists the paragraphs that follow the changes.
func (l *Learned) Remarks() []string {
	return withoutEmpty(slices.Concat([]string{l.ExchangedHash, l.Opening, l.Fingerprint, l.Terrain}, l.Problems))
}

// Comments returns the words as the comments of the build file.
func (l *Learned) Comments(r *learn.Result) builds.Comments {
	comments := builds.Comments{
		"head":           paragraphsOf("Written by novarec learn. "+l.Verdict, l.Fingerprint),
		"exchanged_hash": l.ExchangedHash,
		"fingerprint":    "The figures do not give these by themselves. They are as the files state them.",
		"opening":        l.Opening + " Only diagnostics need this: a recording stores its own opening.",
		"foot":           paragraphsOf(slices.Concat(l.Problems, []string{l.Terrain, l.Coverage})...),
	}
	for i, change := range r.Changes {
		comments[change.Parameter.Name] = l.Changes[i]
	}
	return comments
}

func paragraphsOf(texts ...string) string { return strings.Join(withoutEmpty(texts), "\n\n") }

// whatChanged names in a phrase all that a learned build has changed, as in "5 changed rules and another opening".
func whatChanged(r *learn.Result) string {
	b := r.Build
	var parts []string
	if len(r.Changes) > 0 {
		parts = append(parts, words.Count(len(r.Changes), "changed rule"))
	}
	if b.ExchangedHash != b.Base.ExchangedHash {
		parts = append(parts, "another form of the exchanged hash")
	}
	if !b.Setup.Equal(&b.Base.Setup) {
		parts = append(parts, "another opening")
	}
	if parts == nil && r.IsNew() {
		return "another fingerprint"
	}
	if parts == nil {
		return "no change"
	}
	return words.And(parts)
}

func learnedVerdict(r *learn.Result) string {
	build := fmt.Sprintf("build %s with %s", r.Build.Base, whatChanged(r))
	hashes := words.Count(r.Hashes, "recorded hash")
	switch {
	case r.IsComplete() && !r.IsNew():
		return fmt.Sprintf("There was nothing to learn: build %s meets the %s as it is.", r.Build.Base, hashes)
	case r.IsComplete() && r.Hashes == 0:
		return fmt.Sprintf("This is %s. The files hold no hash that could test it.", build)
	case r.IsComplete():
		return fmt.Sprintf("This is %s. It meets every hash in %s: %d in all.",
			build, words.Count(r.Matches, "match"), r.Hashes)
	case r.Hashes == 0:
		return fmt.Sprintf("This is %s, and it is incomplete: it meets no recorded hash.", build)
	}
	return fmt.Sprintf("This is %s, and it is incomplete. It meets %s, and plays %d of %s to the end.",
		build, hashes, r.Matches, words.Count(r.Matches+len(r.Problems), "match"))
}

func learnedFingerprint(r *learn.Result) string {
	the := func(names []string) string { return "the " + strings.Join(names, " and the ") }
	const unknown = " So the build has more changes than were found: " +
		"in figures that no match exercised, or in rules that novarec lacks."
	switch {
	case len(r.Confirmed)+len(r.Unconfirmed) == 0 || r.Played == 0:
		return ""
	case len(r.Confirmed) == 0:
		return "The figures give neither hash of the fingerprint." + unknown
	case len(r.Unconfirmed) > 0:
		return "The figures give " + the(r.Confirmed) + " of the fingerprint, but not " +
			the(r.Unconfirmed) + "." + unknown
	}
	text := "The figures give both hashes of the fingerprint, which confirms every figure of a unit or building."
	if slices.ContainsFunc(r.Changes, func(c learn.Change) bool { return !c.IsConfirmed }) {
		text += " Those hashes do not cover most other rules."
	}
	return text
}

// changeEvidence says what shows a change, and what else would fit.
func changeEvidence(c learn.Change, r *learn.Result) string {
	const mostRivals = 4
	p := c.Parameter
	var text string
	switch c.Source {
	case learn.FromUser:
		return "It was given with --rule."
	case learn.FromState:
		return "The stored entities show it."
	case learn.FromFingerprint:
		return "No match exercised it; the fingerprint gives the value."
	case learn.FromPlay:
		text = "It first mattered at " + words.Tick(c.FirstTick)
		if r.Matches+len(r.Problems) > 1 {
			text += " of " + c.File
		}
	}
	var others []string
	for _, value := range c.Others {
		others = append(others, ruleValue(p, value))
	}
	switch {
	case c.IsConfirmed:
		text += ", and the fingerprint confirms the value."
	case c.Low < c.High:
		text += fmt.Sprintf(". Values from %s to %s fit.", ruleValue(p, c.Low), ruleValue(p, c.High))
	case others != nil:
		text += ". Other values that fit: " + strings.Join(others, "; ") + "."
	default:
		text += ". No other value fits."
	}
	if len(c.Rivals) > 0 {
		text += " In its place, " + strings.Join(words.Names(firstFew(c.Rivals, mostRivals)), " or ") + " fits too."
	}
	if c.IsOdd {
		text += " The value is odd, so it may stand in for another change."
	}
	if p.Site != nil && !p.IsSwitch() {
		text += " The name is of a point in novarec's own code. If a later release refuses it, learn the build again."
	}
	return text
}

// Unexplained says what learning could not explain in one match, and what to suspect.
func Unexplained(p *learn.Problem, base *builds.Build) string {
	if p.IsLeftOut || p.Error.Tick == nil {
		return p.Error.Error()
	}
	text := fmt.Sprintf("At %s, %s.", words.Tick(*p.Error.Tick), p.Error.Message)
	switch {
	case p.FitsBase:
		return text + fmt.Sprintf(" Build %s plays the whole match, so it is probably not of the new build.", base)
	case p.Heals:
		return text + " It meets a later hash all the same, so the file may have been altered here."
	case p.Doubted != nil:
		return text + fmt.Sprintf(" The change %s would meet it, but acts on one command alone: %s at tick %d. "+
			"That command may have been altered, so the change was left out. Add it with --rule if it is real.",
			p.Doubted, words.Order(*p.Command), p.Command.TargetTick())
	case p.Terrain > 0:
		return text + " The terrain is the likely cause."
	}
	text += fmt.Sprintf(" No change that novarec tried explains what happened after tick %d.", p.Since)
	if len(p.Suspects) > 0 {
		text += " " + suspects(p) + " Several of them may have changed at once."
	}
	if len(p.AtWork) == 0 {
		return text + " A relay recording of the match, or snapshots of those ticks, would narrow it down."
	}
	return text + " There may be new code in a system that was at work then (" +
		strings.Join(words.Names(p.AtWork), ", ") + "), or the file was altered."
}

func suspects(p *learn.Problem) string {
	const mostSystems, mostRules = 3, 3
	var parts []string
	for _, system := range firstFew(p.SuspectedSystems(), mostSystems) {
		var names []string
		for _, suspect := range p.Suspects {
			if suspect.System == system && len(names) < mostRules {
				names = append(names, suspect.Name)
			}
		}
		parts = append(parts, fmt.Sprintf("%s (%s)", system, strings.Join(names, ", ")))
	}
	return "The suspects are the rules that first come into play in those ticks: " + words.And(parts) + "."
}

func unexercised(u *learn.Unexercised) string {
	if u == nil {
		return ""
	}
	lines := []string{
		"What the matches never exercised may have changed unseen: any logic that they missed, and these.",
	}
	add := func(label string, names []string) {
		if len(names) > 0 {
			lines = append(lines, label+": "+strings.Join(names, ", ")+".")
		}
	}
	add("Commands", words.Names(u.Commands))
	add("Units and buildings", words.Names(u.Definitions))
	var figures []string
	for _, p := range u.Figures {
		figures = append(figures, p.Name)
	}
	add("Figures", figures)
	if u.IsPartial {
		lines = append(lines, "The matches are long, so not every figure was tried.")
	}
	return strings.Join(lines, "\n")
}
