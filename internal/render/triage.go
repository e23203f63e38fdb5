package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

const (
	listedTriageDifferences = 12
	listedOrders            = 10
)

// A section is one part of a triage report. The text and the page are both made of these.
type section struct {
	Title      string
	Paragraphs []string
	Header     []string
	Rows       [][]string
	// Lines are commands or file names, which must not be wrapped.
	Lines        []string
	isDifference bool
}

// Triage prints the report of one match. files gives the parsed inputs by name.
func (p *Printer) Triage(report *triage.Report, files map[string]*recording.Recording) {
	if p.Format == JSON {
		p.json(report)
		return
	}
	if p.begun {
		p.heading("%s", strings.Repeat("=", pageWidth))
	}
	for i, paragraph := range report.Summary {
		if p.gap(); i == 0 {
			p.paragraph("", paragraph, color.Bold)
		} else {
			p.paragraph("", paragraph)
		}
	}
	for _, s := range sectionsOf(report) {
		p.heading("%s:", s.Title)
		for _, paragraph := range s.Paragraphs {
			p.paragraph("  ", paragraph)
		}
		if s.isDifference {
			p.differences(s.Header, s.Rows, listedTriageDifferences)
		} else if s.Rows != nil {
			if p.grid("  ", s.Header, s.Rows[:min(len(s.Rows), listedOrders)]); len(s.Rows) > listedOrders {
				p.Line("  and %d more, which --format json lists", len(s.Rows)-listedOrders)
			}
		}
		for _, line := range s.Lines {
			p.Line("  %s", line)
		}
	}
	for _, problem := range report.Problems {
		p.Damage(problem.File, files[problem.File])
	}
}

func sectionsOf(report *triage.Report) (sections []section) {
	if len(report.Needs) > 0 {
		sections = append(sections, section{Title: "Undetermined. To settle it, get", Lines: report.Needs})
	}
	sections = append(sections, causeSections(report)...)
	if report.Verdict != triage.Timing { // there the commands in flight say it better
		sections = append(sections, differenceSections(report)...)
	}
	sections = append(sections, flightSection(report), orderSection(report), section{Title: "To see more", Lines: suggestions(report)})
	sections = append(sections, section{Title: "Files", Lines: fileNames(report)})
	return slices.DeleteFunc(sections, func(s section) bool { return len(s.Paragraphs)+len(s.Rows)+len(s.Lines) == 0 })
}

func fileNames(report *triage.Report) (names []string) {
	for _, name := range []*string{report.Recording, report.Diagnostics[0], report.Diagnostics[1]} {
		if name != nil {
			names = append(names, *name)
		}
	}
	return names
}

func causeSections(report *triage.Report) (sections []section) {
	causes := slices.Concat(report.Causes, report.Leads)
	for i, cause := range causes {
		when := fmt.Sprintf("At tick %d, ", cause.FirstTick)
		if cause.LastTick > cause.FirstTick {
			when = fmt.Sprintf("At one of ticks %d to %d, ", cause.FirstTick, cause.LastTick)
		}
		switch {
		case i > 0 && causes[i-1].Slot == cause.Slot:
			when = "Or, with the same result: a" + when[1:]
		case !cause.Proven:
			sections = append(sections, section{Title: fmt.Sprintf("Best lead for slot %d, unproven (nothing that was tried reproduces its hash)", cause.Slot)})
		case report.Verdict == triage.Undetermined:
			sections = append(sections, section{Title: fmt.Sprintf("Lead: this would give the state hash of slot %d", cause.Slot)})
		case len(report.FaultySlots) > 1:
			sections = append(sections, section{Title: fmt.Sprintf("Cause on slot %d, proven by re-simulation", cause.Slot)})
		default:
			sections = append(sections, section{Title: "Cause, proven by re-simulation"})
		}
		s := &sections[len(sections)-1]
		if s.Paragraphs = append(s.Paragraphs, when+cause.Description+"."); len(cause.Checks) > 0 {
			s.Paragraphs = append(s.Paragraphs, "The client may have rejected it under other rules: compare the two clients' builds. The checks that it passes here:")
			for _, check := range cause.Checks {
				s.Paragraphs = append(s.Paragraphs, "- "+check)
			}
		}
	}
	return sections
}

func differenceSections(report *triage.Report) (sections []section) {
	for slot := range nova.Slot(2) {
		s, blocks := section{Header: []string{"FIELD", "OF", "EXPECTED", fmt.Sprint("SLOT ", slot)}, isDifference: true}, map[nova.Block]bool{}
		if report.BetweenClients {
			s.Header[2] = "SLOT 0"
		}
		for _, d := range report.Differences {
			if d.Slot == slot {
				s.Rows, blocks[d.Block] = append(s.Rows, []string{d.Path, d.Of, d.Expected.String(), d.Actual.String()}), true
			}
		}
		if len(s.Rows) > 0 {
			s.Title = fmt.Sprintf("State at tick %d, with differences in %s and %d of 8 blocks", *report.DesyncTick, words.Count(len(s.Rows), "field"), len(blocks))
			sections = append(sections, s)
		}
	}
	return sections
}

func flightSection(report *triage.Report) section {
	s := section{Title: "Commands in flight when the hashes were taken", Header: []string{"GIVEN", "FOR", "SLOT", "SEQUENCE", "IN THE HASH OF", "ORDER"}}
	if report.Verdict == triage.Diverged {
		s.Title += " (no part of the fault)"
	}
	for _, f := range report.InFlight {
		var holders string
		switch first, second := f.Held[0], f.Held[1]; {
		case first == nil:
			holders = "slot 1, maybe 0"
		case second == nil:
			holders = "slot 0, maybe 1"
		case *first && *second:
			holders = "both"
		case *first:
			holders = "slot 0 only"
		default:
			holders = "slot 1 only"
		}
		s.Rows = append(s.Rows, []string{fmt.Sprint(f.EnqueueTick), fmt.Sprint(f.Tick), fmt.Sprint(f.Slot), fmt.Sprint(f.Sequence), holders, f.Text})
	}
	return s
}

func orderSection(report *triage.Report) section {
	s := section{Title: "Orders of the affected units", Header: []string{"TICK", "SLOT", "SEQUENCE", "ORDER", "RESULT"}}
	for _, order := range report.Orders {
		result := "(given earlier)"
		if order.Result != nil {
			result = order.Result.String()
		}
		s.Rows = append(s.Rows, []string{fmt.Sprint(order.Tick), fmt.Sprint(order.Slot), fmt.Sprint(order.Sequence), order.Text, result})
	}
	return s
}

func suggestions(report *triage.Report) (lines []string) {
	add := func(name *string, format string, args ...any) {
		if name != nil && *name != "-" {
			lines = append(lines, "novarec "+fmt.Sprintf(format, args...)+" "+quoted(*name))
		}
	}
	switch causes := slices.Concat(report.Causes, report.Leads); {
	case report.Crash != nil:
		add(report.Recording, "dump --from %d --to %d", report.Crash.Tick-min(report.Crash.Tick, 50), report.Crash.Tick)
		add(report.Recording, "play --to %d", report.Crash.Tick-1)
	case len(causes) > 0 && causes[0].Entity != nil:
		add(report.Recording, "dump --entity %d", *causes[0].Entity)
		add(report.Recording, "dump --table entities --entity %d --at %d", *causes[0].Entity, causes[0].FirstTick)
	case len(causes) > 0:
		add(report.Recording, "dump --from %d", *report.LastGoodCheckpoint+1)
	}
	if first, second := report.Diagnostics[0], report.Diagnostics[1]; first != nil && second != nil {
		add(second, "diff %s", quoted(*first))
	} else if len(report.InFlight) > 0 {
		add(cmp.Or(first, second), "dump --table pending")
	}
	return lines
}

// Strays lists the files that belong to no match.
func (p *Printer) Strays(strays []triage.Stray, files map[string]*recording.Recording) {
	if len(strays) > 0 {
		p.heading("Not part of any match:")
	}
	for _, stray := range strays {
		if p.Line("  %s: %s", stray.File, stray.Reason); stray.Problem != nil {
			p.paragraph("    ", damageText(stray.Problem))
		}
	}
}

// TriageTotals groups many matches by verdict and cause, the commonest first.
func (p *Printer) TriageTotals(reports []*triage.Report) {
	if p.Format == Table && len(reports) > 1 {
		s := totalsSection(reports)
		p.heading("%s", strings.Repeat("=", pageWidth))
		p.heading("%s:", s.Title)
		p.grid("  ", s.Header, s.Rows)
	}
}

func totalsSection(reports []*triage.Report) section {
	type group struct {
		verdict        triage.Verdict
		class, example string
		count          int
	}
	var groups []group
	for _, report := range reports {
		for _, class := range classesOf(report) {
			at := slices.IndexFunc(groups, func(g group) bool { return g.verdict == report.Verdict && g.class == class })
			if at < 0 {
				at, groups = len(groups), append(groups, group{report.Verdict, class, fileNames(report)[0], 0})
			}
			groups[at].count++
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(b.count-a.count, cmp.Compare(a.verdict, b.verdict), cmp.Compare(a.class, b.class))
	})
	s := section{Title: fmt.Sprintf("%d matches, by verdict and cause", len(reports)), Header: []string{"MATCHES", "VERDICT", "CAUSE", "SUCH AS"}}
	for _, g := range groups {
		if name := []rune(g.example); len(name) > 36 {
			g.example = string(name[:33]) + "..."
		}
		s.Rows = append(s.Rows, []string{fmt.Sprint(g.count), string(g.verdict), g.class, g.example})
	}
	return s
}

// classesOf names the likeliest cause of each faulty client, once.
func classesOf(report *triage.Report) (classes []string) {
	for i, cause := range report.Causes {
		if i == 0 || report.Causes[i-1].Slot != cause.Slot {
			classes = append(classes, map[bool]string{true: cause.Class, false: "unproven"}[cause.Proven])
		}
	}
	switch {
	case len(classes) > 0:
		return slices.Compact(classes)
	case report.Crash != nil && report.Crash.Command != nil:
		return []string{"after " + report.Crash.Command.Kind.String()}
	case report.Verdict == triage.Timing && len(report.InFlight) > 0:
		return []string{"commands in flight"}
	case report.Verdict == triage.Timing:
		return []string{"a sequence number used up"}
	}
	return []string{"-"}
}
