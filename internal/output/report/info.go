// Package report gathers the data behind info, verify, play, stats, learn, recover
// and rules, so that package render has only to format it.
package report

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/internal/play/check"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/recording"
)

// Info is what a file says about itself. What is unknown or does not apply is nil.
type Info struct {
	File        string                   `json:"file"`
	Format      recording.Format         `json:"format"`
	FirstTick   *nova.Tick               `json:"first_tick"`
	LastTick    *nova.Tick               `json:"last_tick"`
	Records     *int                     `json:"records"`
	Checkpoints *int                     `json:"checkpoints"`
	Fingerprint *fingerprint.Fingerprint `json:"fingerprint"`
	Build       *string                  `json:"build"`
	Playable    *bool                    `json:"playable"`
	StateHash   *nova.Hash               `json:"state_hash"`
	FinalHash   *nova.Hash               `json:"final_hash"`
	EndReason   *novarec2.Reason         `json:"end_reason"`
	Desync      *novarec2.Desync         `json:"desync"`
	Writer      *nova.Slot               `json:"slot"`
	Problem     *nova.Error              `json:"problem"`
	// Builds lists those that the fingerprint allows, oldest first.
	Builds []string `json:"builds"`
	// UnknownCommands counts those of a newer build.
	UnknownCommands int `json:"unknown_commands"`

	Recording *recording.Recording `json:"-"`
}

// Describe reads a recording, and plays nothing. With no known builds, it takes the built-in ones.
func Describe(name string, r *recording.Recording, known ...*builds.Build) *Info {
	options, facts := player.Options{Builds: known}, check.Describe(r)
	info := &Info{
		File: name, Format: r.Format, Fingerprint: r.Fingerprint, FinalHash: r.FinalHash, Desync: r.Desync,
		Writer: r.Writer, Problem: cmp.Or(r.Damage, r.Unsupported), Recording: r, EndReason: facts.EndReason,
		FirstTick: facts.FirstTick, LastTick: facts.LastTick, Records: facts.Records, Checkpoints: facts.Checkpoints,
	}
	if r.Snapshot != nil {
		info.StateHash = &r.Snapshot.StateHash
	}
	if r.Fingerprint != nil {
		info.Builds = builds.Names(options.Family(r))
		info.Build, info.Playable = new(options.Builds.Describe(r.Fingerprint.Build)), new(len(info.Builds) > 0)
	}
	if r.Unsupported != nil {
		info.Playable = new(false)
		for record := range r.Commands() {
			if !record.IsKnown() {
				info.UnknownCommands++
			}
		}
	}
	return info
}

// World is the state that the file stores, with zeros for the blocks of a newer build. The file must have a
// snapshot. It is nil if that cannot be decoded.
func (info *Info) World() *state.State {
	world, _ := state.DecodeKnown(info.Recording.Snapshot)
	return world
}

// HasBlock reports whether a block of the [Info.World] was read.
func (info *Info) HasBlock(id nova.Block) bool {
	return !slices.Contains(state.UnreadBlocks(info.Recording.Snapshot), id)
}
