package triage

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/cause/pairing"
)

// namesOf gives each match a short name that no other has. That is its folder or archive if it has several files
// and is alone in there, and otherwise its first file.
// Parent folders are added until the name is distinct.
func namesOf(matches []*pairing.Match) []string {
	paths, inFolder := make([]string, len(matches)), map[string]int{}
	for i, m := range matches {
		paths[i] = filepath.ToSlash(m.Files()[0].Name)
		for at, letter := range paths[i] {
			if letter == '/' {
				inFolder[paths[i][:at]]++
			}
		}
	}
	// The game ends its file names with a seed and a GUID, which nobody can tell apart at a glance.
	ids := regexp.MustCompile(`(-[[:xdigit:]]{16,})+\.[^/]*$`)
	endings := map[string]int{}
	for i, file := range paths {
		paths[i] = ids.ReplaceAllString(file, "")
		if folder := path.Dir(file); len(matches[i].Files()) > 1 && inFolder[folder] == 1 &&
			strings.Trim(folder, "./") != "" {
			paths[i] = folder
		}
		for _, ending := range endingsOf(paths[i]) {
			endings[ending]++
		}
	}
	names, taken := make([]string, len(matches)), map[string]int{}
	for i, whole := range paths {
		choices := endingsOf(whole)
		names[i] = choices[max(0, slices.IndexFunc(choices, func(ending string) bool { return endings[ending] == 1 }))]
		if taken[names[i]]++; taken[names[i]] > 1 {
			names[i] += fmt.Sprintf(" (%d)", taken[names[i]])
		}
	}
	return names
}

// endingsOf gives "c", "b/c" and "a/b/c" for the last of these.
func endingsOf(whole string) (endings []string) {
	parts := strings.Split(whole, "/")
	for i := range slices.Backward(parts) {
		endings = append(endings, strings.Join(parts[i:], "/"))
	}
	return endings
}

// findSources notes the paths that hold one whole match each, so that a suggested command can be short.
func (in *Inputs) findSources(paths []string) {
	holders := map[string][]*Match{}
	for _, m := range in.Matches {
		for _, f := range m.files.Files() {
			for name := f.Name; filepath.Dir(name) != name; name = filepath.Dir(name) {
				holders[filepath.Dir(name)] = append(holders[filepath.Dir(name)], m)
			}
		}
	}
	for _, source := range paths {
		held := holders[filepath.Clean(source)]
		isOther := func(m *Match) bool { return m != held[0] }
		if len(held) > 0 && len(held) == len(held[0].files.Files()) && !slices.ContainsFunc(held, isOther) {
			held[0].source = source
		}
	}
}
