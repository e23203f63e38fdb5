package search

import (
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
)

// OtherRules is a hypothesis that the client played the whole match by other rules.
type OtherRules interface {
	Hypothesis
	// Rules returns what it played by, given what the clean run did.
	Rules(clean *rules.Set) *rules.Set
}

// An OtherBuild is an older build of the game, which the relay took for the same as the clean run's.
type OtherBuild struct {
	Build *builds.Build
	// Changes turn the clean run's rules into those of Build.
	Changes []rules.Change
	// ChangedIn is the newer build that brought in the change on which the two first diverged.
	ChangedIn *builds.Build
	// Decisive is the one of the Changes that made them diverge, if one alone did.
	Decisive *rules.Change
}

func (f OtherBuild) String() string { return "build " + f.Build.Name }

// Subject is the same for any build.
func (OtherBuild) Subject() string { return "build" }

// Rules implements [OtherRules].
func (f OtherBuild) Rules(clean *rules.Set) *rules.Set { return clean.With(f.Changes...) }

// A ChangedRule is one parameter with another value.
type ChangedRule struct {
	rules.Change
	Was rules.Value
	// Low and High bound the values of a number that fit as well, and Others lists those of a decision.
	Low, High rules.Value
	Others    []rules.Value
	// Contrived marks a value that nobody is likely to have written.
	Contrived bool
}

// Subject is the parameter.
func (f ChangedRule) Subject() string { return f.Parameter.Name }

// Rules implements [OtherRules].
func (f ChangedRule) Rules(clean *rules.Set) *rules.Set { return clean.With(f.Change) }
