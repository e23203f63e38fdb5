package search

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/game/state"
)

// An Operation is a way to get a wrong value from the right one.
type Operation string

// The operations.
const (
	Add  Operation = "+="
	Set  Operation = "="
	Flip Operation = "^="
)

// An Edit is an operation with its operand.
type Edit struct {
	Operation Operation
	Operand   int64
}

// Apply returns the wrong value.
func (e Edit) Apply(raw int64) int64 {
	switch e.Operation {
	case Set:
		return e.Operand
	case Flip:
		return raw ^ e.Operand
	default:
		return raw + e.Operand
	}
}

// A WrongField is any stored field with a wrong value.
type WrongField struct {
	Field *state.Field
	Edit  Edit
}

func (f WrongField) String() string {
	return fmt.Sprintf("%s %s %d", f.Field.Path, f.Edit.Operation, f.Edit.Operand)
}

// Subject is the field.
func (f WrongField) Subject() string { return fmt.Sprint(f.Field.ID()) }

// Values returns the field as it is in s, and as the fault leaves it.
func (f WrongField) Values(s *state.State) (right, wrong state.Field) {
	right, _ = new(state.Encoder).Find(s, f.Field)
	return right, right.With(f.Edit.Apply(right.Raw))
}

func (f WrongField) change(s *state.State, scratch *state.Encoder) bool {
	before, found := scratch.Change(s, f.Field, f.Edit.Apply)
	return found && before.With(f.Edit.Apply(before.Raw)).Raw != before.Raw
}

// A WrongRow is several fields of one row that went wrong at once, such as both coordinates.
type WrongRow []WrongField

func (row WrongRow) String() string {
	parts := make([]string, len(row))
	for i, f := range row {
		parts[i] = f.String()
	}
	return strings.Join(parts, ", ")
}

// Subject is the row.
func (row WrongRow) Subject() string { return "the row of " + row[0].Subject() }

func (row WrongRow) change(s *state.State, scratch *state.Encoder) (changed bool) {
	for _, f := range row {
		if f.change(s, scratch) {
			changed = true
		}
	}
	return changed
}
