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
		},
	}})
}

func (s *session) play(c *cli.Context, paths []string) error {
	snapshotPath, tracePath := c.Path("snapshot"), c.Path("trace")
	to, err := tickFlag(c, "to")
	if err = cmp.Or(err, files.CheckOutput(snapshotPath, paths...), files.CheckOutput(tracePath, paths...)); err != nil {
		return err
	} else if snapshotPath != "" && snapshotPath == tracePath {
		return errors.New("--snapshot and --trace name the same file")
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
	if tracePath == "" {
		err = play(nil)
	} else {
		err = files.Write(tracePath, play)
	}
	if errors.Is(err, playback.ErrNoSuchTick) {
		return fmt.Errorf("%s: %w", file.Name, outcome)
	} else if err != nil && wire.Located(err) == nil {
		return err
	}
	if player != nil && snapshotPath != "" {
		if err := files.WriteBytes(snapshotPath, player.Snapshot().Bytes()); err != nil {
			return err
		}
	}
	problem := cmp.Or(wire.Located(outcome), r.Damage)
	s.out.Play(file.Name, r, player, problem)
	s.noteProblem(problem)
	s.noteProblem(r.Damage)
	return nil
}
