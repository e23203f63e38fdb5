//go:build unix

package files_test

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/novarec/novarec/internal/files"
)

func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	inFolderWith(t, nil)
	for _, ending := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM} {
		if signal.Ignored(ending) {
			continue
		}
		output, _ := outputs(false).File("out")
		err := output.Write(func(io.Writer) error {
			_ = syscall.Kill(os.Getpid(), ending)
			<-t.Context().Done()
			return nil
		})
		if entries, _ := os.ReadDir("."); !errors.Is(err, files.ErrInterrupted) || len(entries) > 0 {
			t.Errorf("%v: %v, with the files %v", ending, err, entries)
		}
	}
}

func TestOutputsHonourTheUmask(t *testing.T) {
	inFolderWith(t, nil)
	defer syscall.Umask(syscall.Umask(0o027))
	output, _ := outputs(false).File("out")
	err := output.WriteBytes(nil)
	if info, _ := os.Stat("out"); err != nil || info.Mode() != 0o640 {
		t.Error(info, err)
	}
}
