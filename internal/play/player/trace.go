package player

import (
	"fmt"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/state"
)

// TraceHeader names the columns of [Player.AppendTrace].
const TraceHeader = "tick\tstate\tb1\tb100\tb101\tb102\tb104\tb105\tb106\tb107\n"

// AppendTrace adds a line with the tick, the state hash and the hash of each block.
func (p *Player) AppendTrace(out []byte) []byte {
	out = fmt.Appendf(out, "%d\t%s", p.Tick(), p.encoder.Hash(p.Kernel.State()))
	for i := range state.Blocks {
		out = fmt.Appendf(out, "\t%s", wire.BlockDomain.Sum(p.encoder.Content(i)))
	}
	return append(out, '\n')
}
