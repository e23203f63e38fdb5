// Package report gathers the data behind info, play, rules and the totals of
// verify, so that package render has only to format it.
package report

import (
	"cmp"
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/state"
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
	World     *World               `json:"-"`
}

// World describes the state that a file stores. What a newer build's blocks hide is zero.
type World struct {
	Width, Height      int
	Entities, Capacity int
	// Factions has one for each team.
	Factions []nova.Faction
}

// Describe reads a recording, and plays nothing. With no known builds, it takes the built-in ones.
func Describe(name string, r *recording.Recording, known ...*builds.Build) *Info {
	options := player.Options{Builds: known}
	info := &Info{
		File: name, Format: r.Format, Fingerprint: r.Fingerprint, FinalHash: r.FinalHash, Desync: r.Desync,
		Writer: r.Writer, Problem: cmp.Or(r.Damage, r.Unsupported), Recording: r,
	}
	if r.HasTicks() {
		info.FirstTick, info.LastTick = &r.FirstTick, &r.LastTick
	}
	if r.Snapshot != nil {
		info.Records, info.Checkpoints = &r.RecordCount, new(len(r.Checkpoints))
		info.StateHash, info.World = &r.Snapshot.StateHash, worldOf(r)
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
	if r.End != nil {
		info.EndReason = &r.End.Reason
	}
	return info
}

func worldOf(r *recording.Recording) *World {
	s, problem := state.DecodeKnown(r.Snapshot)
	if problem != nil {
		return nil
	}
	size := s.Size()
	world := &World{Width: size.Width, Height: size.Height, Capacity: size.Capacity}
	world.Entities = size.Capacity - len(s.Entities.Free)
	if slices.Contains(state.UnreadBlocks(r.Snapshot), nova.BlockEconomy) {
		return world
	}
	for slot := range size.Teams {
		world.Factions = append(world.Factions, s.Economy.Players[slot].Faction)
	}
	return world
}
