package render

import (
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/novarec/novarec/pkg/diff"
)

const (
	listedDifferences = 24
	listedFogCells    = 4
)

// Comparison prints how two files differ.
func (p *Printer) Comparison(inputs [2]*diff.Input, report *diff.Report) {
	if p.Format == JSON {
		p.json(report)
		return
	}
	p.paragraph("", report.Summary[0], color.Bold)
	if len(report.Summary) > 1 {
		p.paragraph("", strings.Join(report.Summary[1:], " "))
	}
	if len(report.Differences) > 0 {
		p.gap()
		p.Line("  a: %s", inputs[0].Name)
		p.Line("  b: %s", inputs[1].Name)
		p.gap()
		p.comparedValues(report.Differences)
	}
	if len(report.LastingDifferences) > 0 {
		p.gap()
		p.Line("From tick %d:", *report.LastingFrom)
		p.comparedValues(report.LastingDifferences)
	}
	for side, problem := range report.Problems {
		if r := inputs[side].Recording(); r != nil && r.Damage != nil {
			p.Damage(inputs[side].Name, r)
		} else if problem != nil {
			p.Problem(inputs[side].Name, problem, "")
		}
	}
}

func (p *Printer) comparedValues(differences []diff.Difference) {
	var rows [][]string
	for _, d := range differences {
		rows = append(rows, []string{d.Path, d.Of, d.A.String(), d.B.String()})
	}
	p.differences([]string{"FIELD", "OF", "A", "B"}, rows, listedDifferences)
}

// differences prints the first rows of field, owner and two values, and only a few of the fog cells.
func (p *Printer) differences(header []string, rows [][]string, limit int) {
	total, fogCells := len(rows), 0
	rows = slices.DeleteFunc(slices.Clone(rows), func(row []string) bool {
		if strings.HasPrefix(row[0], "vision.teams") {
			fogCells++
			return fogCells > listedFogCells
		}
		return false
	})
	rows = rows[:min(len(rows), limit)]
	if width(slices.Concat(rows, [][]string{header})) <= pageWidth-2 {
		p.grid("  ", header, rows)
	} else {
		p.stacked(header, rows)
	}
	p.leftOut(total - len(rows))
}

// stacked puts the two values of a difference under each other, when side by side is too wide.
func (p *Printer) stacked(header []string, rows [][]string) {
	var stacked [][]string
	for _, row := range rows {
		of := row[1]
		if of != "" {
			of = "  of " + of
		}
		stacked = append(stacked,
			[]string{row[0], strings.ToLower(header[2]) + ":", row[2]},
			[]string{of, strings.ToLower(header[3]) + ":", row[3]})
	}
	p.grid("  ", nil, stacked)
}

func width(rows [][]string) (total int) {
	for column := range rows[0] {
		widest := slices.MaxFunc(rows, func(a, b []string) int { return len(a[column]) - len(b[column]) })
		total += 2 + len(widest[column])
	}
	return total - 2
}
