package verify

import (
	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// A Follower checks a relay recording while it grows. A file of another format
// has its hash at the end, and is checked once it is whole.
type Follower struct {
	options   Options
	recording recording.Recording
	player    *player.Player
	// decided counts the checkpoints that playback has met.
	decided int
	problem *nova.Error
}

// NewFollower returns a follower that has seen nothing yet.
func NewFollower(options Options) *Follower {
	f := &Follower{options: options}
	f.Update(nil)
	return f
}

// Update takes the whole file as it now stands, which must begin with the bytes
// given before, and returns the checkpoints that it has newly verified. It is
// done when no further byte can change the verdict.
func (f *Follower) Update(data []byte) (verified []novarec2.Checkpoint, done bool) {
	r, before := &f.recording, f.decided
	_ = r.Extend(data)                             // the error is r.Damage
	f.decided = min(f.decided, len(r.Checkpoints)) // zeros that follow can put the last one in doubt
	before = min(before, f.decided)
	if r.Format == recording.Relay && r.Snapshot != nil && !f.options.NoPlayback && f.problem == nil {
		f.problem = f.catchUp()
	}
	growing := len(data) == 0 || r.Damage != nil && r.Damage.CutShort
	return r.Checkpoints[before:f.decided], f.problem != nil || !growing
}

// catchUp never passes a hash tick that is undecided, since the hash may be yet to come.
func (f *Follower) catchUp() (problem *nova.Error) {
	if f.player == nil {
		if f.player, problem = player.Open(&f.recording); problem != nil {
			return problem
		}
		f.player.Strict = f.options.Strict
	}
	p := f.player
	for ; f.decided < len(f.recording.Checkpoints); f.decided++ {
		if problem = p.SkipTo(f.recording.Checkpoints[f.decided].Tick); problem != nil {
			return problem
		}
		p.Doubt = nil
		if problem = p.Check(); problem != nil || p.Doubt != nil {
			return problem
		}
	}
	return p.SkipTo(p.Tick() + novarec2.CheckpointInterval - p.Tick()%novarec2.CheckpointInterval)
}

// Report judges the file as it last stood. One with no end marker is [Invalid],
// unless playback had refuted it by then.
func (f *Follower) Report() *Report {
	if f.recording.Damage == nil {
		return Check(&f.recording, f.options)
	}
	report := describe(&f.recording)
	if f.player != nil || f.problem != nil {
		report.conclude(f.player, f.problem)
	}
	if f.problem == nil {
		report.Status, report.Problem = Invalid, f.recording.Damage
	}
	return report
}
