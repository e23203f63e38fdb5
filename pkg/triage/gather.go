package triage

import (
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// A File is a parsed input, which may be damaged. Name only labels it.
type File struct {
	Name      string
	Recording *recording.Recording
}

// A Match is the files that belong together.
type Match struct{ files pairing.Match }

// A Stray is a file that belongs to no match.
type Stray struct {
	File   string
	Reason string
	// Problem is set if the file is damaged.
	Problem *nova.Error
}

// Gather works out which files belong to one match. The game gives them no common
// id, so it goes by the hashes at the desync, the seed and the commands.
func Gather(files []File) (matches []*Match, strays []Stray) {
	inputs := make([]*pairing.File, len(files))
	for i, f := range files {
		inputs[i] = pairing.NewFile(f.Name, f.Recording,
			func() (*recording.Recording, error) { return f.Recording, nil })
	}
	paired, unpaired := pairing.Sort(inputs)
	for _, m := range paired {
		matches = append(matches, &Match{*m})
	}
	for _, s := range unpaired {
		strays = append(strays, Stray{s.Name, explain.Stray(s), s.Damage})
	}
	return matches, strays
}
