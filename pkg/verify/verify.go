// Package verify judges a recording: whether it reads, and whether playback
// bears out every result code and hash in it. It also follows a recording that
// is still being written, and salvages a damaged one.
package verify

import (
	"context"

	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// A Status is the judgement of one file.
type Status = check.Status

// The statuses. The last three mean sound as far as the check could go.
const (
	// OK means that everything that could be checked holds.
	OK = check.OK
	// Invalid means that the reader refuses the file.
	Invalid = check.Invalid
	// Refuted means that playback disagrees with the file, or that the game throws.
	// It outranks damage that comes later in the file.
	Refuted = check.Refuted
	// Incomplete means that the file was sealed early: at the relay's size cap, or by [Recover].
	Incomplete = check.Incomplete
	// Unsupported means that the file needs rules, blocks or a map size that novarec lacks.
	Unsupported = check.Unsupported
	// Inconclusive means that commands missing from the file could explain the only hashes that disagree.
	Inconclusive = check.Inconclusive
)

// Options adjust a check. The zero Options make the full one.
type Options struct {
	// NoPlayback stops after the reader's checks.
	NoPlayback bool
	// Strict gives the verdict of the game's own playback, which refuses a
	// healthy match if a command was in flight at a checkpoint.
	Strict bool
	// Build, if set, is the build, commit or package to play, whatever the file says.
	Build string
	// Rules change the build's rules. Each is NAME=VALUE, as "novarec rules" lists them.
	Rules []string
	// Builds are the paths of build files, or of folders of them. Their builds are found like the built-in
	// ones. A build file that does not read, or a Build or rule that is not known, gives the status [Unsupported].
	Builds []string
	// Progress, if set, is told now and then how many ticks have been played.
	Progress func(done, total int)
}

func (o Options) parse() check.Options {
	playing, problem := player.NamedOptions(o.Build, o.Rules, o.Builds...)
	return check.Options{
		Options: playing, BadOption: problem, NoPlayback: o.NoPlayback, Strict: o.Strict, Progress: o.Progress,
	}
}

func (o Options) open(r *recording.Recording) (*player.Player, *nova.Error) { return o.parse().Open(r) }

// A Report is the outcome of a check. Its fields are the keys of "novarec verify --format json",
// such as Status, Problem, VerifiedThrough, EndHash and Builds. What is unknown or does not apply is nil.
type Report = check.Report

// Check judges a recording, which may be damaged.
func Check(r *recording.Recording, options Options) *Report {
	report, _ := check.File(context.Background(), r, options.parse())
	return report
}

// A Follower checks a relay recording while it grows. A file of another format
// has its hash at the end, and is checked once it is whole.
type Follower struct{ inner check.Follower }

// NewFollower returns a follower that has seen nothing yet.
func NewFollower(options Options) *Follower { return &Follower{*check.NewFollower(options.parse())} }

// Update takes the whole file as it now stands, which must begin with the bytes
// given before, and returns the checkpoints that it has newly verified. It is
// done when no further byte can change the verdict.
func (f *Follower) Update(data []byte) (verified []novarec2.Checkpoint, done bool) {
	return f.inner.Update(data)
}

// Report judges the file as it last stood. One with no end marker is [Invalid],
// unless playback had refuted it by then.
func (f *Follower) Report() *Report {
	report, _ := f.inner.Report()
	return report
}
