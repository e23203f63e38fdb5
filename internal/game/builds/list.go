package builds

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
)

// A List is the builds that a command knows, oldest first. The nil List stands for [All].
type List []*Build

// Every returns the builds in the list.
func (l List) Every() List {
	if l == nil {
		return All
	}
	return l
}

// Find returns the build with this name, commit or package. A longer form of a commit's hash is taken too.
func (l List) Find(name string) (*Build, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	isMeant := func(commit string) bool {
		return commit != "" && strings.HasPrefix(wanted, commit) && strings.Trim(wanted, "0123456789abcdef") == ""
	}
	for _, build := range slices.Backward(l.Every()) {
		hasCommit := isMeant(build.Name) || isMeant(build.Package) || slices.ContainsFunc(build.Commits, isMeant)
		if strings.ToLower(build.Name) == wanted || build.IsBuiltIn() && hasCommit {
			return build, nil
		}
	}
	return nil, fmt.Errorf("%q is no build, commit or package that novarec knows; the builds are %s",
		name, strings.Join(Names(l.Every()), ", "))
}

// Family lists the builds that have this fingerprint, as they are or with these changes, oldest first.
// If there are none, the error says what differs.
func (l List) Family(stated fingerprint.Build, changes ...rules.Change) ([]*Build, *nova.Error) {
	family := slices.DeleteFunc(slices.Clone(l.Every()), func(b *Build) bool {
		return b.Rules.Build != stated && b.FingerprintWith(changes...) != stated
	})
	if len(family) > 0 {
		return family, nil
	}
	var fields []string
	newest := &fingerprint.Fingerprint{Build: Newest.Rules.Build}
	for _, d := range fingerprint.Compare(&fingerprint.Fingerprint{Build: stated}, newest) {
		fields = append(fields, fmt.Sprintf("%s is %s, not %s", d.Field, d.A, d.B))
	}
	return nil, &nova.Error{Code: nova.FingerprintMismatch, Message: fmt.Sprintf(
		"written by a build that novarec cannot play (%s): %s", l.Describe(stated), strings.Join(fields, "; "))}
}

// Candidates is the fingerprint's family, less the builds that its opening rules out.
// If none has that opening, the match was staged, and any of them could have played it.
func (l List) Candidates(f *fingerprint.Fingerprint, changes ...rules.Change) ([]*Build, *nova.Error) {
	family, problem := l.Family(f.Build, changes...)
	if !slices.ContainsFunc(family, func(b *Build) bool { return !b.opensLike(family[0]) }) {
		return family, problem
	}
	openers := slices.DeleteFunc(slices.Clone(family), func(b *Build) bool {
		opening := b.Setup.Open(b.Rules.With(changes...), f.StartSeed, [2]nova.Faction(f.SlotFaction[:]))
		return opening.Hash() != f.InitialStateHash
	})
	return slices.DeleteFunc(family, func(b *Build) bool {
		return !slices.Contains(openers, b) && slices.ContainsFunc(openers, b.givesWayTo)
	}), nil
}

func (b *Build) opensLike(other *Build) bool {
	return b.Setup.Equal(&other.Setup) && len(b.Rules.Terrain.Cells()) == len(other.Rules.Terrain.Cells())
}

// givesWayTo reports whether b, which lacks a match's opening, is ruled out by a build that has it.
// A build file need not state its opening, and an opening may have changed apart from the rules.
// So b stays unless the terrain differs, or no build file's change of play lies between the two.
func (b *Build) givesWayTo(opener *Build) bool {
	changesPlay := func(c *Build) bool {
		return !c.IsBuiltIn() && (c.ExchangedHash != c.Base.ExchangedHash || len(c.Base.Rules.ChangesTo(c.Rules)) > 0)
	}
	return len(b.Rules.Terrain.Cells()) != len(opener.Rules.Terrain.Cells()) ||
		!slices.ContainsFunc(Between(b, opener), changesPlay)
}

// definitionsStub is the hash of the game's files from before it had definitions or network play.
const definitionsStub nova.Hash = 0xc699b82c47bd61d5

// Describe names a fingerprint's rules and definitions, each after the oldest build that has them.
func (l List) Describe(stated fingerprint.Build) string {
	rulesName, definitions := "unknown rules", "unknown definitions"
	if stated.DefinitionsHash == definitionsStub {
		definitions = "the legacy definitions stub"
	}
	for _, build := range slices.Backward(l.Every()) {
		switch {
		case build.Rules.Build.RulesHash != stated.RulesHash:
		case !build.IsBuiltIn():
			rulesName = "the rules of " + build.Name
		case build.hashing.Revision == 0:
			rulesName = "the legacy rules stub"
		default:
			rulesName = fmt.Sprintf("rules revision %d", build.hashing.Revision)
		}
		switch {
		case build.Rules.Build.DefinitionsHash != stated.DefinitionsHash:
		case !build.IsBuiltIn():
			definitions = "the definitions of " + build.Name
		case stated.DefinitionsHash == Newest.Rules.Build.DefinitionsHash:
			definitions = "the current definitions"
		default:
			definitions = "the earlier definitions"
		}
	}
	return rulesName + " with " + definitions
}
