package explain

import (
	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/play/words"
)

func flightSection(r *analysis.Result) Section {
	s := Section{
		Title:  "Commands in flight when the hashes were taken",
		Header: []string{"GIVEN", "FOR", "SLOT", "SEQUENCE", "IN THE HASH OF", "ORDER"},
	}
	if r.Verdict == analysis.Diverged || r.BetweenClients != nil && r.Verdict != analysis.Timing {
		return s // they are no part of the cause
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
