package viewer

import "github.com/novarec/novarec/internal/game/state"

// Short numbers keep the change of one cell small.
const (
	cellsPerNumber = 16
	numbersPerWord = 64 / cellsPerNumber
)

// newFogTable has a row for each row of the map, with a bit for each cell. For each
// team in turn come the cells that it has ever seen, and then those that it sees now.
func newFogTable(vision *state.Vision) table {
	rows, stride := 2*len(vision.Teams)*int(vision.Height), vision.Teams[0].Seen.Stride
	previous := make([]uint64, rows*stride)
	update := func(s *state.State, start int, c *changes) {
		at := 0
		for _, mask := range s.Vision.Teams {
			for _, words := range [...][]uint64{mask.Seen.Words, mask.Now.Words} {
				for _, word := range words {
					if word != previous[at] {
						previous[at] = word
						setWord(start+at*numbersPerWord, word, c)
					}
					at++
				}
			}
		}
	}
	return table{Name: "fog", Rows: rows, RowSize: stride * numbersPerWord, update: update}
}

func setWord(at int, word uint64, c *changes) {
	for i := range numbersPerWord {
		c.set(at+i, int32(uint16(word>>(i*cellsPerNumber))))
	}
}
