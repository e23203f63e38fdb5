package report

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// PlayOptions say how far to play, and what to write.
type PlayOptions struct {
	player.Options
	// To is nil for the end.
	To *nova.Tick
	// TraceFile and SnapshotFile are nil if they are not wanted.
	TraceFile, SnapshotFile *files.Output
	// LookAhead also plays what comes after To, to learn which builds fit the whole file.
	LookAhead bool
}

// Played is where a playback got to. All but File and Problem are nil if it never began.
type Played struct {
	File    string     `json:"file"`
	EndTick *nova.Tick `json:"end_tick"`
	EndHash *nova.Hash `json:"end_hash"`
	Winner  *nova.Slot `json:"winner"`
	*player.Summary
	// Problem is what refuted or stopped playback, or else the file's damage.
	Problem *nova.Error `json:"problem"`
	// VerifiedThrough is the last tick at which playback met a recorded hash, which may lie after EndTick.
	VerifiedThrough *nova.Tick `json:"verified_through"`
	// Unverified reports that no hash vouches for the state at EndTick.
	Unverified bool `json:"unverified"`
	// ExchangedHash is the form of a relay recording's hashes.
	ExchangedHash *string `json:"exchanged_hash"`
	// Builds meet every hash and result in the file, and PlayedBuild is the one that was played.
	Builds      []string `json:"builds"`
	PlayedBuild *string  `json:"played_build"`
	// ChangedRules are those that the user set, as NAME=VALUE.
	ChangedRules []string `json:"changed_rules,omitempty"`

	Trust player.Trust `json:"-"`
	// Throw is set if the game threw after the Problem, which only --keep-going can meet.
	Throw *nova.Error `json:"-"`
	// PlayedBy says in words which build and rules were played.
	PlayedBy  string               `json:"-"`
	Recording *recording.Recording `json:"-"`
}

// Play plays a recording and writes the files that are asked for. What is wrong
// with the recording goes into the result, and is no error.
func Play(ctx context.Context, name string, r *recording.Recording, options PlayOptions) (*Played, error) {
	played := &Played{File: name, Builds: []string{}, Recording: r}
	p, problem := options.Open(r)
	if problem != nil {
		played.Problem = problem
		return played, nil //nolint:nilerr // a problem of the file is no error
	}
	target, err := player.StopAt(r, options.To)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	play := func(trace io.Writer) error {
		observe, err := p.Trace(trace)
		if err == nil {
			err = p.Play(ctx, player.Run{To: target, Observe: observe})
		}
		if problem = wire.Located(err); problem != nil {
			return nil //nolint:nilerr // the trace is kept even if a problem stopped playback
		}
		return err
	}
	if options.TraceFile != nil {
		err = options.TraceFile.Write(play)
	} else {
		err = play(nil)
	}
	if err != nil {
		return nil, err
	}
	played.EndTick, played.EndHash, played.Summary = new(p.Tick()), new(p.Kernel.Hash()), new(p.Summary())
	played.Winner = played.Summary.Winner
	if p.Throw != nil && p.Refutation != nil {
		played.Throw = p.Throw.Problem()
	}
	played.weigh(ctx, p, problem, options)
	if options.SnapshotFile != nil {
		return played, options.SnapshotFile.WriteBytes(p.Kernel.State().Snapshot().Bytes())
	}
	return played, nil
}

// weigh says how far the file bears the playback out, and under which builds.
func (played *Played) weigh(ctx context.Context, p *player.Player, problem *nova.Error, options PlayOptions) {
	asked, checked := options.Options, p
	played.Trust = p.Vouch(ctx)
	switch {
	case options.Rewound != nil:
		asked.Build, played.Builds = nil, nil // the rewinding chose the build, and its replay is no evidence of one
	case problem != nil || played.Trust.Refutation != nil:
	case options.LookAhead || p.Done():
		checked, _ = p.AtEnd(ctx)
		fitting, _ := checked.Fitting(ctx)
		played.Builds = builds.Names(fitting)
	default:
		played.Builds = nil
	}
	problem = cmp.Or(problem, played.Trust.Refutation)
	played.Problem, played.Unverified = cmp.Or(problem, played.Recording.Damage), !played.Trust.Covers(p.Tick())
	if through := played.Trust.Through; through > played.Recording.FirstTick {
		played.VerifiedThrough = &through
	}
	played.PlayedBuild, played.ExchangedHash = new(p.Build.Name), checked.FormName()
	played.PlayedBy = playedBy(p, asked, played.Builds, played.Trust.Refutation != nil && options.Rewound == nil)
	played.ChangedRules = asked.ChangedRules()
}
