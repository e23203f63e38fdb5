// Package builds describes the game's simulations, and finds those that could have written a file.
//
// A build is one simulation with one opening. It is built in, read from a build file, or learned from
// a match. Each but the oldest is a change to its base. A family is the builds that share a
// fingerprint, and so accept each other in a match.
package builds

import (
	"slices"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
)

// A Build is one simulation of the game. Once it is in a [List], nothing may change it.
type Build struct {
	// Name is the first commit of a built-in build.
	Name string
	// Base is the build that this one changes. It is nil for the oldest.
	Base *Build
	// File is the path of the build file that it was read from, or empty.
	File string
	// Commits are the others that are known to belong to it.
	Commits []string
	// Package is the commit of a package of this build that went to testers, or empty.
	Package string
	Date    string
	// Change says what is new in this build, and System where.
	Change string
	System rules.System
	// Places are the methods of the game that a built-in build changed, as Class.Method. Those
	// of any other build are the places of its changed rules.
	Places []string
	// Trigger, if not 0, is the only kind of command that the change touches.
	Trigger command.Kind

	// Rules include the terrain and the fingerprint.
	Rules         *rules.Set
	Setup         sim.Setup
	ExchangedHash state.HashForm

	// rank is higher for a newer build. That of a built-in build is its index in All.
	rank    int
	hashing rules.Hashing
	undo    func(older *Build)
	// mayTouch, if set, rules out most commands of the Trigger kind. It is told of the tick's other commands.
	mayTouch func(k *sim.Kernel, slot nova.Slot, p *command.Payload, tick []command.Record) bool
}

func (b *Build) String() string { return b.Name }

// IsBuiltIn reports whether the build comes with novarec.
func (b *Build) IsBuiltIn() bool { return b.rank < len(All) }

// Derive returns a build that is b with these changes, and newer than any in a [List].
// The caller may change it further before anyone else sees it.
func (b *Build) Derive(name string, changes ...rules.Change) *Build {
	const afterAllFiles = 1 << 20
	derived := &Build{
		Name: name, Base: b, Rules: b.Rules.With(changes...), Setup: b.Setup, ExchangedHash: b.ExchangedHash,
		rank: max(b.rank, afterAllFiles) + 1, hashing: b.hashing,
	}
	derived.Rules.Build = b.FingerprintWith(changes...)
	if len(changes) > 0 {
		derived.System = changes[0].Parameter.System
	}
	return derived
}

// FingerprintWith returns what the build would say of itself with these changes. A hash whose
// figures they leave alone stays as it is, even if a build file states it.
func (b *Build) FingerprintWith(changes ...rules.Change) fingerprint.Build {
	stated := b.Rules.Build
	if len(changes) == 0 {
		return stated
	}
	before, after := b.Rules.Fingerprint(b.hashing), b.Rules.With(changes...).Fingerprint(b.hashing)
	if after.RulesHash != before.RulesHash {
		stated.RulesHash = after.RulesHash
	}
	if after.DefinitionsHash != before.DefinitionsHash {
		stated.DefinitionsHash = after.DefinitionsHash
	}
	return stated
}

// Hashing says how the build makes its fingerprint from its figures.
func (b *Build) Hashing() rules.Hashing { return b.hashing }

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

// Compare orders builds oldest first. The built-in builds come before all others.
func Compare(a, b *Build) int { return a.rank - b.rank }

// Names lists the names of builds. It is not nil.
func Names(builds []*Build) []string {
	names := make([]string, len(builds))
	for i, build := range builds {
		names[i] = build.Name
	}
	return names
}

// Between lists the builds whose changes separate two builds, oldest first. The newer of the two is the last.
// If neither is a base of the other, those are the builds on both ways down to their common base.
func Between(a, b *Build) []*Build {
	if a.IsBuiltIn() && b.IsBuiltIn() {
		return All[min(a.rank, b.rank)+1 : max(a.rank, b.rank)+1]
	}
	var between []*Build
	for a != b {
		if a.rank < b.rank {
			a, b = b, a
		}
		between, a = append(between, a), a.Base
	}
	slices.Reverse(between)
	return between
}
