package render

import (
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

const (
	columnGap    = "  "
	noBreakSpace = "\u00a0"
)

// unbroken keeps a cell of a grid on one line.
func unbroken(cell string) string { return strings.ReplaceAll(cell, " ", noBreakSpace) }

// grid prints a small table with its columns as wide as they need be. Where a
// terminal is too narrow, cells wrap between words. A nil header is left out.
func (p *Printer) grid(indent string, header []string, rows [][]string) {
	if header != nil {
		rows = append([][]string{header}, rows...)
	}
	rows = slices.Clone(rows) // the same rows may go on to a page or a bug report
	for i := range rows {
		rows[i] = safeAll(rows[i])
	}
	if p.Columns > 0 {
		widths := columnWidths(rows, p.Columns-len(indent))
		for _, row := range rows {
			for i := range row {
				row[i] = strings.Join(wrapWords(row[i], widths[i]), "\n")
			}
		}
	}
	headerLines := 0
	for i := range header {
		headerLines = max(headerLines, 1+strings.Count(rows[0][i], "\n"))
	}
	for i, line := range alignColumns(rows) {
		line = strings.TrimRight(strings.ReplaceAll(line, noBreakSpace, " "), " ")
		if i < headerLines {
			line = p.paint(line, color.Faint)
		}
		p.raw(indent + line)
	}
}

// columnWidths narrows the columns with the most to give, until the table fits
// or each column is down to its longest word.
func columnWidths(rows [][]string, available int) []int {
	var widths, least []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths, least = append(widths, 0), append(least, 0)
			}
			widths[i] = max(widths[i], runewidth.StringWidth(cell))
			for word := range strings.SplitSeq(cell, " ") {
				least[i] = max(least[i], runewidth.StringWidth(word))
			}
		}
	}
	excess := len(columnGap)*(len(widths)-1) - available
	for _, width := range widths {
		excess += width
	}
	for ; excess > 0 && len(widths) > 0; excess-- {
		loosest := 0
		for i := range widths {
			if widths[i]-least[i] > widths[loosest]-least[loosest] {
				loosest = i
			}
		}
		widths[loosest] = max(widths[loosest]-1, least[loosest])
	}
	return widths
}

func alignColumns(rows [][]string) []string {
	var text strings.Builder
	table := tablewriter.NewTable(&text,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone, Symbols: tw.NewSymbols(tw.StyleNone),
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithRowAutoWrap(tw.WrapNone), tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithPadding(tw.Padding{Right: columnGap, Overwrite: true}),
	)
	for _, row := range rows {
		_ = table.Append(row) // a strings.Builder cannot fail
	}
	_ = table.Render()
	return strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
}
