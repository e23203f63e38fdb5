package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/files"
	"github.com/novarec/novarec/internal/output/render"
)

// run is the whole program, and returns its exit status.
func run(args []string) int {
	s := &session{}
	app := newApp(s)
	args, err := flagsFirst(app, args)
	if err == nil {
		err = app.Run(args)
	}
	err = cmp.Or(err, s.flush())
	if errors.Is(err, files.ErrInterrupted) {
		return int(exitInterrupted)
	}
	if err != nil {
		message := render.Text(columnsOf(os.Stderr), func(p *render.Printer) { p.Line("novarec: %v", err) })
		fmt.Fprint(os.Stderr, message)
		return int(exitTrouble)
	}
	return int(s.status)
}

func newApp(s *session) *cli.App {
	s.choices = map[string]map[string][]string{}
	app := &cli.App{
		Name:      "novarec",
		Usage:     "find out why a Project Nova match desynced, without the game",
		UsageText: "novarec COMMAND [options] FILE...",
		Description: `Reads the game's .novarec, .novadiag, .novaplay and .novasnap files, whatever
their names: plain, compressed, in zip or tar archives, in folders, or from
standard input as "-".

Exit status: 0 verified, equal or printed; 1 a finding; 2 wrong usage, or a
file that cannot be opened or written; 3 sound as far as it could be checked.

Start with: novarec triage bug-report.zip`,
		Version: version(),
		Commands: []*cli.Command{
			triageCommand(s), verifyCommand(s), learnCommand(s), infoCommand(s), playCommand(s), dumpCommand(s),
			diffCommand(s), convertCommand(s), reduceCommand(s), recoverCommand(s),
			eventsCommand(s), statsCommand(s), viewCommand(s),
			rulesCommand(s), completionCommand(s), manualCommand(),
		},
		ExitErrHandler:  func(*cli.Context, error) {},
		OnUsageError:    usageError,
		HideHelpCommand: true,
	}
	cli.VersionPrinter, cli.HelpPrinter = printVersion, printHelp
	for _, command := range app.Commands {
		command.OnUsageError, command.HideHelpCommand = usageError, true
	}
	return app
}

// usageError keeps the library from printing the whole help to standard output.
func usageError(c *cli.Context, err error, _ bool) error {
	return fmt.Errorf("%w (see %s --help)", err, c.Command.HelpName)
}

func version() string {
	number, commit := "(devel)", "unknown"
	if build, ok := debug.ReadBuildInfo(); ok {
		number = build.Main.Version
		for _, setting := range build.Settings {
			if setting.Key == "vcs.revision" {
				commit = setting.Value
			}
		}
	}
	return number + ", commit " + commit
}

func printVersion(c *cli.Context) {
	fmt.Fprintln(c.App.Writer, "novarec", c.App.Version)
	fmt.Fprint(c.App.Writer, render.Text(columnsOf(os.Stdout), (*render.Printer).Builds))
}
