package report

import (
	"slices"

	"github.com/novarec/novarec/pkg/nova"
)

// StatsTotals counts the rows of a run.
type StatsTotals struct {
	Rows, Matches int
	Wins          map[nova.Faction]int
	// Unknown counts the matches that could not be played, or whose playback a file refutes.
	Draws, Undecided, Unknown int
	// Failed counts the rows by each of [Failures].
	Failed map[Failure]int
	// MedianLength is nil if there is no match.
	MedianLength *nova.Tick
}

// TotalsOf counts the rows.
func TotalsOf(rows []*MatchStats) *StatsTotals {
	t := &StatsTotals{Rows: len(rows), Wins: map[nova.Faction]int{}, Failed: map[Failure]int{}}
	var lengths []nova.Tick
	for _, m := range rows {
		for _, failure := range Failures {
			if m.Is(failure) {
				t.Failed[failure]++
			}
		}
		if !m.isNoMatch {
			t.countResult(m)
			lengths = append(lengths, *m.LastTick)
		}
	}
	if t.Matches > 0 {
		slices.Sort(lengths)
		lower, upper := lengths[(t.Matches-1)/2], lengths[t.Matches/2]
		t.MedianLength = new(lower + (upper-lower)/2)
	}
	return t
}

func (t *StatsTotals) countResult(m *MatchStats) {
	t.Matches++
	winner := slices.IndexFunc(m.Slots, func(own SlotStats) bool { return m.Winner != nil && own.Slot == *m.Winner })
	switch {
	case m.Outcome == nil:
		t.Unknown++
	case winner >= 0:
		t.Wins[m.Slots[winner].Faction]++
	case m.DecidedTick != nil:
		t.Draws++
	default:
		t.Undecided++
	}
}
