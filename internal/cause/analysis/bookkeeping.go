package analysis

import (
	"slices"

	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// A Flight is a command that had been given, and not yet run, at the desync.
type Flight struct {
	Record command.Record
	// Held says for slots 0 and 1 whether the command was in that client's hash, or is nil if that is unknown.
	Held [2]*bool
}

// IsOneSided reports whether the command is known to be in one client's hash and not in the other's.
func (f Flight) IsOneSided() bool {
	return f.Held[0] != nil && f.Held[1] != nil && *f.Held[0] != *f.Held[1]
}

// Flights lists the commands that either client held when it took its hash.
func (r *Result) Flights() (flights []Flight) {
	if r.Crash != nil {
		return nil
	}
	var held [2][]command.Record
	var isKnown [2]bool
	for slot, c := range r.Clients {
		// A state that was reduced for its hash, or worked out from such a hash, does not show what was held.
		if k := c.bookkeeping(); k != nil {
			held[slot] = k.Pending()
			isKnown[slot] = c.MayHashInFlight() || len(held[slot]) > 0
		}
	}
	all := slices.Concat(held[0], held[1])
	slices.SortStableFunc(all, command.Compare)
	for _, record := range slices.CompactFunc(all, command.Record.Equal) {
		flight := Flight{Record: record}
		for slot := range r.Clients {
			if isKnown[slot] {
				flight.Held[slot] = new(slices.ContainsFunc(held[slot], record.Equal))
			}
		}
		flights = append(flights, flight)
	}
	return flights
}

// A SequenceGap is a client's counter of one slot's commands that the commands themselves do not account for.
type SequenceGap struct {
	Client, Of       nova.Slot
	Expected, Actual nova.Sequence
}

// IsRefusedOrder reports whether the gap is as a client leaves it when its own game refuses an order.
func (g SequenceGap) IsRefusedOrder() bool { return g.Client == g.Of && g.Actual > g.Expected }

// SequenceGaps lists the gaps of both clients.
func (r *Result) SequenceGaps() (gaps []SequenceGap) {
	for slot, c := range r.Clients {
		k := c.bookkeeping()
		if k == nil {
			continue
		}
		var expected state.KernelBlock
		expected.CopyFrom(k)
		for i := range expected.Ingress {
			expected.Ingress[i] = state.Ingress{NextSequence: expected.Ingress[i].Watermark + 1}
		}
		sim.HoldInFlight(&expected, k.Pending())
		for of, in := range k.Ingress {
			if want := expected.Ingress[of].NextSequence; in.NextSequence != want {
				gaps = append(gaps, SequenceGap{nova.Slot(slot), nova.Slot(of), want, in.NextSequence})
			}
		}
	}
	return gaps
}
