package sim

import (
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// ExchangedHash is the hash that a live client reports, if it also holds these records in flight.
// Only the form Whole depends on them.
func (k *Kernel) ExchangedHash(form state.HashForm, inFlight []command.Record) nova.Hash {
	if form == state.Whole && len(inFlight) > 0 {
		return k.LiveHash(inFlight)
	}
	return k.encoder.HashIn(form, k.State())
}
