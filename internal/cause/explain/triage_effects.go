package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
)

// effectClause tells what a client first did differently: by a command's result, else by an event, else by a field.
func effectClause(r *analysis.Result, e *analysis.Effect) string {
	if i, found := e.CommandWithOtherResult(); found {
		return commandEffect(r, e, i)
	}
	switch client, clean := differingEvents(e); {
	case client != "" && clean != "":
		return fmt.Sprintf("%s, where in %s %s", asClause(client), reference(r), asClause(clean))
	case client != "":
		return fmt.Sprintf("%s, which does not happen in %s", asClause(client), reference(r))
	case clean != "":
		return fmt.Sprintf("it lacks an event that %s has (%s)", reference(r), asClause(clean))
	case len(e.Differences) == 0:
		return "the state differs only in the bookkeeping of commands"
	}
	d := e.Differences[0]
	field := fieldEffect(r, d, e.Clean.State, e.Client.State, e.Before)
	if event := e.Event(); event != nil && event.Kind == sim.Ordered {
		return fmt.Sprintf("on %s, %s", commandName(e.Client.Commands[event.Command]), field)
	} else if event != nil {
		return fmt.Sprintf("%s, and %s", asClause(eventSentence(e.Client, *event)), field)
	}
	return field
}

// effectParagraphs dates an effect. Two events that differ get a line each, so that the eye can compare them.
func effectParagraphs(r *analysis.Result, c *analysis.Client, lead string, e *analysis.Effect) []string {
	if e == nil {
		return nil
	}
	lead += " at " + words.Tick(e.Clean.Tick) + ":"
	_, isOfCommand := e.CommandWithOtherResult()
	if client, clean := differingEvents(e); client != "" && clean != "" && !isOfCommand {
		return []string{lead, fmt.Sprintf("- On slot %d: %s", c.Slot, client), "- In " + reference(r) + ": " + clean}
	}
	return []string{lead + " " + effectClause(r, e) + "."}
}

// differingEvents has a sentence for each side's first event of its own. Both are empty if they would read the same.
func differingEvents(e *analysis.Effect) (client, clean string) {
	ours, theirs := e.FirstDifferingEvents()
	if theirs != nil {
		client = eventSentence(e.Client, *theirs)
	}
	if ours != nil {
		clean = eventSentence(e.Clean, *ours)
	}
	if client == clean {
		return "", ""
	}
	return client, clean
}

// asClause makes a clause of an event's sentence. The name of an entity keeps its capital.
func asClause(sentence string) string {
	if first, _, _ := strings.Cut(sentence, " "); slices.Contains([]string{"Slot", "The", "On", "An", "A"}, first) {
		sentence = strings.ToLower(sentence[:1]) + sentence[1:]
	}
	return strings.TrimSuffix(sentence, ".")
}

func commandEffect(r *analysis.Result, e *analysis.Effect, index int) string {
	ours, theirs := e.FirstDifferingEvents()
	onClient, inClean := "was not run", "applies it"
	if theirs != nil {
		onClient = "was applied"
		if result := command.Result(theirs.Amount); result != command.Applied {
			onClient = fmt.Sprintf("was refused (%s)", result)
		}
	}
	if result := command.Result(ours.Amount); result != command.Applied {
		inClean = fmt.Sprintf("refuses it (%s)", result)
	}
	return fmt.Sprintf("%s %s, where %s %s", commandName(e.Clean.Commands[index]), onClient, reference(r), inClean)
}

// fieldEffect gives "the cooldown of BasicInfantry #18 stayed 0, where build adff15f has 9".
// Without the state before, it says only what the field is.
func fieldEffect(r *analysis.Result, d state.Difference, clean, client, before *state.State) string {
	f, subject := d.Field(), d.Subject(clean, client)
	name := spokenField(f, subject)
	switch {
	case f.Is(state.Presence) && d.B != nil && d.B.Raw == 0:
		return fmt.Sprintf("%s is missing, where %s has it", subject, reference(r))
	case f.Is(state.Presence):
		return fmt.Sprintf("%s exists, where %s does not have it", subject, reference(r))
	case d.B == nil:
		return fmt.Sprintf("%s is missing, where %s has %s", name, reference(r), d.A.Value())
	case d.A == nil:
		return fmt.Sprintf("%s is %s, where %s has no such field", name, d.B.Value(), reference(r))
	}
	verb := "is"
	if before != nil {
		verb = "became"
		if old, existed := new(state.Encoder).Find(before, f); existed && old.Equals(d.B) {
			verb = "stayed"
		}
	}
	return fmt.Sprintf("%s %s %s, where %s has %s", name, verb, spokenValue(d.B), reference(r), spokenValue(d.A))
}

// spokenValue says "none" for the numbers that stand for no cell and no entity.
func spokenValue(f *state.Field) string {
	switch name := f.Path.Name; {
	case strings.Contains(name, "_cell.") && f.Raw == int64(state.NoCell.X), name == "attack_target.index" && f.Raw < 0:
		return "none"
	case name == "attack_target.index":
		return fmt.Sprint("#", f.Raw)
	}
	return f.Value().String()
}

// spokenField is fieldName in the words that players use, where the stored name is not already that.
func spokenField(f *state.Field, of string) string {
	name, isKnown := map[string]string{
		"position_x": "x position", "position_y": "y position", "rotation": "heading", "current_health": "health",
		"weapon_cooldown_ticks": "cooldown", "cargo_ae": "cargo", "harvest_field_id": "harvest field",
		"attack_target.index": "attack target", "credits": "balance", "progress": "progress",
		"remaining":     "reserve",
		"target_cell.x": "target column", "target_cell.y": "target row",
		"goal_cell.x": "goal column", "goal_cell.y": "goal row",
	}[f.Path.Name]
	if !isKnown || of == "" {
		return fieldName(f, of)
	}
	return "the " + name + " of " + of
}

// finalEffect tells the first of a client's differences at the desync.
func finalEffect(r *analysis.Result, c *analysis.Client) string {
	return fmt.Sprintf("At tick %d, %s.", r.Window.Last,
		fieldEffect(r, c.RealDifferences()[0], r.Window.End(), c.ComparableState(), nil))
}
