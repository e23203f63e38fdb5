package main

import (
	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/recording"
)

func diffCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.diff, inputs: 2, Command: cli.Command{
		Name: "diff", ArgsUsage: "A B",
		Usage: "find the first tick at which two files part, and what it did to the state",
		Description: `Takes any two of the four formats. A recording is played to the tick of a snapshot or
diagnostic. The exit status is 0 if the files are equal and 1 if they differ.

Examples:
   novarec diff windows.novaplay mac.novaplay
   novarec diff slot0.novadiag slot1.novadiag
   novarec diff match.novarec slot1.novadiag`,
	}})
}

func (s *session) diff(_ *cli.Context, paths []string) error {
	var names [2]string
	var recordings [2]*recording.Recording
	for side, path := range paths {
		if file, err := s.finder.One(path); err != nil {
			s.passOver(err)
		} else {
			names[side], recordings[side] = file.Name, file.Recording()
		}
	}
	if s.status == exitTrouble {
		return nil
	}
	report := diff.Recordings(recordings[0], recordings[1], diff.Options{Progress: s.meter.Track(names[0])})
	s.out.Diff(names, recordings, report)
	s.noteProblem(report.Problems[0])
	s.noteProblem(report.Problems[1])
	if report.Kind != "" {
		s.note(exitFinding)
	}
	return nil
}
