package builds_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/pkg/nova"
)

// These are hashes that the game computed. The openings are for its default seed, and Alliance against Legion.
const (
	rulesStub, rules1 nova.Hash = 0x9512b3be34c8266c, 0x531ce8f614a16cb5
	rules2, rules3    nova.Hash = 0x07725ea26668c9f8, 0x05cca8475789ad4a

	onePrerequisite, severalPrerequisites nova.Hash = 0x6326fa3e56cff5a3, 0xd5f219a3f68088ff

	twoFields, fiveFields, movedHQ nova.Hash = 0x597447e4345b2341, 0x0665c9477aa8032e, 0xb6d4cc5ba97bc3c3

	defaultSeed = 0xde7e000000010271
)

var factions = [2]nova.Faction{nova.Alliance, nova.Legion}

func TestEachBuildHasTheGamesHashes(t *testing.T) {
	type hashes struct{ Rules, Definitions, Opening nova.Hash }
	want := map[string]hashes{
		"42d659c": {rulesStub, onePrerequisite, twoFields},
		"f4335a1": {rulesStub, onePrerequisite, twoFields},
		"98fec23": {rulesStub, onePrerequisite, twoFields},
		"e80ccf2": {rulesStub, onePrerequisite, twoFields},
		"e4a4cb1": {rulesStub, onePrerequisite, twoFields},
		"e1970a9": {rules1, onePrerequisite, twoFields},
		"8512e9f": {rules2, onePrerequisite, twoFields},
		"874dc72": {rules2, onePrerequisite, fiveFields},
		"58edde3": {rules2, severalPrerequisites, fiveFields},
		"4cdcf07": {rules3, severalPrerequisites, movedHQ},
		"75973d3": {rules3, severalPrerequisites, movedHQ},
		"adff15f": {rules3, severalPrerequisites, movedHQ},
	}
	for _, b := range builds.All {
		got := hashes{b.Rules.Build.RulesHash, b.Rules.Build.DefinitionsHash, b.Opening(defaultSeed, factions).Hash()}
		if got != want[b.Name] {
			t.Errorf("%s has %v, want %v", b, got, want[b.Name])
		}
	}
	if len(builds.All) != len(want) {
		t.Errorf("there are %d builds, want %d", len(builds.All), len(want))
	}
}

func TestABuildIsFoundByNameCommitOrPackage(t *testing.T) {
	for name, want := range map[string]string{
		"e1970a9": "e1970a9", "31fdeba": "adff15f", "a434e2c": "f4335a1", "4053C15": "75973d3",
		"4cdcf0712ab": "4cdcf07",
	} {
		if got, err := builds.All.Find(name); err != nil || got.Name != want {
			t.Errorf("%s is %v, want %s: %v", name, got, want, err)
		}
	}
	for _, name := range []string{"", "0000000", "4cdcf07x"} {
		if got, err := builds.All.Find(name); err == nil {
			t.Errorf("%q is %s", name, got)
		}
	}
}

func TestAnOpeningLeavesItsBuildAndThoseThatOpenAlike(t *testing.T) {
	for _, writer := range builds.All {
		opening := writer.Opening(1, factions)
		want := slices.DeleteFunc(slices.Clone(builds.All), func(b *builds.Build) bool {
			return b.Rules.Build != writer.Rules.Build || b.Opening(1, factions).Hash() != opening.Hash()
		})
		if got, problem := builds.All.Candidates(opening.Fingerprint(3)); !slices.Equal(got, want) {
			t.Errorf("the opening of %s leaves %v, want %v: %v", writer, got, want, problem)
		}
	}
}

func TestTheManualListsEveryBuild(t *testing.T) {
	page, err := os.ReadFile("../../../docs/builds.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range builds.All {
		_, rest, _ := strings.Cut(string(page), "\n| `"+b.Name+"` | "+b.Date+" |")
		row, _, _ := strings.Cut(rest, "\n")
		if !strings.Contains(row, b.Change) || !strings.Contains(row, b.Package) {
			t.Errorf("docs/builds.md needs a row for %s of %s that says %q", b, b.Date, b.Change)
		}
	}
}

func TestEachChangeHasItsPlaceInTheGame(t *testing.T) {
	for _, b := range builds.All[1:] {
		if len(b.Places) == 0 ||
			slices.ContainsFunc(b.Places, func(m string) bool { return places.Named(m).File() == "" }) {
			t.Errorf("%s has the places %v, each of which needs a file", b, b.Places)
		}
	}
}
