package repro

import (
	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/builds"
)

// A reproduction is passed on by itself, so the commands in its steps may lean on no file outside its folder.

// ownBuild is the clean run's build as one change to a built-in build, or nil if it is built in itself.
func ownBuild(r *analysis.Result) *builds.Build {
	if r.Build.IsBuiltIn() {
		return nil
	}
	own := *r.Build
	own.Name, own.Change, own.Rules = "clean-run", "", r.Host.Rules
	for !own.Base.IsBuiltIn() {
		own.Base = own.Base.Base
	}
	return &own
}

// cleanFlags make a command in the folder play as the clean run does. Each has a space before it.
func cleanFlags(r *analysis.Result) string {
	if !r.Build.IsBuiltIn() {
		return " --builds " + buildFile
	}
	return explain.CleanFlags(r)
}

// hasChangedRules reports whether cleanFlags need --rule.
func hasChangedRules(r *analysis.Result) bool {
	return r.Build.IsBuiltIn() && len(r.ChangedRules()) > 0
}

// clientFlags are cleanFlags for the rules of a client.
func clientFlags(r *analysis.Result, other search.OtherRules) string {
	flags, from := cleanFlags(r), r.Host.Rules
	if older, ok := other.(search.OtherBuild); ok && older.Build.IsBuiltIn() {
		if r.Build.IsBuiltIn() {
			flags = "" // they would name the clean run's build
		}
		flags, from = flags+" --build "+older.Build.Name, older.Build.Rules
	}
	return flags + explain.RuleFlags(from, other.Rules(r.Host.Rules))
}
