package viewer

import (
	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Options adjust [Record].
type Options struct {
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
func Record(r *recording.Recording, options Options) (*Match, *nova.Error) {
	p, problem := player.Open(r)
	if problem != nil {
		return storedState(r), problem
	}
	p.Progress = options.Progress
	first, last := p.Tick(), p.End()
	if options.From != nil {
		first = *options.From
	}
	if options.To != nil && r.Covers(*options.To) {
		last = *options.To
	}
	problem = p.PlayTo(first)
	rec := newRecorder(&p.Kernel, last, options.budget)
	for problem == nil && p.Tick() != last {
		problem = p.Step()
		if problem == nil {
			rec.observe(&p.Kernel)
			problem = p.Check()
		}
	}
	return rec.finish(p.Kernel.State()), problem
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
