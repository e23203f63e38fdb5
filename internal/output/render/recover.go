package render

import (
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/verify"
)

// Recover prints what was saved of a file.
func (p *Printer) Recover(name, output string, salvage *verify.Salvage) {
	if p.Format == JSON {
		p.json(struct {
			File   string `json:"file"`
			Output string `json:"output"`
			*verify.Salvage
		}{name, output, salvage})
		return
	}
	p.heading("Wrote %s, sealed at %s.", output, words.Tick(salvage.LastTick))
	if salvage.Damage == nil {
		p.Line("Nothing was wrong with %s, so this is a copy.", name)
		return
	}
	p.paragraph("", name+": "+damageText(salvage.Damage))
	p.Line("Dropped %s after the sound part.", words.Count(salvage.DroppedBytes, "byte"))
	for _, supplied := range salvage.Supplied {
		p.paragraph("", "Supplied "+supplied+".")
	}
}

// NotRecovered says why nothing could be saved of a file.
func (p *Printer) NotRecovered(name string, problem *nova.Error) {
	if p.Format == JSON {
		p.json(map[string]any{
			"file": name, "output": nil, "last_tick": nil, "dropped_bytes": nil,
			"supplied": nil, "problem": problem,
		})
	} else {
		p.Problem(name, problem, "Nothing was written.")
	}
}
