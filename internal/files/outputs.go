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

// Outputs decides where one run may write. Any file may be evidence, so without Force an output replaces only
// an empty file, a file with the very same bytes, or a page of ours. Claim every output before the work starts.
type Outputs struct {
	// Inputs are the paths that the run reads, and Finder is how it reads them.
	Inputs []string
	Finder *Finder
	// Force allows replacing any file but an input.
	Force bool

	claimed []string
}

// File claims a path for one file. What is there may turn out to be evidence only when the output is written.
func (o *Outputs) File(path string) (*Output, error) {
	target, info, err := o.claim(path)
	if err != nil {
		return nil, err
	}
	output := &Output{Path: path, target: target, existing: info}
	switch {
	case info == nil && endsInSeparator(path), info != nil && info.IsDir():
		return nil, fmt.Errorf("cannot write %s: it names a folder", path)
	case info == nil || !info.Mode().IsRegular():
	case o.isInput(info):
		return nil, fmt.Errorf("%s is an input, and inputs are never overwritten", path)
	default:
		output.isProtected = !o.Force && output.replacesFile() && info.Size() > 0 && !isOwnPage(path)
	}
	return output, nil
}

// FileAndFolder is [Outputs.File] for a path whose folder need not exist. That is made when the file is written.
func (o *Outputs) FileAndFolder(path string) (*Output, error) {
	target := filepath.Clean(path)
	if _, err := os.Stat(filepath.Dir(target)); errors.Is(err, fs.ErrNotExist) && !endsInSeparator(path) {
		return &Output{Path: path, target: target}, nil
	}
	return o.File(path)
}

func endsInSeparator(path string) bool { return os.IsPathSeparator(path[len(path)-1]) }

// Page is [Outputs.File] for a page. It refuses at once, since a page cannot have the bytes of another kind of file.
func (o *Outputs) Page(path string) (*Output, error) {
	output, err := o.File(path)
	if err == nil && output.isProtected {
		return nil, output.refusal()
	}
	return output, err
}

// pageStart is how every page that novarec has ever written begins.
const pageStart = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src &#39;none&#39;; base-uri &#39;none&#39;; ` +
	`form-action &#39;none&#39;; img-src data:; style-src &#39;sha256-`

func isOwnPage(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, int64(len(pageStart))))
	return string(head) == pageStart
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
	key := comparableName(target)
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

// resolve follows the links in a path, so that a rename replaces the file and keeps a link to it.
func resolve(path string, info fs.FileInfo) (string, error) {
	switch {
	case info == nil:
		// Split does not clean the path, which would misread "link/..".
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		return filepath.Join(folder, name), err
	case isStream(path, info):
		return path, nil
	}
	return filepath.EvalSymlinks(path)
}

// comparableName is the same for two resolved paths that name one file, even one that does not exist yet.
func comparableName(target string) string {
	// The usual file systems of Windows and macOS ignore letter case.
	return strings.ToLower(filepath.Join(realPath(filepath.Dir(target)), filepath.Base(target)))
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
