package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/table"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// anyRejection is the value of --result that stands for all results but Applied.
const anyRejection = "Rejected"

var (
	commandKinds = enumerate(command.Move, command.InstallDefenseModule)
	results      = enumerate(command.Applied, command.RejectedOnCooldown)
	resultNames  = append(words.Names(results), anyRejection)
)

func dumpCommand(s *session) *cli.Command {
	tables := table.Names()
	choices := map[string][]string{"table": tables, "kind": words.Names(commandKinds), "result": resultNames}
	return s.command(subcommand{
		run: s.dump, inputs: 1, plays: true, formats: rowFormats, choices: choices,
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
func (s *session) filterQuery() *table.Query {
	f := s.flags
	q := &table.Query{
		At: f.tick("at"), From: f.tick("from"), To: f.tick("to"),
		Slots:     numbers[nova.Slot](f, "slot", nova.SlotCount-1),
		Sequences: numbers[nova.Sequence](f, "sequence", math.MaxUint32),
		Entities:  f.entities("entity"),
		Readable:  s.out.Format == render.Table,
	}
	for _, name := range chosen(f, "result", resultNames) {
		if name == anyRejection {
			q.Results = append(q.Results, table.AnyRejection)
		} else {
			q.Results = append(q.Results, results[slices.Index(resultNames, name)])
		}
	}
	return q
}

func (s *session) dump(paths []string) error {
	name := choose(s.flags, "table", s.flags.String("table"), table.Names())
	q := s.filterQuery()
	q.Table, q.NoPlayback = name, s.flags.Bool("no-playback")
	q.Every, q.Kinds = s.flags.tick("every"), chosen(s.flags, "kind", commandKinds)
	file, err := s.input(paths[0])
	if err != nil {
		return err
	}
	r := file.Recording()
	timeline, canShow := s.rewound(file.Name, r, q.EarliestState())
	if !canShow {
		return nil
	}
	return s.printTable(file.Name, r, timeline, q, table.Open)
}

// printTable prints a table of one file, or of the timeline that it was rewound to if that is not nil.
func (s *session) printTable(
	name string, r *recording.Recording, timeline *rewind.Timeline, q *table.Query,
	open func(*recording.Recording, *table.Query) (*table.Table, error),
) error {
	defer s.notes.Damage(name, r)
	s.noteProblem(r.Damage)
	if r.Snapshot == nil {
		return nil
	}
	q.Play = s.playingOf(name)
	played := r
	if timeline != nil {
		played, q.Play = timeline.Replay, timeline.Options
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
