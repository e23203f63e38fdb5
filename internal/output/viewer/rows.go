package viewer

import "github.com/novarec/novarec/internal/game/state"

// A unit tells the page how to read and print a column.
type unit string

const (
	plain          unit = "plain"
	fixedPoint     unit = "fixed"
	packedID       unit = "id"
	roleName       unit = "role"
	definitionName unit = "definition"
	// A wide column has 64 bits, in two numbers with the low half first.
	wide unit = "wide"
)

type column[Row any] struct {
	name string
	unit unit
	get  func(*Row) int64
}

type columnLayout struct {
	Name   string `json:"name"`
	Unit   unit   `json:"unit"`
	Offset int    `json:"offset"`
	// Causes is the column's entry in [causesOf].
	Causes []string `json:"causes,omitempty"`
}

// newTable makes a table of structs. A row that a state lacks is all zeros.
// rowsOf may append the rows to its second argument, which is empty.
func newTable[Row comparable](name string, most int, columns []column[Row],
	rowsOf func(*state.State, []Row) []Row) table {
	t := table{Name: name, Rows: most}
	for _, c := range columns {
		t.Columns = append(t.Columns, columnLayout{c.name, c.unit, t.RowSize, causesOf(c.name)})
		t.RowSize++
		if c.unit == wide {
			t.RowSize++
		}
	}
	// previous has the rows of the last update, and used says how many there were.
	scratch, previous, used := make([]Row, 0, most), make([]Row, most), 0
	t.update = func(s *state.State, start int, c *changes) {
		rows := rowsOf(s, scratch)
		rows = rows[:min(len(rows), most)]
		var absent Row
		for i := range max(len(rows), used) {
			row := &absent
			if i < len(rows) {
				row = &rows[i]
			}
			if *row != previous[i] {
				previous[i] = *row
				setRow(columns, &previous[i], start+i*t.RowSize, c)
			}
		}
		used = len(rows)
	}
	return t
}

func setRow[Row any](columns []column[Row], row *Row, at int, c *changes) {
	for _, column := range columns {
		value := column.get(row)
		c.set(at, int32(value))
		at++
		if column.unit == wide {
			c.set(at, int32(value>>32))
			at++
		}
	}
}
