package explain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Cause is one explanation of a client's state, in words.
type Cause struct {
	Slot nova.Slot
	// Finding is nil if nothing reproduces the client. The cause then only names the first difference.
	Finding             *search.Finding
	FirstTick, LastTick nova.Tick
	Field               *state.Field
	Entity              *int
	System              rules.System
	// Rule is the client's value of the rule in which it differs from the clean run, or nil.
	Rule *rules.Change
	// Kind is the name that scripts know it by, and Class groups like causes, as in "entities: position_x".
	Kind, Class string
	// Description is a clause, with no full stop.
	Description string
	// Checks are those that the cause's command is put through in the clean run, each with its values.
	Checks []string
	// Places are the methods of the game to look at, the likeliest first.
	Places []places.Place
	// Command is the one that the client treated differently, or nil.
	Command *command.Record

	effect *analysis.Effect
}

// Causes explains each client that differs, its likeliest cause first. An undetermined match has only proven ones.
func Causes(r *analysis.Result) (causes []Cause) {
	for _, c := range r.Suspects() {
		causes = append(causes, causesOf(r, c)...)
	}
	return causes
}

func causesOf(r *analysis.Result, c *analysis.Client) (causes []Cause) {
	for i := range c.Causes {
		causes = append(causes, provenCause(r, c, &c.Causes[i]))
	}
	if len(causes) == 0 && r.Verdict == analysis.Diverged && r.Cutoff != analysis.SearchSkipped {
		causes = append(causes, firstDifference(r, c))
	}
	return causes
}

func firstDifference(r *analysis.Result, c *analysis.Client) Cause {
	d, actual := c.RealDifferences()[0], c.ComparableState()
	cause := Cause{
		Slot: c.Slot, Field: d.Field(), Kind: "field", Class: fieldClass(d.Field()), System: c.Systems()[0],
		Description: fieldEffect(r, d, r.Window.End(), actual, nil),
		Places:      r.PlacesOf(c),
	}
	cause.FirstTick, cause.LastTick = r.Window.First+1, r.Window.Last
	if c.Trace.IsConclusive() {
		cause.FirstTick, cause.LastTick = c.Trace.Agreed+1, *c.Trace.Diverged
	}
	if d.Field().Entity >= 0 {
		cause.Entity = &d.Field().Entity
	}
	return cause
}

func provenCause(r *analysis.Result, c *analysis.Client, f *search.Finding) Cause {
	cause := Cause{Slot: c.Slot, Finding: f, FirstTick: f.FirstTick, LastTick: f.LastTick, System: c.SystemOf(f)}
	cause.Entity, cause.Command, cause.Places = f.Entity(r.Window), f.Command(), f.Places(r.Window)
	if cause.effect = c.Effects[f.Subject()]; cause.effect != nil {
		if i, found := cause.effect.CommandWithOtherResult(); found {
			cause.Command, cause.Checks = &cause.effect.Clean.Commands[i], checkLines(cause.effect.Clean.Checks[i])
		}
	}
	switch h := f.Hypothesis.(type) {
	case search.OtherBuild:
		cause.describeBuild(r, c, h)
	case search.ChangedRule:
		cause.describeRule(r, h)
	case search.Interference:
		cause.Kind, cause.Class = "outside", "outside: "+h.Subject()
		cause.Description = interference(h, c.State)
	case search.WrongField:
		cause.describeFields(r.Window.At(f.After), h)
	case search.WrongRow:
		cause.describeFields(r.Window.At(f.After), h...)
	case search.MissingEntity:
		before := r.Window.At(f.After)
		cause.Kind, cause.Class = "entity_missing", "entities: entity_missing"
		cause.Description = fmt.Sprintf("%s of slot %d went missing",
			before.EntityName(h.Index), before.Entities.Slots[h.Index].Owner)
	case search.ExtraEntity:
		cause.Kind, cause.Class = "entity_extra", "entities: entity_extra"
		cause.Description = fmt.Sprintf("%s #%d of slot %d appeared, which the clean run never spawns",
			h.Entity.Role, *cause.Entity, h.Entity.Owner)
	case search.WrongCommand:
		cause.describeCommand(r.Window, h)
	case search.AcceptedCommand:
		cause.Kind, cause.Checks = "command_accepted", checkLines(r.Window.ChecksOf(h.Record))
		cause.Description = fmt.Sprintf("%s was applied, though the clean run rejects it (%s)",
			commandName(h.Record), r.Window.ResultOf(h.Record))
	case search.OwnCommands:
		cause.Kind = "command_altered"
		cause.Description = "the client's commands diverged from the relay's, beginning with " + commandName(h.First)
	}
	if f.Varies {
		cause.Description += fmt.Sprintf(" (that is after tick %d; at some other ticks it takes other values)", f.After)
	}
	if record := f.Command(); record != nil {
		cause.Class = fmt.Sprintf("%s: %s", cause.Kind, record.Kind())
	}
	return cause
}

func (c *Cause) describeFields(before *state.State, faults ...search.WrongField) {
	var parts []string
	for _, fault := range faults {
		right, wrong := fault.Values(before)
		parts = append(parts, fieldName(&right, before.Subject(&right))+" "+deviation(fault.Edit, &right, &wrong))
		if c.Field == nil {
			c.Field = &right
		}
	}
	c.Kind, c.Class, c.Description = "field", fieldClass(c.Field), strings.Join(parts, ", and ")
	if c.Finding.Overwrites {
		c.Description = fmt.Sprintf("the difference is confined to %s, which %s: %s",
			words.Count(len(faults), "field"), writers(c.Field), c.Description)
	}
}

// writers gives "the economy and production rules write".
func writers(f *state.Field) string {
	if slices.Contains(f.Writers(), rules.Outside) {
		return "no rule writes"
	}
	return "the " + words.And(words.Names(f.Writers())) + " rules write"
}

func deviation(edit search.Edit, right, wrong *state.Field) string {
	size, direction := wrong.Raw-right.Raw, "high"
	if size < 0 {
		size, direction = -size, "low"
	}
	switch {
	case edit.Operation == search.Set || right.Unit != state.Plain && right.Unit != state.FixedPoint:
		return fmt.Sprintf("was %s instead of %s", wrong.Value(), right.Value())
	case right.Unit == state.Plain:
		return fmt.Sprintf("was %d too %s", size, direction)
	case size >= 256 && size <= math.MaxInt32:
		return fmt.Sprintf("was %s (%d raw units) too %s", nova.Fixed(size), size, direction)
	}
	return fmt.Sprintf("was %s too %s", words.Count(int(size), "raw unit"), direction)
}

// fieldName gives "position_x of Harvester #17".
func fieldName(f *state.Field, of string) string {
	switch {
	case of == "":
		return f.Path.String()
	case f.Unit == state.FogName:
		return "the fog of " + of
	case f.Path.Name == "": // entities.generations is a bare list
		return "the generation of " + of
	case f.Path.Name == "active":
		return "the existence of " + of
	}
	return f.Path.Name + " of " + of
}

func fieldClass(f *state.Field) string {
	pattern := strings.ReplaceAll(f.Path.Pattern(), "[]", "")
	return f.Block.String() + ": " + strings.TrimPrefix(pattern, f.Block.String()+".")
}

func commandName(record command.Record) string {
	return fmt.Sprintf("%s (slot %d, sequence %d)", words.Order(record), record.Slot(), record.Sequence())
}

func (c *Cause) describeCommand(w *search.Window, h search.WrongCommand) {
	var what string
	switch lag := words.Count(int(h.Lag), "tick"); {
	case h.Mishap == search.Unreceived:
		c.Kind, what = "command_skipped", "never reached the simulation"
	case h.Mishap == search.Skipped:
		c.Kind, what = "command_skipped", "was not applied"
		if w.ResultOf(h.Record) == command.Applied {
			c.Checks = checkLines(w.ChecksOf(h.Record))
		}
	case h.Mishap == search.Late && h.Lag == 0:
		c.Kind, what = "command_late", "ran after the other commands of its tick"
	case h.Mishap == search.Late:
		c.Kind, what = "command_late", "ran "+lag+" late"
	case h.Lag == 0:
		c.Kind, what = "command_repeated", "was applied twice"
	default:
		c.Kind, what = "command_repeated", "was applied again, "+lag+" after its own tick"
	}
	c.Description = commandName(h.Record) + " " + what
}

// interference says what something outside the simulation did.
func interference(h search.Interference, client *state.State) string {
	switch h := h.(type) {
	case search.RandomDraws:
		return fmt.Sprintf("the random generator, which no rule uses, was advanced by %s", words.Count(h.Count, "draw"))
	case search.FlowRequests:
		return fmt.Sprintf("%s requested that no order asked for, beginning with the one to cell %d,%d after tick %d",
			were(len(h), "flow field"), h[0].Cell.X, h[0].Cell.Y, h[0].LastUsed)
	case search.RevealedCells:
		return fmt.Sprintf("%s explored for slot %d, some of them beyond all of its sight",
			were(len(h), "cell"), h[0].Path.Row)
	case search.RevealedMap:
		return fmt.Sprintf("the whole map was explored for slot %d, beyond all of its sight", h.Slot)
	case search.ScaledStep:
		return fmt.Sprintf("every unit's step was %s times its length for %s, as if movement ran on the frame's clock",
			h.Factor, words.Count(int(h.Ticks), "tick"))
	case search.UngivenOrder:
		who := client.EntityName(h.Units[0].Index)
		if len(h.Units) > 1 {
			who += " and " + words.Count(len(h.Units)-1, "other unit")
		}
		return fmt.Sprintf("%s got an order to move to cell %d,%d that nobody gave",
			who, h.Units[0].Target.X, h.Units[0].Target.Y)
	case search.CostWrites:
		if h.Side > 0 {
			return fmt.Sprintf("%s blocked at %d,%d, with no building there",
				were(h.Side*h.Side, "cell"), h.Origin.X, h.Origin.Y)
		}
		return fmt.Sprintf("%s blocked or opened with no building behind it: the cost grid has that many writes more",
			were(int(h.Count), "cell"))
	}
	return h.String()
}

// were gives "1 cell was" or "3 cells were".
func were(n int, noun string) string {
	if n == 1 {
		return words.Count(n, noun) + " was"
	}
	return words.Count(n, noun) + " were"
}
