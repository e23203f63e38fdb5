package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/novarec/novarec/pkg/nova"
)

const pollInterval = 100 * time.Millisecond

// Follow gives update the whole of a plain file or pipe each time it has grown.
// It ends when update says that it is done, when the pipe is closed, or when
// nothing has come for the idle time, if that is not 0.
func (f *Finder) Follow(path string, idle time.Duration, update func(data []byte) (done bool)) error {
	input, err := f.openGrowing(path)
	if err != nil {
		return unreadable(path, err).Err
	}
	defer input.close()
	var data []byte
	for lastGrowth := time.Now(); ; {
		known := len(data)
		data, err = input.grow(data)
		ended := errors.Is(err, io.EOF)
		if err != nil && !ended {
			return unreadable(path, err).Err
		}
		if wrapping := wrappingOf(data); wrapping != nil {
			return fmt.Errorf("%s: --follow needs the plain file, and this is %s data: verify it without --follow",
				path, wrapping.name)
		}
		if len(data) > known {
			ended = update(data) || ended
			lastGrowth = time.Now()
		}
		if ended || len(data) == known && idle > 0 && time.Since(lastGrowth) >= idle {
			return nil
		}
	}
}

// A growing input is a file that is being written, or a pipe.
type growing interface {
	// grow appends what is new, and waits a little if nothing is. io.EOF means that nothing more can come.
	grow(data []byte) ([]byte, error)
	close()
}

func (f *Finder) openGrowing(path string) (growing, error) {
	if path == Stdin {
		if file, isFile := f.Stdin.(*os.File); isFile && isRegular(file) {
			return &growingFile{file: file}, nil
		}
		return readPipe(func() (io.ReadCloser, error) { return io.NopCloser(f.Stdin), nil }), nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil && enclosingFile(path) != "":
		return nil, errors.New("--follow needs a plain file, and cannot look inside an archive")
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("--follow needs one file, and this is a folder")
	case !info.Mode().IsRegular():
		return readPipe(func() (io.ReadCloser, error) { return os.Open(path) }), nil
	}
	file, err := openShared(path)
	return &growingFile{path: path, file: file}, err
}

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// openShared opens a file so that others may still rename it. On Windows,
// os.Open forbids that, and os.OpenInRoot does not.
func openShared(path string) (*os.File, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	return os.OpenInRoot(filepath.Dir(path), filepath.Base(path))
}

// A growingFile stays open, so the relay's renaming it at the end does no harm.
type growingFile struct {
	// path is empty for standard input.
	path string
	file *os.File
}

func (g *growingFile) close() { _ = g.file.Close() }

func (g *growingFile) grow(data []byte) ([]byte, error) {
	// Reading the last bytes again shows a file that was rewritten in place.
	const overlap = 4096
	from := max(0, len(data)-overlap)
	if g.takeReplacement() {
		from = 0
	}
	current, err := io.ReadAll(io.NewSectionReader(g.file, int64(from), int64(nova.MaxFileSize+1-from)))
	if err != nil {
		return nil, err
	}
	added, continues := bytes.CutPrefix(current, data[from:])
	if !continues {
		return nil, errors.New("the file shrank, or was replaced by another, while it was being followed")
	}
	if len(added) == 0 {
		time.Sleep(pollInterval)
	}
	return append(data, added...), nil
}

// takeReplacement switches to the file that now has the name, or the relay's final
// name. A tool such as rsync delivers each longer copy by a rename.
func (g *growingFile) takeReplacement() bool {
	for _, path := range []string{g.path, strings.TrimSuffix(g.path, ".partial")} {
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		if isOpenAs(g.file, info) || !info.Mode().IsRegular() {
			return false
		}
		file, err := openShared(path)
		if err != nil {
			return false
		}
		g.close()
		g.file = file
		return true
	}
	return false
}

// A growingPipe is read on a goroutine of its own, so that a silent pipe cannot outlast the idle time.
type growingPipe struct {
	chunks chan []byte
	closed chan struct{}
	// err is set before chunks is closed.
	err error
}

func readPipe(open func() (io.ReadCloser, error)) *growingPipe {
	g := &growingPipe{chunks: make(chan []byte), closed: make(chan struct{})}
	go func() {
		g.err = g.pump(open)
		close(g.chunks)
	}()
	return g
}

func (g *growingPipe) pump(open func() (io.ReadCloser, error)) error {
	pipe, err := open() // for a named pipe, this waits for a writer
	if err != nil {
		return err
	}
	defer pipe.Close()
	limited := io.LimitReader(pipe, nova.MaxFileSize+1)
	for err == nil {
		chunk, n := make([]byte, 1<<16), 0
		n, err = limited.Read(chunk)
		select {
		case g.chunks <- chunk[:n]:
		case <-g.closed:
			return io.EOF
		}
	}
	return err
}

func (g *growingPipe) close() { close(g.closed) }

func (g *growingPipe) grow(data []byte) ([]byte, error) {
	select {
	case chunk, open := <-g.chunks:
		if !open {
			return data, g.err
		}
		return append(data, chunk...), nil
	case <-time.After(pollInterval):
		return data, nil
	}
}
