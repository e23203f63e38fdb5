package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// unprovenSection says what is known of a client that nothing reproduces.
func unprovenSection(r *analysis.Result, c *analysis.Client) Section {
	effect := finalEffect(r, c)
	if first := c.FirstWrong; first != nil {
		effect = fmt.Sprintf("Its snapshots first differ at tick %d: %s.", first.Clean.Tick,
			fieldEffect(r, first.Differences[0], first.Clean.State, first.Client.State, first.Before))
	}
	return Section{Title: "No cause is proven", Paragraphs: []string{
		fmt.Sprintf("Nothing that was tried reproduces slot %d. %s", c.Slot, effect), places.LookAt(r.PlacesOf(c)),
	}}
}

// systemsSection ranks the systems when no rule is proven, each with its best evidence.
func systemsSection(r *analysis.Result, c *analysis.Client) Section {
	const listed, mostSentences = 3, 2
	s := Section{Kind: Conclusion, Title: "The likeliest systems"}
	if len(r.Suspects()) > 1 && len(c.Causes) == 0 { // one screen has no room for two such lists
		s.Kind, s.Title = Detail, fmt.Sprintf("%s (slot %d)", s.Title, c.Slot)
	}
	systems := c.Systems()
	if len(systems) == 1 && systems[0] != rules.Outside { // the places say as much
		return s
	}
	for _, system := range firstFew(systems, listed) {
		evidence := firstFew(systemEvidence(r, c, system), mostSentences)
		evidence = slices.Insert(evidence, 0, capitalised(system.String())+".")
		s.Paragraphs = append(s.Paragraphs, "- "+strings.Join(evidence, " "))
	}
	return s
}

// systemEvidence lists what speaks for a system, the most telling first.
func systemEvidence(r *analysis.Result, c *analysis.Client, system rules.System) (sentences []string) {
	if system == rules.Outside {
		for _, signature := range c.Signatures {
			sentences = append(sentences, capitalised(interference(signature, c.State))+".")
		}
	}
	var suspect search.Suspect
	if at := slices.IndexFunc(c.Suspected, func(s search.Suspect) bool { return s.System == system }); at >= 0 {
		suspect = c.Suspected[at]
	}
	// A change that breaks an agreed checkpoint would mislead, and so would one that explains little.
	if near := suspect.Closest; near != nil && near.IsNew && 10*near.Reproduced >= near.Of {
		sentences = append(sentences, fmt.Sprintf("A change in %s reproduces %s.",
			near.Change.Parameter.Places()[0].Method, shareOfFields(near.Reproduced, near.Of)))
	}
	if written := fieldsWrittenBy(c, system); len(written) > 0 && system == rules.Outside {
		sentences = append(sentences, fmt.Sprintf("No rule writes %s.", words.And(written)))
	} else if len(written) > 0 {
		sentences = append(sentences, fmt.Sprintf("It writes %s.", words.And(written)))
	}
	for _, clue := range suspect.Clues {
		sentences = append(sentences, clueSentence(r, clue))
	}
	if near := suspect.Closest; near != nil && len(sentences) == 0 {
		return []string{"A change to it can reach " + shareOfFields(near.Touched, near.Of) + "."}
	}
	return sentences
}

func shareOfFields(count, of int) string {
	if of == 1 {
		return "the one differing field"
	}
	return fmt.Sprintf("%d of the %d differing fields", count, of)
}

// fieldsWrittenBy names the first few kinds of differing field that a system writes.
func fieldsWrittenBy(c *analysis.Client, system rules.System) (names []string) {
	const listed = 3
	for _, d := range c.RealDifferences() {
		f := d.Field()
		name, _, _ := strings.Cut(f.Path.Name, ".")
		switch {
		case f.Unit == state.FogName:
			name = "the fog"
		case f.Block == nova.BlockEntities && (!f.Changeable() || name == ""):
			name = "which entities exist"
		}
		if name != "" && !slices.Contains(names, name) && slices.Contains(f.Writers(), system) && len(names) < listed {
			names = append(names, name)
		}
	}
	return names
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
