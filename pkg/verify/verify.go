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
type Status string

// The statuses. The last three mean sound as far as the check could go.
const (
	// OK means that everything that could be checked holds.
	OK = Status(check.OK)
	// Invalid means that the reader refuses the file.
	Invalid = Status(check.Invalid)
	// Refuted means that playback disagrees with the file, or that the game throws.
	// It outranks damage that comes later in the file.
	Refuted = Status(check.Refuted)
	// Incomplete means that the file was sealed early: at the relay's size cap, or by [Recover].
	Incomplete = Status(check.Incomplete)
	// Unsupported means that the file needs rules, blocks or a map size that novarec lacks.
	Unsupported = Status(check.Unsupported)
	// Inconclusive means that commands missing from the file could explain the only hashes that disagree.
	Inconclusive = Status(check.Inconclusive)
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
	playing := player.NamedOptions(o.Build, o.Rules, o.Builds...)
	playing.Strict, playing.Progress = o.Strict, o.Progress
	return check.Options{Options: playing, NoPlayback: o.NoPlayback}
}

// A Report is the outcome of a check. What is unknown or does not apply is nil.
type Report struct {
	Format      recording.Format `json:"format"`
	Status      Status           `json:"status"`
	FirstTick   *nova.Tick       `json:"first_tick"`
	LastTick    *nova.Tick       `json:"last_tick"`
	Records     *int             `json:"records"`
	Checkpoints *int             `json:"checkpoints"`
	EndReason   *novarec2.Reason `json:"end_reason"`
	DesyncTick  *nova.Tick       `json:"desync_tick"`
	// MatchingSlot is the client whose hash at the desync equals the played one.
	MatchingSlot *nova.Slot `json:"matching_slot"`
	// VerifiedThrough is the last tick at which playback met a recorded hash.
	VerifiedThrough *nova.Tick `json:"verified_through"`
	// EndHash is the state hash at LastTick, with nothing in flight.
	EndHash *nova.Hash `json:"end_hash"`
	// Problem is the reason for the Status.
	Problem *nova.Error `json:"problem"`
	// Builds lists the builds that meet every hash and result in the file, oldest first. It is
	// nil if playback was not tried, and a pointer so that reports stay comparable.
	Builds *[]string `json:"builds"`
	// PlayedBuild is the newest of Builds or, if none fits, the one that holds longest.
	PlayedBuild *string `json:"played_build"`
	// ExchangedHash is the form of a relay recording's hashes: "whole", "no_ingress" or "nothing_in_flight".
	ExchangedHash *string `json:"exchanged_hash"`
	// Damage is the reader's refusal. It is the Problem too, unless playback refutes the part before it.
	Damage *nova.Error `json:"damage"`
}

func publicReport(r *check.Report, _ *player.Player) *Report {
	return &Report{
		r.Format, Status(r.Status), r.FirstTick, r.LastTick, r.Records, r.Checkpoints, r.EndReason, r.DesyncTick,
		r.MatchingSlot, r.VerifiedThrough, r.EndHash, r.Problem, r.Builds, r.PlayedBuild, r.ExchangedHash, r.Damage,
	}
}

// Check judges a recording, which may be damaged.
func Check(r *recording.Recording, options Options) *Report {
	return publicReport(check.File(context.Background(), r, options.parse()))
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
func (f *Follower) Report() *Report { return publicReport(f.inner.Report()) }
