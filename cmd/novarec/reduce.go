package main

import (
	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/cause/repro"
)

func reduceCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.reduce, inputs: 1, plays: true, Command: cli.Command{
		Name: "reduce", ArgsUsage: "FILE -o OUT",
		Usage: "keep the fewest commands that still show a crash or a changed rule",
		Description: `Drops commands for as long as the game throws on the same condition, and cuts
the ticks after that. With --rule or --build, it drops them for as long as
those rules still diverge from the file's own, and writes a replay that passes
only under the file's own. Ctrl-C writes the smallest file so far.

Examples:
   novarec reduce crash.novarec -o small.novarec
   novarec reduce match.novarec --build 75973d3 -o small.novaplay`,
		Flags: []cli.Flag{outputFlag(), forceFlag()},
	}})
}

func (s *session) reduce(paths []string) error {
	return s.makeFile(paths[0], repro.Reduce)
}
