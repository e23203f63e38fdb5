package render

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A View is the result of the view command.
type View struct {
	File      string
	Recording *recording.Recording
	// Rules are those that were changed for the playback.
	Rules []string
	// Match is nil if the file has no state to show.
	Match *viewer.Match
	// Problem is what stopped or refuted playback, or nil.
	Problem *nova.Error
}

// WritePage writes the view as one HTML file.
func (v View) WritePage(w io.Writer) error {
	name := Safe(filepath.Base(v.File))
	article := viewer.Article{Heading: name, Facts: v.facts(), Match: v.Match, Marks: v.troubles()}
	for _, trouble := range article.Marks {
		article.Warnings = append(article.Warnings, trouble.Text)
	}
	article.Notes = safeAll(v.notes())
	return viewer.Write(w, viewer.Page{Title: name + " - novarec", Articles: []viewer.Article{article}})
}

func (v View) facts() []string {
	m, r := v.Match, v.Recording
	facts := []string{tickRange(m.FirstTick, m.LastTick)}
	switch {
	case m.IsUnverifiedAt(m.LastTick) && (m.DecidedTick == nil || m.IsUnverifiedAt(*m.DecidedTick)):
		facts = append(facts, "outcome unverified")
	case m.Winner != nil:
		facts = append(facts, fmt.Sprintf("slot %d won at %s", *m.Winner, m.DecidedTick.MatchTime()))
	case m.DecidedTick != nil:
		facts = append(facts, "drawn at "+m.DecidedTick.MatchTime())
	case m.LastTick == r.LastTick: // a match may still be decided after the page's stretch
		facts = append(facts, "undecided")
	}
	if m.Build != nil {
		facts = append(facts, "played as build "+m.Build.Name)
	}
	if r.Writer != nil {
		facts = append(facts, fmt.Sprintf("from the diagnostic of slot %d", *r.Writer))
	}
	if r.End != nil && m.LastTick == r.LastTick {
		facts = append(facts, "ended with "+r.End.Reason.String())
	}
	return facts
}

// troubles lists what keeps the page from being the whole of a healthy match.
func (v View) troubles() (troubles []viewer.Mark) {
	m, r := v.Match, v.Recording
	add := func(tick nova.Tick, label, format string, args ...any) {
		text := Safe(fmt.Sprintf(format, args...))
		troubles = append(troubles, viewer.Mark{Tick: tick, Kind: viewer.Trouble, Label: label, Text: text})
	}
	switch {
	case m.Trust.Refutation != nil:
		text := fmt.Sprintf("%s The problem: %v.", m.Trust.Warning(), m.Trust.Refutation)
		if m.Throws {
			text += " Playback ends where the game would throw."
		} else if tick := m.Trust.Refutation.Tick; tick != nil && *tick == m.LastTick && m.LastTick < r.LastTick {
			text += " --keep-going plays on."
		}
		add(*cmp.Or(m.Trust.Refutation.Tick, &m.LastTick), "refuted", "%s", text)
	case v.Problem != nil && v.Problem != r.Damage:
		text := fmt.Sprintf("Playback cannot go past %s. The problem: %v.", words.Tick(m.LastTick), v.Problem)
		troubles = append(troubles, m.StopMark("stops", Safe(text)))
	}
	if r.Desync != nil {
		add(r.Desync.Tick, "desync", "The clients desynced at %s. The page shows the re-simulation: "+
			"novarec triage --html compares it with the clients.", words.Tick(r.Desync.Tick))
	}
	if r.Damage != nil {
		add(r.LastTick,
			"damaged", "The file is sound only through %s: %s.", words.Tick(r.LastTick), damageText(r.Damage))
	}
	if warning := words.MayHaveGoneOn(r.End, r.LastTick); warning != "" {
		add(r.LastTick, "incomplete", "%s", warning)
	}
	return troubles
}

// notes say where the page is not simply what the file holds.
func (v View) notes() (notes []string) {
	if v.Match.Note != "" {
		notes = append(notes, v.Match.Note)
	}
	if trust := v.Match.Trust; trust.Doubt != nil && v.Problem == nil {
		notes = append(notes, fmt.Sprintf("%s The problem: %v.", trust.Warning(), trust.Doubt))
	}
	if len(v.Rules) > 0 {
		notes = append(notes, words.ChangedRules(v.Rules))
	}
	return append(notes, samplingNotes(v.Match)...)
}

func samplingNotes(m *viewer.Match) (notes []string) {
	if m.SkippedTicks > 0 {
		notes = append(notes, fmt.Sprintf("The page is sampled: it leaves out %s to stay small. "+
			"Each tick that it shows is exact, and novarec view --from and --to keep every tick of a shorter stretch.",
			words.Count(m.SkippedTicks, "tick")))
	}
	if m.SkippedEvents > 0 {
		notes = append(notes, fmt.Sprintf("The page leaves out %s to stay small. novarec events lists them all.",
			words.Count(m.SkippedEvents, "minor event")))
	}
	return notes
}

// View says what was written to output, and what is wrong with the file.
func (p *Printer) View(v View, output string) {
	problem := cmp.Or(v.Problem, v.Recording.Damage)
	if p.Format == JSON {
		result := struct {
			File    string      `json:"file"`
			Output  *string     `json:"output"`
			Problem *nova.Error `json:"problem"`
		}{File: v.File, Problem: problem}
		if v.Match != nil {
			result.Output = &output
		}
		p.json(result)
		return
	}
	if v.Match == nil {
		p.paragraph("", v.File+": "+damageText(problem)+". There is no state to show, so no page was written.")
		return
	}
	p.Line("Wrote %s, with %s.", output, tickRange(v.Match.FirstTick, v.Match.LastTick))
	for _, trouble := range v.troubles() {
		p.paragraph("", trouble.Text)
	}
	for _, note := range v.notes() {
		p.paragraph("", note)
	}
}
