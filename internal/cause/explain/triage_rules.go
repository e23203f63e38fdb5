package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/play/words"
)

// buildNames gives "build adff15f", or "build 4cdcf07 or 75973d3 (the testers' package 4053c15)".
func buildNames(list []*builds.Build) string {
	const mostNamed = 4
	if len(list) > mostNamed && len(builds.Between(list[0], list[len(list)-1])) == len(list)-1 {
		return fmt.Sprintf("any build from %s to %s", list[0], list[len(list)-1])
	}
	names := builds.Names(list)
	for i, build := range list {
		if build.Package != "" {
			names[i] += fmt.Sprintf(" (the testers' package %s)", build.Package)
		}
	}
	if last := len(names) - 1; last > 0 {
		return fmt.Sprintf("build %s or %s", strings.Join(names[:last], ", "), names[last])
	}
	return "build " + names[0]
}

func (c *Cause) describeBuild(r *analysis.Result, client *analysis.Client, h search.OtherBuild) {
	c.Kind, c.Class, c.Rule = "build", "build: before "+h.ChangedIn.Name, h.Decisive
	c.Description = fmt.Sprintf("slot %d ran %s, and slot %d %s. %s", client.Slot, buildNames(client.Builds),
		1-client.Slot, buildNames(r.Clients[1-client.Slot].Builds), buildChange(h.ChangedIn))
}

// buildChange says what is new in a build, with no full stop.
func buildChange(b *builds.Build) string {
	if b.IsBuiltIn() {
		return fmt.Sprintf("Since build %s of %s, %s", b, b.Date, b.Change)
	}
	return fmt.Sprintf("Build %s has this change: %s", b, strings.TrimSuffix(b.Change, "."))
}

func buildSection(r *analysis.Result, c *analysis.Client, h search.OtherBuild, cause Cause) Section {
	change := buildChange(h.ChangedIn) + "."
	if h.Decisive != nil {
		change += fmt.Sprintf(" Slot %d has %s.", c.Slot, h.Decisive)
	}
	return Section{Title: "The change between the builds", Paragraphs: slices.Concat(
		[]string{
			change, fmt.Sprintf("With those two builds, %sboth clients' states come out exactly.", checkpointsAnd(r)),
		},
		effectParagraphs(r, c, "It first mattered", cause.effect),
		[]string{places.LookAt(cause.Places), "Give both players one build. " +
			"The relay let them play because the fingerprint does not cover this rule."},
	)}
}

// checkpointsAnd gives "all 28 checkpoints and ", or nothing if none was checked.
func checkpointsAnd(r *analysis.Result) string {
	switch r.Verified {
	case 0:
		return ""
	case 1:
		return "the checkpoint and "
	}
	return fmt.Sprintf("all %d checkpoints and ", r.Verified)
}

// comeOut gives "all 28 checkpoints and slot 1's state come".
func comeOut(r *analysis.Result, c *analysis.Client) string {
	if r.Verified == 0 {
		return fmt.Sprintf("slot %d's state comes", c.Slot)
	}
	return fmt.Sprintf("%sslot %d's state come", checkpointsAnd(r), c.Slot)
}

func ruleSection(r *analysis.Result, c *analysis.Client, h search.ChangedRule, cause Cause) Section {
	exact := "With that one change, " + comeOut(r, c) + " out exactly."
	switch {
	case h.Contrived:
		exact += " Nobody is likely to have written that value, so the real change may be another with the same effect."
	case search.IsFingerprinted(h.Change):
		exact += " The fingerprint covers this, so it was changed after the handshake, or the real change is another " +
			"with the same effect."
	}
	look := places.LookAt(cause.Places)
	if h.Parameter.Site != nil {
		exact += otherEdits(c, h)
	}
	// A generated change with no sentence of its own is known by its effect.
	if h.Parameter.Site != nil && h.Parameter.Format(h.Value) != "off" {
		return Section{Title: "The change", Paragraphs: append(
			effectParagraphs(r, c, fmt.Sprintf("Slot %d first differed", c.Slot), cause.effect),
			"novarec gets that effect with one small edit to its own code: "+h.Describe()+
				". The real edit may read differently. "+exact, look)}
	}
	return Section{Title: "The rule", Paragraphs: slices.Concat(
		[]string{capitalised(changedRule(h, reference(r))) + ". " + exact},
		effectParagraphs(r, c, "It first mattered", cause.effect), []string{look},
	)}
}

// otherEdits is a sentence, after a space, on what else fits in the method of a generated change. It may be empty.
func otherEdits(c *analysis.Client, h search.ChangedRule) string {
	switch others := c.Edits[h.Parameter.Places()[0].Method] - 1; {
	case others == 1:
		return " One other edit to that method fits too."
	case others > 1:
		return fmt.Sprintf(" %d other edits to that method fit too.", others)
	}
	return ""
}

func (c *Cause) describeRule(r *analysis.Result, h search.ChangedRule) {
	c.Kind, c.Class, c.Rule = "rule", "rule: "+h.Parameter.Name, &h.Change
	c.Description = changedRule(h, reference(r))
	if h.Parameter.Site != nil && c.effect != nil {
		c.Class = "rule: " + c.Places[0].Method
		c.Description = fmt.Sprintf("%s. %s", effectClause(r, c.effect), c.Description)
	}
}

func changedRule(h search.ChangedRule, reference string) string {
	text := strings.TrimSuffix(RuleDifference(h.Change, h.Was, reference), ".")
	if p := h.Parameter; p.IsNumber() && h.Low != h.High {
		text += fmt.Sprintf(" (any value from %s%s to %s%s fits)", p.Format(h.Low), p.Unit, p.Format(h.High), p.Unit)
	}
	if len(h.Others) > 0 {
		text += fmt.Sprintf(" (%s fits too", ruleValue(h.Parameter, h.Others[0]))
		if len(h.Others) > 1 {
			text += ", as well as " + words.Count(len(h.Others)-1, "more value")
		}
		text += ")"
	}
	return text
}
