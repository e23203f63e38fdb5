package main

import (
	"errors"
	"runtime"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/output/report"
)

func statsCommand(s *session) *cli.Command {
	return s.command(subcommand{
		run: s.stats, plays: true, formats: dumpFormats, choices: map[string][]string{"fail-on": report.Failures},
		Command: cli.Command{
			Name: "stats", ArgsUsage: "PATH...",
			Usage: "sum up matches, one row each: who won, how it ended, what was built",
			Description: `Each match is played and checked as by verify, and the exit status is the same.
With --fail-on it is 1 exactly if a match is of a listed kind.
A slash separates the slots; A is Alliance and L Legion. A plus after a build
means that older ones fit too.

Examples:
   novarec stats recordings/
   novarec stats --format csv night.tar.gz > night.csv
   novarec stats --fail-on desync,crash,invalid,refuted recordings/`,
			Flags: []cli.Flag{
				&cli.StringSliceFlag{
					Name: "fail-on", Usage: "exit with 1 only for a match in `LIST`: desync, crash, invalid, refuted",
				},
				skipPartialFlag(),
				&cli.IntFlag{
					Name: "jobs", Aliases: []string{"j"}, Base: 10, Usage: "play `N` files at a time",
					Value: runtime.GOMAXPROCS(0), DefaultText: "all cores",
				},
			},
		},
	})
}

func (s *session) stats(c *cli.Context, paths []string) error {
	failOn, err := choicesFlag(c, "fail-on", report.Failures)
	if err != nil {
		return err
	}
	if c.Int("jobs") < 1 {
		return errors.New("--jobs must be 1 or more")
	}
	run := report.StatsRun{Play: s.playing.options, Jobs: c.Int("jobs"), Track: s.meter.Track}
	sheet := s.out.StatsSheet()
	var totals report.StatsTotals
	for match, err := range run.Matches(s.finder.All(paths)) {
		switch {
		case failOn != nil && errors.Is(err, files.ErrEmptyFolder):
			s.notes.Line("%v", err)
		case err != nil:
			s.passOver(err)
		default:
			sheet.Add(match)
			totals.Add(match)
			s.note(statsExitStatus(match, failOn))
		}
		if err := s.flush(); err != nil {
			return err
		}
	}
	sheet.End()
	s.asides().Skipped(s.finder.Unrelated, s.finder.Partial)
	s.asides().StatsLeftOut(&run)
	s.asides().StatsTotals(&totals)
	s.noteChangedRules()
	return nil
}

// statsExitStatus takes failOn as places in [report.Failures].
func statsExitStatus(match *report.MatchStats, failOn []int) exitStatus {
	switch {
	case failOn == nil:
		return exitStatusOf[match.Status]
	case slices.ContainsFunc(failOn, func(at int) bool { return match.Is(report.Failures[at]) }):
		return exitFinding
	}
	return exitOK
}
