package player

import (
	"io"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/state"
)

// TraceHeader names the columns of a [HashRow].
const TraceHeader = "tick\tstate\tb1\tb100\tb101\tb102\tb104\tb105\tb106\tb107\n"

// HashRow returns the state hash and the hash of each block. It costs less than going through a snapshot.
func HashRow(encoder *state.Encoder, s *state.State) hashtrace.Row {
	row := hashtrace.Row{Tick: s.Kernel.Tick}
	row.Set(hashtrace.StateColumn, encoder.Hash(s))
	for i := range state.Blocks {
		row.Set(hashtrace.Column(i+1), wire.BlockDomain.Sum(encoder.Content(i)))
	}
	return row
}

// Trace writes the header and the row of the present tick. It returns the [Run.Observe] that writes each
// later row, which is nil if out is.
func (p *Player) Trace(out io.Writer) (observe func(*Player) error, err error) {
	if out == nil {
		return nil, nil
	}
	var encoder state.Encoder
	text := []byte(TraceHeader)
	observe = func(p *Player) error {
		text = HashRow(&encoder, p.Kernel.State()).Append(text)
		_, err := out.Write(text)
		text = text[:0]
		return err
	}
	return observe, observe(p)
}
