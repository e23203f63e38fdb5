package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/wire"
	"github.com/novarec/novarec/pkg/playback"
)

func playCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.play, inputs: 1, Command: cli.Command{
		Name: "play", ArgsUsage: "FILE",
		Usage: "re-simulate a match, and print its hash and standing",
		Description: `Stops early, with exit status 1, where playback refutes the file or the game would throw.

Examples:
   novarec play match.novarec
   novarec play --to 12:30 --snapshot state.novasnap match.novarec
   novarec play --trace hashes.tsv match.novaplay`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "to", Usage: "stop at `TICK`, a number or a match time such as 12:30", DefaultText: "the end"},
			&cli.PathFlag{Name: "snapshot", Usage: "write the state where playback stops to `OUT`"},
			&cli.PathFlag{Name: "trace", Usage: "write every tick's state and block hashes to `OUT`, tab-separated"},
			forceFlag(),
		},
	}})
}

func (s *session) play(c *cli.Context, paths []string) error {
	to, err := tickFlag(c, "to")
	if err != nil {
		return err
	}
	snapshot, err := s.output(c, "snapshot")
	if err != nil {
		return err
	}
	// A trace is text, so the report may follow it on standard output.
	var trace *files.Output
	if path := c.Path("trace"); path != "" {
		trace, err = s.outputs.File(path)
	}
	if err != nil {
		return err
	}
	file, err := s.finder.One(paths[0])
	if err != nil {
		return err
	}
	r := file.Recording()
	if to == nil || r.Damage != nil && *to > r.LastTick {
		to = &r.LastTick
	}
	var player *playback.Player
	var outcome error
	play := func(trace io.Writer) error {
		if player, outcome = playback.New(r, playback.Options{Trace: trace, Progress: s.meter.Track(file.Name)}); outcome == nil {
			outcome = player.SeekTo(*to)
		}
		if player != nil && wire.Located(outcome) != nil {
			return nil //nolint:nilerr // the trace up to a finding is worth keeping
		}
		return outcome
	}
	if trace == nil {
		err = play(nil)
	} else {
		err = trace.Write(play)
	}
	if errors.Is(err, playback.ErrNoSuchTick) {
		return fmt.Errorf("%s: %w", file.Name, outcome)
	} else if err != nil && wire.Located(err) == nil {
		return err
	}
	if player != nil && snapshot != nil {
		if err := snapshot.WriteBytes(player.Snapshot().Bytes()); err != nil {
			return err
		}
	}
	problem := cmp.Or(wire.Located(outcome), r.Damage)
	s.out.Play(file.Name, r, player, problem)
	s.noteProblem(problem)
	s.noteProblem(r.Damage)
	return nil
}
