package explain

import (
	"fmt"

	"github.com/novarec/novarec/internal/analysis"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/nova"
)

func differenceSections(r *analysis.Result) (sections []Section) {
	if r.Verdict == analysis.Timing { // there the commands in flight say it better
		return nil
	}
	for _, c := range r.Comparisons() {
		s := Section{Kind: Differences, Header: []string{"FIELD", "OF", "EXPECTED", fmt.Sprint("SLOT ", c.Slot)}}
		if r.BetweenClients != nil {
			s.Header[2] = "SLOT 0"
		}
		blocks := map[nova.Block]bool{}
		for _, d := range c.Differences {
			expected, actual := d.Values()
			s.Rows = append(s.Rows, row(d.Field().Path, d.Subject(c.Expected, c.Actual), expected, actual))
			blocks[d.Field().Block] = true
		}
		s.Title = fmt.Sprintf("State at tick %d, with differences in %s and %d of %d blocks",
			*r.DesyncTick, words.Count(len(s.Rows), "field"), len(blocks), len(state.Blocks))
		sections = append(sections, s)
	}
	return sections
}
