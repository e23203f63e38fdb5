package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
)

// An OutputFolder is a folder that [Outputs] allows to be written.
type OutputFolder struct {
	// Path is the name that the user gave.
	Path   string
	target string
	exists bool
}

// Existing is what the folder holds now.
func (f *OutputFolder) Existing() fs.FS { return os.DirFS(f.target) }

// Write stores the files, all or none. Their names are relative, with forward slashes.
// In a folder that exists it removes the outdated files, and leaves all others alone.
func (f *OutputFolder) Write(contents map[string][]byte, outdated []string) error {
	signals := catchSignals()
	defer signal.Stop(signals)
	staging := temporaryIn(filepath.Dir(f.target))
	if f.exists {
		staging = temporaryIn(f.target)
	}
	if err := os.Mkdir(staging, 0o777); err != nil {
		return cannotWrite(f.Path, err)
	}
	defer os.RemoveAll(staging)
	for name, data := range contents {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("cannot write %s: %q would lie outside it", f.Path, name)
		}
		path := filepath.Join(staging, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
			return cannotWrite(f.Path, err)
		}
	}
	if len(signals) > 0 {
		return ErrInterrupted
	}
	if !f.exists {
		return cannotWrite(f.Path, os.Rename(staging, f.target))
	}
	for _, name := range outdated {
		path := filepath.Join(f.target, name)
		if err := os.Remove(path); err != nil {
			return cannotWrite(f.Path, err)
		}
		if filepath.Dir(name) != "." {
			_ = os.Remove(filepath.Dir(path)) // this fails, as it should, while the folder holds any file
		}
	}
	for name := range contents {
		path := filepath.Join(f.target, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.Rename(filepath.Join(staging, name), path))
		if err != nil {
			return cannotWrite(f.Path, err)
		}
	}
	return nil
}
