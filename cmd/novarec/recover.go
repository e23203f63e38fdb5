package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/files"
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
		Flags: []cli.Flag{
			&cli.PathFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `OUT`"},
			switchFlag("force", "replace OUT if it exists"),
		},
	}})
}

func (s *session) recover(c *cli.Context, paths []string) error {
	output := c.Path("output")
	if output == "" {
		return errors.New("name the new file with -o OUT")
	}
	file, err := s.finder.One(paths[0])
	if err != nil {
		return err
	} else if err := files.CheckOutput(output, file.Name); err != nil {
		return err
	} else if _, err := os.Lstat(output); err == nil && !c.Bool("force") {
		return fmt.Errorf("%s exists: add --force to replace it", output)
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
	} else if err := files.WriteBytes(output, salvage.Data); err != nil {
		return err
	}
	s.out.Recover(file.Name, output, salvage)
	return nil
}
