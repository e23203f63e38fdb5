package render

import (
	"encoding/csv"
	"strings"

	"github.com/fatih/color"

	"github.com/novarec/novarec/internal/output/report"
)

// Rules prints a row for each rule.
func (p *Printer) Rules(list []report.Rule) {
	switch p.Format {
	case JSON:
		for _, rule := range list {
			p.json(rule)
		}
	case CSV:
		rows := [][]string{{"name", "system", "value", "about", "kind", "takes", "newest", "places"}}
		for _, r := range list {
			rows = append(rows, []string{
				r.Name, r.System, string(r.Value), r.About, r.Kind, r.Takes, string(r.Newest),
				strings.Join(r.Places, ", "),
			})
		}
		_ = csv.NewWriter(p.out).WriteAll(rows) // Flush reports a write error
	default:
		p.rulesText(list)
	}
}

// rulesText shows each rule as --rule takes it. Names and values are too long to share a line with their meaning.
func (p *Printer) rulesText(list []report.Rule) {
	const mostPlaces = 3
	for i, rule := range list {
		if i == 0 || rule.System != list[i-1].System {
			p.heading("%s", rule.System)
		}
		p.raw("  " + rule.Name + "=" + p.paint(string(rule.Value), color.Bold))
		about := rule.About + "; " + rule.Takes
		if rule.Value != rule.Newest {
			about += ". Build " + rule.NewestBuild + " has " + string(rule.Newest)
		}
		if len(rule.Places) > 0 {
			about += ". In " + strings.Join(rule.Places[:min(len(rule.Places), mostPlaces)], ", ")
		}
		p.paragraph("      ", about+".", color.Faint)
	}
}
