package render

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fatih/color"

	"github.com/novarec/novarec/internal/output/table"
)

// measuredRows is how many rows of a stream are held back, to find the widths of columns that state none.
const measuredRows = 1000

// Dump prints a table and returns the number of rows.
func (p *Printer) Dump(t *table.Table) (count int) {
	if t.Rows == nil {
		return 0
	}
	if p.Format == Table && !t.Streams {
		return p.smallTable(t)
	}
	s := &stream{Printer: p, columns: shownColumns(t, table.People)}
	switch p.Format {
	case Table:
		s.columns, s.appendRow = shownColumns(t, table.Programs), s.appendTextRow
		return s.text(t)
	case CSV:
		s.appendRow = appendCSVRow
		p.raw(strings.Join(namesOf(s.columns), ","))
	default:
		s.appendRow = appendJSONRow
	}
	for row := range t.Rows {
		if !s.write(row) {
			break
		}
	}
	return s.count
}

// Remarks prints what a table has to add to its rows.
func (p *Printer) Remarks(t *table.Table) {
	if len(t.Remarks) > 0 {
		p.gap()
	}
	for _, remark := range t.Remarks {
		p.hanging("", columnGap, remark)
	}
}

// A shownColumn is a column with its place in a row.
type shownColumn struct {
	table.Column
	cell int
	// key is what JSON has before the value.
	key string
}

func shownColumns(t *table.Table, hidden table.Audience) (shown []shownColumn) {
	for i, column := range t.Columns {
		if column.Audience != hidden {
			shown = append(shown, shownColumn{column, i, `"` + column.Name + `":`})
		}
	}
	return shown
}

func namesOf(columns []shownColumn) (names []string) {
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return names
}

// fitColumns widens the columns to hold the rows, and drops the spare ones if a terminal is too narrow for all.
func (p *Printer) fitColumns(columns []shownColumn, rows [][]table.Cell) []shownColumn {
	// The last column can wrap, so it needs no more than this.
	const wrappedWidth = 24
	needed := -len(columnGap)
	for i := range columns {
		column := &columns[i]
		column.Width = max(column.Width, len(column.Name))
		for _, row := range rows {
			column.Width = max(column.Width, len(appendText(nil, &row[column.cell])))
		}
		if i == len(columns)-1 {
			column.Width = min(column.Width, wrappedWidth)
		}
		needed += len(columnGap) + column.Width
	}
	if p.Columns == 0 || needed <= p.Columns {
		return columns
	}
	return slices.DeleteFunc(columns, func(column shownColumn) bool { return column.Spare })
}

// A stream writes rows as they come.
type stream struct {
	*Printer
	columns   []shownColumn
	appendRow func(out []byte, columns []shownColumn, row []table.Cell) []byte
	line      []byte
	count     int
	lastFlush time.Time
}

// write reports false if the output has failed, which the next Flush reports too.
func (s *stream) write(row []table.Cell) bool {
	s.line = append(s.appendRow(s.line[:0], s.columns, row), '\n')
	_, err := s.out.Write(s.line)
	s.count++
	// The first row goes out at once, and no later one waits long for a slow playback.
	if err == nil && s.count%16 == 1 && time.Since(s.lastFlush) > 100*time.Millisecond {
		err = s.Flush()
		s.lastFlush = time.Now()
	}
	return err == nil
}

// text prints the header only if there is a row.
func (s *stream) text(t *table.Table) int {
	toHold := 1
	if s.columns[0].Width == 0 {
		toHold = measuredRows
	}
	var held [][]table.Cell
	for row := range t.Rows {
		if len(held) < toHold {
			held = append(held, slices.Clone(row))
			if len(held) == toHold {
				s.begin(held)
			}
		} else if !s.write(row) {
			break
		}
	}
	if len(held) > 0 && len(held) < toHold {
		s.begin(held)
	}
	return s.count
}

func (s *stream) begin(rows [][]table.Cell) {
	s.columns = s.fitColumns(s.columns, rows)
	var header strings.Builder
	for _, column := range s.columns {
		fmt.Fprintf(&header, "%-*s%s", column.Width, strings.ToUpper(column.Name), columnGap)
	}
	s.raw(s.paint(strings.TrimSpace(header.String()), color.Faint))
	for _, row := range rows {
		s.write(row)
	}
}

// appendTextRow never cuts a cell. One that is too wide pushes the next on, and the last wraps in a terminal.
func (s *stream) appendTextRow(out []byte, columns []shownColumn, row []table.Cell) []byte {
	const narrowestWrap = 8
	start, last := 0, len(columns)-1
	for i := range last {
		column := &columns[i]
		out = append(appendText(out, &row[column.cell]), columnGap...)
		start += column.Width + len(columnGap)
		for len(out) < start {
			out = append(out, ' ')
		}
	}
	start = len(out)
	out = appendText(out, &row[columns[last].cell])
	if room := s.Columns - start; len(out) > s.Columns && room >= narrowestWrap {
		lines := wrapWords(string(out[start:]), room)
		out = append(out[:start], strings.Join(lines, "\n"+strings.Repeat(" ", start))...)
	}
	return bytes.TrimRight(out, " ")
}

// smallTable turns a single row on its side, where it has room for every column.
func (p *Printer) smallTable(t *table.Table) int {
	var cells [][]table.Cell
	for row := range t.Rows {
		cells = append(cells, slices.Clone(row))
	}
	all := shownColumns(t, table.People)
	switch {
	case len(cells) == 1 && width(textRows(all, cells)) > p.width():
		p.grid("", nil, sideways(all, cells[0]))
	case len(cells) > 0:
		rows := textRows(p.fitColumns(shownColumns(t, table.Programs), cells), cells)
		p.grid("", rows[0], rows[1:])
	}
	return len(cells)
}

func sideways(columns []shownColumn, row []table.Cell) (rows [][]string) {
	for _, column := range columns {
		cell := &row[column.cell]
		value := appendText(nil, cell)
		if cell.Kind == table.Fixed {
			value = fmt.Appendf(value, " (%d)", cell.Number)
		}
		rows = append(rows, []string{column.Name, string(value)})
	}
	return rows
}

// textRows begins with the header.
func textRows(columns []shownColumn, cells [][]table.Cell) [][]string {
	rows := make([][]string, 1+len(cells))
	for _, column := range columns {
		rows[0] = append(rows[0], strings.ToUpper(column.Name))
		for i, row := range cells {
			rows[1+i] = append(rows[1+i], string(appendText(nil, &row[column.cell])))
		}
	}
	return rows
}
