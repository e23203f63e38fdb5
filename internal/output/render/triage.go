package render

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/pkg/triage"
)

const (
	// listedRows is how much of a long table the text shows, and fewestRows how much in an account that is kept short.
	listedRows, fewestRows = 12, 3
	// unprovenLines leaves room on a screen of 40 for the remark on skipped files.
	unprovenLines = 38
)

// Triage prints one match: the report as JSON, or else its account.
func (p *Printer) Triage(report *triage.Report, text explain.Triage) {
	if p.Format == JSON {
		p.json(report)
		return
	}
	shown := account{Triage: text, rows: listedRows}
	if text.IsUnproven {
		shown.shorten()
	}
	shown.print(p)
}

// An account is as much of a match's text as is shown.
type account struct {
	explain.Triage
	rows  int
	isCut bool
}

func (a *account) print(p *Printer) {
	p.gap()
	p.paragraph("", a.Summary[0], color.Bold)
	for _, paragraph := range a.Summary[1:] {
		p.gap()
		p.paragraph("", paragraph)
	}
	for _, s := range a.Sections {
		p.section(s, a.rows)
	}
	if a.isCut {
		p.gap()
		p.Line("--format markdown and --html have more details.")
	}
}

// lines measures at the width of a pipe, so that every terminal gets the same content.
func (a *account) lines() int { return strings.Count(Text(0, a.print), "\n") }

// shorten cuts the tables until the account fits. Where that is not enough it drops sections.
func (a *account) shorten() {
	for {
		for a.rows = listedRows; a.rows > fewestRows && a.lines() > unprovenLines; {
			a.rows--
		}
		at := a.leastNeeded()
		if at < 0 || a.lines() <= unprovenLines {
			return
		}
		a.Sections, a.isCut = slices.Delete(slices.Clone(a.Sections), at, at+1), true
	}
}

// leastNeeded finds the first detail, or else the last table of differences. It is -1 if only conclusions are left.
func (a *account) leastNeeded() int {
	last := -1
	for i, s := range a.Sections {
		if s.Kind == explain.Detail {
			return i
		}
		if s.Kind == explain.Differences {
			last = i
		}
	}
	return last
}

// Banner begins one of several reports with a rule that holds its name.
func (p *Printer) Banner(name string) {
	if p.Format == Table {
		start := "== " + Safe(name) + " "
		p.heading("%s%s", start, strings.Repeat("=", max(2, p.width()-utf8.RuneCountInString(start))))
	}
}

func (p *Printer) section(s explain.Section, maxRows int) {
	p.heading("%s:", s.Title)
	for _, paragraph := range s.Paragraphs {
		if item, isListed := strings.CutPrefix(paragraph, "- "); isListed {
			p.hanging("  - ", "    ", item)
		} else {
			p.paragraph("  ", paragraph)
		}
	}
	switch {
	case s.Kind == explain.Differences:
		p.differences(s.Header, s.Rows, maxRows)
	case len(s.Rows) > 0:
		p.grid("  ", s.Header, s.Rows[:min(len(s.Rows), maxRows)])
		p.leftOut(len(s.Rows) - maxRows)
	}
	for _, line := range s.Lines {
		p.verbatim("  %s", line)
	}
}

// leftOut counts the rows that a table did not show, if there are any.
func (p *Printer) leftOut(rows int) {
	if rows > 0 {
		p.Line("  and %d more, which --format json lists", rows)
	}
}

// Unused lists the files that belong to no match.
func (p *Printer) Unused(strays []triage.Stray) {
	if len(strays) > 0 {
		p.heading("Not used:")
	}
	for _, stray := range strays {
		p.Line("  %s: %s", stray.File, stray.Reason)
		if stray.Problem != nil {
			p.paragraph("    ", damageText(stray.Problem))
		}
	}
}

// TriageTotals prints the tables that group many matches.
func (p *Printer) TriageTotals(totals []explain.Section) {
	switch {
	case p.Format == Markdown:
		p.markdownSections("#", totals)
	case p.Format == Table && len(totals) > 0:
		p.Banner("Totals")
		for _, s := range totals {
			p.section(s, len(s.Rows))
		}
	}
}
