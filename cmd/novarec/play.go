package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/report"
)

func playCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.play, inputs: 1, plays: true, Command: cli.Command{
		Name: "play", ArgsUsage: "FILE",
		Usage: "re-simulate a match, and print its hash and standing",
		Description: `Stops early, with exit status 1, where playback misses a hash or the game would throw.
The next hash after --to is checked too, unless --build or --rule is given.
With --to, a lone diagnostic is played again from the opening.

Examples:
   novarec play match.novarec
   novarec play --to 12:30 --snapshot state.novasnap match.novarec
   novarec play --trace hashes.tsv match.novaplay`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "to", Usage: "stop at `TICK`, or at a time such as 12:30", DefaultText: "the end"},
			&cli.PathFlag{Name: "snapshot", Usage: "write the state where playback stops to `OUT`"},
			&cli.PathFlag{Name: "trace", Usage: "write every tick's state and block hashes to `OUT`, tab-separated"},
			forceFlag(), keepGoingFlag(),
		},
	}})
}

func (s *session) play(paths []string) error {
	options := report.PlayOptions{
		LookAhead:    s.out.Format == render.JSON,
		To:           s.flags.tick("to"),
		SnapshotFile: s.output("snapshot", s.outputs.File),
		// A trace is text, so the report may follow it on standard output.
		TraceFile: claimed(s.flags, "trace", s.outputs.File),
	}
	file, err := s.input(paths[0])
	if err != nil {
		return err
	}
	r := file.Recording()
	options.Options = s.playingOf(file.Name)
	timeline, canShow := s.rewound(file.Name, r, options.To)
	if !canShow {
		return nil
	}
	if timeline != nil {
		r, options.Options = timeline.Replay, timeline.Options
	}
	played, err := report.Play(context.Background(), file.Name, r, options)
	if err != nil {
		return err
	}
	s.out.Play(played)
	s.noteProblem(played.Problem)
	s.noteProblem(played.Recording.Damage)
	return nil
}
