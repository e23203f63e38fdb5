package builds

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/format/textfile"
)

// largestFile leaves room for a terrain that blocks every cell, with one cell a line.
const largestFile = 1 << 20

// Load returns the built-in builds, and after them those in these build files. A folder stands for the
// .toml files in and below it. Each build comes after its base, and otherwise in the order of the paths.
func Load(paths ...string) (List, error) {
	var files []*file
	for _, path := range paths {
		names, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			text, err := readText(name)
			if err != nil {
				return nil, err
			}
			f, err := parseFile(name, text)
			if err != nil {
				return nil, err
			}
			switch earlier := named(files, f.name); {
			case earlier == nil:
				files = append(files, f)
			case !bytes.Equal(earlier.text, text): // the same file may be named twice
				f.root.at("name").refuse("the build in %s is named %q too; rename one", earlier.root.path, f.name)
				return nil, f.root.err()
			}
		}
	}
	return link(files)
}

// Parse returns the list with the build in the text of one more build file. The path is for its name and messages.
func (l List) Parse(path string, text []byte) (List, error) {
	f, err := parseFile(path, text)
	if err != nil {
		return nil, err
	}
	return l.add(f, nil)
}

func named(files []*file, name string) *file {
	for _, f := range files {
		if strings.EqualFold(f.name, name) {
			return f
		}
	}
	return nil
}

// link puts each file's build on its base.
func link(files []*file) (list List, err error) {
	list = All
	linked := map[*file]bool{}
	for _, f := range files {
		var chain []*file // f, its base, the base of that, ...
		for next := f; next != nil && !linked[next]; next = named(files, next.base) {
			if at := slices.Index(chain, next); at >= 0 {
				return nil, circle(chain[at:])
			}
			chain = append(chain, next)
		}
		for _, next := range slices.Backward(chain) {
			if list, err = list.add(next, files); err != nil {
				return nil, err
			}
			linked[next] = true
		}
	}
	return list, nil
}

func circle(chain []*file) error {
	way := chain[0].name
	for _, f := range chain {
		way += " -> " + f.base
	}
	first := chain[0].root.at("base")
	first.refuse("the bases form a circle: %s. Base one of them on a built-in build, such as %s", way, Newest)
	return first.err()
}

func (l List) add(f *file, others []*file) (List, error) {
	base, err := l.Find(f.base)
	if err != nil {
		known := Names(All)
		for _, other := range others {
			if other != f {
				known = append(known, other.name)
			}
		}
		f.root.at("base").refuse("the base %q is neither built in nor in a file given with --builds%s",
			f.base, suggestion(f.base, known))
		return nil, f.root.err()
	}
	build, err := f.build(base)
	if err != nil {
		return nil, err
	}
	build.rank = len(l.Every())
	return append(slices.Clip(l.Every()), build), nil
}

func filesAt(path string) (names []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil //nolint:nilerr // reading the file reports it
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch isHidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
		case err != nil:
			return unreadable(filepath.Join(path, name), err)
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case !isHidden && !entry.IsDir() && strings.EqualFold(filepath.Ext(name), ".toml"):
			names = append(names, filepath.Join(path, name))
		}
		return nil
	})
	return names, err
}

func readText(path string) ([]byte, error) {
	in, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer in.Close()
	text, err := io.ReadAll(io.LimitReader(textfile.Reader(in), largestFile+1))
	switch {
	case err != nil:
		return nil, unreadable(path, err)
	case bytes.IndexByte(text, 0) >= 0:
		return nil, fmt.Errorf("%s: not a build file, since it is not text; `novarec learn` writes one", path)
	case len(text) > largestFile:
		return nil, fmt.Errorf("%s: too large for a build file, which has at most %d KiB", path, largestFile>>10)
	}
	return text, nil
}

func unreadable(path string, err error) error {
	if pathError, found := errors.AsType[*fs.PathError](err); found {
		err = pathError.Err
	}
	return fmt.Errorf("%s: cannot read builds from it: %w", path, err)
}
