package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/words"
)

func statsCommand(s *session) *cli.Command {
	failures := words.Names(report.Failures)
	return s.command(subcommand{
		run: s.stats, plays: true, formats: rowFormats, choices: map[string][]string{"fail-on": failures},
		Command: cli.Command{
			Name: "stats", ArgsUsage: "PATH...",
			Usage: "sum up matches, one row each: who won, how it ended, what was built",
			Description: `Each file is played and checked as by verify. Copies of a match share a row.
With --fail-on, the exit status is 1 exactly if a match is of a listed kind. Else it
is 3 if crash or refuted is listed and a match could not be played.
A slash separates the slots; A is Alliance and L Legion. A plus after a build
means that older ones fit too.

Examples:
   novarec stats recordings/
   novarec stats --format csv night.tar.gz > night.csv
   novarec stats --fail-on desync,crash,invalid,refuted recordings/`,
			Flags: []cli.Flag{
				&cli.StringSliceFlag{
					Name:  "fail-on",
					Usage: "exit with 1 only for a match in `LIST`: " + strings.Join(failures, ", "),
				},
				skipPartialFlag(),
				jobsFlag("play"),
			},
		},
	})
}

func (s *session) stats(paths []string) error {
	failOn := chosen(s.flags, "fail-on", report.Failures)
	run := report.StatsRun{Play: s.playing.options, Jobs: s.flags.jobs(), Track: s.meter.Track}
	if s.flags.err != nil {
		return s.flags.err
	}
	rows := run.Rows(s.finder.All(paths))
	for _, err := range run.Unopened {
		if failOn != nil && errors.Is(err, files.ErrEmptyFolder) {
			s.notes.Line("%v", err)
		} else {
			s.passOver(err)
		}
	}
	s.out.Stats(rows)
	s.asides().StatsRemarks(&run, rows)
	s.asides().Skipped(s.finder.Unrelated, s.finder.Partial)
	s.asides().StatsTotals(report.TotalsOf(rows))
	s.noteChangedRules()
	for _, row := range rows {
		s.note(statsExitStatus(row, failOn))
	}
	if failOn != nil && s.status == exitUnfinished {
		s.notes.Line("novarec: a match could not be played, so a crash or refutation cannot be ruled out")
	}
	return nil
}

func statsExitStatus(match *report.MatchStats, failOn []report.Failure) exitStatus {
	switch {
	case failOn == nil && len(match.BadFiles) > 0, slices.ContainsFunc(failOn, match.Is):
		return exitFinding
	case failOn == nil:
		return exitStatusOf[match.Status]
	case match.IsUnchecked(failOn):
		return exitUnfinished
	}
	return exitOK
}
