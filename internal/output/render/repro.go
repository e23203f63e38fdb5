package render

import (
	"strings"

	"github.com/novarec/novarec/internal/cause/repro"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/recording"
)

// NewFile prints what convert or reduce made of the input.
func (p *Printer) NewFile(name string, input *recording.Recording, path string, out *repro.Output) {
	if p.Format == JSON {
		line := struct {
			File string  `json:"file"`
			Path *string `json:"output"`
			*repro.Output
		}{File: name, Output: out}
		if out.Data != nil {
			line.Path = &path
		}
		p.json(line)
		return
	}
	if out.Data == nil {
		p.Problem(name, out.Problem, "Nothing was written.")
	} else {
		p.heading("Wrote %s: %s with %s, through %s.",
			path, out.Format, words.Count(*out.Records, "command"), words.Tick(*out.LastTick))
	}
	if len(out.Notes) > 0 {
		p.paragraph("", strings.Join(out.Notes, " "))
	}
	if out.Data != nil && out.Problem != nil && out.Problem != input.Damage {
		p.Problem(name, out.Problem, "")
	}
	if out.Data != nil || out.Problem != input.Damage {
		p.Damage(name, input)
	}
}

// Remark prints a paragraph that qualifies a result.
func (p *Printer) Remark(text string) { p.paragraph("", text) }

// WroteFolder says where the reproductions are, after any warnings about them.
func (p *Printer) WroteFolder(path string, matches int, warnings []string) {
	if matches == 1 {
		p.heading("Wrote %s. Start with %s there.", path, repro.ReportFile)
	} else {
		p.heading("Wrote %s, with a folder for each match. Start with %s in each.", path, repro.ReportFile)
	}
	for _, warning := range warnings {
		p.paragraph("", warning)
	}
}
