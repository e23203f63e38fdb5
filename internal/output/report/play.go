package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/playback"
	"github.com/novarec/novarec/pkg/recording"
)

// PlayOptions say how far to play, and what to write.
type PlayOptions struct {
	playback.Options
	// To is nil for the end.
	To *nova.Tick
	// TraceFile and SnapshotFile are nil if they are not wanted.
	TraceFile, SnapshotFile *files.Output
	// LookAhead also plays what comes after To, to learn which builds fit the whole file.
	LookAhead bool
	// Rewound reports that novarec made the recording from a diagnostic, so that it is no evidence of a build.
	Rewound bool
}

// Played is where a playback got to. All but File and Problem are nil if it never began.
type Played struct {
	File    string     `json:"file"`
	EndTick *nova.Tick `json:"end_tick"`
	EndHash *nova.Hash `json:"end_hash"`
	Winner  *nova.Slot `json:"winner"`
	*playback.Summary
	// Problem is what stopped playback, or else the file's damage.
	Problem *nova.Error `json:"problem"`
	// Builds meet every hash and result in the file, and PlayedBuild is the one that was played.
	Builds      []string `json:"builds"`
	PlayedBuild *string  `json:"played_build"`
	// ChangedRules are those that the user set, as NAME=VALUE.
	ChangedRules []string `json:"changed_rules,omitempty"`

	PlayedBy  *PlayedBy            `json:"-"`
	Recording *recording.Recording `json:"-"`
}

// Play plays a recording and writes the files that are asked for. What is wrong
// with the recording goes into the result, and is no error.
func Play(name string, r *recording.Recording, options PlayOptions) (*Played, error) {
	target := r.LastTick
	// A damaged file plays as far as it is sound.
	if options.To != nil && (r.Damage == nil || *options.To < target) {
		target = *options.To
	}
	player, err := playTraced(r, target, options)
	problem := wire.Located(err)
	if errors.Is(err, playback.ErrNoSuchTick) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err != nil && problem == nil {
		return nil, err
	}
	played := &Played{File: name, Problem: cmp.Or(problem, r.Damage), Recording: r}
	if player == nil {
		played.Builds = []string{}
		return played, nil
	}
	played.EndTick, played.EndHash, played.Summary = new(player.Tick()), new(player.Hash()), new(player.Summary())
	played.Winner = played.Summary.Winner
	played.nameBuilds(player, problem, options)
	if options.SnapshotFile != nil {
		return played, options.SnapshotFile.WriteBytes(player.Snapshot().Bytes())
	}
	return played, nil
}

func (played *Played) nameBuilds(player *playback.Player, problem *nova.Error, options PlayOptions) {
	r, playing := played.Recording, asked(options.Build, options.Rules)
	switch {
	case options.Rewound:
		playing.Build = nil // the rewinding chose it
	case problem != nil:
		played.Builds = []string{}
	case options.LookAhead || player.Tick() == r.LastTick:
		played.Builds = player.Builds()
	}
	played.PlayedBuild = new(player.Build())
	played.PlayedBy = NewPlayedBy(r, playing, player.Build(), played.Builds, problem)
	played.ChangedRules = played.PlayedBy.Rules
}

// playTraced keeps the trace if playback began, even if a finding then stopped it.
func playTraced(r *recording.Recording, target nova.Tick, options PlayOptions) (*playback.Player, error) {
	if options.TraceFile == nil {
		return playTo(r, target, options.Options)
	}
	var player *playback.Player
	var finding error
	err := options.TraceFile.Write(func(trace io.Writer) (err error) {
		options.Trace = trace
		player, err = playTo(r, target, options.Options)
		if player != nil && wire.Located(err) != nil {
			finding, err = err, nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return player, finding
}

func playTo(r *recording.Recording, target nova.Tick, options playback.Options) (*playback.Player, error) {
	player, err := playback.New(r, options)
	if err != nil {
		return nil, err
	}
	return player, player.SeekTo(target)
}
