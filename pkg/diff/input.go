package diff

import (
	"io"
	"os"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// An Input is one side of a comparison: one of the game's files, a determinism profile or a hash trace.
type Input struct {
	Name string

	// Exactly one of these is set.
	recording *recording.Recording
	trace     *hashtrace.Trace
	profile   *profile.Profile
}

// Open reads a file, which may be packed, or the one file in a folder or archive. The path "-" is
// standard input. Damage in a file is no error: it is a problem of the comparison.
func Open(path string) (*Input, error) { return open(path, os.Stdin) }

// Read is [Open] for a stream.
func Read(r io.Reader) (*Input, error) { return open(files.Stdin, r) }

func open(path string, stdin io.Reader) (*Input, error) {
	file, err := (&files.Finder{Stdin: stdin, Hashes: true}).One(path)
	if err != nil {
		return nil, err
	}
	if file.Trace == nil && file.Profile == nil {
		return FromRecording(file.Name, file.Recording()), nil
	}
	return &Input{Name: file.Name, trace: file.Trace, profile: file.Profile}, nil
}

// FromRecording takes a file that has been parsed. The name only labels it.
func FromRecording(name string, r *recording.Recording) *Input {
	if r == nil || r.Snapshot == nil && r.Damage == nil {
		r, _ = recording.Parse(nil) // nothing was read into it, so it counts as an empty file
	}
	return &Input{Name: name, recording: r}
}

// Recording is nil unless the input is one of the game's four formats.
func (in *Input) Recording() *recording.Recording { return in.recording }

// damage returns the first problem in the input, and whether that left nothing of it.
func (in *Input) damage() (problem *nova.Error, isEmpty bool) {
	switch {
	case in.trace != nil:
		return in.trace.Damage, len(in.trace.Rows) == 0
	case in.profile != nil:
		return in.profile.Damage, in.profile.Damage != nil
	}
	return in.recording.Damage, in.recording.Snapshot == nil
}
