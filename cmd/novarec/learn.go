package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/cause/search"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/output/report"
)

func learnCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.learn, plays: true, hashes: true, Command: cli.Command{
		Name: "learn", ArgsUsage: "PATH... -o OUT",
		Usage: "work out a new build of the game from its files, and write it as a build file",
		Description: `Finds the fewest changes to a known build under which the files play as they were recorded.
Relay recordings tell it the most; replays, diagnostics and snapshots help.
--build names the base, and --rule gives it a change that you know of.
The exit status is 0 if every match verifies under the new build, 3 if it explains
only a part, and 1 if a file is damaged.

Examples:
   novarec learn nightly/ -o builds/sprint-22.toml
   novarec verify --builds builds/ nightly/`,
		Flags: []cli.Flag{
			outputFlag(), forceFlag(),
			&cli.StringFlag{Name: "name", Usage: "call the build `NAME`", DefaultText: "the name of OUT"},
			&cli.DurationFlag{
				Name: "effort", Value: time.Duration(learn.DefaultWork) / usualCores,
				Usage: "search for about `DURATION` on two cores, at each hash that playback misses",
			},
			skipPartialFlag(),
		},
	}})
}

// usualCores turns --effort into work. The same effort gives the same result on any machine.
const usualCores = 2

func (s *session) learn(paths []string) error {
	const mostEffort = 24 * time.Hour
	f := s.flags
	output := s.requiredOutput(s.outputs.FileAndFolder) // the first build of a folder of builds finds no folder
	if f.err != nil {
		return f.err
	}
	name := cmp.Or(f.String("name"), builds.NameOf(output.Path))
	if output.IsStdout() && !f.IsSet("name") {
		name = "learned"
	}
	if err := builds.CheckName(name); err != nil {
		return fmt.Errorf("%w with --name", err)
	}
	if effort := f.Duration("effort"); effort <= 0 || effort > mostEffort {
		return errors.New("--effort must be above 0s, and 24h at most")
	}
	inputs := report.GatherForLearning(s.finder.All(paths), &s.store)
	if len(inputs.Unopened) > 0 {
		return errors.Join(inputs.Unopened...) // a build learned from the rest might pass for that of all
	}
	for _, damaged := range inputs.Damaged {
		s.notes.Problem(damaged.File, damaged.Problem, "Only what is sound was used.")
		s.noteProblem(damaged.Problem)
	}
	learned, err := inputs.Learn(context.Background(), learn.Options{
		Name: name, Playing: s.playingOf("learning"), Work: search.Work(usualCores * f.Duration("effort")),
	})
	if err != nil {
		return err
	}
	if len(learned.Text) > 0 {
		if err := output.WriteBytes(learned.Text); err != nil {
			return err
		}
		learned.Output = &output.Path
	}
	s.out.Learned(learned)
	s.asides().Skipped(s.finder.Unrelated+inputs.Unrelated, s.finder.Partial)
	if learned.Problem != nil || learned.Output == nil {
		s.note(exitUnfinished)
	}
	return nil
}
