package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// causeSections say for each client that differs what explains it, and no more than was shown.
func causeSections(r *analysis.Result) (sections []Section) {
	for _, c := range r.Suspects() {
		causes := causesOf(r, c)
		if len(causes) == 0 {
			continue
		}
		first := causes[0]
		s := conclusion(r, c, first)
		s.Kind = Conclusion
		switch {
		case r.Verdict == analysis.Undetermined:
			s.Title = fmt.Sprintf("Lead: this would give the state hash of slot %d", c.Slot)
		case len(r.Suspects()) > 1:
			s.Title += fmt.Sprintf(" (slot %d)", c.Slot)
		}
		sections = append(sections, s, alternativesSection(first, causes[1:]), checksSection(c, first))
		if !isOfRules(first) && first.Kind != "outside" {
			sections = append(sections, systemsSection(r, c))
		}
		sections = append(sections, writesSection(r, c))
	}
	return sections
}

func isOfRules(cause Cause) bool { return cause.Kind == "rule" || cause.Kind == "build" }

func conclusion(r *analysis.Result, c *analysis.Client, cause Cause) Section {
	if cause.Finding == nil {
		return Section{Title: "No cause is proven", Paragraphs: []string{fmt.Sprintf(
			"No build, changed rule or one-off fault that was tried reproduces slot %d. At tick %d, %s.",
			c.Slot, r.Window.Last, cause.Description)}}
	}
	switch h := cause.Finding.Hypothesis.(type) {
	case search.OtherBuild:
		return buildSection(r, c, h)
	case search.ChangedRule:
		return ruleSection(r, c, h)
	case search.Interference:
		return Section{Title: "Interference from outside the simulation", Paragraphs: []string{
			dated(cause),
			fmt.Sprintf("With that put in, slot %d's state comes out exactly. No rule of the game does this.", c.Slot),
			lookIn(rules.Outside.Place()),
		}}
	}
	if cause.Finding.Overwrites && cause.Field != nil {
		return Section{Title: "What differs", Paragraphs: []string{
			capitalised(cause.Description) + ".",
			fmt.Sprintf("Nothing else followed from it, so the files do not show how it came about. It arose %s.",
				when(cause)),
		}}
	}
	return Section{Title: "A one-off fault that is enough to reproduce it", Paragraphs: []string{
		dated(cause),
		fmt.Sprintf("With that put in, slot %d's state comes out exactly. A changed rule can look the same.", c.Slot),
	}}
}

// when gives "at tick 7" or "at one of ticks 7 to 9".
func when(cause Cause) string {
	if cause.LastTick > cause.FirstTick {
		return fmt.Sprintf("at one of ticks %d to %d", cause.FirstTick, cause.LastTick)
	}
	return fmt.Sprintf("at tick %d", cause.FirstTick)
}

// dated makes a sentence of a one-off cause and its ticks.
func dated(cause Cause) string { return capitalised(when(cause)) + ", " + cause.Description + "." }

func lookIn(place string) string { return "Look in " + place + "." }

func alternativesSection(first Cause, causes []Cause) Section {
	s := Section{Kind: Conclusion, Title: "Or, with the same result"}
	for _, cause := range causes {
		switch {
		case cause.Rule != nil:
			s.Paragraphs = append(s.Paragraphs, fmt.Sprintf("- %s (%s).", capitalised(cause.Description), cause.Rule))
		case cause.Finding.Overwrites && cause.Field != nil && (isOfRules(first) || first.Kind == "outside"):
			// It would only restate the difference.
		case cause.Finding.Overwrites && cause.Field != nil:
			s.Paragraphs = append(s.Paragraphs, "- "+capitalised(cause.Description)+".")
		default:
			s.Paragraphs = append(s.Paragraphs, "- "+dated(cause))
		}
	}
	return s
}

// systemsSection ranks the systems when no rule is proven.
func systemsSection(r *analysis.Result, c *analysis.Client) Section {
	const listed = 3
	s := Section{Kind: Conclusion, Title: "Where to look, the likeliest system first"}
	systems := c.Systems()
	for _, system := range systems[:min(len(systems), listed)] {
		sentences := append(systemEvidence(r, c, system), lookIn(system.Place()))
		s.Paragraphs = append(s.Paragraphs, "- "+capitalised(system.String())+". "+strings.Join(sentences, " "))
	}
	return s
}

func systemEvidence(r *analysis.Result, c *analysis.Client, system rules.System) (sentences []string) {
	const listedFields = 3
	if system == rules.Outside {
		for _, signature := range c.Signatures {
			sentences = append(sentences, capitalised(interference(signature, c.State))+".")
		}
	}
	if len(c.Causes) > 0 && c.Causes[0].Command() != nil && c.SystemOf(&c.Causes[0]) == system {
		sentences = append(sentences, "It handles that command.")
	}
	var written []string
	for _, d := range c.RealDifferences() {
		name := fieldKind(d.Field())
		isNew := name != "" && !slices.Contains(written, name)
		if isNew && slices.Contains(d.Field().Writers(), system) && len(written) < listedFields {
			written = append(written, name)
		}
	}
	switch {
	case len(written) > 0 && system == rules.Outside:
		sentences = append(sentences, fmt.Sprintf("No rule writes %s.", words.And(written)))
	case len(written) > 0:
		sentences = append(sentences, fmt.Sprintf("It writes %s.", words.And(written)))
	}
	at := slices.IndexFunc(c.Suspected, func(s search.Suspect) bool { return s.System == system })
	if at < 0 {
		return sentences
	}
	for _, clue := range c.Suspected[at].Clues {
		sentences = append(sentences, clueSentence(r, clue))
	}
	return append(sentences, nearestRule(r, c, c.Suspected[at].Closest)...)
}

func clueSentence(r *analysis.Result, clue search.Clue) string {
	entities := fmt.Sprintf("%d of the %d entities that differ", clue.Count, clue.Of)
	if clue.Of == 1 {
		entities = "the one entity that differs"
	}
	switch clue.Kind {
	case search.LastBits:
		return "The differences are as small as a rounding."
	case search.Steered:
		return "Its flow fields steer moving units, and positions differ."
	case search.Spawned:
		return fmt.Sprintf("After tick %d, %s came into being.", r.Window.First, entities)
	case search.Ordered:
		return fmt.Sprintf("After tick %d, %s got an order.", r.Window.First, entities)
	default:
		return "A field that differs only stores a figure of the rules."
	}
}

// fieldKind names what a field is, whoever it belongs to.
func fieldKind(f *state.Field) string {
	switch {
	case f.Unit == state.FogName:
		return "the fog"
	case f.Block == nova.BlockEntities && (!f.Changeable() || f.Path.Name == ""):
		return "which entities exist"
	}
	return f.Path.Name
}
