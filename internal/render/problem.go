package render

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// damageLead says which kind of trouble a reader's refusal is, where its message does not.
func damageLead(problem *nova.Error) string {
	switch {
	case problem.CutShort:
		return "cut short: "
	case problem.Offset != nil && !strings.HasPrefix(string(problem.Code), "Unsupported") && problem.Code != nova.BadMagic:
		return "damaged: "
	}
	return ""
}

// explainDamage prints the fault, how far the file is sound, and how to keep that part.
func (p *Printer) explainDamage(indent, prefix, name string, format recording.Format, lastTick *nova.Tick, problem *nova.Error) {
	p.paragraph(indent, prefix+damageLead(problem)+problem.Error())
	extension := map[recording.Format]string{recording.Relay: "novarec", recording.Replay: "novaplay"}[format]
	if lastTick != nil && extension != "" {
		p.Line("%sThe last whole tick is %d (%s). To seal the file there:", indent, *lastTick, lastTick.MatchTime())
		p.verbatim("%s  novarec recover %s -o recovered.%s", indent, quoted(name), extension)
	}
}

// Damage prints what is wrong with a file, if anything.
func (p *Printer) Damage(name string, r *recording.Recording) {
	if r.Damage == nil {
		return
	}
	var lastTick *nova.Tick
	if r.Snapshot != nil {
		lastTick = &r.LastTick
	}
	p.gap()
	p.explainDamage("", name+": ", name, r.Format, lastTick, r.Damage)
}

// Problem prints why playback of a file stopped or never began, and what that means for the output.
func (p *Printer) Problem(name string, problem *nova.Error, consequence string) {
	p.gap()
	p.paragraph("", strings.TrimSpace(fmt.Sprintf("%s: %v. %s", name, problem, consequence)))
}

func tickRange(first, last nova.Tick) string {
	if first == last {
		return words.Tick(last)
	}
	return fmt.Sprintf("ticks %d to %d (%s)", first, last, last.MatchTime())
}
