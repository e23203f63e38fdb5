package player

import (
	"cmp"
	"context"
	"fmt"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Trust says how far the file's hashes bear out the ticks that were played.
type Trust struct {
	// Through is the last tick at which playback met a recorded hash, or else the tick of the stored state.
	Through nova.Tick
	// Refutation is the hash or result that playback missed. Any tick after Through may then be wrong.
	Refutation *nova.Error
	// Doubt is what kept playback from meeting the next hash, though it refutes nothing: the game threw
	// first, or commands that the file lacks could explain the miss.
	Doubt *nova.Error
}

// Covers reports whether a hash vouches for the state at a tick.
func (t Trust) Covers(tick nova.Tick) bool { return tick <= t.Through }

// Warning says what the Refutation or Doubt means for whatever is shown. It is empty if there is neither.
func (t Trust) Warning() string {
	const refuted = "Warning: the file refutes this playback, so %s is unverified, and may be what no client had."
	switch {
	case t.Refutation != nil && t.Through == 0:
		return fmt.Sprintf(refuted, "it")
	case t.Refutation != nil:
		return fmt.Sprintf(refuted, "everything after "+words.Tick(t.Through))
	case t.Doubt != nil:
		return "No hash vouches for what comes after " + words.Tick(t.Through) + "."
	}
	return ""
}

// Vouch says how far the ticks played so far can be trusted. Whoever shows a tick must ask, since only
// the next recorded hash can tell. A fork plays on to that hash, unless the user chose the build or the rules.
func (p *Player) Vouch(ctx context.Context) Trust {
	if p.rewound != nil {
		return *p.rewound
	}
	checked := p
	var stop *nova.Error
	if next, exists := p.nextHashTick(); exists && p.awaitsHash() && !p.isForced {
		checked = p.fork()
		checked.Progress = p.Progress
		stop = wire.Located(checked.Play(ctx, Run{To: next}))
	}
	trust := Trust{Through: max(checked.VerifiedThrough, p.Recording.FirstTick), Refutation: checked.Refutation}
	if trust.Refutation == nil && !trust.Covers(p.Tick()) {
		trust.Doubt = cmp.Or(checked.Doubt, stop)
	}
	return trust
}

// awaitsHash reports whether the present state is neither stored, verified nor refuted, and can be played on.
func (p *Player) awaitsHash() bool {
	return p.played > 0 && p.VerifiedThrough != p.Tick() && p.Refutation == nil && p.Throw == nil && !p.Done()
}

// nextHashTick finds the first tick after the present one for which the file has a hash.
// For a replay that is its end: even if the final hash is lost, a result can refute playback.
func (p *Player) nextHashTick() (tick nova.Tick, exists bool) {
	r := p.Recording
	if r.Format == recording.Replay {
		return p.End(), true
	}
	for _, checkpoint := range r.Checkpoints {
		if checkpoint.Tick > p.Tick() {
			return checkpoint.Tick, true
		}
	}
	if r.Desync != nil && r.Desync.Tick > p.Tick() {
		return r.Desync.Tick, true
	}
	return 0, false
}
