package render

import (
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
)

// Builds lists the builds that novarec plays, newest first, under a line for each fingerprint.
func (p *Printer) Builds() {
	var rows [][]string
	for i, build := range slices.Backward(builds.All) {
		change := build.Change
		if build.Package != "" {
			change += " (the testers' package " + build.Package + ")"
		}
		rows = append(rows, []string{build.Name, build.Date, change})
		if stated := build.Rules.Build; i == 0 || builds.All[i-1].Rules.Build != stated {
			family := builds.All.Describe(stated)
			p.Line("plays %s (rules %s, definitions %s)", family, stated.RulesHash, stated.DefinitionsHash)
			p.grid("  ", nil, rows)
			rows = nil
		}
	}
}
