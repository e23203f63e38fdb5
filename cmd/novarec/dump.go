package main

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/player"
	"github.com/novarec/novarec/internal/render"
	"github.com/novarec/novarec/internal/table"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

var (
	kindNames   = namesOf(command.InstallDefenseModule)
	resultNames = namesOf(command.RejectedOnCooldown)
	dumpFormats = []string{string(render.Table), string(render.JSON), string(render.CSV)}
)

func dumpCommand(s *session) *cli.Command {
	tables := table.Names()
	choices := map[string][]string{"table": tables, "kind": kindNames, "result": resultNames}
	return s.command(subcommand{run: s.dump, inputs: 1, formats: dumpFormats, choices: choices, Command: cli.Command{
		Name: "dump", ArgsUsage: "FILE",
		Usage: "print the commands, the hashes, or the state at any tick, as a table",
		Description: `Tables of the whole match: ` + strings.Join(tables[:3], ", ") + `.
Tables of one tick: ` + strings.Join(tables[3:], ", ") + `.
A tick is a number, or a match time such as 12:30. A filter takes several values with commas.
A relay recording stores no results, so they come from playback.

Examples:
   novarec dump --slot 1 --sequence 40 match.novarec                   # what became of one order
   novarec dump --table entities --entity 17 --at 2:05 match.novarec   # one unit at one time
   novarec dump --kind PlaceBuilding,Sell --format csv match.novarec`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "table", Value: tables[0], Usage: "print the table `NAME`"},
			&cli.StringFlag{Name: "at", Usage: "show the state at `TICK`", DefaultText: "the last; for blocks, the stored one"},
			&cli.StringFlag{Name: "from", Usage: "only rows from `TICK` on"},
			&cli.StringFlag{Name: "to", Usage: "only rows up to and including `TICK`"},
			&cli.StringSliceFlag{Name: "slot", Usage: "only slot `N`"},
			&cli.StringSliceFlag{Name: "kind", Usage: "only commands of `KIND`, such as Move"},
			&cli.StringSliceFlag{Name: "sequence", Usage: "only the command numbered `N`"},
			&cli.StringSliceFlag{Name: "entity", Usage: "only entity `N`: its index, or its packed id"},
			&cli.StringSliceFlag{Name: "result", Usage: "only commands with `RESULT`, such as Applied"},
			switchFlag("no-playback", "print only what the file stores"),
		},
	}})
}

func dumpQuery(c *cli.Context) (*table.Query, error) {
	q := &table.Query{NoPlayback: c.Bool("no-playback")}
	var errs [9]error
	var at int
	at, errs[0] = choose("table", c.String("table"), table.Names())
	q.Table = table.Names()[at]
	q.At, errs[1] = tickFlag(c, "at")
	q.From, errs[2] = tickFlag(c, "from")
	q.To, errs[3] = tickFlag(c, "to")
	q.Slots, errs[4] = numbersFlag[nova.Slot](c, "slot", nova.SlotCount-1)
	q.Sequences, errs[5] = numbersFlag[nova.Sequence](c, "sequence", math.MaxUint32)
	q.Entities, errs[6] = numbersFlag[nova.EntityID](c, "entity", math.MaxUint32)
	q.Kinds, errs[7] = namesFlag[command.Kind](c, "kind", kindNames)
	q.Results, errs[8] = namesFlag[command.Result](c, "result", resultNames)
	return q, cmp.Or(errs[:]...)
}

func (s *session) dump(c *cli.Context, paths []string) error {
	q, err := dumpQuery(c)
	if err != nil {
		return err
	}
	file, err := s.finder.One(paths[0])
	if err != nil {
		return err
	}
	r := file.Recording()
	if !q.NoPlayback {
		r = s.rewound(file.Name, r, q.At)
	}
	defer s.notes.Damage(file.Name, r)
	if s.noteProblem(r.Damage); r.Snapshot == nil {
		return nil
	}
	q.Progress = s.meter.Track(file.Name)
	t, err := table.Open(r, q)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	if rows := s.out.Dump(t); rows == 0 && t.Rows != nil && s.out.Format == render.Table {
		s.notes.Line("No rows.")
	}
	switch {
	case t.Problem == nil:
	case !t.Streams:
		s.notes.Problem(file.Name, t.Problem, "")
		s.noteProblem(t.Problem)
	case player.IsUnsupported(t.Problem) && len(q.Results) == 0:
		s.notes.Problem(file.Name, t.Problem, "The rows have only what the file stores.")
	default:
		s.notes.Problem(file.Name, t.Problem, "From there on, the rows have only what the file stores.")
		s.noteProblem(t.Problem)
	}
	return nil
}
