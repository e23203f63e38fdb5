package diff

import (
	"cmp"
	"io"
	"iter"
	"os"

	"github.com/novarec/novarec/internal/cause/snapshots"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// An Input is one side of a comparison: one of the game's files, the snapshots of a run, a hash trace or a profile.
type Input struct {
	Name string
	// Links names the links in an archive, which are skipped.
	Links []string

	// Exactly one of these is set.
	recording *recording.Recording
	trace     *hashtrace.Trace
	profile   *profile.Profile
	run       *snapshots.Run

	// store holds those of a run's snapshots that came from an archive or a pipe.
	store files.Store
}

// Open reads a file, which may be packed, or what a folder or archive holds: one file, or the snapshots of
// one run. Those must stay as they are until [Input.Close]. The path "-" is standard input.
// Damage in a file is no error: it is a problem of the comparison.
func Open(path string) (*Input, error) { return open(path, os.Stdin) }

// Read is [Open] for a stream.
func Read(r io.Reader) (*Input, error) { return open(files.Stdin, r) }

func open(path string, stdin io.Reader) (*Input, error) {
	in := &Input{Name: path}
	finder := files.Finder{Stdin: stdin, Hashes: true}
	file, err := files.OneOf(path, in.gatherRun(finder.All([]string{path})))
	in.Links = finder.Links
	switch {
	case err != nil:
		in.Close()
		return nil, err
	case in.run != nil:
		if file.Flaw != nil { // that of the archive
			in.run.LeaveOut("a part of "+path, file.Flaw)
		}
		in.run.Finish()
	case file.Trace == nil && file.Profile == nil:
		in.Name, in.recording = file.Name, file.Recording()
	default:
		in.Name, in.trace, in.profile = file.Name, file.Trace, file.Profile
	}
	return in, nil
}

// gatherRun makes a run of the snapshots if there are several. It passes on the other files, and the first snapshot.
func (in *Input) gatherRun(found iter.Seq[*files.File]) iter.Seq[*files.File] {
	return func(yield func(*files.File) bool) {
		var first *files.File
		for file := range found {
			switch {
			case !snapshots.Is(file):
			case first == nil:
				first = file
			default:
				var err error
				if in.run == nil {
					in.run = &snapshots.Run{Name: in.Name}
					err = in.run.Add(&in.store, first)
				}
				if err = cmp.Or(err, in.run.Add(&in.store, file)); err == nil {
					continue
				}
				file = &files.File{Err: err}
			}
			if !yield(file) {
				return
			}
		}
	}
}

// Close removes the temporary file that holds the snapshots from an archive.
func (in *Input) Close() { in.store.Close() }

// FromRecording takes a file that has been parsed. The name only labels it.
func FromRecording(name string, r *recording.Recording) *Input {
	if r == nil || r.Snapshot == nil && r.Damage == nil {
		r, _ = recording.Parse(nil) // nothing was read into it, so it counts as an empty file
	}
	return &Input{Name: name, recording: r}
}

// orEmpty takes an Input that was never opened for an empty file.
func (in *Input) orEmpty() *Input {
	if in == nil || in.recording == nil && in.trace == nil && in.profile == nil && in.run == nil {
		return FromRecording("", nil)
	}
	return in
}

// Recording is nil unless the input is one of the game's four formats.
func (in *Input) Recording() *recording.Recording { return in.recording }

// damage returns the first problem in the input, and whether that left nothing of it.
func (in *Input) damage() (problem *nova.Error, isEmpty bool) {
	switch {
	case in.trace != nil:
		return in.trace.Damage, len(in.trace.Rows) == 0
	case in.run != nil:
		return in.run.Damage, len(in.run.Saved) == 0
	case in.profile != nil:
		return in.profile.Damage, in.profile.Damage != nil
	}
	return in.recording.Damage, in.recording.Snapshot == nil
}

// seed is that of the input's match. A state shows it if both of its PRNG words lead back to one.
func (in *Input) seed() (seed nova.Seed, known bool) {
	switch {
	case in.run != nil:
		return in.run.Seed()
	case in.recording != nil:
		return state.SeedOf(in.recording.Snapshot)
	}
	return 0, false
}
