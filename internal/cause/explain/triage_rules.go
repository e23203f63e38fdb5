package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/sim"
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
	c.Kind, c.Class, c.Rule = "build", "build: before "+h.Parting.Name, h.Decisive
	c.Description = fmt.Sprintf("slot %d ran %s, and slot %d %s. Since %s, %s", client.Slot, buildNames(client.Builds),
		1-client.Slot, buildNames(r.Clients[1-client.Slot].Builds), h.Parting, h.Parting.Change)
}

func buildSection(r *analysis.Result, c *analysis.Client, h search.OtherBuild) Section {
	change := fmt.Sprintf("Since build %s of %s, %s.", h.Parting, h.Parting.Date, h.Parting.Change)
	if h.Decisive != nil {
		change += fmt.Sprintf(" Slot %d has %s.", c.Slot, h.Decisive)
	}
	return Section{Title: "The change between the builds", Paragraphs: slices.Concat(
		[]string{
			change, fmt.Sprintf("With those two builds, %sboth clients' states come out exactly.", checkpointsAnd(r)),
		},
		parting(c, fmt.Sprintf("On slot %d", 1-c.Slot)),
		[]string{"Give both players one build. " +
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

func ruleSection(r *analysis.Result, c *analysis.Client, h search.ChangedRule) Section {
	rule := fmt.Sprintf("%s. With that one change, %sslot %d's state come out exactly.",
		capitalised(changedRule(h)), checkpointsAnd(r), c.Slot)
	if r.Verified == 0 {
		rule = strings.Replace(rule, "state come out", "state comes out", 1)
	}
	if h.Contrived {
		rule += " Nobody is likely to have written that value, so the real change may be another with the same effect."
	}
	return Section{Title: "The rule", Paragraphs: slices.Concat(
		[]string{rule}, parting(c, "In the clean run"), []string{lookIn(h.Parameter.Place)},
	)}
}

func changedRule(h search.ChangedRule) string {
	text := strings.TrimSuffix(RuleChange(h.Change, h.Was), ".")
	if p := h.Parameter; p.IsNumber() && h.Low != h.High {
		text += fmt.Sprintf(" (any value from %s%s to %s%s fits)", p.Format(h.Low), p.Unit, p.Format(h.High), p.Unit)
	}
	if len(h.Others) > 0 {
		text += fmt.Sprintf(" (%s fits too", RuleValue(h.Parameter, h.Others[0]))
		if len(h.Others) > 1 {
			text += ", as well as " + words.Count(len(h.Others)-1, "more value")
		}
		text += ")"
	}
	return text
}

// parting tells the first tick that came out differently, by its events where they differ, and else by its fields.
func parting(c *analysis.Client, clean string) []string {
	p := c.Parting
	if p == nil {
		return nil
	}
	lead := fmt.Sprintf("It first mattered at %s", words.Tick(p.Clean.Tick))
	ours, theirs := p.FirstDifferingEvents()
	if ours == nil && theirs == nil {
		if record := p.Order(); record != nil {
			lead += ", on " + commandName(*record)
		}
		return []string{lead + partingField(c)}
	}
	tell := func(m *analysis.Moment, e *sim.Event) string {
		if e == nil {
			return "that does not happen."
		}
		return eventSentence(m, *e)
	}
	if tell(p.Client, theirs) == tell(p.Clean, ours) { // the events differ in something that no sentence tells
		return []string{lead + partingField(c)}
	}
	sides := []string{
		fmt.Sprintf("- On slot %d: %s", c.Slot, tell(p.Client, theirs)),
		fmt.Sprintf("- %s: %s", clean, tell(p.Clean, ours)),
	}
	if theirs == nil {
		slices.Reverse(sides)
	}
	return append([]string{lead + ":"}, sides...)
}

func partingField(c *analysis.Client) string {
	p := c.Parting
	if len(p.Differences) == 0 {
		return "."
	}
	d := p.Differences[0]
	expected, actual := d.Values()
	return fmt.Sprintf(": on slot %d, %s became %s, not %s.",
		c.Slot, fieldName(d.Field(), d.Subject(p.Clean.State, p.Client.State)), actual, expected)
}

// nearestRule tells of the change to a system that came closest to a client which no rule reproduces.
func nearestRule(r *analysis.Result, c *analysis.Client, near *search.Near) []string {
	if near == nil || near.Touched == 0 {
		return nil
	}
	// A rule that mattered before an agreed checkpoint cannot have this value, so to name it would mislead.
	// So would one that explains under a tenth, or under half when a one-off fault explains all.
	if !near.IsNew || 10*near.Reproduced < near.Of || len(c.Causes) > 0 && 2*near.Reproduced < near.Of {
		return []string{"A change to it can reach " + shareOfFields(near.Touched, near.Of) + "."}
	}
	const text = "Its rule %s first mattered after tick %d, and setting it to %s reproduces %s."
	p := near.Change.Parameter
	reproduced := shareOfFields(near.Reproduced, near.Of)
	return []string{fmt.Sprintf(text, p.Name, r.Window.First, p.Format(near.Change.Value), reproduced)}
}

func shareOfFields(count, of int) string {
	if of == 1 {
		return "the one differing field"
	}
	return fmt.Sprintf("%d of the %d differing fields", count, of)
}

// sharedRules tells of the changes that both clients have.
func sharedRules(r *analysis.Result) (paragraphs []string) {
	for _, shared := range r.SharedRules {
		paragraphs = append(paragraphs, fmt.Sprintf(
			"Both clients ran a build that novarec does not know: build %s with another %s rule. %s. "+
				"It first mattered at tick %d. The re-simulation has that change too, as with --rule %s.",
			r.Build, shared.Parameter.System, changedRule(shared.ChangedRule), shared.FirstTick, shared.Change))
	}
	return paragraphs
}
