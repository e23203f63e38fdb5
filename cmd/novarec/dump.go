package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/table"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// anyRejection is the value of --result that stands for all results but Applied.
const anyRejection = "Rejected"

var (
	kindNames   = namesOf(command.InstallDefenseModule)
	resultNames = append(namesOf(command.RejectedOnCooldown), anyRejection)
	dumpFormats = []string{string(render.Table), string(render.JSON), string(render.CSV)}
)

func dumpCommand(s *session) *cli.Command {
	tables := table.Names()
	choices := map[string][]string{"table": tables, "kind": kindNames, "result": resultNames}
	return s.command(subcommand{
		run: s.dump, inputs: 1, plays: true, formats: dumpFormats, choices: choices,
		Command: cli.Command{
			Name: "dump", ArgsUsage: "FILE",
			Usage: "print the commands, the hashes, or the state at any tick, as a table",
			Description: `Tables of the whole match: ` + strings.Join(tables[:3], ", ") + `.
Tables of the state: ` + strings.Join(tables[3:], ", ") + `.
These show one tick, or many with --from, --to or --every.
A tick is a number, or a match time such as 12:30.
A filter takes several values with commas.
A relay recording stores no results, so they come from playback.

Examples:
   novarec dump --slot 1 --sequence 40 match.novarec
   novarec dump --table entities --entity 17 --at 2:05 match.novarec
   novarec dump --table economy --every 1:00 --format csv match.novarec`,
			Flags: slices.Concat([]cli.Flag{
				&cli.StringFlag{Name: "table", Value: tables[0], Usage: "print the table `NAME`"},
				&cli.StringFlag{
					Name: "at", Usage: "show the state at `TICK`", DefaultText: "the last; for blocks, the stored one",
				},
				&cli.StringFlag{Name: "every", Usage: "show the state every `N` ticks, or as in 0:30"},
				&cli.StringSliceFlag{Name: "kind", Usage: "only commands of `KIND`, such as Move"},
				&cli.StringSliceFlag{Name: "sequence", Usage: "only the command numbered `N`"},
			}, filterFlags(), []cli.Flag{
				switchFlag("no-playback", "print only what the file stores"), keepGoingFlag(),
			}),
		},
	})
}

// filterFlags are those that mean the same to dump and events.
func filterFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "from", Usage: "only rows from `TICK` on"},
		&cli.StringFlag{Name: "to", Usage: "only rows up to and including `TICK`"},
		&cli.StringSliceFlag{Name: "slot", Usage: "only slot `N`"},
		&cli.StringSliceFlag{
			Name: "entity", Usage: "only entity `N`: an index, a packed id, or 17.2 for the second to have index 17",
		},
		&cli.StringSliceFlag{Name: "result", Usage: "only commands with `RESULT`; Rejected is every rejection"},
	}
}

// filterQuery reads the flags that dump and events share.
func (s *session) filterQuery(c *cli.Context) (*table.Query, error) {
	q := &table.Query{Readable: s.out.Format == render.Table}
	var errs [7]error
	q.At, errs[0] = tickFlag(c, "at")
	q.From, errs[1] = tickFlag(c, "from")
	q.To, errs[2] = tickFlag(c, "to")
	q.Slots, errs[3] = numbersFlag[nova.Slot](c, "slot", nova.SlotCount-1)
	q.Sequences, errs[4] = numbersFlag[nova.Sequence](c, "sequence", math.MaxUint32)
	q.Entities, errs[5] = entitiesFlag(c, "entity")
	q.Results, errs[6] = namesFlag[command.Result](c, "result", resultNames)
	if slices.Contains(q.Results, command.Result(len(resultNames))) {
		for result := command.Applied + 1; result <= command.RejectedOnCooldown; result++ {
			q.Results = append(q.Results, result)
		}
	}
	return q, cmp.Or(errs[:]...)
}

func entitiesFlag(c *cli.Context, name string) ([]table.Entity, error) {
	entities, err := table.ParseEntities(c.StringSlice(name))
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", name, err)
	}
	return entities, nil
}

func (s *session) dump(c *cli.Context, paths []string) error {
	var errs [4]error
	var chosen int
	var q *table.Query
	chosen, errs[0] = choose("table", c.String("table"), table.Names())
	q, errs[1] = s.filterQuery(c)
	q.Every, errs[2] = tickFlag(c, "every")
	q.Kinds, errs[3] = namesFlag[command.Kind](c, "kind", kindNames)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	q.Table, q.NoPlayback = table.Names()[chosen], c.Bool("no-playback")
	file, err := s.finder.One(paths[0])
	if err != nil {
		return err
	}
	r := file.Recording()
	timeline, canShow := s.rewound(c, file.Name, r, q.EarliestState())
	if !canShow {
		return nil
	}
	q.Rewound = timeline
	return s.printTable(file.Name, r, q, table.Open)
}

// printTable prints a table of one file.
func (s *session) printTable(
	name string, r *recording.Recording, q *table.Query,
	open func(*recording.Recording, *table.Query) (*table.Table, error),
) error {
	defer s.notes.Damage(name, r)
	s.noteProblem(r.Damage)
	if r.Snapshot == nil {
		return nil
	}
	q.Play, q.Progress = s.playing.options, s.meter.Track(name)
	played := r
	if q.Rewound != nil {
		played, q.Play = q.Rewound.Replay, q.Rewound.Options
	}
	t, err := open(played, q)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	rows := s.out.Dump(t)
	s.asides().Remarks(t)
	if rows+len(t.Remarks) == 0 && t.Rows != nil && q.Readable && (t.Problem == nil || t.Harmless) {
		s.notes.Line("No rows.")
	}
	if !q.Play.RulesGiveFingerprint(r) {
		s.noteChangedRules()
	}
	if t.Problem != nil {
		s.notes.Problem(name, t.Problem, t.Loss)
	}
	if !t.Harmless {
		s.noteProblem(t.Problem)
	}
	return nil
}

// noteChangedRules keeps rows that were played under --rule from being taken for the real match.
func (s *session) noteChangedRules() {
	if len(s.playing.rules) > 0 {
		s.notes.Remark(words.ChangedRules(s.playing.rules))
	}
}
