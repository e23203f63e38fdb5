package main

import (
	"context"
	"errors"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/check"
)

func verifyCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.verify, plays: true, Command: cli.Command{
		Name: "verify", ArgsUsage: "PATH...",
		Usage: "check files, and play them against every hash that they hold",
		Description: `Gives each file a status: ok (exit 0); invalid or refuted (exit 1); incomplete,
unsupported or inconclusive (exit 3). A recording of a desync is ok if playback
has one client's hash, and otherwise inconclusive. triage says what went wrong.

Examples:
   novarec verify match.novarec
   novarec verify --skip-partial --format json recordings/
   novarec verify --rule construction.sell_refund_percent=60 match.novarec
   novarec verify --follow match.novarec.partial              # while the match runs`,
		Flags: []cli.Flag{
			switchFlag("no-playback", "check only the structure and the hashes of the file itself"),
			switchFlag("strict", "judge as the game's own playback does, which ignores commands in flight"),
			switchFlag("explain", "where a hash is missed, search for the changed rules, as learn does"),
			skipPartialFlag(),
			jobsFlag("check"),
			switchFlag("follow", "check one recording, or a pipe, while it grows"),
			&cli.DurationFlag{
				Name: "idle-timeout", Value: time.Minute,
				Usage: "stop following after `DURATION` without growth; 0s is never",
			},
		},
	}})
}

var exitStatusOf = map[check.Status]exitStatus{
	check.OK: exitOK, check.Invalid: exitFinding, check.Refuted: exitFinding,
	check.Incomplete: exitUnfinished, check.Unsupported: exitUnfinished, check.Inconclusive: exitUnfinished,
}

func (s *session) verify(paths []string) error {
	f, jobs := s.flags, s.flags.jobs()
	options := check.Options{Options: s.playing.options, NoPlayback: f.Bool("no-playback")}
	switch {
	case options.NoPlayback && (f.IsSet("build") || f.IsSet("rule")):
		return errors.New("--build and --rule change playback, which --no-playback leaves out")
	case f.Bool("explain") && (options.NoPlayback || options.Strict || f.Bool("follow")):
		return errors.New("--explain does not go with --no-playback, --strict or --follow")
	case f.err != nil:
		return f.err
	case f.Bool("follow"):
		return s.follow(paths, options, f.Duration("idle-timeout"))
	case f.IsSet("idle-timeout"):
		return errors.New("--idle-timeout goes with --follow")
	}
	judge := func(file *files.File) *report.Verified {
		tracked := options
		tracked.Progress = s.meter.Track(file.Name)
		r := file.Recording()
		verified := report.Verify(context.Background(), file.Name, r, tracked)
		if f.Bool("explain") {
			verified.Learn(context.Background(), r, tracked)
		}
		return verified
	}
	var totals report.VerifyTotals
	for verified, err := range files.InOrder(s.finder.All(paths), jobs, judge) {
		if err != nil {
			s.passOver(err)
		} else {
			s.out.Verify(verified)
			s.note(exitStatusOf[verified.Status])
			totals.Add(verified.Report)
		}
		if err := s.flush(); err != nil {
			return err
		}
	}
	s.asides().Skipped(s.finder.Unrelated, s.finder.Partial)
	s.out.VerifyTotals(&totals)
	return nil
}

func (s *session) follow(paths []string, options check.Options, idle time.Duration) error {
	if len(paths) > 1 || idle < 0 {
		return errors.New("--follow takes one file, and an --idle-timeout of 0s or more")
	}
	follower := check.NewFollower(options)
	err := s.finder.Follow(paths[0], idle, func(data []byte) bool {
		verified, done := follower.Update(data)
		for _, checkpoint := range verified {
			s.asides().Checkpoint(checkpoint)
		}
		return s.flush() != nil || done
	})
	if err != nil {
		return err
	}
	judged, p := follower.Report()
	verified := report.NewVerified(paths[0], follower.Recording(), options, judged, p)
	s.out.Verify(verified)
	s.note(exitStatusOf[verified.Status])
	return nil
}
