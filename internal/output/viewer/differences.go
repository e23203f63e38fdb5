package viewer

import (
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/game/state"
)

const listedDifferences = 60

// differences are those of a client from the reference at one tick, as the report's text would list them.
type differences struct {
	Notes []string `json:"notes"`
	// Rows are the first of Count.
	Rows  []differenceRow `json:"rows"`
	Count int             `json:"count"`
	// Subjects are the entities that differ, and Renumbered those that the client has under other indices.
	Subjects   []*subject `json:"subjects"`
	Renumbered []*subject `json:"renumbered"`
}

type differenceRow struct {
	// Cells has the field, whose it is, and the two values.
	Cells []string `json:"cells"`
	locus
}

// A comparison is like with like, so its Actual may be renumbered. client is the state as the client has it.
type comparison struct {
	analysis.Comparison
	client *state.State
}

// onPage words the first differences, at most this many.
func (c comparison) onPage(result *analysis.Result, most int) differences {
	listed := c.Comparison
	listed.Differences = c.Differences[:min(len(c.Differences), most)]
	section := explain.DifferenceSection(result, listed)
	page := differences{
		Notes: append([]string{}, section.Paragraphs...), Count: len(c.Differences),
		Rows: []differenceRow{}, Subjects: []*subject{}, Renumbered: []*subject{},
	}
	for i, cells := range section.Rows {
		page.Rows = append(page.Rows, differenceRow{cells, c.locusOf(c.Differences[i].Field())})
	}
	if c.Renumbering != nil {
		for _, move := range c.Renumbering.Moves {
			page.Renumbered = append(page.Renumbered, c.subjectAt(move.Clean))
		}
		if len(c.Renumbering.Differences) == 0 {
			return page
		}
	}
	byIndex := map[int]*subject{}
	for _, d := range c.Differences {
		field := d.Field()
		if _, isKnown := byIndex[field.Entity]; !isKnown {
			byIndex[field.Entity] = c.subjectAt(field.Entity)
			if s := byIndex[field.Entity]; s != nil {
				page.Subjects = append(page.Subjects, s)
			}
		}
		if s := byIndex[field.Entity]; s != nil {
			_, column, _ := strings.Cut(field.Path.String(), "].")
			s.Fields = append(s.Fields, column)
		}
	}
	return page
}

// subjectAt takes an index of the comparison. It is nil if neither side has an entity there.
func (c comparison) subjectAt(index int) *subject {
	s := subject{Reference: handleAt(c.Expected, index), Client: handleAt(c.client, c.indexOnClient(index))}
	if s.Reference == nil && s.Client == nil {
		return nil
	}
	return &s
}

// indexOnClient undoes the renumbering.
func (c comparison) indexOnClient(index int) int {
	if c.Renumbering == nil {
		return index
	}
	moves := c.Renumbering.Moves
	if at := slices.IndexFunc(moves, func(m analysis.IndexMove) bool { return m.Clean == index }); at >= 0 {
		return moves[at].Client
	}
	// An index that a move has vacated holds what that move, or a chain of moves, has displaced.
	for {
		at := slices.IndexFunc(moves, func(m analysis.IndexMove) bool { return m.Client == index })
		if at < 0 {
			return index
		}
		index = moves[at].Clean
	}
}

// locusOf finds a field on the map: it is an entity's, a fog cell or an Aetherium field's, or else nowhere.
func (c comparison) locusOf(f *state.Field) locus {
	switch deposits := c.Expected.Economy.Fields; {
	case f.Unit == state.FogName:
		width := int(c.Expected.Vision.Width)
		return cellLocus(f.Path.Item%width, f.Path.Item/width)
	case f.Path.Table == "economy.fields" && f.Path.Row < len(deposits):
		return cellLocus(int(deposits[f.Path.Row].Cell.X), int(deposits[f.Path.Row].Cell.Y))
	}
	return c.locusAt(f.Entity)
}

func (c comparison) locusAt(index int) locus {
	e := c.Expected.Entities.At(index)
	if e == nil {
		e = c.client.Entities.At(c.indexOnClient(index))
	}
	if e == nil {
		return locus{}
	}
	return locus{c.subjectAt(index), &place{e.X, e.Y}}
}

// firstLocus is that of the suspected entity, which may be nil, or else of the first difference that has one.
func (c comparison) firstLocus(suspect *int) locus {
	if suspect != nil && c.subjectAt(*suspect) != nil {
		return c.locusAt(*suspect)
	}
	for _, d := range c.Differences {
		if found := c.locusOf(d.Field()); found.At != nil {
			return found
		}
	}
	return locus{}
}
