package player

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Options say what a recording is played by. With the zero Options that is the build that wrote it.
type Options struct {
	// Builds are those that may have written it. Nil stands for the built-in ones.
	Builds builds.List
	// Build, if set, is played whatever the file says.
	Build *builds.Build
	// Rules are changes to the build.
	Rules []rules.Change
	// KeepGoing, Strict and Progress set the fields of a [Player] that have these names.
	KeepGoing, Strict bool
	Progress          func(done, total int)
	// Rewound is set for the replay that was made of a lone diagnostic. The replay's own hashes are ours, so this
	// is what [Player.Vouch] answers.
	Rewound *Trust
	// Refusal is why [NamedOptions] could not be read. Nothing is then played.
	Refusal *nova.Error
}

// ParseOptions reads the values of --build, which may be empty, of --rule and of --builds.
func ParseOptions(build string, changes []string, buildPaths ...string) (options Options, err error) {
	options.Builds, err = builds.Load(buildPaths...)
	if err == nil && build != "" {
		options.Build, err = options.Builds.Find(build)
	}
	if err == nil && len(changes) > 0 {
		options.Rules, err = rules.ParseChanges(changes...)
	}
	return options, cmp.Or(err, options.checkRoom())
}

// checkRoom refuses rules that would turn off a generated rule of a build which may be played.
func (o Options) checkRoom() error {
	for _, build := range o.possibleBuilds() {
		if !build.Rules.HasRoomFor(o.Rules...) {
			return fmt.Errorf("at most %d generated rules can be changed at once, and build %s already changes %d: "+
				"give fewer with --rule, or name another build with --build",
				len(build.Rules.Sites), build, len(build.Rules.Sites.On()))
		}
	}
	return nil
}

// possibleBuilds lists those that a file with no fingerprint may be played as.
func (o Options) possibleBuilds() []*builds.Build {
	if o.Build != nil {
		return []*builds.Build{o.Build}
	}
	return o.Builds.Every()
}

// NamedOptions is [ParseOptions] for a library call, which reports a wrong name or build file when it plays.
func NamedOptions(build string, changes []string, buildPaths ...string) Options {
	options, err := ParseOptions(build, changes, buildPaths...)
	if err != nil {
		options.Refusal = failure(nova.UnknownOption, "%v", err)
	}
	return options
}

// IsForced reports whether the user chose the build or changed its rules. Playback then stops where it is told to.
func (o Options) IsForced() bool { return o.Build != nil || len(o.Rules) > 0 }

// ChangedRules lists the changes as NAME=VALUE.
func (o Options) ChangedRules() []string { return words.Names(o.Rules) }

// Family lists the builds that have a file's fingerprint, as they are or with the changed rules, oldest first.
// It is empty if the file has no fingerprint, or shows that a newer build wrote it.
func (o Options) Family(r *recording.Recording) []*builds.Build {
	if r.Fingerprint == nil || r.Unsupported != nil {
		return nil
	}
	family, _ := o.Builds.Family(r.Fingerprint.Build, o.Rules...)
	return family
}

// RulesGiveFingerprint reports whether a build has the file's fingerprint
// only with the changed rules. Then they are those of the file's own build.
func (o Options) RulesGiveFingerprint(r *recording.Recording) bool {
	return slices.ContainsFunc(o.Family(r), func(b *builds.Build) bool { return b.Rules.Build != r.Fingerprint.Build })
}

// candidates lists the builds that could have written a recording, oldest first. For a file
// with no fingerprint that is all of them.
func (o Options) candidates(r *recording.Recording) ([]*builds.Build, *nova.Error) {
	switch {
	case r.Unsupported != nil:
		return nil, r.Unsupported
	case o.Build != nil || r.Fingerprint == nil:
		return o.possibleBuilds(), nil
	}
	return o.Builds.Candidates(r.Fingerprint, o.Rules...)
}
