package files

import (
	"cmp"
	"errors"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novarec/novarec/pkg/recording"
)

// Expand replaces each wildcard that names no file by the paths that it
// matches. The shells of Windows leave that to the program.
func Expand(paths []string) []string {
	var expanded []string
	for _, path := range paths {
		expanded = append(expanded, matches(path)...)
	}
	return expanded
}

func matches(path string) []string {
	if _, err := os.Lstat(path); err == nil || !strings.ContainsAny(path, "*?[") {
		return []string{path}
	}
	// Brackets are more often part of a name, as in "bug [7]/*", than a class of letters.
	for _, pattern := range []string{strings.ReplaceAll(path, "[", "[[]"), path} {
		if found, _ := filepath.Glob(pattern); len(found) > 0 {
			return found
		}
	}
	return []string{path}
}

// enclosingFile returns the archive in a path such as report.zip/match.novarec, or "".
func enclosingFile(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	return ""
}

// within reports whether name is the path, or lies under it. Everything is within "".
func within(name, path string) bool {
	const separator = string(filepath.Separator)
	folder := strings.TrimSuffix(path, separator) + separator
	return path == "" || strings.HasPrefix(filepath.Clean(name)+separator, folder)
}

// A folderEntry is anything but a folder that could be listed. With an err, info is set only for a folder.
type folderEntry struct {
	path string
	info fs.FileInfo
	err  error
}

// entriesUnder yields all that is below a folder, in name order. It follows links, but enters each folder only
// once, and none that holds the one it started from.
func entriesUnder(root string) iter.Seq[folderEntry] {
	return func(yield func(folderEntry) bool) {
		start, entered := realPath(root), map[string]bool{}
		var enter func(folder string, info fs.FileInfo) bool
		enter = func(folder string, info fs.FileInfo) bool {
			place := realPath(folder)
			if entered[place] || place != start && within(start, place) {
				return true
			}
			entered[place] = true
			entries, err := os.ReadDir(folder)
			goesOn := err == nil || yield(folderEntry{folder, info, err})
			for i := 0; goesOn && i < len(entries); i++ {
				path := filepath.Join(folder, entries[i].Name())
				if info, err := os.Stat(path); err == nil && info.IsDir() {
					goesOn = enter(path, info)
				} else {
					goesOn = yield(folderEntry{path, info, err})
				}
			}
			return goesOn
		}
		info, _ := os.Stat(root)
		enter(root, info)
	}
}

// realPath is the absolute path with no links in it.
func realPath(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, absolute)
}

// regularFiles yields the files among the [entriesUnder] a folder.
func regularFiles(folder string) iter.Seq2[string, fs.FileInfo] {
	return func(yield func(string, fs.FileInfo) bool) {
		for entry := range entriesUnder(folder) {
			if entry.err == nil && entry.info.Mode().IsRegular() && !yield(entry.path, entry.info) {
				return
			}
		}
	}
}

// withoutPath drops the operation and the path, for messages that name the file themselves.
func withoutPath(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	if cause, ok := errors.AsType[*os.LinkError](err); ok {
		return cause.Err
	}
	return err
}

// A Mac gives each file a companion whose name starts with "._".
func isMacMetadata(name string) bool { return strings.HasPrefix(filepath.Base(name), "._") }

// Extensions are those that the game gives its formats.
var Extensions = map[recording.Format]string{
	recording.Relay: ".novarec", recording.Replay: ".novaplay",
	recording.Diagnostic: ".novadiag", recording.Snapshot: ".novasnap",
}

func hasGameExtension(name string) bool {
	return slices.Contains(slices.Collect(maps.Values(Extensions)), innerExtension(name))
}

// IsMisnamed reports whether a path has the extension of another of the game's formats.
func IsMisnamed(path string, format recording.Format) bool {
	given := filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".partial"))
	return hasGameExtension(given) && given != Extensions[format]
}

func hasArchiveExtension(name string) bool {
	return slices.Contains([]string{".zip", ".tar", ".tgz", ".txz", ".tzst", ".7z", ".rar"}, innerExtension(name))
}

// innerExtension is ".novarec" for match.novarec.partial.gz.
func innerExtension(name string) string {
	name = strings.ToLower(name)
	for _, suffix := range []string{".gz", ".zst", ".xz", ".bz2", ".partial"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return filepath.Ext(name)
}
