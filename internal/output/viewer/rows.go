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

// A rowTable is a table of structs. A row that a state lacks is all zeros.
type rowTable[Row comparable] struct {
	shape   layout
	columns []column[Row]
	// rowsOf may append the rows to its second argument, which is empty.
	rowsOf  func(*state.State, []Row) []Row
	scratch []Row
	// previous has the rows of the last update, and used says how many there were.
	previous []Row
	used     int
}

func newTable[Row comparable](name string, rows int, columns []column[Row],
	rowsOf func(*state.State, []Row) []Row) table {
	shape := layout{Name: name, Rows: rows}
	for _, c := range columns {
		shape.Columns = append(shape.Columns, columnLayout{c.name, c.unit, shape.RowSize, causesOf(c.name)})
		shape.RowSize++
		if c.unit == wide {
			shape.RowSize++
		}
	}
	return &rowTable[Row]{
		shape: shape, columns: columns, rowsOf: rowsOf, scratch: make([]Row, 0, rows), previous: make([]Row, rows),
	}
}

func (t *rowTable[Row]) layout() layout { return t.shape }

func (t *rowTable[Row]) update(s *state.State, start int, c *changes) {
	rows := t.rowsOf(s, t.scratch)
	rows = rows[:min(len(rows), t.shape.Rows)]
	var absent Row
	for i := range max(len(rows), t.used) {
		row := &absent
		if i < len(rows) {
			row = &rows[i]
		}
		if *row != t.previous[i] {
			t.previous[i] = *row
			t.setRow(&t.previous[i], start+i*t.shape.RowSize, c)
		}
	}
	t.used = len(rows)
}

func (t *rowTable[Row]) setRow(row *Row, at int, c *changes) {
	for i := range t.columns {
		value := t.columns[i].get(row)
		c.set(at, int32(value))
		at++
		if t.columns[i].unit == wide {
			c.set(at, int32(value>>32))
			at++
		}
	}
}
