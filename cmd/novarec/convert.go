package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/cause/repro"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/recording"
)

func convertCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.convert, inputs: 1, plays: true, Command: cli.Command{
		Name: "convert", ArgsUsage: "FILE -o OUT",
		Usage: "write a match as a replay that the game's own playback accepts",
		Description: `Takes a relay recording, a lone diagnostic or a replay. The new file's results
and final hash are novarec's, and so no evidence about the game. If playback
refutes the input, nothing is written and the exit status is 1.

Examples:
   novarec convert match.novarec -o match.novaplay
   novarec convert slot1.novadiag --to 2:20 -o before.novaplay`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "to", Usage: "stop at `TICK`, or at a time such as 12:30", DefaultText: "the end"},
			outputFlag(), forceFlag(),
		},
	}})
}

func (s *session) convert(paths []string) error {
	to := s.flags.tick("to")
	return s.makeFile(paths[0],
		func(ctx context.Context, r *recording.Recording, o player.Options) (*repro.Output, error) {
			return repro.Convert(ctx, r, to, o)
		})
}

// A fileMaker makes one file of the game's from another.
type fileMaker func(context.Context, *recording.Recording, player.Options) (*repro.Output, error)

// makeFile writes what a maker returns to -o, even if an interrupt made it stop early.
func (s *session) makeFile(path string, maker fileMaker) error {
	output := s.requiredOutput(s.outputs.File)
	file, err := s.input(path)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	input := file.Recording()
	made, err := maker(ctx, input, s.playingOf(file.Name))
	if errors.Is(err, context.Canceled) {
		return files.ErrInterrupted
	} else if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	if made.Data != nil {
		if err := output.WriteBytes(made.Data); err != nil {
			return err
		}
		s.notes.Misnamed(output.Path, made.Format, "")
	}
	s.out.NewFile(file.Name, input, output.Path, made)
	s.noteProblem(made.Problem)
	s.noteProblem(input.Damage)
	if ctx.Err() != nil {
		return files.ErrInterrupted
	}
	return nil
}
