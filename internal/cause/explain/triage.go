// Package explain puts typed findings and events into English. It is the one place where their wording is chosen.
package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// A Triage is the whole account of one match, for any format to lay out.
type Triage struct {
	// Summary is the conclusion, in paragraphs. The first is the headline.
	Summary  []string
	Sections []Section
}

// A Section is one titled part of an account. Its content comes in the order of the fields.
type Section struct {
	Kind       SectionKind
	Title      string
	Paragraphs []string
	Header     []string
	Rows       [][]string
	// Lines are commands or file names, which must not be wrapped.
	Lines []string
}

// A SectionKind says what part a section plays.
type SectionKind int

// The kinds of section.
const (
	// A Detail bears the conclusion out.
	Detail SectionKind = iota
	// A Conclusion is something to act on.
	Conclusion
	// Differences has the columns field, subject, expected and actual.
	Differences
)

// Match gives the account of a match.
func Match(r *analysis.Result) Triage {
	sections := slices.Concat(
		[]Section{needsSection(r), requestSection(r)}, causeSections(r), differenceSections(r),
		[]Section{flightSection(r), orderSection(r)},
		[]Section{{Title: "To see more", Lines: suggestions(r)}, {Title: "Files", Lines: fileNames(r)}},
	)
	sections = slices.DeleteFunc(sections, func(s Section) bool {
		return len(s.Paragraphs)+len(s.Rows)+len(s.Lines) == 0
	})
	return Triage{Summary: Summary(r), Sections: sections}
}

func fileNames(r *analysis.Result) (names []string) {
	for _, f := range r.Files() {
		names = append(names, f.Name)
	}
	return names
}

func flightSection(r *analysis.Result) Section {
	s := Section{
		Title:  "Commands in flight when the hashes were taken",
		Header: []string{"GIVEN", "FOR", "SLOT", "SEQUENCE", "IN THE HASH OF", "ORDER"},
	}
	if r.Verdict == analysis.Diverged {
		s.Title += " (no part of the cause)"
	}
	for _, f := range r.Flights() {
		c := f.Record
		s.Rows = append(s.Rows,
			row(c.EnqueueTick(), c.TargetTick(), c.Slot(), c.Sequence(), holders(f), words.Order(c)))
	}
	return s
}

func holders(f analysis.Flight) string {
	switch first, second := f.Held[0], f.Held[1]; {
	case first == nil:
		return "slot 1, maybe 0"
	case second == nil:
		return "slot 0, maybe 1"
	case *first && *second:
		return "both"
	case *first:
		return "slot 0 only"
	}
	return "slot 1 only"
}

func orderSection(r *analysis.Result) Section {
	s := Section{Title: "Orders of the affected units", Header: []string{"TICK", "SLOT", "SEQUENCE", "ORDER", "RESULT"}}
	for _, order := range r.Orders() {
		result := "(given earlier)"
		if order.Result != nil {
			result = order.Result.String()
		}
		c := order.Record
		s.Rows = append(s.Rows, row(c.TargetTick(), c.Slot(), c.Sequence(), words.Order(c), result))
	}
	return s
}

func row(cells ...any) (texts []string) {
	for _, cell := range cells {
		texts = append(texts, fmt.Sprint(cell))
	}
	return texts
}

// suggestions are the commands that show more of what the account names.
func suggestions(r *analysis.Result) (lines []string) {
	const ticksBeforeCrash nova.Tick = 50
	add := func(f *analysis.File, format string, args ...any) {
		if f != nil && f.Name != "-" {
			lines = append(lines, "novarec "+fmt.Sprintf(format, args...)+" "+words.ShellArgument(f.Name))
		}
	}
	switch causes := Causes(r); {
	case r.Crash != nil:
		tick := r.Crash.Throw.Tick
		add(r.Recording, "dump --from %d --to %d", tick-min(tick, ticksBeforeCrash), tick)
		add(r.Recording, "play --to %d", tick-1)
	case len(causes) > 0 && isOfRules(causes[0]):
		add(r.Recording, "play %s --to %d", playingFlags(r, causes[0]), causes[0].FirstTick)
	case len(causes) > 0 && causes[0].Entity != nil:
		add(r.Recording, "dump --entity %d", *causes[0].Entity)
		add(r.Recording, "dump --table entities --entity %d --at %d", *causes[0].Entity, causes[0].FirstTick)
	case len(causes) > 0:
		add(r.Recording, "dump --from %d", *r.LastAgreed+1)
	}
	if first, second := r.Diagnostics[0], r.Diagnostics[1]; first != nil && second != nil {
		add(second, "diff %s", words.ShellArgument(first.Name))
	} else if len(r.Flights()) > 0 {
		add(cmp.Or(first, second), "dump --table pending")
	}
	return lines
}

// playingFlags make a command play as the client with this cause did.
func playingFlags(r *analysis.Result, cause Cause) string {
	build, set := r.Build, cause.Finding.Hypothesis.(search.OtherRules).Rules(r.Host.Rules)
	if other, ok := cause.Finding.Hypothesis.(search.OtherBuild); ok {
		build = other.Build
	}
	var flags []string
	if build != builds.Newest {
		flags = append(flags, "--build "+build.Name)
	}
	for _, change := range build.Rules.ChangesTo(set) {
		flags = append(flags, "--rule "+change.String())
	}
	return strings.Join(flags, " ")
}

// Stray says why a file belongs to no match.
func Stray(s pairing.Stray) string {
	switch s.Reason {
	case pairing.BareSnapshot:
		return "a snapshot does not say whose state it is"
	case pairing.ThirdSlot:
		return "a network match has only slots 0 and 1"
	case pairing.LocalReplay:
		return "a replay is of a local match, which has no second client"
	case pairing.Profile:
		return "a determinism profile is of no network match; diff compares it with another, or with a replay"
	case pairing.Trace:
		if s.Damage != nil {
			return "the trace is damaged, and only its rows before that can serve"
		}
		return "its hashes do not single out one client of a desync"
	case pairing.Copy:
		return "it is a copy of " + s.Original
	default:
		return "it cannot be read"
	}
}
