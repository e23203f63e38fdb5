package explain

import (
	"fmt"
	"maps"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/play/words"
)

// causeHeadline says what a client that differs did, as in "ran different combat code".
func causeHeadline(c *analysis.Client) string {
	if len(c.Causes) == 0 || c.Causes[0].Rule().Parameter == nil {
		return "diverged"
	}
	first := c.Causes[0].Rule().Parameter
	system := first.System.String() + " "
	if slices.ContainsFunc(c.Causes, func(f search.Finding) bool {
		return f.IsEqualOf(c.Causes[0]) && f.Rule().Parameter != nil && f.Rule().Parameter.System != first.System
	}) {
		system = ""
	}
	if first.Site != nil {
		return "ran different " + system + "code"
	}
	return "ran a different " + system + "rule"
}

// causeSections say for each client that differs what explains it, and no more than was shown.
func causeSections(r *analysis.Result) (all []Section) {
	for _, c := range r.Suspects() {
		causes := causesOf(r, c)
		if len(causes) == 0 {
			continue
		}
		sections := []Section{unprovenSection(r, c), systemsSection(r, c)}
		if causes[0].Finding != nil {
			sections = provenSections(r, c, causes)
		}
		sections[0].Kind = Conclusion
		switch {
		case r.Verdict == analysis.Undetermined:
			sections[0].Title = fmt.Sprintf("Lead: this would give the state hash of slot %d", c.Slot)
		case len(r.Suspects()) > 1:
			sections[0].Title += fmt.Sprintf(" (slot %d)", c.Slot)
		}
		for _, s := range sections {
			s.Paragraphs = withoutEmpty(s.Paragraphs)
			all = append(all, s)
		}
	}
	return all
}

func isOfRules(cause Cause) bool { return cause.Kind == "rule" || cause.Kind == "build" }

// restates reports whether a cause only writes the difference into the state.
func restates(cause Cause) bool { return cause.Finding.Overwrites && cause.Field != nil }

func provenSections(r *analysis.Result, c *analysis.Client, causes []Cause) (sections []Section) {
	first := causes[0]
	var equals []Cause
	lesser := Section{Kind: Conclusion, Title: "Less likely, with the same result"}
	for i, cause := range causes {
		switch {
		case i > 0 && restates(cause) && !restates(first) && first.Field == nil:
		case i == 0 || cause.Finding.IsEqualOf(*first.Finding) && !restates(first):
			equals = append(equals, cause)
		default:
			lesser.Paragraphs = append(lesser.Paragraphs, listItem(r, c, cause))
		}
	}
	if more := unlistedMethods(c, causes); len(equals) > 1 || first.Kind == "rule" && len(more) > 0 {
		alternatives := equalsSection(r, c, equals, more)
		sections = []Section{sharedEffect(r, c, equals), checksSection(equals), alternatives, lesser}
	} else {
		sections = []Section{soleCause(r, c, first), checksSection(equals), lesser}
	}
	if !isOfRules(first) && first.Kind != "outside" && first.Finding.Command() == nil {
		sections = append(sections, systemsSection(r, c))
	}
	return append(sections, writesSection(r, c))
}

func soleCause(r *analysis.Result, c *analysis.Client, cause Cause) Section {
	exact := fmt.Sprintf("With that put in, slot %d's state comes out exactly.", c.Slot)
	switch h := cause.Finding.Hypothesis.(type) {
	case search.OtherBuild:
		return buildSection(r, c, h, cause)
	case search.ChangedRule:
		return ruleSection(r, c, h, cause)
	case search.Interference:
		return Section{
			Title:      "Interference from outside the simulation",
			Paragraphs: []string{dated(cause), exact, lookOutside(cause.Places)},
		}
	}
	if restates(cause) {
		return Section{Title: "What differs", Paragraphs: []string{
			capitalised(cause.Description) + ".",
			fmt.Sprintf("Nothing else followed from it, so the files do not show how it came about. It arose %s.",
				When(cause)),
			places.LookAt(cause.Places),
		}}
	}
	return Section{
		Title:      "A one-off fault that is enough to reproduce it",
		Paragraphs: []string{dated(cause), exact + " Changed code can look the same.", places.LookAt(cause.Places)},
	}
}

// lookOutside sends the reader to the code around the simulation, with the method that it would have to call.
func lookOutside(called []places.Place) string {
	if len(called) == 0 {
		return "Look in Gameplay/ and Presentation/."
	}
	return fmt.Sprintf("Look in Gameplay/ and Presentation/ for code that reaches %s.", called[0].Method)
}

// sharedEffect leads with what several causes have in common, which is all that the files show.
func sharedEffect(r *analysis.Result, c *analysis.Client, equals []Cause) Section {
	s, first := Section{Title: "What happened"}, equals[0]
	differs := func(other Cause) bool {
		return other.effect == nil || other.FirstTick != first.FirstTick ||
			len(search.Differences(first.effect.Client.State, other.effect.Client.State)) > 0
	}
	ofCommand := slices.IndexFunc(equals, func(cause Cause) bool { return cause.Finding.Command() != nil })
	switch {
	case ofCommand > 0 && first.Command == nil:
		cause := equals[ofCommand]
		s.Paragraphs = []string{fmt.Sprintf("Slot %d has the state that it would have if, %s, %s.",
			c.Slot, When(cause), cause.Description)}
	case first.effect != nil && (ofCommand >= 0 || !slices.ContainsFunc(equals[1:], differs)):
		s.Paragraphs = effectParagraphs(r, c, fmt.Sprintf("Slot %d first differed", c.Slot), first.effect)
	default:
		s.Paragraphs = []string{finalEffect(r, c)}
	}
	return s
}

func equalsSection(r *analysis.Result, c *analysis.Client, equals []Cause, more []string) Section {
	s := Section{Kind: Conclusion, Title: "Causes that fit equally well"}
	outcome := fmt.Sprintf("slot %d's state comes", c.Slot)
	if equals[0].Kind == "rule" {
		outcome = comeOut(r, c)
	}
	s.Paragraphs = []string{"With any one of these, " + outcome + " out exactly."}
	var look [][]places.Place
	for _, cause := range equals {
		s.Paragraphs = append(s.Paragraphs, listItem(r, c, cause))
		look = append(look, cause.Places)
	}
	const mostNamed = 3
	if len(more) > mostNamed+1 {
		more = append(more[:mostNamed], words.Count(len(more)-mostNamed, "more method"))
	}
	if len(more) > 0 {
		s.Paragraphs = append(s.Paragraphs, "- Small edits in "+words.And(more)+".")
	}
	s.Paragraphs = append(s.Paragraphs, places.LookAt(search.Interleave(look...)))
	return s
}

// unlistedMethods ranks the methods in which an edit fits, and to which none of the causes points.
func unlistedMethods(c *analysis.Client, causes []Cause) []string {
	methods := slices.DeleteFunc(slices.Sorted(maps.Keys(c.Edits)), func(method string) bool {
		return slices.ContainsFunc(causes, func(cause Cause) bool {
			return cause.Kind == "rule" && slices.Contains(places.Methods(cause.Places), method)
		})
	})
	slices.SortStableFunc(methods, func(a, b string) int { return c.Edits[b] - c.Edits[a] })
	return methods
}

// listItem tells one of several causes in a line.
func listItem(r *analysis.Result, c *analysis.Client, cause Cause) string {
	switch h := cause.Finding.Rule(); {
	case h.Parameter != nil && h.Parameter.Site != nil:
		return fmt.Sprintf("- In %s, %s.%s", h.Parameter.Places()[0], h.Describe(), otherEdits(c, h))
	case h.Parameter != nil:
		return fmt.Sprintf("- %s (%s).", capitalised(changedRule(h, reference(r))), h.Parameter.Name)
	case restates(cause):
		return "- " + capitalised(cause.Description) + "."
	}
	return "- " + dated(cause)
}

// checksSection shows the checks of a command that the clients treated differently, so that a close one stands out.
func checksSection(causes []Cause) Section {
	s := Section{Title: "The checks of that command in the clean run"}
	if at := slices.IndexFunc(causes, func(c Cause) bool { return len(c.Checks) > 0 }); at >= 0 {
		for _, line := range causes[at].Checks {
			s.Paragraphs = append(s.Paragraphs, "- "+line)
		}
	}
	return s
}

// When gives "at tick 7" or "at one of ticks 7 to 9".
func When(cause Cause) string {
	if cause.LastTick > cause.FirstTick {
		return fmt.Sprintf("at one of ticks %d to %d", cause.FirstTick, cause.LastTick)
	}
	return fmt.Sprintf("at tick %d", cause.FirstTick)
}

// dated makes a sentence of a one-off cause and its ticks.
func dated(cause Cause) string { return capitalised(When(cause)) + ", " + cause.Description + "." }
