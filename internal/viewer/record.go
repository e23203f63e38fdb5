package viewer

import (
	"context"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/internal/wire"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Options adjust [Record].
type Options struct {
	// Play says which build and rules to play by.
	Play player.Options
	// From and To, if set, are the first and last tick to keep.
	From, To *nova.Tick
	// Progress, if set, is told now and then how far playback has come.
	Progress func(done, total int)

	// budget replaces matchBudget in tests.
	budget int
}

// Check fails if the options name a tick that the recording lacks. In a damaged
// one, To may lie past the sound part, where the page then ends.
func (o Options) Check(r *recording.Recording) error {
	if r.Snapshot == nil {
		return nil
	}
	if o.From != nil && !r.Covers(*o.From) {
		return player.NoSuchTick(r, *o.From)
	}
	if o.To != nil && !r.Covers(*o.To) && (r.Damage == nil || *o.To < r.FirstTick) {
		return player.NoSuchTick(r, *o.To)
	}
	return nil
}

// Record plays a recording and keeps what the page shows. If playback stops early, the
// match ends there and has the problem. The match is nil if the file has no state to show.
func Record(ctx context.Context, r *recording.Recording, options Options) (*Match, *nova.Error) {
	p, problem := options.Play.Open(r)
	if problem != nil {
		return storedState(r), problem
	}
	p.Progress = options.Progress
	last := p.End()
	if options.To != nil && r.Covers(*options.To) {
		last = *options.To
	}
	var rec *recorder
	begin := func() { rec = newRecorder(&p.Kernel, last, options.budget) }
	observe := func(p *player.Player) error {
		rec.observe(&p.Kernel)
		return nil
	}
	var err error
	if options.From != nil {
		err = p.Play(ctx, player.Run{To: *options.From})
	}
	begin()
	switch {
	case err != nil:
	case options.From == nil && options.To == nil:
		err = p.PlayAll(ctx, observe, begin)
	default:
		err = p.Play(ctx, player.Run{To: last, Observe: observe})
	}
	m := rec.finish(p.Kernel.State())
	if r.FrameCount > 0 {
		m.Build = p.Build
	}
	return m, wire.Located(err)
}

// storedState shows the snapshot of a file that cannot be played, such as the
// diagnostic of a client whose state the game would refuse to restore.
func storedState(r *recording.Recording) *Match {
	if r.Snapshot == nil {
		return nil
	}
	s, problem := state.Decode(r.Snapshot)
	if problem != nil {
		return nil
	}
	return singleState(s.Kernel.Tick, s)
}
