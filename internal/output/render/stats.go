package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
)

// Stats prints a row for each match, or a single match in sentences.
func (p *Printer) Stats(matches []*report.MatchStats) {
	if p.Format == CSV {
		p.raw(strings.Join(statsCSVHeader(), ","))
	}
	if p.Format == Table && len(matches) > 1 {
		p.statsTable(matches)
		return
	}
	for _, m := range matches {
		switch p.Format {
		case JSON:
			p.json(m)
		case CSV:
			p.raw(statsCSVRow(m))
		default:
			p.statsLines(m)
		}
	}
}

func (p *Printer) statsTable(matches []*report.MatchStats) {
	rows := [][]string{
		{"STATUS", "FILE", "LENGTH", "BUILD", "SIDES", "WINNER", "DECIDED", "ENDING", "HARVESTED", "BUILT", "LOST"},
	}
	for _, m := range matches {
		rows = append(rows, statsRow(m))
	}
	if p.Columns == 0 || width(rows) <= p.Columns {
		p.grid("", rows[0], rows[1:])
		return
	}
	// The game's file names alone fill a terminal, so each gets a line above its row.
	for i := range rows {
		rows[i] = rows[i][2:]
	}
	for i, line := range alignColumns(rows) {
		line = columnGap + strings.TrimRight(line, " ")
		if i == 0 {
			p.raw(p.paint(line, color.Faint))
			continue
		}
		p.statusLine(matches[i-1].Status, matches[i-1].File)
		p.raw(line)
	}
}

func statsRow(m *report.MatchStats) []string {
	var sides, harvested, built, lost []string
	for _, own := range m.Slots {
		sides = append(sides, own.Faction.String()[:1])
		if own.Tally != nil {
			harvested = append(harvested, strconv.FormatInt(own.Harvested, 10))
			built = append(built, strconv.Itoa(own.UnitsBuilt+own.BuildingsBuilt))
			lost = append(lost, strconv.Itoa(own.UnitsLost+own.BuildingsLost))
		}
	}
	var length, decided, build string
	if m.LastTick != nil {
		length = m.LastTick.MatchTime()
	}
	if m.DecidedTick != nil {
		decided = m.DecidedTick.MatchTime()
	}
	if builds := m.ShownBuilds; len(builds) > 0 {
		build = builds[len(builds)-1]
		if len(builds) > 1 {
			build += "+"
		}
	}
	row := []string{
		string(m.Status), m.File, length, build, strings.Join(sides, "/"), statsWinner(m), decided,
		statsEnding(m), strings.Join(harvested, "/"), strings.Join(built, "/"), strings.Join(lost, "/"),
	}
	for i := range row {
		row[i] = cmp.Or(row[i], "-")
	}
	return row
}

func statsWinner(m *report.MatchStats) string {
	switch {
	case m.Outcome == nil:
		return ""
	case m.DecidedTick == nil:
		return "none"
	case m.Winner != nil:
		return fmt.Sprintf("slot %d", *m.Winner)
	case *m.Outcome == "DrawTimeLimit":
		return "time up"
	}
	return "draw"
}

func statsResult(m *report.MatchStats) string {
	switch {
	case m.DecidedTick == nil:
		return "Nobody has won."
	case m.Winner != nil:
		return fmt.Sprintf("Slot %d won by elimination at %s.", *m.Winner, m.DecidedTick.MatchTime())
	case *m.Outcome == "DrawTimeLimit":
		return "It was drawn at the time limit."
	}
	return "It was drawn by mutual annihilation at " + m.DecidedTick.MatchTime() + "."
}

var shortEndings = map[novarec2.Reason]string{
	novarec2.ServerStopped: "relay stop", novarec2.PeerLost: "player left",
	novarec2.ProtocolViolation: "violation", novarec2.Desynced: "desync",
	novarec2.RecordingLimitExceeded: "cut short",
}

func statsEnding(m *report.MatchStats) string {
	switch {
	case m.CrashTick != nil:
		return fmt.Sprintf("crash %d", *m.CrashTick)
	case m.DesyncTick != nil:
		return fmt.Sprintf("desync %d", *m.DesyncTick)
	case m.EndReason != nil:
		return shortEndings[*m.EndReason]
	}
	return ""
}

func (p *Printer) statsLines(m *report.MatchStats) {
	const indent = "    "
	p.statusLine(m.Status, m.File)
	var facts []string
	if m.LastTick != nil {
		facts = append(facts, "The file runs to "+words.Tick(*m.LastTick)+".")
	}
	if m.Outcome != nil {
		facts = append(facts, statsResult(m))
	}
	if ending := statsEnding(m); ending != "" {
		facts = append(facts, "Ending: "+ending+".")
	}
	if builds := m.ShownBuilds; len(builds) > 0 {
		facts = append(facts, "It fits "+words.Builds(builds...)+".")
	}
	if len(facts) > 0 {
		p.paragraph(indent, strings.Join(facts, " "))
	}
	for _, own := range m.Slots {
		line := fmt.Sprintf("Slot %d (%s) has %s.", own.Slot, own.Faction, words.Count(own.Credits, "credit"))
		if own.Tally != nil {
			line = fmt.Sprintf("Slot %d (%s) harvested %d. It built %s and %s, and lost %d and %d.",
				own.Slot, own.Faction, own.Harvested, words.Count(own.UnitsBuilt, "unit"),
				words.Count(own.BuildingsBuilt, "building"), own.UnitsLost, own.BuildingsLost)
		}
		p.paragraph(indent, line)
	}
	if m.Status != check.OK && m.Problem != nil {
		p.paragraph(indent, damageText(m.Problem))
	}
}

// StatsTotals closes a run over several matches.
func (p *Printer) StatsTotals(t *report.StatsTotals) {
	if t.Rows < 2 {
		return
	}
	heading := words.Count(t.Matches, "match")
	if t.MedianLength != nil {
		heading += ", with a median length of " + t.MedianLength.MatchTime()
	}
	p.heading("%s.", heading)
	unknown := ""
	if t.Unknown > 0 {
		unknown = fmt.Sprintf(" Could not be played: %d.", t.Unknown)
	}
	p.Line("Wins: Alliance %d, Legion %d. Drawn: %d. Undecided: %d.%s",
		t.Wins[nova.Alliance], t.Wins[nova.Legion], t.Draws, t.Undecided, unknown)
	p.Line("Desyncs: %d. Crashes: %d. Invalid: %d. Refuted: %d. Unsupported: %d.", t.Failed[report.Desync],
		t.Failed[report.Crash], t.Failed[report.Invalid], t.Failed[report.Refuted], t.Failed[report.Unsupported])
}

// StatsRemarks says what the rows leave out: why a table has no figures of a match, and which files have no row.
func (p *Printer) StatsRemarks(run *report.StatsRun, matches []*report.MatchStats) {
	const mostRemarks = 5
	var remarks []*report.MatchStats
	for _, m := range matches {
		if len(matches) > 1 && m.Outcome == nil && m.Problem != nil {
			remarks = append(remarks, m)
		}
		remarks = append(remarks, m.BadFiles...)
	}
	for _, m := range remarks[:min(len(remarks), mostRemarks)] {
		p.paragraph("", fmt.Sprintf("%s is %s: %s", m.File, m.Status, damageText(m.Problem)))
	}
	if len(remarks) > mostRemarks {
		p.Line("novarec verify names the problems of %s.", words.Count(len(remarks)-mostRemarks, "more file"))
	}
	if run.Listed > 0 {
		p.Line("Skipped %s whose match is listed.", words.Count(run.Listed, "file"))
	}
	if run.Snapshots > 0 {
		p.Line("Skipped %s: a state alone is no match.", words.Count(run.Snapshots, "snapshot"))
	}
	if run.JustBegun > 0 {
		p.Line("Skipped %s with no state yet.", words.Count(run.JustBegun, "partial recording"))
	}
}
