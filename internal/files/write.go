package files

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// ErrInterrupted is returned when a signal ends a write. Nothing was written.
var ErrInterrupted = errors.New("interrupted")

// An Output is a file that [Outputs] allows to be written.
type Output struct {
	// Path is the name that the user gave.
	Path     string
	target   string
	existing fs.FileInfo
	// isProtected allows only the bytes that the file has already.
	isProtected bool
}

func (o *Output) replacesFile() bool { return o.existing != nil && !isStream(o.Path, o.existing) }

func (o *Output) refusal() error {
	return fmt.Errorf("%s exists, and is not overwritten: name another output, or add --force", o.Path)
}

// IsStdout reports whether the output is standard output under a name, such as /dev/stdout.
func (o *Output) IsStdout() bool { return o.Path != os.DevNull && isOpenAs(os.Stdout, o.existing) }

func isOpenAs(file *os.File, info fs.FileInfo) bool {
	open, err := file.Stat()
	// On Windows, SameFile takes all consoles, pipes and NUL for one file.
	return err == nil && os.SameFile(open, info) && (runtime.GOOS != "windows" || info.Mode().IsRegular())
}

// isStream reports whether a rename would replace a device or pipe, or a file that the shell holds open for us.
func isStream(path string, info fs.FileInfo) bool {
	isDevice := !info.Mode().IsRegular() && !info.IsDir()
	return isDevice || isOpenAs(os.Stdout, info) || isOpenAs(os.Stderr, info) || strings.HasPrefix(path, "/dev/fd/")
}

// Write stores what produce writes, whole or not at all. An error of produce is returned as it is.
func (o *Output) Write(produce func(io.Writer) error) error {
	switch {
	case o.isProtected:
		return o.compare(produce)
	case o.existing == nil || o.replacesFile():
		return o.replace(produce)
	case o.IsStdout():
		return o.fill(os.Stdout, produce)
	case isOpenAs(os.Stderr, o.existing):
		return o.fill(os.Stderr, produce)
	}
	stream, err := os.OpenFile(o.Path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return cannotWrite(o.Path, err)
	}
	defer stream.Close()
	return o.fill(stream, produce)
}

// WriteBytes is Write for data that is at hand.
func (o *Output) WriteBytes(data []byte) error {
	return o.Write(func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func (o *Output) fill(file *os.File, produce func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 1<<16)
	err := produce(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == file.Name() {
		return cannotWrite(o.Path, err)
	}
	return err
}

// compare writes nothing. It fails as soon as the output differs from the file that is there.
func (o *Output) compare(produce func(io.Writer) error) error {
	file, err := os.Open(o.target)
	if err != nil {
		return o.refusal()
	}
	defer file.Close()
	stored := comparer{bufio.NewReader(file), o.refusal()}
	if err := produce(stored); err != nil {
		return err
	}
	if _, err := stored.rest.ReadByte(); !errors.Is(err, io.EOF) {
		return stored.mismatch
	}
	return nil
}

// A comparer is a writer that takes only the bytes that its reader has next.
type comparer struct {
	rest     *bufio.Reader
	mismatch error
}

func (c comparer) Write(data []byte) (int, error) {
	stored := make([]byte, len(data))
	if _, err := io.ReadFull(c.rest, stored); err != nil || !bytes.Equal(stored, data) {
		return 0, c.mismatch
	}
	return len(data), nil
}

func (o *Output) replace(produce func(io.Writer) error) error {
	signals := catchSignals()
	defer signal.Stop(signals)
	if err := os.MkdirAll(filepath.Dir(o.target), 0o777); err != nil {
		return cannotWrite(o.Path, err)
	}
	// os.CreateTemp would ignore the umask.
	file, err := os.OpenFile(temporaryIn(filepath.Dir(o.target)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(o.Path, err)
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if o.existing != nil {
		_ = file.Chmod(o.existing.Mode().Perm()) // some file systems have no modes
	}
	filled := make(chan error, 1)
	go func() { filled <- o.fill(file, produce) }()
	select {
	case <-signals:
		return ErrInterrupted
	case err := <-filled:
		if err != nil {
			return err
		}
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return cannotWrite(o.Path, err)
	}
	return cannotWrite(o.Path, os.Rename(file.Name(), o.target))
}

// catchSignals holds back the signals that would end the program while a temporary file exists.
func catchSignals() chan os.Signal {
	signals := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, hangUp} {
		if !signal.Ignored(ending) { // as under nohup
			signal.Notify(signals, ending)
		}
	}
	return signals
}

// hangUp is SIGHUP, which package syscall does not name on every platform.
const hangUp = syscall.Signal(1)

func temporaryIn(folder string) string { return filepath.Join(folder, ".novarec-"+rand.Text()) }

// cannotWrite takes nil for no error.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, withoutPath(err))
}
