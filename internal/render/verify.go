package render

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/verify"
)

var statuses = []verify.Status{verify.OK, verify.Invalid, verify.Refuted, verify.Incomplete, verify.Unsupported, verify.Inconclusive}

func statusColour(status verify.Status) color.Attribute {
	switch status {
	case verify.OK:
		return color.FgGreen
	case verify.Invalid, verify.Refuted:
		return color.FgRed
	default:
		return color.FgYellow
	}
}

// Verify prints the judgement of one file.
func (p *Printer) Verify(name string, report *verify.Report) {
	if p.Format == JSON {
		p.json(struct {
			File string `json:"file"`
			*verify.Report
		}{name, report})
		return
	}
	const indent = "    "
	p.raw(p.paint(string(report.Status), statusColour(report.Status), color.Bold) + "  " + Safe(name))
	if report.Status == verify.Invalid {
		p.explainDamage(indent, "", name, report.Format, report.LastTick, report.Problem)
		return
	}
	p.paragraph(indent, verifyFacts(report))
	if report.Problem != nil {
		p.paragraph(indent, report.Problem.Error())
	}
	if report.Format == recording.Relay && report.DesyncTick != nil {
		ending := "The match ended in a desync at " + words.Tick(*report.DesyncTick)
		if report.MatchingSlot != nil {
			ending += fmt.Sprintf(", and playback has the hash of slot %d", *report.MatchingSlot)
		}
		p.paragraph(indent, ending+". To learn why, give this and the clients' diagnostics to novarec triage.")
	}
}

func verifyFacts(report *verify.Report) string {
	facts := fmt.Sprintf("%s, %s", report.Format, tickRange(*report.FirstTick, *report.LastTick))
	if report.Format != recording.Snapshot {
		facts += ", " + words.Count(*report.Records, "command")
	}
	if report.Format == recording.Relay {
		facts += ", " + words.Count(*report.Checkpoints, "checkpoint")
	}
	switch stateOnly := report.Format == recording.Snapshot || report.Format == recording.Diagnostic; {
	case report.VerifiedThrough != nil:
		facts += fmt.Sprintf(". Verified through tick %d", *report.VerifiedThrough)
	case report.EndHash != nil && stateOnly:
		return facts + ". The state restores, with hash " + report.EndHash.String() + "."
	case report.EndHash != nil:
		facts += ". Played, but no hash vouches for it"
	case report.Status == verify.OK:
		facts += ". Not played"
	}
	if report.EndHash != nil {
		facts += ", end hash " + report.EndHash.String()
	}
	return facts + "."
}

// VerifyTotals closes a run over several files.
func (p *Printer) VerifyTotals(counts map[verify.Status]int) {
	var parts []string
	total := 0
	for _, status := range statuses {
		if total += counts[status]; counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	if p.Format == Table && total > 1 {
		p.heading("%s: %s.", words.Count(total, "file"), strings.Join(parts, ", "))
	}
}

// Skipped counts the files that were passed over.
func (p *Printer) Skipped(unrelated, partial int) {
	if unrelated > 0 {
		p.Line("Skipped %s.", words.Count(unrelated, "unrelated file"))
	}
	if partial > 0 {
		p.Line("Skipped %s still being written.", words.Count(partial, "partial recording"))
	}
}

// Checkpoint reports a checkpoint that a follower has just verified.
func (p *Printer) Checkpoint(checkpoint novarec2.Checkpoint) {
	p.Line("verified %s, hash %s", words.Tick(checkpoint.Tick), checkpoint.Hash)
}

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
	p.paragraph("", fmt.Sprintf("%s: %s%v", name, damageLead(salvage.Damage), salvage.Damage))
	p.Line("Dropped %s after the sound part.", words.Count(salvage.DroppedBytes, "byte"))
	for _, supplied := range salvage.Supplied {
		p.paragraph("", "Supplied "+supplied+".")
	}
}

// NotRecovered says why nothing could be saved of a file.
func (p *Printer) NotRecovered(name string, problem *nova.Error) {
	if p.Format == JSON {
		p.json(map[string]any{"file": name, "output": nil, "last_tick": nil, "dropped_bytes": nil, "problem": problem})
	} else {
		p.Problem(name, problem, "Nothing was written.")
	}
}
