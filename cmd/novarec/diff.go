package main

import (
	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/pkg/diff"
)

func diffCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.diff, inputs: 2, plays: true, Command: cli.Command{
		Name: "diff", ArgsUsage: "A B",
		Usage: "find the first tick at which two files diverge, and what differs",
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
	var inputs [2]*diff.Input
	for side, path := range paths {
		var err error
		if inputs[side], err = diff.Open(path); err != nil {
			s.passOver(err)
		}
	}
	if s.status == exitTrouble {
		return nil
	}
	report := diff.Files(inputs[0], inputs[1], diff.Options{
		Build: s.playing.build, Rules: s.playing.rules, Builds: s.playing.builds,
		Progress: s.meter.Track(inputs[0].Name),
	})
	s.out.Comparison(inputs, report)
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
