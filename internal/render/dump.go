package render

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fatih/color"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/table"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// Dump prints a table and returns the number of rows. Long tables are written by
// appending to one buffer, which is twenty times as fast as the table library.
func (p *Printer) Dump(t *table.Table) (count int) {
	if t.Rows == nil {
		return 0
	} else if p.Format == Table && !t.Streams {
		return p.smallTable(t)
	}
	hidden, appendRow := table.People, appendJSONRow
	switch p.Format {
	case Table:
		hidden, appendRow = table.Programs, appendTextRow
	case CSV:
		appendRow = appendCSVRow
	case JSON:
	}
	shown := shownColumns(t, hidden)
	p.header(shown)
	var line []byte
	lastFlush := time.Time{}
	for row := range t.Rows {
		line = append(appendRow(line[:0], shown, row), '\n')
		_, err := p.out.Write(line)
		// The first row goes out at once, and no later one waits long for a slow playback.
		if count++; err == nil && count%16 == 1 && time.Since(lastFlush) > 100*time.Millisecond {
			err, lastFlush = p.Flush(), time.Now()
		}
		if err != nil {
			break // the next Flush reports it
		}
	}
	return count
}

// A shownColumn is a column with its place in a row.
type shownColumn struct {
	table.Column
	cell int
}

func shownColumns(t *table.Table, hidden table.Audience) (shown []shownColumn) {
	for i, column := range t.Columns {
		if column.Audience != hidden {
			shown = append(shown, shownColumn{column, i})
		}
	}
	return shown
}

func (p *Printer) header(columns []shownColumn) {
	names := make([]string, len(columns))
	for i, column := range columns {
		if names[i] = column.Name; p.Format == Table {
			names[i] = fmt.Sprintf("%-*s", column.Width, strings.ToUpper(column.Name))
		}
	}
	switch p.Format {
	case Table:
		p.raw(p.paint(strings.TrimSpace(strings.Join(names, "  ")), color.Faint))
	case CSV:
		p.raw(strings.Join(names, ","))
	default:
	}
}

// smallTable turns a single row on its side, where it has room for every column.
func (p *Printer) smallTable(t *table.Table) int {
	cells := slices.Collect(t.Rows)
	var header []string
	var rows [][]string
	if columns := shownColumns(t, table.People); len(cells) == 1 && width(textRows(columns, cells)) > pageWidth {
		for _, column := range columns {
			cell := cells[0][column.cell]
			if rows = append(rows, []string{column.Name, string(appendText(nil, cell))}); cell.Kind == table.Fixed {
				rows[len(rows)-1][1] += fmt.Sprintf(" (%d)", cell.Number)
			}
		}
	} else {
		rows = textRows(shownColumns(t, table.Programs), cells)
		header, rows = rows[0], rows[1:]
	}
	p.grid("", header, rows)
	return len(cells)
}

// textRows begins with the header.
func textRows(columns []shownColumn, cells [][]table.Cell) [][]string {
	rows := make([][]string, 1+len(cells))
	for _, column := range columns {
		rows[0] = append(rows[0], strings.ToUpper(column.Name))
		for i, row := range cells {
			rows[1+i] = append(rows[1+i], string(appendText(nil, row[column.cell])))
		}
	}
	return rows
}

func appendTextRow(out []byte, columns []shownColumn, row []table.Cell) []byte {
	end := 0
	for i, column := range columns {
		for i > 0 && len(out) < end {
			out = append(out, ' ')
		}
		// A cell that is too wide pushes the next one on, and is never cut.
		out = append(appendText(out, row[column.cell]), "  "...)
		end += column.Width + 2
	}
	return bytes.TrimRight(out, " ")
}

func appendText(out []byte, cell table.Cell) []byte {
	switch cell.Kind {
	case table.Null:
		return append(out, '-')
	case table.Fixed:
		return append(out, nova.Fixed(cell.Number).String()...)
	case table.Payload:
		return words.AppendPayload(out, cell.Payload)
	default:
		return appendPlain(out, cell)
	}
}

// appendPlain writes the cells that read alike in every format, quotes aside.
func appendPlain(out []byte, cell table.Cell) []byte {
	switch cell.Kind {
	case table.Time:
		seconds := cell.Number / 10
		return append(strconv.AppendInt(out, seconds/60, 10), ':', byte('0'+seconds%60/10), byte('0'+seconds%10), '.', byte('0'+cell.Number%10))
	case table.Hash:
		return hex.AppendEncode(out, binary.BigEndian.AppendUint64(make([]byte, 0, 8), uint64(cell.Number)))
	case table.Number, table.Fixed:
		return strconv.AppendInt(out, cell.Number, 10)
	default:
		return append(out, cell.Text...)
	}
}

func isBare(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' || r == ',' })
}

func appendJSONRow(out []byte, columns []shownColumn, row []table.Cell) []byte {
	separator := byte('{')
	for _, column := range columns {
		out, separator = appendKey(out, separator, column.Name, `"`), ','
		switch cell := row[column.cell]; {
		case cell.Kind == table.Null:
			out = append(out, "null"...)
		case cell.Kind == table.Payload:
			out = appendPayloadObject(out, cell.Payload, `"`)
		case cell.Kind == table.Text && !isBare(cell.Text):
			escaped, _ := json.Marshal(cell.Text)
			out = append(out, escaped...)
		case cell.Kind == table.Text || cell.Kind == table.Hash || cell.Kind == table.Time:
			out = append(appendPlain(append(out, '"'), cell), '"')
		default:
			out = appendPlain(out, cell)
		}
	}
	return append(out, '}')
}

func appendKey(out []byte, separator byte, key, quote string) []byte {
	return append(append(append(append(append(out, separator), quote...), key...), quote...), ':')
}

// appendPayloadObject writes JSON. Inside a CSV cell the quote is doubled.
func appendPayloadObject(out []byte, p *command.Payload, quote string) []byte {
	separator := byte('{')
	if p.Kind.HasEntityList() {
		out, separator = append(appendKey(out, separator, "entity_ids", quote), '['), ','
		for i, id := range p.Actors {
			if i > 0 {
				out = append(out, ',')
			}
			out = strconv.AppendUint(out, uint64(id), 10)
		}
		out = append(out, ']')
	}
	for name, value := range p.Arguments() {
		out, separator = strconv.AppendInt(appendKey(out, separator, name, quote), value, 10), ','
	}
	if p.Kind == command.PlaceBuilding || p.Kind == command.QueueUnit {
		out = append(append(append(appendKey(out, ',', "definition", quote), quote...), rules.DefinitionID(p.Definition).String()...), quote...)
	}
	return append(out, '}')
}

func appendCSVRow(out []byte, columns []shownColumn, row []table.Cell) []byte {
	for i, column := range columns {
		if i > 0 {
			out = append(out, ',')
		}
		switch cell := row[column.cell]; cell.Kind {
		case table.Payload:
			out = append(appendPayloadObject(append(out, '"'), cell.Payload, `""`), '"')
		case table.Text:
			out = appendCSVText(out, cell.Text)
		default:
			out = appendPlain(out, cell)
		}
	}
	return out
}

// appendCSVText keeps a spreadsheet from taking text for a formula.
func appendCSVText(out []byte, text string) []byte {
	if text != "" && strings.IndexByte("=+-@", text[0]) >= 0 {
		text = "'" + text
	}
	if isBare(text) {
		return append(out, text...)
	}
	return append(out, `"`+strings.ReplaceAll(Safe(text), `"`, `""`)+`"`...)
}
