package files_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/novarec/novarec/internal/files"
)

func TestFollowingAFileThatChanges(t *testing.T) {
	const name = "match.partial"
	write := func(name string, data []byte) error { return os.WriteFile(name, data, 0o600) }
	deliver := func(as string, data []byte) error { return errors.Join(write("new", data), os.Rename("new", as)) }
	for story, c := range map[string]struct {
		change  func() error
		refusal string
	}{
		"grows":               {func() error { return write(name, sound) }, ""},
		"grows and is sealed": {func() error { return errors.Join(write(name, sound), os.Rename(name, "match")) }, ""},
		"a longer copy":       {func() error { return deliver(name, sound) }, ""},
		"the finished copy":   {func() error { return errors.Join(deliver("match", sound), os.Remove(name)) }, ""},
		"another file":        {func() error { return deliver(name, changed(sound, 50)) }, "replaced by another"},
		"rewritten":           {func() error { return write(name, changed(sound, 50)) }, "replaced by another"},
		"shrinks":             {func() error { return write(name, sound[:10]) }, "shrank"},
	} {
		t.Run(story, func(t *testing.T) {
			inFolderWith(t, map[string][]byte{name: sound[:1000]})
			var seen []byte
			err := new(files.Finder).Follow(name, time.Second, func(data []byte) bool {
				seen = data
				return len(data) > 1000 || c.change() != nil
			})
			if !strings.Contains(fmt.Sprint(err), c.refusal) || bytes.Equal(seen, sound) != (c.refusal == "") {
				t.Errorf("saw %d of %d bytes: %v", len(seen), len(sound), err)
			}
		})
	}
}

func TestFollowingAPipe(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	for idle, pipe := range map[time.Duration]io.Reader{
		0:                      iotest.HalfReader(bytes.NewReader(sound)),
		300 * time.Millisecond: io.MultiReader(bytes.NewReader(sound), silent),
	} {
		var seen []byte
		err := (&files.Finder{Stdin: pipe}).Follow(files.Stdin, idle, func(data []byte) bool {
			seen = data
			return false
		})
		if err != nil || !bytes.Equal(seen, sound) {
			t.Errorf("with an idle time of %v, saw %d of %d bytes: %v", idle, len(seen), len(sound), err)
		}
	}
}
