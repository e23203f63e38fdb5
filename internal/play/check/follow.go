package check

import (
	"context"
	"slices"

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
	player    *player.Player
	// reported counts the checkpoints that Update has returned.
	reported int
	// isSettled is set once playback has failed under every build.
	isSettled bool
}

// NewFollower returns a follower that has seen nothing yet.
func NewFollower(options Options) *Follower {
	f := &Follower{options: options}
	f.options.Progress = nil
	f.Update(nil)
	return f
}

// Update takes the whole file as it now stands, which must begin with the bytes
// given before, and returns the checkpoints that it has newly verified. It is
// done when no further byte can change the verdict.
func (f *Follower) Update(data []byte) (verified []novarec2.Checkpoint, done bool) {
	r := &f.recording
	_ = r.Extend(data) // the error is r.Damage
	isGrowing := len(data) == 0 || r.Damage != nil && r.Damage.CutShort
	if r.Format == recording.Relay && r.Snapshot != nil && !f.options.NoPlayback && !f.isSettled {
		f.isSettled = !f.playTo(f.lastDecidedTick(isGrowing))
	}
	for f.player != nil && f.reported < len(r.Checkpoints) {
		checkpoint := r.Checkpoints[f.reported]
		if checkpoint.Tick > f.player.VerifiedThrough {
			break
		}
		verified, f.reported = append(verified, checkpoint), f.reported+1
	}
	return verified, f.isSettled || !isGrowing
}

// lastDecidedTick is the tick before the first hash that cannot be checked yet. Its
// checkpoint has not arrived, or some of the commands that were in flight then have not.
func (f *Follower) lastDecidedTick(isGrowing bool) nova.Tick {
	const interval = novarec2.CheckpointInterval
	r := &f.recording
	if !isGrowing {
		return r.LastTick
	}
	decided := r.FirstTick - r.FirstTick%interval
	for _, checkpoint := range slices.Backward(r.Checkpoints) {
		if player.HoldsAllInFlight(r, checkpoint.Tick) {
			decided = checkpoint.Tick
			break
		}
	}
	return decided + min(interval-1, r.LastTick-decided)
}

// playTo reports whether playback holds up to a tick. The player chose its build from a shorter
// file, so a failure counts only if a new player, which chooses from all that has arrived, fails too.
func (f *Follower) playTo(tick nova.Tick) bool {
	if f.player != nil && (f.player.Tick() >= tick || f.player.PlayTo(tick) == nil) {
		return true
	}
	var problem *nova.Error
	f.player, problem = f.options.Open(&f.recording)
	return problem == nil && f.player.PlayTo(tick) == nil
}

// Report judges the file as it last stood, and returns what [File] does. One with
// no end marker is invalid, unless playback has refuted it, or cannot play it.
func (f *Follower) Report() (*Report, *player.Player) {
	r := &f.recording
	if r.Damage == nil || !f.isSettled {
		return File(context.Background(), r, f.options)
	}
	report := Describe(r)
	p := report.play(context.Background(), r, f.options)
	if report.Problem == nil { // zeros at the end of the file have taken the missed checkpoint away again
		report.Status, report.Problem = Invalid, r.Damage
	}
	return report, p
}

// Recording is the file as it last stood.
func (f *Follower) Recording() *recording.Recording { return &f.recording }
