package render

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// damageText says which kind of trouble a reader's refusal is, where its message does not.
func damageText(problem *nova.Error) string {
	isForeign := strings.HasPrefix(string(problem.Code), "Unsupported") || problem.Code == nova.BadMagic ||
		problem.MayBeNewer
	switch {
	case problem.CutShort:
		return "cut short: " + problem.Error()
	case problem.Offset != nil && !isForeign:
		return "damaged: " + problem.Error()
	}
	return problem.Error()
}

// suggestRecover says how far a damaged file is sound, and how to keep that part.
func (p *Printer) suggestRecover(indent, name string, format recording.Format, lastTick nova.Tick) {
	p.Line("%sThe last whole tick is %d (%s). To seal the file there:", indent, lastTick, lastTick.MatchTime())
	p.verbatim("%s  novarec recover %s -o recovered%s", indent, words.ShellArgument(name), files.Extensions[format])
}

// Damage prints what is wrong with a file, if anything.
func (p *Printer) Damage(name string, r *recording.Recording) {
	if r.Damage == nil {
		return
	}
	p.gap()
	p.paragraph("", name+": "+damageText(r.Damage))
	if report.CanRecover(name, r) {
		p.suggestRecover("", name, r.Format, r.LastTick)
	}
}

// Problem prints why playback of a file stopped or never began, and what that means for the output.
func (p *Printer) Problem(name string, problem *nova.Error, consequence string) {
	p.gap()
	p.paragraph("", strings.TrimSpace(fmt.Sprintf("%s: %v. %s", name, problem, consequence)))
}

// Misnamed warns if a file was written under the extension of another format. The advice may be empty.
func (p *Printer) Misnamed(path string, format recording.Format, advice string) {
	if files.IsMisnamed(path, format) {
		warning := fmt.Sprintf("%s holds %s, whose extension is %s. %s", path, format, files.Extensions[format], advice)
		p.paragraph("", "novarec: warning: "+strings.TrimRight(warning, " "))
	}
}

func tickRange(first, last nova.Tick) string {
	if first == last {
		return words.Tick(last)
	}
	return fmt.Sprintf("ticks %d to %d (%s)", first, last, last.MatchTime())
}
