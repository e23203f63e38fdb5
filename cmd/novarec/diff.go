package main

import (
	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/pkg/diff"
)

func diffCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.diff, inputs: 2, plays: true, Command: cli.Command{
		Name: "diff", ArgsUsage: "A B",
		Usage: "find the first tick at which two files diverge, and what differs",
		Description: `Each side is one of the game's files, a folder or archive of one run's
snapshots, a log of hashes or a determinism profile. A recording is played to
the ticks that the other side has. The exit status is 0 if they are equal, 1
if they differ, and 3 if that cannot be told.

Examples:
   novarec diff slot0.novadiag slot1.novadiag
   novarec diff good/ bad/    # snapshots that two runs saved
   novarec diff match.novarec Player.log    # hashes that you logged
   novarec diff linux-x64.json macos-arm64.json    # two profiles`,
	}})
}

func (s *session) diff(paths []string) error {
	var inputs [2]*diff.Input
	for side, path := range paths {
		in, err := diff.Open(path)
		if err != nil {
			s.passOver(err)
			continue
		}
		defer in.Close()
		inputs[side] = in
		s.finder.Links = append(s.finder.Links, in.Links...) // the session names them at the end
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
