package explain

import (
	"fmt"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

func differenceSections(r *analysis.Result) (sections []Section) {
	if r.Verdict == analysis.Timing { // there the commands in flight say it better
		return nil
	}
	for _, c := range r.Comparisons() {
		sections = append(sections, DifferenceSection(r, c.LikeWithLike()))
	}
	return sections
}

// DifferenceSection has a row for each difference.
func DifferenceSection(r *analysis.Result, c analysis.Comparison) Section {
	s := Section{Kind: Differences, Header: []string{"FIELD", "OF", "EXPECTED", fmt.Sprint("SLOT ", c.Slot)}}
	if r.BetweenClients != nil {
		s.Header[2] = "SLOT 0"
	}
	if c.Renumbering != nil {
		s.Paragraphs = []string{renumbering(c)}
	}
	blocks := map[nova.Block]bool{}
	for _, d := range c.Differences {
		expected, actual := d.Values()
		s.Rows = append(s.Rows, row(d.Field().Path, d.Subject(c.Expected, c.Actual), expected, actual))
		blocks[d.Field().Block] = true
	}
	s.Title = fmt.Sprintf("State at tick %d, with differences in %s and %d of %d blocks",
		c.Expected.Kernel.Tick, words.Count(len(s.Rows), "field"), len(blocks), len(state.Blocks))
	if len(r.UnknownBlocks()) > 0 {
		s.Title = fmt.Sprintf("State at tick %d, with differences in %s", *r.DesyncTick, extentBetweenClients(r))
	}
	return s
}

func renumbering(c analysis.Comparison) string {
	moves := c.Renumbering.Moves
	example := fmt.Sprintf("%s is #%d on slot %d", c.Expected.EntityName(moves[0].Clean), moves[0].Client, c.Slot)
	text := fmt.Sprintf("One entity was only renumbered: %s.", example)
	if len(moves) > 1 {
		text = fmt.Sprintf("%d entities were only renumbered: for one, %s.", len(moves), example)
	}
	if len(c.Renumbering.Differences) == 0 {
		return text + " Nothing else differs."
	}
	return text + " The table leaves that out, and uses the indices of the clean run."
}
