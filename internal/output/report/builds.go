package report

import (
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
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
	// Rules are the user's changes, as NAME=VALUE. RulesGiveFingerprint reports that
	// the build has the file's fingerprint only with them, so that they are the file's own.
	Rules                []string
	RulesGiveFingerprint bool
	// OtherForm says what the clients hashed, if that is not what the build hashes.
	OtherForm string
	// UnstoredTerrain is [player.Player.UnstoredTerrain] if playback Missed, and otherwise 0.
	UnstoredTerrain int
}

// NewPlayedBy describes a playback that fits these builds, or has missed a hash or result.
func NewPlayedBy(p *player.Player, asked player.Options, fitting []string, isMissed bool) *PlayedBy {
	r := p.Recording
	by := &PlayedBy{Build: p.Build.Name, Fitting: fitting, Forced: asked.Build != nil, Rules: asked.ChangedRules()}
	if r.Fingerprint != nil {
		by.Family = builds.Names(asked.Family(r))
		by.Foreign = !slices.Contains(by.Family, by.Build)
		by.RulesGiveFingerprint = !by.Foreign && asked.RulesGiveFingerprint(r)
	}
	if isMissed {
		by.Missed, by.UnstoredTerrain = true, p.UnstoredTerrain()
	}
	if form, _ := p.Form(); form != p.Build.ExchangedHash {
		by.OtherForm = fmt.Sprintf("%s (%s)", form.Describe(), form)
	}
	return by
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
				Name: builds.All.Describe(stated), RulesHash: stated.RulesHash, DefinitionsHash: stated.DefinitionsHash,
			})
		}
		last := families[len(families)-1]
		last.Builds = append(last.Builds, build)
	}
	return families
}
