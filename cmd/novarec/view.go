package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/viewer"
)

func viewCommand(s *session) *cli.Command {
	return s.command(subcommand{run: s.view, inputs: 1, plays: true, Command: cli.Command{
		Name: "view", ArgsUsage: "FILE -o OUT",
		Usage: "write a web page on which to watch the match",
		Description: `The page is one file and uses no network. It has the map at every tick, each
unit's fields, orders and events, and charts. If playback stops early, the
page ends there and says why. If a hash in the file refutes the playback, the
page marks the ticks after the last one met as unverified. Either way the exit
status is 1.

Examples:
   novarec view match.novarec -o match.html
   novarec view --from 12:00 --to 13:30 match.novarec -o fight.html`,
		Flags: []cli.Flag{
			outputFlag(), forceFlag(), keepGoingFlag(),
			&cli.StringFlag{Name: "from", Usage: "begin at `TICK`, a number or a time such as 12:30"},
			&cli.StringFlag{Name: "to", Usage: "end at `TICK`"},
		},
	}})
}

func (s *session) view(paths []string) error {
	from, to := s.flags.tick("from"), s.flags.tick("to")
	output := s.requiredOutput(s.outputs.Page)
	if from != nil && to != nil && *from > *to {
		s.flags.fail(errors.New("--from is after --to"))
	}
	file, err := s.input(paths[0])
	if err != nil {
		return err
	}
	r := file.Recording()
	options := viewer.Options{Play: s.playingOf(file.Name), From: from, To: to}
	match, err := viewer.Record(context.Background(), r, options)
	view := render.View{File: file.Name, Recording: r, Rules: s.playing.rules, Match: match, Problem: wire.Located(err)}
	if err != nil && view.Problem == nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	if view.Match != nil {
		if err := output.Write(view.WritePage); err != nil {
			return err
		}
	}
	s.out.View(view, output.Path)
	s.noteProblem(view.Problem)
	s.noteProblem(r.Damage)
	return nil
}
