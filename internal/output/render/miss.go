package render

import (
	"fmt"

	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/words"
)

// explanation prints what the search for a changed rule found, or how to start one.
func (p *Printer) explanation(indent string, v *report.Verified) {
	switch found := v.Explanation; {
	case found == nil && v.CanExplain() && len(v.ChangedRules) == 0 && !v.PlayedBy.Forced:
		p.paragraph(indent, "Add --explain to search for a changed rule that accounts for this.")
	case found == nil:
	case len(found.Rules) > 0:
		p.changedRules(indent, found.Rules, *v.Checkpoints)
	case found.Complete:
		p.paragraph(indent, "None of the single changes that novarec knows meets every checkpoint.")
	default:
		p.paragraph(indent, "The search reached its limit, and found no single change that meets every checkpoint.")
	}
}

func (p *Printer) changedRules(indent string, changed []report.ChangedRule, checkpoints int) {
	const mostShown = 3
	lead := "One changed rule"
	if len(changed) > 1 {
		lead = fmt.Sprintf("Any one of %d changed rules", len(changed))
	}
	p.paragraph(indent, fmt.Sprintf("%s meets the file's %s:", lead, words.Count(checkpoints, "checkpoint")))
	for _, rule := range changed[:min(len(changed), mostShown)] {
		text := rule.Description + " It first mattered at " + words.Tick(rule.FirstTick) + "."
		if rule.Contrived {
			text += " The value is odd, so this may be chance."
		}
		p.paragraph(indent+"  ", text)
		p.verbatim("%s    --rule %s=%s", indent, rule.Name, rule.Now)
	}
	if len(changed) > mostShown {
		p.Line("%s  --format json lists the other %d.", indent, len(changed)-mostShown)
	}
}
