package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

type exitStatus int

const (
	exitOK          exitStatus = 0
	exitFinding     exitStatus = 1
	exitTrouble     exitStatus = 2
	exitUnfinished  exitStatus = 3
	exitInterrupted exitStatus = 130
)

var (
	colourChoices = []string{"auto", "always", "never"}
	usualFormats  = []render.Format{render.Table, render.JSON}
	rowFormats    = []render.Format{render.Table, render.JSON, render.CSV}
)

// A session is what one run of a subcommand reads from and writes to.
type session struct {
	// out gets the results, and notes what belongs on standard error.
	out, notes *render.Printer
	meter      *render.Meter
	flags      *flagValues
	finder     files.Finder
	outputs    files.Outputs
	playing    playing
	// store holds inputs that a command has set aside.
	store files.Store
	// choices has the values that the shell completes, by subcommand and flag.
	choices map[string]map[string][]string
	status  exitStatus
}

// A subcommand is a cli.Command with the flags and checks that they all share.
type subcommand struct {
	cli.Command
	formats []render.Format
	// inputs is the number of paths that it takes, 0 for one or more, or searchWords.
	inputs int
	// hashes is set if it also reads hash traces and determinism profiles.
	hashes bool
	// plays gives it --build, --builds and --rule, whose values are in session.playing.
	plays bool
	// choices are the values that the shell completes, by the name of their flag.
	choices map[string][]string
	run     func(paths []string) error
}

// searchWords is for a subcommand that reads no files, and takes any number of words.
const searchWords = -1

func (s *session) command(sub subcommand) *cli.Command {
	if sub.formats == nil {
		sub.formats = usualFormats
	}
	if sub.plays {
		sub.Flags = append(sub.Flags, playingFlags()...)
	}
	sub.Flags = append(sub.Flags,
		choiceFlag("format", "print as `FORMAT`", words.Names(sub.formats)),
		choiceFlag("color", "use colour `WHEN`", colourChoices),
	)
	choices := map[string][]string{"format": words.Names(sub.formats), "color": colourChoices}
	maps.Copy(choices, sub.choices)
	s.choices[sub.Name] = choices
	sub.Action = func(c *cli.Context) error {
		paths := c.Args().Slice()
		if sub.inputs != searchWords {
			paths = files.Expand(paths)
		}
		if sub.inputs == 0 && len(paths) == 0 || sub.inputs > 0 && len(paths) != sub.inputs {
			return fmt.Errorf("usage: %s", usageOf(c.Command))
		}
		if first := slices.Index(paths, files.Stdin); first >= 0 && slices.Contains(paths[first+1:], files.Stdin) {
			return fmt.Errorf("standard input (%s) can be read only once", files.Stdin)
		}
		if err := s.open(c, &sub, paths); err != nil {
			return err
		}
		defer s.store.Close()
		err := sub.run(paths)
		for _, name := range s.finder.Links {
			s.asides().Line("Skipped the link %s.", name)
		}
		return err
	}
	return &sub.Command
}

func (s *session) open(c *cli.Context, sub *subcommand, paths []string) error {
	s.flags = &flagValues{Context: c}
	format := choose(s.flags, "format", c.String("format"), sub.formats)
	when := choose(s.flags, "value of --color", c.String("color"), colourChoices)
	s.playing = s.flags.playing()
	coloured := when == "always" || when == "auto" && !color.NoColor
	showsProgress := term.IsTerminal(int(os.Stderr.Fd()))
	s.meter = render.NewMeter(color.Error, showsProgress)
	s.meter.Columns = columnsOf(os.Stderr)
	s.finder = files.Finder{Stdin: os.Stdin, SkipPartial: c.Bool("skip-partial"), Hashes: sub.hashes}
	if showsProgress && sub.inputs == 0 {
		s.finder.Progress = s.meter.Overall
	}
	s.outputs = files.Outputs{Inputs: paths, Finder: &s.finder, Force: c.Bool("force")}
	s.out = render.New(s.meter.Beside(color.Output), format, coloured)
	s.notes = render.New(s.meter.Beside(color.Error), render.Table, false)
	s.out.Columns, s.notes.Columns = columnsOf(os.Stdout), columnsOf(os.Stderr)
	return s.flags.err
}

// input reads a command's one file. If a flag was refused, it reads nothing and returns that error.
func (s *session) input(path string) (*files.File, error) {
	if s.flags.err != nil {
		return nil, s.flags.err
	}
	return s.finder.One(path)
}

// interruptible returns a context that ends at the first Ctrl-C. A second one ends the program.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// asides prints remarks: below a table, or to standard error if a program reads the output.
func (s *session) asides() *render.Printer {
	if s.out.Format == render.Table {
		return s.out
	}
	return s.notes
}

func (s *session) flush() error {
	if s.out == nil {
		return nil
	}
	s.meter.Clear()
	err := s.out.Flush()
	_ = s.notes.Flush() // there is nowhere left to report this
	if err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}

// note keeps the worst status so far. From worst to best they are 2, 1, 3 and 0.
func (s *session) note(status exitStatus) {
	order := []exitStatus{exitOK, exitUnfinished, exitFinding, exitTrouble}
	if slices.Index(order, status) > slices.Index(order, s.status) {
		s.status = status
	}
}

// noteProblem takes nil for no problem.
func (s *session) noteProblem(problem *nova.Error) {
	if player.IsUnsupported(problem) {
		s.note(exitUnfinished)
	} else if problem != nil {
		s.note(exitFinding)
	}
}

// passOver reports an input that cannot be opened, so that the others still get their turn.
func (s *session) passOver(err error) {
	s.notes.Line("novarec: %v", err)
	s.note(exitTrouble)
}

func skipPartialFlag() cli.Flag {
	return switchFlag("skip-partial", "leave out the .partial files that a relay is still writing")
}

func jobsFlag(verb string) cli.Flag {
	return &cli.IntFlag{
		Name: "jobs", Aliases: []string{"j"}, Base: 10, Usage: verb + " `N` files at a time",
		Value: runtime.GOMAXPROCS(0), DefaultText: "all cores",
	}
}

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

// choiceFlag has the first choice as its default.
func choiceFlag(name, usage string, choices []string) cli.Flag {
	return &cli.StringFlag{Name: name, Value: choices[0], Usage: usage + ": " + strings.Join(choices, ", ")}
}
