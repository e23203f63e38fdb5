package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Outputs decides where one run may write. Claim every output before the work
// starts, so that a refusal costs no time.
type Outputs struct {
	// Inputs are the paths that the run reads, and Finder is how it reads them.
	Inputs []string
	Finder *Finder
	// Force allows replacing a recording, diagnostic or archive, but never an input.
	Force bool

	claimed []string
}

// File claims a path for one file.
func (o *Outputs) File(path string) (*Output, error) {
	target, info, err := o.claim(path)
	if err != nil {
		return nil, err
	}
	output := &Output{Path: path, target: target, existing: info}
	switch {
	case info == nil && os.IsPathSeparator(path[len(path)-1]), info != nil && info.IsDir():
		return nil, fmt.Errorf("cannot write %s: it names a folder", path)
	case info == nil || !info.Mode().IsRegular():
		return output, nil
	case o.isInput(info):
		return nil, fmt.Errorf("%s is an input, and inputs are never overwritten", path)
	case o.Force:
		return output, nil
	}
	what, err := evidenceAt(path)
	if err != nil {
		return nil, fmt.Errorf("%s exists and cannot be read (%w): add --force to replace it", path, withoutPath(err))
	}
	if what != "" {
		return nil, fmt.Errorf("%s is %s, so it is not overwritten: name another output, or add --force", path, what)
	}
	return output, nil
}

// Folder claims a path for a folder. Without Force it must be new or empty.
func (o *Outputs) Folder(path string) (*OutputFolder, error) {
	target, info, err := o.claim(filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	folder := &OutputFolder{Path: path, target: target, exists: info != nil}
	if info == nil {
		return folder, nil
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("cannot write the folder %s: a file has that name", path)
	}
	for name, info := range regularFiles(target) {
		if !o.Force {
			return nil, fmt.Errorf("%s is not empty: name a new folder, or add --force to write into it", path)
		}
		if o.isInput(info) {
			return nil, fmt.Errorf("%s holds the input %s, and inputs are never overwritten", path, filepath.Base(name))
		}
	}
	return folder, nil
}

// claim returns the path with its links resolved, and what is there now, or nil.
func (o *Outputs) claim(path string) (target string, info fs.FileInfo, err error) {
	if path == Stdin || path == "" {
		return "", nil, errors.New("an output needs a file name: standard output carries the report")
	}
	info, err = os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", nil, cannotWrite(path, err)
	}
	target, err = resolve(path, info)
	if err != nil {
		return "", nil, fmt.Errorf("cannot write %s: its folder does not exist", path)
	}
	if path == os.DevNull {
		return target, info, nil
	}
	// Letter case is ignored, since the usual file systems of Windows and macOS ignore it.
	key := strings.ToLower(target)
	if isOpenAs(os.Stdout, info) { // it has many names
		key = os.Stdout.Name()
	}
	for _, other := range o.claimed {
		if within(key, other) || within(other, key) {
			return "", nil, fmt.Errorf("two outputs name the same file or folder, %s", path)
		}
	}
	o.claimed = append(o.claimed, key)
	return target, info, nil
}

func resolve(path string, info fs.FileInfo) (string, error) {
	if info != nil && isStream(path, info) {
		return path, nil
	}
	folder, name := path, ""
	if info == nil {
		// Split does not clean the path, which would misread "link/..".
		folder, name = filepath.Split(path)
		folder += "."
	}
	if !filepath.IsAbs(folder) {
		current, err := os.Getwd()
		if err != nil {
			return "", err
		}
		folder = current + string(filepath.Separator) + folder
	}
	folder, err := filepath.EvalSymlinks(folder)
	return filepath.Join(folder, name), err
}

// isInput reports whether the file is read by any route: named, matched by a
// wildcard, linked, redirected to standard input, as an archive, or found in a folder.
func (o *Outputs) isInput(output fs.FileInfo) bool {
	for _, path := range Expand(o.Inputs) {
		info, err := os.Stat(path)
		if path == Stdin {
			info, err = os.Stdin.Stat()
		} else if err != nil {
			info, err = os.Stat(enclosingFile(path))
		}
		if err != nil {
			continue
		}
		if os.SameFile(info, output) || info.IsDir() && o.isFoundIn(path, output) {
			return true
		}
	}
	return false
}

func (o *Outputs) isFoundIn(folder string, output fs.FileInfo) bool {
	for path, info := range regularFiles(folder) {
		if os.SameFile(info, output) && o.Finder.finds(path) {
			return true
		}
	}
	return false
}

// evidenceAt names what the file is if losing it could lose a bug report. A
// snapshot does not count: playback makes it again.
func evidenceAt(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	switch text := string(head); {
	case strings.HasPrefix(text, "NOVAREC"), strings.HasPrefix(text, "NOVAPLAY"):
		return "a recording", nil
	case strings.HasPrefix(text, "NOVADIAG"):
		return "a diagnostic", nil
	case wrappingOf(head) != nil:
		return "an archive", nil
	}
	return "", err
}
