package render

import (
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/words"
)

// Learned prints a learned build.
func (p *Printer) Learned(l *report.Learned) {
	if p.Format == JSON {
		p.json(l)
		return
	}
	if l.Output == nil {
		p.heading("Nothing was learned, and nothing was written.")
	} else {
		p.heading("Wrote %s, the build %s.", *l.Output, l.Name)
		p.paragraph("", l.Words.Verdict)
	}
	for _, rule := range l.Rules {
		p.gap()
		p.verbatim("  %s = %s", rule.Name, rule.Now)
		p.paragraph("    ", rule.Description)
	}
	for _, text := range l.Words.Remarks() {
		p.gap()
		p.paragraph("", text)
	}
	if l.Output == nil || !l.IsNew || l.Problem != nil {
		return
	}
	p.gap()
	if l.Unexercised > 0 {
		p.paragraph("", "The file lists what the matches never exercised. More matches would cover more.")
	}
	p.Line("Use it with every command that plays:")
	p.verbatim("  novarec verify --builds %s FILE", words.ShellArgument(*l.Output))
}

// explanation prints what verify --explain has learned from a file.
func (p *Printer) explanation(indent, name string, found *report.Explanation) {
	p.paragraph(indent, found.Words.Verdict)
	for _, rule := range found.Rules {
		p.verbatim("%s  --rule %s=%s", indent, rule.Name, rule.Now)
		p.paragraph(indent+"    ", rule.Description)
	}
	for _, text := range found.Words.Remarks() {
		p.paragraph(indent, text)
	}
	if found.Complete {
		p.suggestLearn(indent, name, "To keep this as a build:")
	}
}

func (p *Printer) suggestLearn(indent, name, why string) {
	p.Line("%s%s", indent, why)
	p.verbatim("%s  novarec learn %s -o next.toml", indent, words.ShellArgument(name))
}
