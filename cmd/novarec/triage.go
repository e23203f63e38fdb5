package main

import (
	"context"
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/repro"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/pkg/triage"
)

func triageCommand(s *session) *cli.Command {
	formats := []render.Format{render.Table, render.JSON, render.Markdown}
	return s.command(subcommand{run: s.triage, formats: formats, plays: true, hashes: true, Command: cli.Command{
		Name: "triage", ArgsUsage: "PATH...",
		Usage: "name the client that desynced, the rule and the tick, and prove it",
		Description: `Give it all that you have: the relay's recording and both clients' diagnostics are best.
It sorts the files into matches, and gives each a verdict: none (exit 0); diverged, timing
or crash (exit 1); undetermined (exit 3), with the file that would settle it.

Examples:
   novarec triage bug-report/
   novarec triage bug-report.zip --html report.html    # a page to attach to the bug
   novarec triage bug-report.zip --repro repro/    # files for the debugger
   novarec triage --budget 5s reports/                 # many matches, grouped by cause`,
		Flags: []cli.Flag{
			&cli.DurationFlag{
				Name: "budget", Usage: "give each match at most `DURATION`, such as 5s; 0s skips the search",
				DefaultText: "a fixed amount of work",
			},
			&cli.PathFlag{Name: "html", Usage: "also write the report, with a viewer of the match, to `OUT`"},
			&cli.PathFlag{Name: "repro", Usage: "also write a replay, a snapshot, hashes and issue.md to `DIR`"},
			forceFlag(),
			skipPartialFlag(),
		},
	}})
}

var exitStatusOfVerdict = map[triage.Verdict]exitStatus{
	triage.None: exitOK, triage.Undetermined: exitUnfinished,
	triage.Diverged: exitFinding, triage.Timing: exitFinding, triage.Crash: exitFinding,
}

// A triaged is one match as data, for scripts and in words.
type triaged struct {
	Result *analysis.Result
	Report *triage.Report
	Text   explain.Triage
}

func (s *session) triage(paths []string) error {
	page, folder := s.output("html", s.outputs.Page), claimed(s.flags, "repro", s.outputs.Folder)
	if s.flags.err != nil {
		return s.flags.err
	}
	options := triage.Options{Build: s.playing.build, Rules: s.playing.rules, Builds: s.playing.builds}
	if s.flags.IsSet("budget") {
		options.Budget = new(s.flags.Duration("budget"))
		if *options.Budget < 0 {
			return errors.New("--budget must be 0s or more")
		}
	}
	inputs := s.openReports(paths)
	defer inputs.Close()
	var totals explain.Totals
	repros := reproductions{output: folder, matches: len(inputs.Matches), contents: map[string][]byte{}}
	var onPage []render.TriagedMatch
	err := s.triageEach(inputs.Matches, options, func(ctx context.Context, match triaged) {
		totals.Add(match.Result)
		repros.add(ctx, match)
		if page != nil {
			watched := viewer.RecordTriage(ctx, match.Result, s.playing.options, len(inputs.Matches))
			onPage = append(onPage, render.TriagedMatch{Report: match.Report, Text: match.Text, Match: watched})
		}
	})
	s.asides().Unused(inputs.Strays())
	s.out.TriageTotals(totals.Sections())
	s.asides().Skipped(inputs.Unrelated, inputs.Partial)
	if err == nil {
		err = repros.write(s.asides())
	}
	if err != nil || page == nil || len(onPage)+len(inputs.Skipped) == 0 {
		return err
	}
	err = page.Write(render.TriagePage{
		Matches: onPage, Totals: totals.Sections(), Unreadable: inputs.Skipped, Unused: inputs.Strays(),
	}.Write)
	if err == nil {
		s.asides().Wrote(page.Path)
	}
	return err
}

// openReports sorts the inputs into matches, and counts what cannot be read in the exit status.
func (s *session) openReports(paths []string) *triage.Inputs {
	inputs := triage.Open(paths, triage.OpenOptions{
		Stdin: s.finder.Stdin, SkipPartial: s.finder.SkipPartial, Progress: s.finder.Progress,
	})
	s.finder.Links = inputs.Links // the session names them at the end
	for _, err := range inputs.Errors {
		s.passOver(err)
	}
	for _, stray := range inputs.Strays() {
		s.noteProblem(stray.Problem)
		if len(inputs.Matches) == 0 {
			s.note(exitUnfinished)
		}
	}
	return inputs
}

// triageEach prints each match and then hands it to keep. After an interrupt it prints what it has, and stops.
func (s *session) triageEach(
	matches []*triage.Match, options triage.Options, keep func(context.Context, triaged),
) error {
	ctx, stop := interruptible()
	defer stop()
	for i, match := range matches {
		options.Progress = s.meter.TrackPiece("triage", i, len(matches))
		report, result, err := match.Examine(ctx, options)
		if err != nil {
			s.passOver(err)
			continue
		}
		judged := triaged{result, report, explain.Match(result)}
		if len(matches) > 1 {
			s.out.Banner(match.Name)
		}
		s.printTriaged(judged)
		keep(ctx, judged)
		if err := s.flush(); err != nil {
			return err
		}
		if ctx.Err() != nil {
			return files.ErrInterrupted
		}
	}
	return nil
}

func (s *session) printTriaged(match triaged) {
	if s.out.Format == render.Markdown {
		s.out.BugReport(repro.NewBugReport(match.Result, match.Text, nil))
	} else {
		s.out.Triage(match.Report, match.Text)
	}
	s.note(exitStatusOfVerdict[match.Report.Verdict])
	for _, c := range match.Result.Copies {
		if c.Refutation != nil {
			s.note(exitUnfinished) // as for that replay alone
		}
	}
	for _, f := range match.Result.Files() {
		s.noteProblem(f.Recording.Damage)
		if s.out.Format == render.Table {
			s.out.Damage(f.Name, f.Recording)
		}
	}
}
