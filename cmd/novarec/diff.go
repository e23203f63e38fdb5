package main

import (
	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/cause/tracediff"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/diff"
)

func diffCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.diff, inputs: 2, hashes: true, plays: true, Command: cli.Command{
		Name: "diff", ArgsUsage: "A B",
		Usage: "find the first tick at which two files part, and what differs",
		Description: `Takes any two of the game's files, determinism profiles and hash traces. A
recording is played to the ticks that the other file has. The exit status is
0 if the files are equal, 1 if they differ, and 3 if that cannot be told.

Examples:
   novarec diff slot0.novadiag slot1.novadiag
   novarec diff match.novarec hashes.tsv    # hashes that you logged
   novarec diff linux-x64.json macos-arm64.json    # two profiles`,
	}})
}

func (s *session) diff(_ *cli.Context, paths []string) error {
	var names [2]string
	var inputs [2]tracediff.Input
	for side, path := range paths {
		file, err := s.finder.One(path)
		if err != nil {
			s.passOver(err)
			continue
		}
		names[side], inputs[side] = file.Name, tracediff.Input{Trace: file.Trace, Profile: file.Profile}
		if file.Trace == nil && file.Profile == nil {
			inputs[side].Recording = file.Recording()
		}
	}
	if s.status == exitTrouble {
		return nil
	}
	options := diff.Options{Build: s.playing.build, Rules: s.playing.rules, Progress: s.meter.Track(names[0])}
	report := tracediff.Files(inputs[0], inputs[1], options)
	if len(s.playing.rules) > 0 {
		report.Summary = append(report.Summary, words.ChangedRules(s.playing.rules))
	}
	s.out.Diff(names, inputs, report)
	s.noteProblem(report.Problems[0])
	s.noteProblem(report.Problems[1])
	switch {
	case report.Equal == nil:
		s.note(exitUnfinished)
	case !*report.Equal:
		s.note(exitFinding)
	}
	return nil
}
