package viewer

import "github.com/novarec/novarec/internal/game/state"

// Short numbers keep the change of one cell small.
const (
	cellsPerNumber = 16
	numbersPerWord = 64 / cellsPerNumber
)

// A fogTable has a row for each row of the map, with a bit for each cell. For each
// team in turn come the cells that it has ever seen, and then those that it sees now.
type fogTable struct {
	shape    layout
	previous []uint64
}

func newFogTable(vision *state.Vision) table {
	rows, stride := 2*len(vision.Teams)*int(vision.Height), vision.Teams[0].Seen.Stride
	return &fogTable{layout{Name: "fog", Rows: rows, RowSize: stride * numbersPerWord}, make([]uint64, rows*stride)}
}

func (t *fogTable) layout() layout { return t.shape }

func (t *fogTable) update(s *state.State, start int, c *changes) {
	at := 0
	for team := range s.Vision.Teams {
		mask := &s.Vision.Teams[team]
		for _, words := range [...][]uint64{mask.Seen.Words, mask.Now.Words} {
			for _, word := range words {
				if word != t.previous[at] {
					t.previous[at] = word
					setWord(start+at*numbersPerWord, word, c)
				}
				at++
			}
		}
	}
}

func setWord(at int, word uint64, c *changes) {
	for i := range numbersPerWord {
		c.set(at+i, int32(uint16(word>>(i*cellsPerNumber))))
	}
}
