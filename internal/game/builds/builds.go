// Package builds lists the game's simulations, and finds those that could have written a file.
//
// A build is a run of commits with one simulation and one opening, named by its first
// commit. A family is the builds that share a fingerprint, and so accept each other in a match.
package builds

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
)

// A Build is one simulation of the game. Nothing may change it.
type Build struct {
	Name string
	// Commits are the others that are known to belong to it.
	Commits []string
	// Package is the commit of a package of this build that went to testers, or empty.
	Package string
	Date    string
	// Change says what is new in this build, and System where.
	Change string
	System rules.System
	// Trigger, if not 0, is the only kind of command that the change touches.
	Trigger command.Kind

	Rules *rules.Set
	Setup sim.Setup

	// age counts the newer builds.
	age     int
	hashing rules.Hashing
	undo    func(older *Build)
	// mayTouch, if set, rules out most commands of the Trigger kind. It is told of the tick's other commands.
	mayTouch func(k *sim.Kernel, slot nova.Slot, p *command.Payload, tick []command.Record) bool
}

func (b *Build) String() string { return b.Name }

// Opening returns the build's standard match at tick 0.
func (b *Build) Opening(seed nova.Seed, factions [2]nova.Faction) *sim.Kernel {
	return b.Setup.Open(b.Rules, seed, factions)
}

// MayShowIn reports whether the build's change could show in the kernel's next tick, which has these commands.
// It errs towards true. The surer it is, the less it costs to find out which builds fit a file.
func (b *Build) MayShowIn(k *sim.Kernel, tick []command.Record, scratch *command.Payload) bool {
	for _, record := range tick {
		if record.Kind() != b.Trigger {
			continue
		}
		record.Decode(scratch)
		if b.mayTouch == nil || b.mayTouch(k, record.Slot(), scratch, tick) {
			return true
		}
	}
	return b.Trigger == 0
}

func hasKind(records []command.Record, kind command.Kind) bool {
	return slices.ContainsFunc(records, func(record command.Record) bool { return record.Kind() == kind })
}

// Compare orders builds oldest first.
func Compare(a, b *Build) int { return b.age - a.age }

// Names lists the names of builds. It is not nil.
func Names(builds []*Build) []string {
	names := make([]string, len(builds))
	for i, build := range builds {
		names[i] = build.Name
	}
	return names
}

// Between lists the builds whose changes lie between two builds, oldest first. The newer of the two is the last.
func Between(a, b *Build) []*Build {
	return All[len(All)-max(a.age, b.age) : len(All)-min(a.age, b.age)]
}

// Find returns the build with this name, commit or package. A longer form of a commit's hash is taken too.
func Find(name string) (*Build, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	isMeant := func(commit string) bool {
		return commit != "" && strings.HasPrefix(wanted, commit) && strings.Trim(wanted, "0123456789abcdef") == ""
	}
	for _, build := range All {
		if isMeant(build.Name) || isMeant(build.Package) || slices.ContainsFunc(build.Commits, isMeant) {
			return build, nil
		}
	}
	return nil, fmt.Errorf("%q is no build, commit or package that novarec knows; the builds are %s",
		name, strings.Join(Names(All), ", "))
}

// Family lists the builds with this fingerprint, oldest first. If there are none, the error says what differs.
func Family(stated fingerprint.Build) ([]*Build, *nova.Error) {
	family := slices.DeleteFunc(slices.Clone(All), func(b *Build) bool { return b.Rules.Build != stated })
	if len(family) > 0 {
		return family, nil
	}
	var fields []string
	newest := &fingerprint.Fingerprint{Build: Newest.Rules.Build}
	for _, d := range fingerprint.Compare(&fingerprint.Fingerprint{Build: stated}, newest) {
		fields = append(fields, fmt.Sprintf("%s is %s, not %s", d.Field, d.A, d.B))
	}
	return nil, &nova.Error{Code: nova.FingerprintMismatch, Message: fmt.Sprintf(
		"written by a build that novarec cannot play (%s): %s", Describe(stated), strings.Join(fields, "; "))}
}

// Candidates is the fingerprint's family, less the builds that its opening rules out.
func Candidates(f *fingerprint.Fingerprint) ([]*Build, *nova.Error) {
	family, problem := Family(f.Build)
	if len(family) < 2 || len(family[0].Setup.Fields) == len(family[len(family)-1].Setup.Fields) {
		return family, problem
	}
	opening := slices.DeleteFunc(slices.Clone(family), func(b *Build) bool {
		return b.Opening(f.StartSeed, [2]nova.Faction(f.SlotFaction[:])).Hash() != f.InitialStateHash
	})
	if len(opening) == 0 { // a staged match, which any of them could have played
		return family, nil
	}
	return opening, nil
}

// definitionsStub is the hash of the game's files from before it had definitions or network play.
const definitionsStub nova.Hash = 0xc699b82c47bd61d5

// Describe names a fingerprint's rules and definitions.
func Describe(stated fingerprint.Build) string {
	rulesName, definitions := "unknown rules", "unknown definitions"
	if stated.DefinitionsHash == definitionsStub {
		definitions = "the legacy definitions stub"
	}
	for _, build := range All {
		switch known := build.Rules.Build; {
		case known.RulesHash == stated.RulesHash && build.hashing.Revision == 0:
			rulesName = "the legacy rules stub"
		case known.RulesHash == stated.RulesHash:
			rulesName = fmt.Sprintf("rules revision %d", build.hashing.Revision)
		}
		if build.Rules.Build.DefinitionsHash == stated.DefinitionsHash {
			definitions = "the earlier definitions"
		}
	}
	if stated.DefinitionsHash == Newest.Rules.Build.DefinitionsHash {
		definitions = "the current definitions"
	}
	return rulesName + " with " + definitions
}
