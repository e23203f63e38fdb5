package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/cause/analysis"
	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/cause/repro"
	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/triage"
)

func triageCommand(s *session) *cli.Command {
	formats := append(slices.Clone(usualFormats), string(render.Markdown))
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

func (s *session) triage(c *cli.Context, paths []string) error {
	page, err := s.output(c, "html")
	if err != nil {
		return err
	}
	folder, err := s.outputFolder(c, "repro")
	if err != nil {
		return err
	}
	options := analysis.Options{Playing: s.playing.options}
	if c.IsSet("budget") {
		options.Budget = new(c.Duration("budget"))
		if *options.Budget < 0 {
			return errors.New("--budget must be 0s or more")
		}
	}
	inputs := s.gatherMatches(paths)
	options.Traces = inputs.traces
	var totals explain.Totals
	repros := reproductions{output: folder, matches: len(inputs.matches), contents: map[string][]byte{}}
	var onPage []render.TriagedMatch
	err = s.triageEach(inputs, options, func(ctx context.Context, match triaged) {
		totals.Add(match.Result)
		repros.add(ctx, match)
		inputs.claimTraces(match.Result)
		if page != nil {
			watched := viewer.RecordTriage(ctx, match.Result, s.playing.options, len(inputs.matches))
			onPage = append(onPage, render.TriagedMatch{Report: match.Report, Text: match.Text, Match: watched})
		}
	})
	s.asides().Strays(inputs.allStrays())
	s.out.TriageTotals(totals.Sections())
	s.out.MarkdownTotals(totals.Sections())
	s.asides().Skipped(s.finder.Unrelated, s.finder.Partial)
	if err == nil {
		err = repros.write(s.asides())
	}
	if err != nil || len(onPage) == 0 {
		return err
	}
	err = page.Write(func(w io.Writer) error { return render.Page(w, onPage, totals.Sections()) })
	if err == nil {
		s.asides().Wrote(page.Path)
	}
	return err
}

// triageEach prints each match and then hands it to keep. After an interrupt it prints what it has, and stops.
func (s *session) triageEach(
	inputs *triageInputs, options analysis.Options, keep func(context.Context, triaged),
) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program
	job := s.meter.Job("triage", len(inputs.matches))
	for i, match := range inputs.matches {
		options.Progress = job.Track(i)
		result, err := analysis.Run(ctx, match, options)
		if err != nil {
			s.passOver(err)
			continue
		}
		judged := triaged{result, analysis.NewReport(result).(*triage.Report), explain.Match(result)}
		judged.Report.Skipped = inputs.skipped
		if len(s.playing.rules) > 0 {
			// It follows the headline, since the verdict blames whoever differs from these rules.
			note := words.ChangedRules(s.playing.rules)
			judged.Text.Summary = slices.Insert(judged.Text.Summary, 1, note)
			judged.Report.Summary = slices.Insert(judged.Report.Summary, 1, note)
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
	for _, f := range match.Result.Files() {
		s.noteProblem(f.Recording.Damage)
		if s.out.Format == render.Table {
			s.out.Damage(f.Name, f.Recording)
		}
	}
}
