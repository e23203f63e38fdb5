package main

import (
	"errors"
	"slices"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/pairing"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

// triageInputs are the files under the paths, sorted. They are read again when their match has its turn.
type triageInputs struct {
	matches []*pairing.Match
	strays  []pairing.Stray
	// traces are offered to every match, and unclaimed are those that none has taken so far.
	traces, unclaimed []*analysis.Trace
	// skipped are the inputs that could not be read.
	skipped []triage.Problem
}

func (s *session) gatherMatches(paths []string) *triageInputs {
	inputs := &triageInputs{skipped: []triage.Problem{}}
	var found []*pairing.File
	for file := range s.finder.All(paths) {
		switch {
		case file.Trace != nil:
			inputs.traces = append(inputs.traces, &analysis.Trace{Name: file.Name, Trace: file.Trace})
		case file.Profile != nil:
			inputs.strays = append(inputs.strays, pairing.Stray{
				File: &pairing.File{Name: file.Name}, Reason: pairing.Profile,
			})
		default:
			kept, err := s.setAside(file)
			if err != nil {
				s.passOver(err)
				inputs.skipUnreadable(file.Name, err)
				continue
			}
			found = append(found, kept)
		}
	}
	matches, strays := pairing.Sort(found)
	inputs.matches, inputs.strays = matches, append(inputs.strays, strays...)
	inputs.unclaimed = slices.Clone(inputs.traces)
	for _, stray := range inputs.allStrays() {
		s.noteProblem(stray.Damage)
		if stray.Damage != nil {
			inputs.skipped = append(inputs.skipped, triage.Problem{File: stray.Name, Problem: stray.Damage})
		}
		if len(matches) == 0 {
			s.note(exitUnfinished)
		}
	}
	return inputs
}

func (inputs *triageInputs) skipUnreadable(name string, err error) {
	if !errors.Is(err, files.ErrEmptyFolder) {
		problem := &nova.Error{Code: nova.Unreadable, Message: err.Error()}
		inputs.skipped = append(inputs.skipped, triage.Problem{File: name, Problem: problem})
	}
}

// claimTraces notes the traces that a match has taken. A damaged one stays listed, so that its damage is shown.
func (inputs *triageInputs) claimTraces(r *analysis.Result) {
	for _, c := range r.Clients {
		if c.Trace != nil && c.Trace.Damage == nil {
			inputs.unclaimed = slices.DeleteFunc(inputs.unclaimed,
				func(t *analysis.Trace) bool { return t == c.Trace.Trace })
		}
	}
}

func (inputs *triageInputs) allStrays() []pairing.Stray {
	strays := slices.Clone(inputs.strays)
	for _, t := range inputs.unclaimed {
		strays = append(strays, pairing.Stray{
			File: &pairing.File{Name: t.Name, Damage: t.Damage}, Reason: pairing.Trace,
		})
	}
	return strays
}

func (s *session) setAside(file *files.File) (*pairing.File, error) {
	if file.Err != nil {
		return nil, file.Err
	}
	handle, err := s.store.Keep(file)
	if err != nil {
		return nil, err
	}
	return pairing.NewFile(file.Name, file.Recording(), func() (*recording.Recording, error) {
		again, err := handle.Read()
		if err != nil {
			return nil, err
		}
		return again.Recording(), nil
	}), nil
}
