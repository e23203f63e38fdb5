package sim

import (
	"github.com/novarec/novarec/pkg/command"
)

// PassIngress is a shortcut for [Kernel.Admit] and [Kernel.Seal] of the next tick's records, which must be
// valid and in canonical order, as a file's reader gives them. It is exact when no command is waiting and the
// ingress would take them all: the batch is then the records themselves, and only each slot's
// numbers move. In any other case it changes nothing, and reports false.
func (k *Kernel) PassIngress(records []command.Record) bool {
	block := &k.state.Kernel
	if k.pendingCount+len(block.Held) > 0 || len(records) > command.MaxPerTick {
		return false
	}
	for _, record := range records {
		if slot := record.Slot(); !k.Active.Has(slot) || record.Sequence() <= block.Ingress[slot].Watermark {
			return false
		}
	}
	for _, record := range records {
		in := &block.Ingress[record.Slot()]
		in.Watermark = record.Sequence()
		if in.NextSequence != 0 && in.Watermark >= in.NextSequence {
			in.NextSequence = in.Watermark + 1
		}
	}
	return true
}
