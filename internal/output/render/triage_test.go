package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/pkg/triage"
)

func TestAnUnprovenReportFitsOneScreen(t *testing.T) {
	text := explain.Triage{Summary: []string{"Desync."}, Sections: []explain.Section{
		{Kind: explain.Conclusion, Title: "Where to look", Paragraphs: slices.Repeat([]string{"Here."}, 20)},
		{Title: "Writes", Lines: slices.Repeat([]string{"a write"}, 20)},
		{Kind: explain.Differences, Title: "State", Header: []string{"FIELD", "OF", "EXPECTED", "SLOT 1"},
			Rows: slices.Repeat([][]string{{"credits", "slot 1", "1", "2"}}, 300)},
		{Title: "Files", Lines: []string{"match.novarec"}},
	}}
	for _, text.IsUnproven = range []bool{false, true} {
		var out strings.Builder
		p := render.New(&out, render.Table, false)
		p.Triage(&triage.Report{}, text)
		if err := p.Flush(); err != nil {
			t.Fatal(err)
		}
		shown := out.String()
		isShort := strings.Count(shown, "\n") <= 40 && !strings.Contains(shown, "a write")
		keepsTheRest := strings.Contains(shown, "credits") && strings.Contains(shown, "match.novarec")
		if isShort != text.IsUnproven || !keepsTheRest {
			t.Errorf("unproven is %v:\n%s", text.IsUnproven, shown)
		}
	}
}

func TestAnUnprovenReportDropsItsLastDifferencesAfterItsDetails(t *testing.T) {
	differences := func(title string) explain.Section {
		return explain.Section{
			Kind: explain.Differences, Title: title, Header: []string{"FIELD", "OF", "EXPECTED", "SLOT 1"},
			Rows: slices.Repeat([][]string{{"credits", "slot 1", "1", "2"}}, 300),
		}
	}
	for lines, want := range map[int][]string{19: {"First:", "Second:"}, 26: {"First:"}, 33: nil} {
		text := explain.Triage{IsUnproven: true, Summary: []string{"Desync."}, Sections: []explain.Section{
			{Kind: explain.Conclusion, Title: "Where to look", Paragraphs: slices.Repeat([]string{"Here."}, lines)},
			differences("First"), differences("Second"), {Title: "Files", Lines: []string{"match.novarec"}},
		}}
		shown := render.Text(0, func(p *render.Printer) { p.Triage(&triage.Report{}, text) })
		kept := slices.DeleteFunc([]string{"First:", "Second:", "Files:"}, func(title string) bool {
			return !strings.Contains(shown, title)
		})
		if strings.Count(shown, "\n") > 40 || !slices.Equal(kept, want) {
			t.Errorf("with %d lines of conclusions it keeps %v:\n%s", lines, kept, shown)
		}
	}
}
