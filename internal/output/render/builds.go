package render

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/words"
)

// playedBy says which builds fit a file, and what the user changed. by may be nil.
func (p *Printer) playedBy(indent string, by *report.PlayedBy) {
	if by == nil {
		return
	}
	var sentences []string
	switch {
	case by.Forced && by.Foreign:
		sentences = append(sentences, "Played as "+words.Builds(by.Build)+", as asked.",
			"The file has another build's fingerprint.")
	case by.Forced:
		sentences = append(sentences, "Played as "+words.Builds(by.Build)+", as asked.")
	case by.Family == nil: // a single state says nothing about its build
	case len(by.Rules) == 0 && len(by.Fitting) > 0:
		sentences = append(sentences, "It fits "+words.Builds(by.Fitting...)+".")
	case len(by.Rules) == 0 && by.Missed && len(by.Family) > 1:
		sentences = append(sentences, fmt.Sprintf("None of the %d builds with this fingerprint fits.", len(by.Family)),
			"Played as "+words.Builds(by.Build)+", which gets as far as any.")
	default:
		sentences = append(sentences, "Played as "+words.Builds(by.Build)+".")
	}
	if by.OtherForm != "" {
		sentences = append(sentences, "The clients exchanged another form of hash: that of "+by.OtherForm+".")
	}
	if by.UnstoredTerrain > 0 {
		sentences = append(sentences, words.UnstoredTerrain(by.UnstoredTerrain))
	}
	if by.RulesGiveFingerprint {
		sentences = append(sentences, "With "+words.And(by.Rules)+" it has the file's own fingerprint.")
	} else if len(by.Rules) > 0 {
		sentences = append(sentences, words.ChangedRules(by.Rules))
	}
	if sentences != nil {
		p.paragraph(indent, strings.Join(sentences, " "))
	}
}

// Families lists the builds that novarec plays.
func (p *Printer) Families(families []*report.Family) {
	for _, family := range families {
		p.Line("plays %s (rules %s, definitions %s)", family.Name, family.RulesHash, family.DefinitionsHash)
		var rows [][]string
		for _, build := range family.Builds {
			change := build.Change
			if build.Package != "" {
				change += " (the testers' package " + build.Package + ")"
			}
			rows = append(rows, []string{build.Name, build.Date, change})
		}
		p.grid("  ", nil, rows)
	}
}
