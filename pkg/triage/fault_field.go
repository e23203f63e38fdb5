package triage

import (
	"fmt"
	"math"
	"strings"

	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/nova"
)

type operation uint8

const (
	add operation = iota
	set
	flip
)

// An edit is a way to get a wrong value from the right one.
type edit struct {
	operation operation
	operand   int64
}

func (e edit) apply(raw int64) int64 {
	switch e.operation {
	case set:
		return e.operand
	case flip:
		return raw ^ e.operand
	default:
		return raw + e.operand
	}
}

// A wrongField is any stored field with a wrong value.
type wrongField struct {
	faithful
	field *state.Field
	edit  edit
}

func (f wrongField) start(b *branch, s *state.State) bool {
	before, found := b.encoder.Change(s, f.field, f.edit.apply)
	return found && before.With(f.edit.apply(before.Raw)).Raw != before.Raw
}

func (f wrongField) subject() string { return fmt.Sprint(f.field.ID()) }

func (f wrongField) describe(w *window, after nova.Tick) Cause {
	var encoder state.Encoder
	right, _ := encoder.Find(w.at(after), f.field)
	wrong := right.With(f.edit.apply(right.Raw))
	cause := fieldCause(&right, w.at(after).Subject(&right))
	amount := wrong.Raw - right.Raw
	cause.Amount, cause.AfterTick = &amount, &after

	size, direction := max(amount, -amount), "high"
	if amount < 0 {
		direction = "low"
	}
	switch {
	case f.edit.operation == set || right.Unit != state.Plain && right.Unit != state.FixedPoint:
		cause.Description += fmt.Sprintf(" was %s instead of %s", wrong.Value(), right.Value())
	case right.Unit == state.FixedPoint && size >= 256 && size <= math.MaxInt32:
		cause.Description += fmt.Sprintf(" was %s (%d raw units) too %s", nova.Fixed(size), size, direction)
	case right.Unit == state.FixedPoint:
		cause.Description += fmt.Sprintf(" was %s too %s", words.Count(int(size), "raw unit"), direction)
	default:
		cause.Description += fmt.Sprintf(" was %d too %s", size, direction)
	}
	return cause
}

// fieldCause names a field. Its description is a sentence's subject, as in "position_x of Harvester #17".
func fieldCause(f *state.Field, of string) Cause {
	name := f.Path.Name
	switch {
	case f.Unit == state.FogName:
		name = "the fog"
	case name == "": // entities.generations is a bare list
		name = "the generation"
	}
	cause := Cause{Kind: Field, Path: new(f.Path.String()), Entity: entityOf(f), Description: name + " of " + of}
	if of == "" {
		cause.Description = *cause.Path
	}
	pattern := strings.ReplaceAll(f.Path.Pattern(), "[]", "")
	cause.Class = f.Block.String() + ": " + strings.TrimPrefix(pattern, f.Block.String()+".")
	return cause
}

// wrongFields are several fields of one row that went wrong at once, such as both coordinates.
type wrongFields struct {
	faithful
	parts []wrongField
}

func (f wrongFields) start(b *branch, s *state.State) (changed bool) {
	for _, part := range f.parts {
		changed = part.start(b, s) || changed
	}
	return changed
}

func (f wrongFields) subject() string { return "with " + f.parts[0].subject() }

func (f wrongFields) describe(w *window, after nova.Tick) Cause {
	cause := f.parts[0].describe(w, after)
	for _, part := range f.parts[1:] {
		cause.Description += ", and " + part.describe(w, after).Description
	}
	cause.Amount, cause.AfterTick = nil, nil
	return cause
}
