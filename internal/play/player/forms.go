package player

import (
	"slices"

	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Forms is a set of the forms of the exchanged hash. The zero Forms has them all.
type Forms struct{ ruledOut uint8 }

// Has reports whether the form is in the set.
func (f Forms) Has(form state.HashForm) bool { return f.ruledOut&(1<<form) == 0 }

// Form is the form in which the clients exchanged their hashes. Where the checkpoints allow several, it is the
// build's own, or else the oldest. It is not known until playback has met a hash of a relay recording.
func (p *Player) Form() (form state.HashForm, known bool) {
	known = p.Verified > 0 && p.Recording.Format == recording.Relay
	if p.Forms.Has(p.Build.ExchangedHash) {
		return p.Build.ExchangedHash, known
	}
	return state.HashForms[slices.IndexFunc(state.HashForms[:], p.Forms.Has)], known
}

// FormName is [Player.Form] for a report. It is nil if the form is not known.
func (p *Player) FormName() *string {
	if form, known := p.Form(); known {
		return new(form.String())
	}
	return nil
}

// meets finds the first of the recorded hashes that the present state has, in any form that is still possible,
// and notes that as evidence. It returns -1 if there is none. The likeliest form costs one hash.
func (p *Player) meets(inFlight []command.Record, recorded ...nova.Hash) int {
	likeliest, _ := p.Form()
	for i, form := range append([]state.HashForm{likeliest}, state.HashForms[:]...) {
		if i > 0 && (form == likeliest || !p.Forms.Has(form)) {
			continue
		}
		at := slices.Index(recorded, p.Kernel.ExchangedHash(form, inFlight))
		if at < 0 {
			continue
		}
		fitting := uint8(1) << form
		if len(inFlight) == 0 && form != state.NoIngress {
			fitting = 1<<state.Whole | 1<<state.NothingInFlight // these two differ only by what is in flight
		}
		p.Forms.ruledOut |= ^fitting
		p.met()
		return at
	}
	return -1
}
