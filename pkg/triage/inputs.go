package triage

import (
	"errors"
	"io"
	"slices"

	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// Inputs are the files of one or more bug reports, sorted into matches.
type Inputs struct {
	Matches []*Match
	// Errors has one for each path that could not be opened, or has no files.
	Errors []error
	// Skipped lists the inputs that could not be read, or only in part, and belong to no match.
	Skipped []Problem
	// Unrelated counts the files in folders and archives that are no input, and Partial those left out by SkipPartial.
	Unrelated, Partial int
	// Links names the links in archives, which are skipped.
	Links []string

	strays   []Stray
	evidence evidence
	store    files.Store
}

// A Match is the files that belong together.
type Match struct {
	// Name tells it from the other matches of the same inputs.
	Name string

	files  pairing.Match
	source string
	inputs *Inputs
}

// A Stray is a file that belongs to no match.
type Stray struct {
	File   string
	Reason string
	// Problem is set if the file is damaged.
	Problem *nova.Error
}

// OpenOptions adjust [Open]. The zero OpenOptions are the usual ones.
type OpenOptions struct {
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	// SkipPartial leaves out the recordings that a relay is still writing.
	SkipPartial bool
	// Progress, if set, is told how many bytes of the inputs have been read.
	Progress func(done, total int64)
}

// Open reads files, folders and archives, and sorts the game's files into matches as [Gather] does. Hash logs
// and folders of snapshots are offered to every match. A match's files are in memory only during its triage, so they
// must stay as they are until [Inputs.Close].
func Open(paths []string, options OpenOptions) *Inputs {
	in := &Inputs{}
	finder := files.Finder{
		Stdin: options.Stdin, SkipPartial: options.SkipPartial, Progress: options.Progress, Hashes: true,
	}
	var found []*pairing.File
	for file := range finder.All(paths) {
		switch {
		case in.evidence.take(&in.store, file):
		case file.Profile != nil:
			const reason = "a determinism profile is of no network match; " +
				"diff compares it with another, or with a replay"
			in.strays = append(in.strays, Stray{File: file.Name, Reason: reason})
		default:
			if kept, err := in.setAside(file); err != nil {
				in.addError(file.Name, err)
			} else {
				found = append(found, kept)
			}
		}
	}
	in.Unrelated, in.Partial, in.Links = finder.Unrelated, finder.Partial, finder.Links
	in.sort(found)
	in.findSources(paths)
	return in
}

// Close removes the temporary file that holds what came from archives and pipes.
func (in *Inputs) Close() { in.store.Close() }

// A File is a parsed input, which may be damaged. Name only labels it.
type File struct {
	Name      string
	Recording *recording.Recording
}

// Gather works out which files belong to one match. The game gives them no common
// id, so it goes by the hashes at the desync, the seed and the commands.
func Gather(files []File) (matches []*Match, strays []Stray) {
	found := make([]*pairing.File, len(files))
	for i, f := range files {
		found[i] = pairing.InMemory(f.Name, f.Recording)
	}
	in := &Inputs{}
	in.sort(found)
	return in.Matches, in.Strays()
}

// Strays lists the files that belong to no match. A hash log is among them until the triage of its match.
func (in *Inputs) Strays() []Stray { return slices.Concat(in.strays, in.evidence.strays()) }

func (in *Inputs) setAside(file *files.File) (*pairing.File, error) {
	if file.Err != nil {
		return nil, file.Err
	}
	handle, err := in.store.Keep(file)
	if err != nil {
		return nil, err
	}
	kept := pairing.NewFile(file.Name, file.Recording(), func() (*recording.Recording, error) {
		again, err := handle.Read()
		if err != nil {
			return nil, err
		}
		return again.Recording(), nil
	})
	kept.ReadHeader(file.Data)
	return kept, nil
}

func (in *Inputs) addError(name string, err error) {
	in.Errors = append(in.Errors, err)
	if !errors.Is(err, files.ErrEmptyFolder) {
		in.Skipped = append(in.Skipped, Problem{name, &nova.Error{Code: nova.Unreadable, Message: err.Error()}})
	}
}

func (in *Inputs) sort(found []*pairing.File) {
	in.evidence.finish()
	matches, strays := pairing.Sort(found)
	in.evidence.trim(matches)
	for i, name := range namesOf(matches) {
		in.Matches = append(in.Matches, &Match{Name: name, files: *matches[i], inputs: in})
	}
	for _, s := range strays {
		in.strays = append(in.strays, Stray{s.Name, s.Reason, s.Damage})
	}
	for _, stray := range in.Strays() {
		if stray.Problem != nil {
			in.Skipped = append(in.Skipped, Problem{stray.File, stray.Problem})
		}
	}
}
