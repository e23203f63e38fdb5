// Package explain puts typed findings and events into English. It is the one place where their wording is chosen.
package explain

import (
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
)

// A Triage is the whole account of one match, for any format to lay out.
type Triage struct {
	// Name tells the match from the others of its batch, and Class is what the totals group it by.
	Name, Class string
	// Summary is the conclusion, in paragraphs. The first is the headline.
	Summary  []string
	Sections []Section
	// IsUnproven marks a match that is undetermined, or diverged with no proven cause.
	// Its details are only leads, so a terminal keeps it short.
	IsUnproven bool
}

// Match gives the account of a match.
func Match(r *analysis.Result) Triage {
	sections := slices.Concat(
		[]Section{needsSection(r), requestSection(r), suspectsSection(r)}, causeSections(r), differenceSections(r),
		[]Section{flightSection(r), orderSection(r), learnedSection(r)},
		[]Section{{Title: "To see more", Lines: suggestions(r)}, {Title: "Files", Lines: fileNames(r)}},
	)
	sections = slices.DeleteFunc(sections, func(s Section) bool {
		return len(s.Paragraphs)+len(s.Rows)+len(s.Lines) == 0
	})
	hasCause := func(c *analysis.Client) bool { return len(c.Causes) > 0 }
	return Triage{
		Name: r.Name, Class: strings.Join(classesOf(r), "; "), Summary: Summary(r), Sections: sections,
		IsUnproven: r.Verdict == analysis.Undetermined ||
			r.Verdict == analysis.Diverged && !slices.ContainsFunc(r.Clients[:], hasCause),
	}
}

func fileNames(r *analysis.Result) (names []string) {
	for _, f := range r.Files() {
		names = append(names, f.Name)
	}
	return names
}
