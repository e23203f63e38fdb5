package main

import "github.com/urfave/cli/v2"

func infoCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.info, Command: cli.Command{
		Name: "info", Aliases: []string{"parse"}, ArgsUsage: "FILE...",
		Usage: "say what a file is, which build wrote it, and how it ends",
		Description: `Reads the whole file and checks its structure, but plays nothing.

Examples:
   novarec info match.novarec
   novarec info --format json bug-report.zip`,
		Flags: []cli.Flag{skipPartialFlag()},
	}})
}

func (s *session) info(_ *cli.Context, paths []string) error {
	for file := range s.finder.All(paths) {
		if file.Err != nil {
			s.passOver(file.Err)
		} else {
			r := file.Recording()
			s.out.Info(file.Name, r)
			s.noteProblem(r.Damage)
		}
		if err := s.flush(); err != nil {
			return err
		}
	}
	s.asides().Skipped(s.finder.Unrelated, s.finder.Partial)
	return nil
}
