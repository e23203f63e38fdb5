package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/wire"
	"github.com/novarec/novarec/pkg/verify"
)

func recoverCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.recover, inputs: 1, Command: cli.Command{
		Name: "recover", ArgsUsage: "FILE -o OUT",
		Usage: "seal the sound part of a cut or damaged recording as a new file",
		Description: `Keeps everything before the first fault, and says what it dropped and what it had to supply.
The exit status is 0 if it wrote the file, and 1 if nothing could be saved.

Examples:
   novarec recover match.novarec.partial -o match.novarec
   novarec recover cut.novaplay -o whole.novaplay --force`,
		Flags: []cli.Flag{outputFlag(), switchFlag("force", "replace OUT if it exists")},
	}})
}

func (s *session) recover(c *cli.Context, paths []string) error {
	output, err := s.requiredOutput(c)
	if err != nil {
		return err
	}
	if output.Exists() && !c.Bool("force") {
		return fmt.Errorf("%s exists: add --force to replace it", output.Path)
	}
	file, err := s.finder.One(paths[0])
	if err != nil {
		return err
	}
	salvage, err := verify.Recover(file.Data)
	problem := wire.Located(err)
	// What a cut wrapping held is sound, but a damaged one vouches for nothing.
	if file.Flaw != nil && (problem != nil || !file.Flaw.CutShort) {
		problem = file.Flaw
	}
	if problem != nil {
		s.out.NotRecovered(file.Name, problem)
		s.noteProblem(problem)
		return nil
	} else if err != nil {
		return err
	} else if err := output.WriteBytes(salvage.Data); err != nil {
		return err
	}
	s.out.Recover(file.Name, output.Path, salvage)
	return nil
}
