// Package check judges a file: whether it reads, and whether playback
// bears out every result code and hash in it. Package verify is its public face.
package check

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

// The statuses, which package verify explains.
const (
	OK           Status = "ok"
	Invalid      Status = "invalid"
	Refuted      Status = "refuted"
	Incomplete   Status = "incomplete"
	Unsupported  Status = "unsupported"
	Inconclusive Status = "inconclusive"
)

// Options adjust a check. The zero Options make the full one.
type Options struct {
	player.Options
	// NoPlayback stops after the reader's checks.
	NoPlayback bool
	// Start is called before the first tick, and again if an older build begins the match anew.
	// Observe is called after each tick. Either may be nil.
	Start   func(*player.Player)
	Observe func(*player.Player) error
}

// A Report is the outcome of a check. Package verify explains its fields.
type Report struct {
	Format          recording.Format `json:"format"`
	Status          Status           `json:"status"`
	FirstTick       *nova.Tick       `json:"first_tick"`
	LastTick        *nova.Tick       `json:"last_tick"`
	Records         *int             `json:"records"`
	Checkpoints     *int             `json:"checkpoints"`
	EndReason       *novarec2.Reason `json:"end_reason"`
	DesyncTick      *nova.Tick       `json:"desync_tick"`
	MatchingSlot    *nova.Slot       `json:"matching_slot"`
	VerifiedThrough *nova.Tick       `json:"verified_through"`
	EndHash         *nova.Hash       `json:"end_hash"`
	Problem         *nova.Error      `json:"problem"`
	Builds          *[]string        `json:"builds"`
	PlayedBuild     *string          `json:"played_build"`
	ExchangedHash   *string          `json:"exchanged_hash"`
	Damage          *nova.Error      `json:"damage"`
	// IsUnplayable reports that novarec lacks what it takes to begin the playback. Damage may hide that in Status.
	IsUnplayable bool `json:"-"`
}

// File judges a recording. It plays the sound part of a damaged one, since damage must not
// hide a missed hash before it. The player is where playback ended, and nil if it never began.
// If the context or the observer ends the playback, the report covers only the ticks before that.
func File(ctx context.Context, r *recording.Recording, options Options) (*Report, *player.Player) {
	if r == nil || r.Snapshot == nil && r.Damage == nil {
		r, _ = recording.Parse(nil) // a zero Recording is an empty file
	}
	report := Describe(r)
	incomplete := r.End != nil && r.End.Reason == novarec2.RecordingLimitExceeded
	// The game does not even start on a damaged or incomplete recording.
	isRefused := options.Strict && (incomplete || r.Damage != nil)
	var p *player.Player
	switch {
	case !options.NoPlayback && !isRefused:
		p = report.play(ctx, r, options)
	case r.Unsupported != nil:
		report.Status, report.Problem = Unsupported, r.Unsupported
	}
	switch {
	case r.Damage != nil && !isRefutedBeforeDamage(p):
		report.Status, report.Problem = Invalid, r.Damage
		report.EndHash, report.Builds, report.PlayedBuild = nil, nil, nil
	case incomplete && (report.Status == OK || report.Status == Inconclusive):
		message := words.Incomplete(r.End, r.LastTick) + ". What came after is unknown"
		report.Status, report.Problem = Incomplete, &nova.Error{Code: nova.IncompleteRecording, Message: message}
	}
	return report, p
}

func isRefutedBeforeDamage(p *player.Player) bool {
	if p == nil || p.Refutation == nil && p.Throw == nil {
		return false
	}
	// A wrong checksum of an archive has no place, so the bytes that were played may be the damaged ones.
	damage := p.Recording.Damage
	return damage.Code != nova.ArchiveDamaged || damage.CutShort
}

// Describe returns the part of a report that takes no playing.
func Describe(r *recording.Recording) *Report {
	report := &Report{Format: r.Format, Status: OK, Damage: r.Damage}
	if r.HasTicks() {
		report.FirstTick, report.LastTick = new(r.FirstTick), new(r.LastTick)
	}
	if r.Snapshot != nil {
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

func (report *Report) play(ctx context.Context, r *recording.Recording, options Options) *player.Player {
	report.Builds = &[]string{}
	p, problem := options.Open(r)
	report.IsUnplayable = r.Snapshot != nil && player.IsUnsupported(problem)
	if problem == nil {
		start := func() {
			if options.Start != nil {
				options.Start(p)
			}
		}
		start()
		problem = wire.Located(p.PlayAll(ctx, options.Observe, start))
		report.PlayedBuild, report.ExchangedHash = new(p.Build.Name), p.FormName()
		if p.Verified > 0 {
			report.VerifiedThrough, report.MatchingSlot = new(p.VerifiedThrough), p.MatchingSlot
		}
	}
	switch {
	case player.IsUnsupported(problem), problem != nil && problem == options.Refusal:
		report.Status, report.Problem = Unsupported, problem
	case problem != nil:
		report.Status, report.Problem = Refuted, problem
	case p.Done():
		fitting, _ := p.Fitting(ctx) // at the end it plays nothing, and so cannot fail
		report.EndHash, report.Builds = new(p.Kernel.Hash()), new(builds.Names(fitting))
		if p.Doubt != nil {
			report.Status, report.Problem = Inconclusive, p.Doubt
		}
	}
	return p
}
