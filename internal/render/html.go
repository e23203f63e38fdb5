package render

import (
	_ "embed"
	"html/template"
	"io"
	"slices"

	"github.com/novarec/novarec/internal/explain"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/triage"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/map.js
	mapScript string
)

const listedOnPage = 300

type matchOnPage struct {
	*triage.Report
	Summary []string
	// Conclusion comes before the map, and Details after it.
	Conclusion, Details []explain.Section
	Map                 *mapData
}

type mapData struct {
	*triage.Scene
	// Affected are the indices of the entities to mark, the origin first.
	Affected []int `json:"affected"`
}

// A TriagedMatch is a report with its account.
type TriagedMatch struct {
	Report *triage.Report
	Text   explain.Triage
}

// Page writes the reports as one HTML file that loads nothing else.
func Page(w io.Writer, reports []TriagedMatch, totals []explain.Section) error {
	page := struct {
		Style   template.CSS
		Script  template.JS
		Totals  []explain.Section
		Matches []matchOnPage
	}{Style: template.CSS(pageStyle), Script: template.JS(mapScript)} //nolint:gosec // both are our own constants
	page.Totals = totals
	for _, report := range reports {
		page.Matches = append(page.Matches, layOut(report))
	}
	parsed, err := template.New("page").Funcs(template.FuncMap{"safe": Safe}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return parsed.Execute(w, page)
}

func layOut(triaged TriagedMatch) matchOnPage {
	report := triaged.Report
	match := matchOnPage{Report: report, Summary: triaged.Text.Summary}
	for _, s := range triaged.Text.Sections {
		if len(s.Rows) > listedOnPage {
			s.Rows, s.Lines = s.Rows[:listedOnPage], []string{"and " + words.Count(len(s.Rows)-listedOnPage, "more row")}
		}
		if s.Kind == explain.Conclusion {
			match.Conclusion = append(match.Conclusion, s)
		} else {
			match.Details = append(match.Details, s)
		}
	}
	if report.Scene == nil {
		return match
	}
	match.Map = &mapData{report.Scene, []int{}}
	mark := func(entity *int) {
		if entity != nil && !slices.Contains(match.Map.Affected, *entity) {
			match.Map.Affected = append(match.Map.Affected, *entity)
		}
	}
	for _, cause := range slices.Concat(report.Causes, report.Leads) {
		mark(cause.Entity)
	}
	for _, d := range report.Differences {
		mark(d.Entity)
	}
	if report.Crash != nil {
		mark(report.Crash.Entity)
	}
	return match
}

// Wrote says where the page is.
func (p *Printer) Wrote(path string) {
	p.gap()
	p.Line("Wrote %s.", path)
}
