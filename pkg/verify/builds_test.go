package verify_test

import (
	"slices"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/verify"
)

// Released code may compare reports.
var _ map[verify.Report]bool

func matchOf(build *builds.Build) []byte {
	m := samples.Network(1, 700)
	m.Start = build.Opening(1, [2]nova.Faction{nova.Alliance, nova.Legion})
	return m.Play().Recording
}

func TestEveryBuildIsFoundAndFollowed(t *testing.T) {
	for _, build := range builds.All {
		data := matchOf(build)
		verified, _, report := follow(data, 61)
		if report.Status != verify.OK || len(verified) != len(parse(data).Checkpoints) {
			t.Fatalf("%s: %s with %d checkpoints (%v)", build, report.Status, len(verified), report.Problem)
		}
		fitting := *report.Builds
		if !slices.Contains(fitting, build.Name) || *report.PlayedBuild != fitting[len(fitting)-1] {
			t.Errorf("%s: played %s of %v", build, *report.PlayedBuild, fitting)
		}
	}
}

func TestABadFileFitsNoBuild(t *testing.T) {
	report := verify.Check(parse(otherBuild()), verify.Options{})
	if report.Status != verify.Refuted || len(*report.Builds) > 0 || *report.PlayedBuild != builds.Newest.Name {
		t.Errorf("%s, with %v", report.Status, *report.Builds)
	}
}

func TestUnknownOptionsPlayNothing(t *testing.T) {
	r := parse(matchOf(builds.Newest))
	for _, options := range []verify.Options{{Build: "1234567"}, {Rules: []string{"no.such=1"}}} {
		expect(t, verify.Check(r, options), verify.Unsupported, string(nova.UnknownOption), nil)
	}
}

func TestFilesOfEachBuildNameTheirWriter(t *testing.T) {
	type written struct {
		File    string   `json:"file"`
		Build   string   `json:"build"`
		Commit  string   `json:"commit"`
		SameAs  []string `json:"same_as"`
		EndHash string   `json:"end_hash"`
	}
	for _, folder := range []string{"builds", "older"} {
		for _, e := range corpus.Manifest[written](t, folder, "manifest.json") {
			report := verify.Check(corpus.Recording(t, folder, e.File), verify.Options{})
			if report.Status != verify.OK || report.EndHash.String() != e.EndHash {
				t.Fatalf("%s: %s with the end hash %v (%v)", e.File, report.Status, report.EndHash, report.Problem)
			}
			if e.Build == "" { // the older folder names only the commit
				e.Build, e.SameAs = e.Commit, []string{e.Commit}
			}
			isOther := func(name string) bool { return !slices.Contains(e.SameAs, name) }
			if !slices.Contains(*report.Builds, e.Build) || slices.ContainsFunc(*report.Builds, isOther) {
				t.Errorf("%s fits %v, and is the same as %v", e.File, *report.Builds, e.SameAs)
			}
		}
	}
}
