package viewer

import (
	"cmp"
	"context"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Options adjust [Record].
type Options struct {
	// Play says which build and rules to play by.
	Play player.Options
	// From and To, if set, are the first and last tick to keep.
	From, To *nova.Tick

	// Budget, if set, is about the most bytes to keep of states, and again of events.
	Budget int
}

// Record plays a recording and keeps what the page shows. If playback stops early, the match ends there.
// The error is what stopped it, or a later hash that refutes what was kept.
//
// The match is nil if the file has no state to show, or lacks a tick that
// the options name: that error wraps [player.ErrNoSuchTick].
func Record(ctx context.Context, r *recording.Recording, options Options) (*Match, error) {
	if r.Format == recording.Diagnostic {
		return recordDiagnostic(ctx, r, options)
	}
	return recordTimeline(ctx, r, options)
}

func recordTimeline(ctx context.Context, r *recording.Recording, options Options) (*Match, error) {
	last, err := player.StopAt(r, options.To)
	if options.From != nil && !r.Covers(*options.From) {
		err = player.NoSuchTick(r, *options.From)
	}
	if err != nil && r.Snapshot != nil {
		return nil, err
	}
	p, problem := options.Play.Open(r)
	if problem != nil {
		if s := state.Of(r.Snapshot); s != nil {
			return singleState(r.FirstTick, s), problem
		}
		return nil, problem
	}
	var rec *recorder
	begin := func() {
		p.Kernel.Listen(true)
		rec = newRecorder(&p.Kernel, last, options.Budget)
	}
	observe := func(p *player.Player) error {
		rec.observe(&p.Kernel)
		return nil
	}
	if options.From != nil {
		err = p.Play(ctx, player.Run{To: *options.From})
	}
	begin()
	switch {
	case err != nil && (!p.KeepGoing || p.Tick() != *options.From): // it stopped on the way to From
	case options.From == nil && options.To == nil:
		err = p.PlayAll(ctx, observe, begin)
	default:
		err = p.Play(ctx, player.Run{To: last, Observe: observe})
	}
	m := rec.finish(p.Kernel.State())
	m.end = p.Kernel.State()
	m.Trust, m.Throws, m.thrower = p.Vouch(ctx), p.Throw != nil, throwerOf(p.Throw, m.end)
	if m.Trust.Refutation != nil {
		m.doubtFrom(m.Trust.Through+1, m.Trust.Warning())
	}
	if r.FrameCount > 0 {
		m.Build = p.Build
	}
	return m, cmp.Or(ctx.Err(), err, wire.Plain(m.Trust.Refutation))
}
