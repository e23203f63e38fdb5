package tracediff

import (
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/state"
)

// rowOf returns the hashes of a state. It costs less than going through a snapshot.
func rowOf(encoder *state.Encoder, s *state.State) hashtrace.Row {
	row := hashtrace.Row{Tick: s.Kernel.Tick}
	row.Set(hashtrace.StateColumn, encoder.Hash(s))
	for i := range state.Blocks {
		row.Set(hashtrace.Column(i+1), wire.BlockDomain.Sum(encoder.Content(i)))
	}
	return row
}
