package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/render"
	"github.com/novarec/novarec/pkg/recording"
	"github.com/novarec/novarec/pkg/triage"
)

func triageCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.triage, Command: cli.Command{
		Name: "triage", ArgsUsage: "PATH...",
		Usage: "name the client that desynced, the field and the tick, and prove it",
		Description: `Give it all that you have: the relay's recording and both clients' diagnostics are best.
It sorts the files into matches, and gives each a verdict: none (exit 0); diverged, timing
or crash (exit 1); undetermined (exit 3), with the file that would settle it.

Examples:
   novarec triage bug-report/
   novarec triage bug-report.zip --html report.html    # a page to attach to the bug
   novarec triage --budget 5s reports/                 # many matches, grouped by cause`,
		Flags: []cli.Flag{
			&cli.DurationFlag{Name: "budget", Usage: "search each match for `DURATION`; 0s skips it", DefaultText: "20s, or 2s with no diagnostic"},
			&cli.PathFlag{Name: "html", Usage: "also write a self-contained page with a map to `OUT`"},
			forceFlag(),
			skipPartialFlag(),
		},
	}})
}

var exitStatusOfVerdict = map[triage.Verdict]exitStatus{
	triage.None: exitOK, triage.Diverged: exitFinding, triage.Timing: exitFinding, triage.Crash: exitFinding, triage.Undetermined: exitUnfinished,
}

func (s *session) triage(c *cli.Context, paths []string) error {
	page, err := s.output(c, "html")
	if err != nil {
		return err
	}
	options := triage.Options{Scene: page != nil}
	if c.IsSet("budget") {
		if options.Budget = new(c.Duration("budget")); *options.Budget < 0 {
			return errors.New("--budget must be 0s or more")
		}
	}
	var inputs []triage.File
	byName := map[string]*recording.Recording{}
	for file := range s.finder.All(paths) {
		if file.Err != nil {
			s.passOver(file.Err)
		} else {
			byName[file.Name] = file.Recording()
			inputs = append(inputs, triage.File{Name: file.Name, Recording: byName[file.Name]})
		}
	}
	matches, strays := triage.Gather(inputs)
	reports, err := s.triageEach(matches, options, byName)
	s.asides().Strays(strays, byName)
	for _, stray := range strays {
		if len(matches) == 0 {
			s.note(exitUnfinished)
			s.noteProblem(stray.Problem)
		}
	}
	s.out.TriageTotals(reports)
	s.asides().Skipped(s.finder.Unrelated, s.finder.Partial)
	if err == nil && page != nil && len(reports) > 0 {
		if err = page.Write(func(w io.Writer) error { return render.Page(w, reports) }); err == nil {
			s.asides().Wrote(page.Path)
		}
	}
	return err
}

// triageEach stops after an interrupt, once it has printed what it has of the match in hand.
func (s *session) triageEach(matches []*triage.Match, options triage.Options, byName map[string]*recording.Recording) (reports []*triage.Report, err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program
	for _, match := range matches {
		options.Progress = s.meter.Track("triage")
		report := match.Triage(ctx, options)
		reports = append(reports, report)
		s.out.Triage(report, byName)
		if s.note(exitStatusOfVerdict[report.Verdict]); len(report.Problems) > 0 {
			s.note(exitFinding)
		}
		if err := s.flush(); err != nil {
			return reports, err
		} else if ctx.Err() != nil {
			return reports, files.ErrInterrupted
		}
	}
	return reports, nil
}
