package render

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

var statuses = []check.Status{
	check.OK, check.Invalid, check.Refuted, check.Incomplete, check.Unsupported, check.Inconclusive,
}

// statusLine begins what is said of a file.
func (p *Printer) statusLine(status check.Status, name string) {
	var colour color.Attribute
	switch status {
	case check.OK:
		colour = color.FgGreen
	case check.Invalid, check.Refuted:
		colour = color.FgRed
	default:
		colour = color.FgYellow
	}
	p.raw(p.paint(string(status), colour, color.Bold) + "  " + Safe(name))
}

// Verify prints the judgement of one file.
func (p *Printer) Verify(v *report.Verified) {
	if p.Format == JSON {
		p.json(v)
		return
	}
	const indent = "    "
	p.statusLine(v.Status, v.File)
	if v.Status == check.Invalid {
		p.paragraph(indent, damageText(v.Problem))
		if v.Recoverable {
			p.suggestRecover(indent, v.File, v.Format, *v.LastTick)
		}
		return
	}
	p.paragraph(indent, verifyFacts(v))
	if v.Problem != nil {
		p.paragraph(indent, v.Problem.Error())
	}
	if v.PlayedBy != "" {
		p.paragraph(indent, v.PlayedBy)
	}
	if v.Explanation != nil {
		p.explanation(indent, v.File, v.Explanation)
	} else if v.Learnable {
		p.suggestLearn(indent, v.File, "If the game has changed, learn its new build:")
	}
	if v.Damage != nil {
		p.paragraph(indent, "The file is also "+damageText(v.Damage))
	}
	if v.Format == recording.Relay && v.DesyncTick != nil {
		ending := "The match ended in a desync at " + words.Tick(*v.DesyncTick)
		if v.MatchingSlot != nil {
			ending += fmt.Sprintf(", and playback has the hash of slot %d", *v.MatchingSlot)
		}
		p.paragraph(indent, ending+". To learn why, give this and the clients' diagnostics to novarec triage.")
	}
}

func verifyFacts(v *report.Verified) string {
	if v.FirstTick == nil {
		return fmt.Sprintf("%s, of an unknown tick.", v.Format)
	}
	facts := fmt.Sprintf("%s, %s", v.Format, tickRange(*v.FirstTick, *v.LastTick))
	if v.Format != recording.Snapshot {
		facts += ", " + words.Count(*v.Records, "command")
	}
	if v.Format == recording.Relay {
		facts += ", " + words.Count(*v.Checkpoints, "checkpoint")
	}
	switch stateOnly := v.Format == recording.Snapshot || v.Format == recording.Diagnostic; {
	case v.VerifiedThrough != nil:
		facts += fmt.Sprintf(". Verified through tick %d", *v.VerifiedThrough)
	case v.EndHash != nil && stateOnly:
		return facts + ". The state restores, with hash " + v.EndHash.String() + "."
	case v.EndHash != nil:
		facts += ". Played, but no hash vouches for it"
	case v.Status == check.OK:
		facts += ". Not played"
	}
	if v.EndHash != nil {
		facts += ", end hash " + v.EndHash.String()
	}
	return facts + "."
}

// VerifyTotals closes a run over several files.
func (p *Printer) VerifyTotals(totals *report.VerifyTotals) {
	if p.Format != Table || totals.Files < 2 {
		return
	}
	var parts []string
	for _, status := range statuses {
		if count := totals.ByStatus[status]; count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, status))
		}
	}
	line := fmt.Sprintf("%s: %s.", words.Count(totals.Files, "file"), strings.Join(parts, ", "))
	if totals.Desyncs > 0 {
		line += fmt.Sprintf(" %s recorded.", words.Count(totals.Desyncs, "desync"))
	} else if totals.Diagnostics > 0 {
		line += fmt.Sprintf(" %s of a desync.", words.Count(totals.Diagnostics, "diagnostic"))
	}
	p.heading("%s", line)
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
