package explain

import (
	"fmt"
	"math"
	"strings"

	"github.com/novarec/novarec/internal/analysis"
	"github.com/novarec/novarec/internal/search"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/words"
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
	// Kind is the name that scripts know it by, and Class groups like causes, as in "entities: position_x".
	Kind, Class string
	// Description is a clause, with no capital and no full stop.
	Description string
	Checks      []string
}

// Causes explains each client that differs, its likeliest cause first. An undetermined match has only proven ones.
func Causes(r *analysis.Result) (causes []Cause) {
	for _, c := range r.Suspects() {
		for i := range c.Causes {
			causes = append(causes, provenCause(r, c, &c.Causes[i]))
		}
		if len(c.Causes) == 0 && r.Verdict == analysis.Diverged && r.Cutoff != analysis.SearchSkipped {
			causes = append(causes, firstDifference(r, c))
		}
	}
	return causes
}

func firstDifference(r *analysis.Result, c *analysis.Client) Cause {
	d := c.Differences[0]
	cause := Cause{
		Slot: c.Slot, FirstTick: r.Window.First + 1, LastTick: r.Window.Last, Field: d.Field(), Kind: "field",
		Class: fieldClass(d.Field()), Description: fieldName(d.Field(), d.Subject(r.Window.End(), c.State)) + " differs",
	}
	if d.Field().Entity >= 0 {
		cause.Entity = &d.Field().Entity
	}
	return cause
}

func provenCause(r *analysis.Result, c *analysis.Client, f *search.Finding) Cause {
	cause := Cause{Slot: c.Slot, Finding: f, FirstTick: f.FirstTick, LastTick: f.LastTick, Entity: f.Entity(r.Window)}
	before := r.Window.At(f.After)
	switch h := f.Hypothesis.(type) {
	case search.WrongField:
		cause.describeFields(before, h)
	case search.WrongRow:
		cause.describeFields(before, h...)
	case search.MissingEntity:
		cause.Kind, cause.Class = "entity_missing", "entities: entity_missing"
		cause.Description = fmt.Sprintf("%s of slot %d went missing", before.EntityName(h.Index), before.Entities.Slots[h.Index].Owner)
	case search.ExtraEntity:
		cause.Kind, cause.Class = "entity_extra", "entities: entity_extra"
		cause.Description = fmt.Sprintf("%s #%d of slot %d appeared, which the clean run never spawns",
			h.Entity.Role, *cause.Entity, h.Entity.Owner)
	case search.WrongCommand:
		cause.describeCommand(r.Window, h)
	case search.OwnCommands:
		cause.Kind = "command_altered"
		cause.Description = "the client's commands parted from the relay's, beginning with " + commandName(h.First)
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
	if c.Finding.Varies {
		c.Description += fmt.Sprintf(" (that is after tick %d; at some other ticks it takes other values)", c.Finding.After)
	}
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
			c.Checks = sim.Checks(h.Record.Kind())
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

func causeSections(r *analysis.Result) (sections []Section) {
	causes := Causes(r)
	for i, cause := range causes {
		when := fmt.Sprintf("t tick %d, ", cause.FirstTick)
		if cause.LastTick > cause.FirstTick {
			when = fmt.Sprintf("t one of ticks %d to %d, ", cause.FirstTick, cause.LastTick)
		}
		if i > 0 && causes[i-1].Slot == cause.Slot {
			when = "Or, with the same result: a" + when
		} else {
			when = "A" + when
			sections = append(sections, Section{Kind: Conclusion, Title: causeTitle(r, cause)})
		}
		s := &sections[len(sections)-1]
		s.Paragraphs = append(s.Paragraphs, when+cause.Description+".")
	}
	return sections
}

func causeTitle(r *analysis.Result, cause Cause) string {
	switch {
	case cause.Finding == nil:
		return fmt.Sprintf("Nothing that was tried reproduces slot %d", cause.Slot)
	case r.Verdict == analysis.Undetermined:
		return fmt.Sprintf("Lead: this would give the state hash of slot %d", cause.Slot)
	case len(r.Suspects()) > 1:
		return fmt.Sprintf("Cause on slot %d, proven by re-simulation", cause.Slot)
	}
	return "Cause, proven by re-simulation"
}
