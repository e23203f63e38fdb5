package render

import (
	"fmt"
	"io"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/triage"
)

const listedOnPage = 300

// A TriagedMatch is a report, its account, and what there is to watch of it, which may be nil.
type TriagedMatch struct {
	Report *triage.Report
	Text   explain.Triage
	Match  *viewer.Match
}

// Page writes the reports as one HTML file, each with its viewer.
func Page(w io.Writer, matches []TriagedMatch, totals []explain.Section) error {
	page := viewer.Page{Title: "novarec triage"}
	if len(matches) == 1 {
		report := matches[0].Report
		page.Title += ": " + string(report.Verdict)
		if report.DesyncTick != nil {
			page.Title += fmt.Sprint(" at tick ", *report.DesyncTick)
		}
	}
	for _, s := range totals {
		page.Totals = append(page.Totals, pageSection(s))
	}
	for _, match := range matches {
		page.Articles = append(page.Articles, match.article())
	}
	return viewer.Write(w, page)
}

func (t TriagedMatch) article() viewer.Article {
	summary := safeAll(t.Text.Summary)
	article := viewer.Article{
		Verdict: string(t.Report.Verdict), Heading: summary[0], Summary: summary[1:], Match: t.Match,
	}
	for _, damaged := range t.Report.Problems {
		article.Warnings = append(article.Warnings, Safe(damaged.File+": "+damageText(damaged.Problem)))
	}
	for _, s := range t.Text.Sections {
		if s.Kind == explain.Conclusion {
			article.Conclusion = append(article.Conclusion, pageSection(s))
		} else {
			article.Details = append(article.Details, pageSection(s))
		}
	}
	if t.Match != nil {
		article.Warnings = append(article.Warnings, samplingNotes(t.Match)...)
		article.Marks = t.marks()
	}
	return article
}

func (t TriagedMatch) marks() (marks []viewer.Mark) {
	add := func(tick nova.Tick, kind viewer.MarkKind, label, text string) {
		marks = append(marks, viewer.Mark{Tick: tick, Kind: kind, Label: label, Text: text})
	}
	if tick := t.Report.LastGoodCheckpoint; tick != nil && t.Report.DesyncTick != nil {
		add(*tick, viewer.Agreed, "agreed", "The last checkpoint on which the clients agree.")
	}
	if tick := t.Match.FirstDifference; tick != nil {
		add(*tick, viewer.Trouble,
			"first difference", "The first difference in one re-simulation of the proven cause.")
	}
	if crash := t.Report.Crash; crash != nil {
		add(crash.Tick-1, viewer.Trouble, "crash", "The game throws in the next tick: "+Safe(crash.Condition)+".")
	} else if tick := t.Report.DesyncTick; tick != nil {
		add(*tick, viewer.Trouble, "desync", "The clients' hashes differ.")
	}
	return marks
}

func pageSection(s explain.Section) viewer.Section {
	section := viewer.Section{Title: Safe(s.Title), Paragraphs: safeAll(s.Paragraphs), Header: s.Header}
	for _, row := range s.Rows[:min(len(s.Rows), listedOnPage)] {
		section.Rows = append(section.Rows, safeAll(row))
	}
	if more := len(s.Rows) - listedOnPage; more > 0 {
		section.Lines = []string{"and " + words.Count(more, "more row")}
	}
	section.Lines = append(section.Lines, safeAll(s.Lines)...)
	return section
}

func safeAll(texts []string) (safe []string) {
	for _, text := range texts {
		safe = append(safe, Safe(text))
	}
	return safe
}

// Wrote says where the page is.
func (p *Printer) Wrote(path string) {
	p.gap()
	p.Line("Wrote %s.", path)
}
