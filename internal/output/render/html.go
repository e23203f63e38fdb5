package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/triage"
)

const listedOnPage = 300

// A TriagedMatch is a report, its account, and what there is to watch of it, which may be nil.
type TriagedMatch struct {
	Report *triage.Report
	Text   explain.Triage
	Match  *viewer.Match
}

// A TriagePage is the reports of one triage as one HTML file.
type TriagePage struct {
	Matches []TriagedMatch
	Totals  []explain.Section
	// Unreadable are the inputs that could not be read, and Unused the files that belong to no match.
	Unreadable []triage.Problem
	Unused     []triage.Stray
}

// Write writes the page.
func (t TriagePage) Write(w io.Writer) error {
	page := viewer.Page{Title: fmt.Sprintf("Triage of %d matches", len(t.Matches))}
	for _, s := range t.Totals {
		page.Totals = append(page.Totals, pageSection(s))
	}
	for _, unread := range t.Unreadable {
		page.Warnings = append(page.Warnings, Safe("Unreadable or damaged: "+problemText(unread)))
	}
	unused := explain.Section{Title: "Not used"}
	for _, stray := range t.Unused {
		unused.Lines = append(unused.Lines, stray.File+": "+stray.Reason)
	}
	if len(unused.Lines) > 0 {
		page.Unused = []explain.Section{pageSection(unused)}
	}
	for _, match := range t.Matches {
		page.Articles = append(page.Articles, match.article())
	}
	if len(page.Articles) == 1 {
		only := &page.Articles[0]
		only.Warnings = append(page.Warnings, only.Warnings...)
		page.Title = only.Name + ": " + only.Verdict
		if only.Tick != "" {
			page.Title += " at tick " + only.Tick
		}
	}
	if len(t.Unreadable) > 0 {
		page.Title += ", and " + words.Count(len(t.Unreadable), "unreadable input")
	}
	return viewer.Write(w, page)
}

func problemText(p triage.Problem) string {
	if strings.HasPrefix(p.Problem.Message, p.File) {
		return damageText(p.Problem)
	}
	return p.File + ": " + damageText(p.Problem)
}

func (t TriagedMatch) article() viewer.Article {
	summary, report := safeAll(t.Text.Summary), t.Report
	article := viewer.Article{
		Verdict: string(report.Verdict), Name: Safe(t.Text.Name), Causes: strings.Split(Safe(t.Text.Class), "; "),
		Heading: summary[0], Summary: summary[1:], Match: t.Match,
	}
	if report.Crash != nil {
		article.Tick = fmt.Sprint(report.Crash.Tick)
	} else if report.DesyncTick != nil {
		article.Tick = fmt.Sprint(*report.DesyncTick)
	}
	if report.Verdict == triage.Diverged && len(report.Systems) > 0 {
		article.System = report.Systems[0]
	}
	for _, damaged := range report.Problems {
		article.Warnings = append(article.Warnings, Safe(problemText(damaged)))
	}
	for _, s := range t.Text.Sections {
		if s.Kind == explain.Conclusion {
			article.Conclusion = append(article.Conclusion, pageSection(s))
		} else {
			article.Details = append(article.Details, pageSection(s))
		}
	}
	if t.Match != nil {
		article.Notes = samplingNotes(t.Match)
	}
	return article
}

// pageSection escapes a section, and cuts a long table.
func pageSection(s explain.Section) explain.Section {
	section := explain.Section{Title: Safe(s.Title), Paragraphs: safeAll(s.Paragraphs), Header: s.Header}
	for _, row := range s.Rows[:min(len(s.Rows), listedOnPage)] {
		section.Rows = append(section.Rows, safeAll(row))
	}
	if more := len(s.Rows) - listedOnPage; more > 0 {
		section.Lines = []string{"and " + words.Count(more, "more row")}
	}
	section.Lines = append(section.Lines, safeAll(s.Lines)...)
	return section
}

// Wrote says where the page is.
func (p *Printer) Wrote(path string) {
	p.gap()
	p.Line("Wrote %s.", path)
}
