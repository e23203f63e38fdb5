package main

import (
	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/output/report"
)

func infoCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.info, hashes: true, Command: cli.Command{
		Name: "info", Aliases: []string{"parse"}, ArgsUsage: "FILE...",
		Usage: "say what a file is, which build wrote it, and how it ends",
		Description: `Reads the whole file and checks its structure, but plays nothing.

Examples:
   novarec info match.novarec
   novarec info --format json bug-report.zip`,
		Flags: []cli.Flag{skipPartialFlag(), buildsFlag()},
	}})
}

func (s *session) info(paths []string) error {
	for file := range s.finder.All(paths) {
		switch {
		case file.Err != nil:
			s.passOver(file.Err)
		case file.Trace != nil:
			s.out.TraceInfo(file.Name, file.Trace)
			s.noteProblem(file.Trace.Damage)
		case file.Profile != nil:
			s.out.ProfileInfo(file.Name, file.Profile)
			s.noteProblem(file.Profile.Damage)
		default:
			r := file.Recording()
			s.out.Info(report.Describe(file.Name, r, s.playing.options.Builds...))
			s.noteProblem(r.Damage)
		}
		if err := s.flush(); err != nil {
			return err
		}
	}
	s.asides().Skipped(s.finder.Unrelated, s.finder.Partial)
	return nil
}
