package files

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/natefinch/atomic"
)

// ErrInterrupted is returned when a signal ends a write. Nothing was written.
var ErrInterrupted = errors.New("interrupted")

// CheckOutput fails if writing to path would replace one of the inputs, or an archive that holds one.
func CheckOutput(path string, inputs ...string) error {
	if path == Stdin {
		return errors.New("an output needs a file name: standard output carries the report")
	}
	output, err := os.Stat(path)
	if err != nil || !output.Mode().IsRegular() {
		return nil //nolint:nilerr // there is no file to lose, and the write will say what else is wrong
	}
	for _, input := range inputs {
		if info, err := os.Stdin.Stat(); input == Stdin && err == nil && os.SameFile(info, output) {
			return fmt.Errorf("%s is the standard input, and inputs are never overwritten", path)
		}
		for ; input != filepath.Dir(input); input = filepath.Dir(input) {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, output) {
				return fmt.Errorf("%s is an input, and inputs are never overwritten", path)
			}
		}
	}
	return nil
}

// Write puts what produce writes at path, whole or not at all. An error of
// produce is returned as it is.
func Write(path string, produce func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	content, sink := io.Pipe()
	defer content.Close()
	context.AfterFunc(interrupted, func() { sink.CloseWithError(ErrInterrupted) })
	produced := make(chan error, 1)
	go func() {
		buffered := bufio.NewWriterSize(sink, 1<<16)
		err := produce(buffered)
		if err == nil {
			err = buffered.Flush()
		}
		produced <- err
		sink.CloseWithError(err)
	}()
	err := publish(path, content)
	if interrupted.Err() != nil {
		return ErrInterrupted
	}
	content.Close()
	if own := <-produced; own != nil && !errors.Is(own, io.ErrClosedPipe) {
		return own
	} else if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// WriteBytes is Write for data that is at hand.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func publish(path string, content io.Reader) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return errors.New("its folder does not exist")
		}
		if err := atomic.WriteFile(path, content); err != nil {
			return err
		}
		return os.Chmod(path, 0o644) // the temporary file was private
	} else if err != nil || info.Mode().IsRegular() {
		return atomic.WriteFile(path, content)
	}
	// A rename would replace a device or pipe, such as /dev/null.
	device, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(device, content)
	return errors.Join(err, device.Close())
}
