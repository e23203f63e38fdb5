package explain

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/game/fix"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/events"
)

func checkLines(checks []sim.CheckResult) (lines []string) {
	for _, check := range checks {
		line := check.Check.Info().About
		if !check.Passed {
			line = "FAILS: " + line
		}
		if values := events.CheckValues(check); values != "" {
			line += " (" + values + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

// eventSentence tells one of a tick's events.
func eventSentence(m *analysis.Moment, e sim.Event) string {
	if e.Command < 0 {
		return events.Sentence(&e, m.Commands, nil)
	}
	return events.Sentence(&e, m.Commands, m.Checks[e.Command])
}

// writesSection lists what wrote the first differing fields in the clean run.
func writesSection(r *analysis.Result, c *analysis.Client) Section {
	const rowsPerField = 4
	s := Section{
		Title:  "What wrote the differing fields in the clean run",
		Header: []string{"FIELD", "TICK", "SYSTEM", "CHANGE", "WHY"},
	}
	for _, traced := range c.Writes {
		name := traced.Field.Path.String()
		runs := steadyRuns(traced.Writes)
		switch {
		case len(runs) == 0:
			s.Rows = append(s.Rows, []string{name, "-", "-", "none", "nothing wrote it in the window"})
		case len(runs) > rowsPerField:
			earlier := runs[:len(runs)-rowsPerField+1]
			s.Rows = append(s.Rows, foldedRow(name, earlier))
			runs, name = runs[len(earlier):], ""
		}
		for _, run := range runs {
			s.Rows = append(s.Rows, writeRow(name, run, r.Host.Rules))
			name = ""
		}
	}
	return s
}

// steadyRuns joins the writes that one system makes tick after tick with no event behind them.
func steadyRuns(writes []analysis.Write) (runs [][]analysis.Write) {
	isPlain := func(w analysis.Write) bool { return len(w.Events) == 0 && w.Before != nil && w.After != nil }
	for i, w := range writes {
		if i > 0 && isPlain(w) && isPlain(writes[i-1]) && w.System == writes[i-1].System &&
			w.Tick == writes[i-1].Tick+1 {
			runs[len(runs)-1] = append(runs[len(runs)-1], w)
		} else {
			runs = append(runs, []analysis.Write{w})
		}
	}
	return runs
}

func foldedRow(name string, runs [][]analysis.Write) []string {
	lastRun := runs[len(runs)-1]
	first, last := runs[0][0], lastRun[len(lastRun)-1]
	return []string{
		name, tickSpan(first, last), "", valueChange(first, last), fmt.Sprint(len(runs), " earlier changes"),
	}
}

func writeRow(name string, run []analysis.Write, set *rules.Set) []string {
	first, last := run[0], run[len(run)-1]
	var why []string
	for _, e := range first.Events {
		why = append(why, strings.TrimSuffix(eventSentence(first.Moment, e), "."))
	}
	if len(why) == 0 {
		why = steadyReasons(run, set)
	}
	return []string{
		name, tickSpan(first, last), first.System.String(), valueChange(first, last), strings.Join(why, "; "),
	}
}

func tickSpan(first, last analysis.Write) string {
	if first.Tick == last.Tick {
		return fmt.Sprint(first.Tick)
	}
	return fmt.Sprintf("%d-%d", first.Tick, last.Tick)
}

func valueChange(first, last analysis.Write) string {
	before, after := state.Difference{A: first.Before, B: last.After}.Values()
	// A fixed-point value has its raw number beside it, which would make the row too long.
	short := func(text string) string { return strings.SplitN(text, " (", 2)[0] }
	return short(before.String()) + " to " + short(after.String())
}

// steadyRules names the parameter behind a write that has no event, by the step and the field's name.
var steadyRules = map[rules.System]map[string]string{
	rules.Economy:      {"cargo_ae": "economy.harvest_rate", "remaining": "economy.harvest_rate"},
	rules.Construction: {"progress": "construction.work_rate"},
	rules.Production:   {"progress": "production.work_rate"},
	rules.Vision:       {"": "vision.unit_sight"},
}

// steadyReasons gives the step of a run, if it is constant, and the rule behind it.
func steadyReasons(run []analysis.Write, set *rules.Set) (reasons []string) {
	first := run[0]
	if first.Before == nil || first.After == nil {
		return nil
	}
	step, isConstant := first.After.Raw-first.Before.Raw, len(run) > 1
	for _, w := range run {
		isConstant = isConstant && w.After.Raw-w.Before.Raw == step
	}
	if isConstant {
		reasons = append(reasons, fmt.Sprintf("%+d a tick", step))
	}
	unit := first.Moment.State.Entities.At(first.After.Entity)
	if unit != nil && first.System == rules.Movement && first.After.Unit == state.FixedPoint {
		reasons = append(reasons, fmt.Sprintf("%.4g cells a second", float64(unit.Speed)/float64(fix.One)))
	}
	if name, known := steadyRules[first.System][first.After.Path.Name]; known {
		if p, err := rules.Find(name); err == nil {
			reasons = append(reasons, rules.Change{Parameter: p, Value: p.Get(set)}.String())
		}
	}
	return reasons
}
