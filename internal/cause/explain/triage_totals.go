package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/game/rules"
)

// Totals groups many matches by verdict and cause. The zero Totals is ready.
type Totals struct {
	matches int
	groups  []group
	// systems counts the matches that have each system as their likeliest.
	systems [rules.SystemCount]int
	// methods has, for each system, the likeliest methods of those matches, each once.
	methods [rules.SystemCount][]string
}

type group struct {
	verdict        analysis.Verdict
	class, example string
	count          int
}

// Add counts a match.
func (t *Totals) Add(r *analysis.Result) {
	t.matches++
	if systems := r.Systems(); r.Verdict == analysis.Diverged && len(systems) > 0 {
		t.systems[systems[0]]++
		if methods := r.Places(); len(methods) > 0 && !slices.Contains(t.methods[systems[0]], methods[0]) {
			t.methods[systems[0]] = append(t.methods[systems[0]], methods[0])
		}
	}
	for _, class := range classesOf(r) {
		at := slices.IndexFunc(t.groups, func(g group) bool { return g.verdict == r.Verdict && g.class == class })
		if at < 0 {
			at = len(t.groups)
			t.groups = append(t.groups, group{verdict: r.Verdict, class: class, example: r.Name})
		}
		t.groups[at].count++
	}
}

// Sections has the groups, the commonest first. A single match has none.
func (t *Totals) Sections() []Section {
	if t.matches < 2 {
		return nil
	}
	slices.SortStableFunc(t.groups, func(a, b group) int {
		return cmp.Or(b.count-a.count, cmp.Compare(a.verdict, b.verdict), cmp.Compare(a.class, b.class))
	})
	s := Section{
		Title:  fmt.Sprintf("%d matches, by verdict and cause", t.matches),
		Header: []string{"MATCHES", "VERDICT", "CAUSE", "SUCH AS"},
	}
	for _, g := range t.groups {
		s.Rows = append(s.Rows, row(g.count, g.verdict, g.class, g.example))
	}
	if bySystem := t.systemSection(); len(bySystem.Rows) > 0 {
		return []Section{s, bySystem}
	}
	return []Section{s}
}

func (t *Totals) systemSection() Section {
	const listedMethods = 2
	s := Section{
		Title: "Those that diverged, by the likeliest system", Header: []string{"MATCHES", "SYSTEM", "LOOK AT"},
	}
	var systems []rules.System
	for system := range rules.SystemCount {
		if t.systems[system] > 0 {
			systems = append(systems, system)
		}
	}
	slices.SortStableFunc(systems, func(a, b rules.System) int { return t.systems[b] - t.systems[a] })
	for _, system := range systems {
		s.Rows = append(s.Rows, row(t.systems[system], system, andMore(t.methods[system], listedMethods)))
	}
	return s
}

// classesOf names the likeliest cause of each faulty client, once.
func classesOf(r *analysis.Result) (classes []string) {
	switch {
	case r.Likely != "":
		return []string{"likely " + string(r.Likely)}
	case r.Crash != nil && r.Crash.Command != nil:
		return []string{"after " + r.Crash.Command.Kind().String()}
	case r.Verdict == analysis.Timing && len(oneSidedFlights(r)) > 0:
		return []string{"commands in flight"}
	case r.Verdict == analysis.Timing:
		return []string{"a sequence number used up"}
	case r.Outdated() != nil:
		return []string{HashFormClass}
	case r.Verdict != analysis.Diverged:
		return []string{"-"}
	}
	for _, c := range r.Faulty() {
		if len(c.Causes) == 0 {
			classes = append(classes, "unproven")
		} else {
			classes = append(classes, provenCause(r, c, &c.Causes[0]).Class)
		}
	}
	return slices.Compact(classes)
}
