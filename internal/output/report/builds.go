package report

import (
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// PlayedBy says which build and rules a playback ran under.
type PlayedBy struct {
	Build string
	// Fitting lists the builds that meet everything in the file, and Family those that its fingerprint allows.
	Fitting, Family []string
	// Forced reports that the user named the build, and Foreign that the fingerprint is not that build's.
	Forced, Foreign bool
	// Missed reports that playback missed a hash or result, which another build might have met.
	Missed bool
	// Rules are the user's changes, as NAME=VALUE.
	Rules []string
}

// NewPlayedBy describes a playback that ran as build, and ended in problem, which may be nil.
func NewPlayedBy(r *recording.Recording, asked player.Options, build string, fitting []string,
	problem *nova.Error,
) *PlayedBy {
	by := &PlayedBy{Build: build, Fitting: fitting, Family: familyOf(r), Forced: asked.Build != nil}
	by.Foreign = r.Fingerprint != nil && !slices.Contains(by.Family, build)
	misses := []nova.Code{nova.CheckpointMismatch, nova.ResultMismatch, nova.FinalStateMismatch}
	by.Missed = len(fitting) == 0 && problem != nil && slices.Contains(misses, problem.Code)
	for _, change := range asked.Rules {
		by.Rules = append(by.Rules, change.String())
	}
	return by
}

// asked reads a build and rules that playback has already accepted.
func asked(build string, changes []string) player.Options {
	options, _ := player.ParseOptions(build, changes)
	return options
}

// familyOf is nil for a file with no fingerprint, and empty for a fingerprint that no build has.
func familyOf(r *recording.Recording) []string {
	if r.Fingerprint == nil {
		return nil
	}
	family, _ := builds.Family(r.Fingerprint.Build)
	return builds.Names(family)
}

// A Family is the builds that share a fingerprint.
type Family struct {
	// Name says which rules and definitions the fingerprint has.
	Name                       string
	RulesHash, DefinitionsHash nova.Hash
	Builds                     []*builds.Build
}

// Families lists every build by its family, newest first.
func Families() (families []*Family) {
	for _, build := range slices.Backward(builds.All) {
		stated := build.Rules.Build
		if len(families) == 0 || families[len(families)-1].Builds[0].Rules.Build != stated {
			families = append(families, &Family{
				Name: builds.Describe(stated), RulesHash: stated.RulesHash, DefinitionsHash: stated.DefinitionsHash,
			})
		}
		last := families[len(families)-1]
		last.Builds = append(last.Builds, build)
	}
	return families
}
