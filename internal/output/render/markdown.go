package render

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/repro"
)

// Markdown is the format of a bug report to paste.
const Markdown Format = "markdown"

// markdownRows keeps a report within what a bug tracker takes.
const markdownRows = 30

// markup matches what Markdown or a bug tracker would act on inside a line: emphasis,
// links, HTML, emoji, formulas, mentions, and references such as #19.
var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("[\\\\`*_\\[\\]<>&~|#@$]|(?i:www\\.)|://|:[a-z0-9+-]+:")
})

// BugReport prints a report as Markdown.
func (p *Printer) BugReport(report *repro.BugReport) {
	p.markdownBlock("# " + markdownText(report.Title))
	p.markdownBlock("## What happened")
	p.markdownParagraphs(report.Happened)
	p.markdownSections("###", report.Conclusions)
	p.markdownBlock("## What was expected")
	p.markdownBlock(markdownText(report.Expected))
	p.markdownBlock("## Steps to reproduce")
	for i, step := range report.Steps {
		number := fmt.Sprintf("%d. ", i+1)
		p.markdownBlock(number + markdownText(step.Text))
		p.markdownCode(strings.Repeat(" ", len(number)), step.Commands)
	}
	p.markdownBlock("## Builds")
	p.gap()
	for _, line := range report.Builds {
		p.raw("- " + markdownText(line))
	}
	p.markdownBlock("## Evidence")
	p.markdownSections("###", report.Evidence)
}

// BugReportFile returns a report as the content of a Markdown file.
func BugReportFile(report *repro.BugReport) []byte {
	return []byte(Text(0, func(p *Printer) { p.BugReport(report) }))
}

func (p *Printer) markdownBlock(text string) {
	p.gap()
	p.raw(text)
}

func (p *Printer) markdownParagraphs(paragraphs []string) {
	inList := false
	for _, paragraph := range paragraphs {
		isItem := strings.HasPrefix(paragraph, "- ")
		if !isItem || !inList {
			p.gap()
		}
		p.raw(markdownText(paragraph))
		inList = isItem
	}
}

func (p *Printer) markdownSections(level string, sections []explain.Section) {
	for _, s := range sections {
		p.markdownBlock(level + " " + markdownText(s.Title))
		p.markdownParagraphs(s.Paragraphs)
		p.markdownTable(s.Header, s.Rows)
		p.markdownCode("", s.Lines)
	}
}

func (p *Printer) markdownTable(header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	if header == nil {
		header = make([]string, len(rows[0]))
	}
	p.markdownBlock(markdownRow(header))
	p.raw(strings.Repeat("| --- ", len(header)) + "|")
	for _, row := range rows[:min(len(rows), markdownRows)] {
		p.raw(markdownRow(row))
	}
	if len(rows) > markdownRows {
		p.markdownBlock(fmt.Sprintf("And %d more, which `--format json` lists.", len(rows)-markdownRows))
	}
}

func markdownRow(cells []string) string {
	row := "|"
	for _, cell := range cells {
		row += " " + strings.ReplaceAll(markdownText(cell), "|", `\|`) + " |"
	}
	return row
}

func (p *Printer) markdownCode(indent string, lines []string) {
	if len(lines) == 0 {
		return
	}
	fence := indent + fenceFor(strings.Join(lines, "\n"), 3)
	p.markdownBlock(fence)
	for _, line := range lines {
		p.raw(indent + Safe(line))
	}
	p.raw(fence)
}

// markdownText sets each word that holds markup as code. A backslash would not
// do, since bug trackers still turn an escaped #19 or @name into a link.
func markdownText(text string) string {
	pieces := strings.Fields(Safe(text))
	for i, piece := range pieces {
		if !markup().MatchString(piece) {
			continue
		}
		word := strings.TrimRight(piece, ".,;:")
		fence, padding := fenceFor(word, 1), ""
		if len(fence) > 1 {
			padding = " "
		}
		pieces[i] = fence + padding + word + padding + fence + piece[len(word):]
	}
	return strings.Join(pieces, " ")
}

// fenceFor returns a run of backticks that is longer than any in the text.
func fenceFor(text string, least int) string {
	fence := strings.Repeat("`", least)
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}
