package words

import "github.com/novarec/novarec/internal/game/builds"

// Builds gives "build adff15f" or "builds 75973d3 (the testers' package 4053c15) and adff15f".
func Builds(names ...string) string {
	described := make([]string, len(names))
	for i, name := range names {
		described[i] = name
		if build, err := builds.All.Find(name); err == nil && build.Package != "" {
			described[i] += " (the testers' package " + build.Package + ")"
		}
	}
	if len(names) == 1 {
		return "build " + described[0]
	}
	return "builds " + And(described)
}

// ChangedRules is the sentence that keeps a result under --rule from being taken for the real match.
func ChangedRules(rules []string) string {
	return "This result is under changed rules, not the game's: " + And(rules) + "."
}
