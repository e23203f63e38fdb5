package render

import (
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/words"
)

// explanation prints what verify --explain found.
func (p *Printer) explanation(indent string, v *report.Verified) {
	found := v.Explanation
	if found == nil {
		return
	}
	p.paragraph(indent, found.Words.Verdict)
	for _, rule := range found.Rules {
		p.verbatim("%s  --rule %s=%s", indent, rule.Name, rule.Now)
		p.paragraph(indent+"    ", rule.Description)
	}
	for _, text := range found.Words.Remarks() {
		p.paragraph(indent, text)
	}
	if found.Complete {
		p.Line("%sTo keep this as a build:", indent)
		p.verbatim("%s  novarec learn %s -o next.toml", indent, words.ShellArgument(v.File))
	}
}
