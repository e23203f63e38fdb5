// Package verify judges a recording: whether it reads, and whether playback
// bears out every result code and hash in it. It also follows a recording that
// is still being written, and salvages a damaged one.
package verify

import (
	"context"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// A Status is the judgement of one file.
type Status string

// The statuses. The last three mean sound as far as the check could go.
const (
	// OK means that everything that could be checked holds.
	OK Status = "ok"
	// Invalid means that the reader refuses the file.
	Invalid Status = "invalid"
	// Refuted means that playback disagrees with the file, or that the game throws.
	Refuted Status = "refuted"
	// Incomplete means that the file was sealed early: at the relay's size cap, or by [Recover].
	Incomplete Status = "incomplete"
	// Unsupported means that the file needs rules, or a map size, that novarec lacks.
	Unsupported Status = "unsupported"
	// Inconclusive means that commands missing from the file could explain the only hashes that disagree.
	Inconclusive Status = "inconclusive"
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
	// A Build or rule that is not known makes the status [Unsupported].
	Rules []string
	// Progress, if set, is told now and then how many ticks have been played.
	Progress func(done, total int)
}

func (o Options) playing() (player.Options, *nova.Error) {
	return player.NamedOptions(o.Build, o.Rules)
}

func (o Options) open(r *recording.Recording) (*player.Player, *nova.Error) {
	playing, problem := o.playing()
	if problem != nil {
		return nil, problem
	}
	p, problem := playing.Open(r)
	if problem == nil {
		p.Strict, p.Progress = o.Strict, o.Progress
	}
	return p, problem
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
	EndHash *nova.Hash  `json:"end_hash"`
	Problem *nova.Error `json:"problem"`
	// Builds lists the builds that meet every hash and result in the file, oldest first. It is
	// nil if playback was not tried, and a pointer so that reports stay comparable.
	Builds *[]string `json:"builds"`
	// PlayedBuild is the newest of Builds or, if none fits, the one that holds longest.
	PlayedBuild *string `json:"played_build"`
}

// Check judges a recording, which may be damaged.
func Check(r *recording.Recording, options Options) *Report {
	if r == nil || r.Snapshot == nil && r.Damage == nil {
		r, _ = recording.Parse(nil) // a zero Recording is an empty file
	}
	report := describe(r)
	incomplete := r.End != nil && r.End.Reason == novarec2.RecordingLimitExceeded
	if r.Damage != nil {
		report.Status, report.Problem = Invalid, r.Damage
		return report
	}
	// The game does not even start on an incomplete recording.
	if !options.NoPlayback && (!incomplete || !options.Strict) {
		report.play(r, options)
	}
	if incomplete && (report.Status == OK || report.Status == Inconclusive) {
		message := words.Incomplete(r.End, r.LastTick) + ". What came after is unknown"
		report.Status, report.Problem = Incomplete, &nova.Error{Code: nova.IncompleteRecording, Message: message}
	}
	return report
}

func describe(r *recording.Recording) *Report {
	report := &Report{Format: r.Format, Status: OK}
	if r.Snapshot != nil {
		report.FirstTick, report.LastTick = new(r.FirstTick), new(r.LastTick)
		report.Records, report.Checkpoints = new(r.RecordCount), new(len(r.Checkpoints))
	}
	if r.End != nil {
		report.EndReason = new(r.End.Reason)
	}
	if r.Desync != nil {
		report.DesyncTick = new(r.Desync.Tick)
	} else if r.Writer != nil {
		report.DesyncTick = new(r.LastTick)
	}
	return report
}

func (report *Report) play(r *recording.Recording, options Options) {
	ctx := context.Background()
	p, problem := options.open(r)
	if problem == nil {
		problem = wire.Located(p.PlayAll(ctx, nil, nil))
		report.PlayedBuild = new(p.Build.Name)
	}
	report.conclude(p, problem)
	var fitting []*builds.Build
	if problem == nil {
		report.EndHash = new(p.Kernel.Hash())
		fitting, _ = p.Fitting(ctx) // only the context could make it fail
	}
	report.Builds = new(builds.Names(fitting))
}

// conclude takes over what playback showed. p is nil if it never began.
func (report *Report) conclude(p *player.Player, problem *nova.Error) {
	if p != nil && p.Verified > 0 {
		report.VerifiedThrough, report.MatchingSlot = new(p.VerifiedThrough), p.MatchingSlot
	}
	switch {
	case player.IsUnsupported(problem), problem != nil && problem.Code == nova.UnknownOption:
		report.Status, report.Problem = Unsupported, problem
	case problem != nil:
		report.Status, report.Problem = Refuted, problem
	case p.Doubt != nil:
		report.Status, report.Problem = Inconclusive, p.Doubt
	}
}
