package sim

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/state"
)

// A tableRow is a site, a building or a repair order. A table lists its rows with no
// holes, by ascending position. A gap is a position that no row has.
type tableRow[Row any] interface {
	*Row
	Place() *state.Position
}

func addRow[Row any, Pointer tableRow[Row]](tables rules.Tables, rows []Row, row Row) []Row {
	at := len(rows)
	if tables == rules.KeepGaps {
		at = 0
		for at < len(rows) && int(*Pointer(&rows[at]).Place()) == at {
			at++
		}
	}
	rows = slices.Insert(rows, at, row)
	*Pointer(&rows[at]).Place() = state.Position(at)
	return rows
}

func removeRow[Row any](tables rules.Tables, rows []Row, at int) []Row {
	if tables == rules.FillWithLast {
		rows[at] = rows[len(rows)-1]
		return rows[:len(rows)-1]
	}
	return slices.Delete(rows, at, at+1)
}

// removeRows asks about each row once, in order, and removes those for which the answer is true.
func removeRows[Row any](tables rules.Tables, rows []Row, isDone func(Row) bool) []Row {
	for at := 0; at < len(rows); {
		if isDone(rows[at]) {
			rows = removeRow(tables, rows, at)
		} else {
			at++
		}
	}
	return rows
}
