package verify

import (
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// A Follower checks a relay recording while it grows. A file of another format
// has its hash at the end, and is checked once it is whole.
type Follower struct {
	options   Options
	recording recording.Recording
	// player plays the newest build that the file has not refuted, and untried lists the older ones.
	player  *player.Player
	untried []*builds.Build
	// met counts the checkpoints that player has met, and reported those that Update has returned.
	met, reported int
	// problem is set once no build is left.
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
	r := &f.recording
	_ = r.Extend(data) // the error is r.Damage
	if r.Format == recording.Relay && r.Snapshot != nil && !f.options.NoPlayback && f.problem == nil {
		verified, f.problem = f.catchUp()
	}
	growing := len(data) == 0 || r.Damage != nil && r.Damage.CutShort
	return verified, f.problem != nil || !growing
}

// catchUp plays what has arrived. Each time that refutes a build, it starts again with the next older one.
func (f *Follower) catchUp() (verified []novarec2.Checkpoint, problem *nova.Error) {
	if f.player == nil {
		problem = f.start()
	}
	for problem == nil {
		problem = f.playArrived()
		// Zeros at the end of the file can take the last checkpoint away again.
		for ; f.reported < min(f.met, len(f.recording.Checkpoints)); f.reported++ {
			verified = append(verified, f.recording.Checkpoints[f.reported])
		}
		if problem == nil || len(f.untried) == 0 {
			break
		}
		problem = f.tryNextBuild()
	}
	return verified, problem
}

func (f *Follower) start() *nova.Error {
	playing, problem := f.options.playing()
	if problem == nil {
		f.untried, problem = playing.Candidates(&f.recording)
	}
	if problem != nil {
		return problem
	}
	return f.tryNextBuild()
}

func (f *Follower) tryNextBuild() (problem *nova.Error) {
	playing, _ := f.options.playing() // start has checked them
	last := len(f.untried) - 1
	playing.Build, f.untried, f.met = f.untried[last], f.untried[:last], 0
	f.player, problem = playing.Open(&f.recording)
	if problem == nil {
		f.player.Strict = f.options.Strict
	}
	return problem
}

// playArrived never passes a hash tick that is undecided, since the hash may be yet to come.
func (f *Follower) playArrived() *nova.Error {
	p := f.player
	for ; f.met < len(f.recording.Checkpoints); f.met++ {
		if problem := p.SkipTo(f.recording.Checkpoints[f.met].Tick); problem != nil {
			return problem
		}
		p.Doubt = nil
		problem := p.Check()
		if problem != nil || p.Doubt != nil {
			return problem
		}
	}
	const interval = novarec2.CheckpointInterval
	nextHash := (f.recording.FirstTick/interval + nova.Tick(f.met) + 1) * interval
	return p.SkipTo(nextHash)
}

// Report judges the file as it last stood. One with no end marker is [Invalid],
// unless playback had refuted it by then.
func (f *Follower) Report() *Report {
	r := &f.recording
	if r.Damage == nil {
		return Check(r, f.options)
	}
	report := describe(r)
	if f.problem != nil {
		report.play(r, f.options)
		return report
	}
	if f.player != nil {
		report.conclude(f.player, nil)
	}
	report.Status, report.Problem = Invalid, r.Damage
	return report
}
