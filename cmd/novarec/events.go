package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/output/table"
	"github.com/novarec/novarec/internal/play/events"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

var systems = enumerate(0, rules.SystemCount-1)

// eventChoices has the values of each filter. --kind also takes a kind of command, for the orders of that kind.
var eventChoices = map[string][]string{
	"kind":   slices.Concat(events.KindNames, words.Names(commandKinds)),
	"reason": slices.Concat(events.ReasonNames[sim.NoReason+1:], []string{events.Refund}),
	"system": words.Names(systems),
	"result": resultNames,
}

func eventsCommand(s *session) *cli.Command {
	return s.command(subcommand{
		run: s.events, inputs: 1, plays: true, formats: rowFormats, choices: eventChoices,
		Command: cli.Command{
			Name: "events", ArgsUsage: "FILE",
			Usage: "tell what happened in a match, and why",
			Description: `Kinds: ` + strings.Join(events.KindNames, ", ") + `.
A tick is a number, or a match time such as 12:30.
A filter takes several values with commas.

Examples:
   novarec events --entity 2 --kind removed match.novarec
   novarec events --slot 0 --kind credits --to 1:00 match.novarec
   novarec events --result Rejected match.novarec
   novarec events --kind stalled --format csv match.novarec`,
			Flags: slices.Concat([]cli.Flag{
				&cli.StringFlag{Name: "at", Usage: "only the events of `TICK`"},
				&cli.StringSliceFlag{Name: "kind", Usage: "only events of `KIND`, or orders of a kind such as Move"},
				&cli.StringSliceFlag{Name: "sequence", Usage: "only the order numbered `N`, and what it did at once"},
			}, filterFlags(), []cli.Flag{
				&cli.StringSliceFlag{Name: "by", Usage: "only what entity `N` did to others, such as hits"},
				&cli.StringSliceFlag{Name: "reason", Usage: "only events with `REASON`, such as killed or decay"},
				&cli.StringSliceFlag{Name: "system", Usage: "only events of `SYSTEM`, such as combat"},
				keepGoingFlag(),
			}),
		},
	})
}

func (s *session) events(paths []string) error {
	f, q := s.flags, s.filterQuery()
	q.By = f.entities("by")
	for _, name := range chosen(f, "kind", eventChoices["kind"]) {
		if at := slices.Index(events.KindNames, name); at >= 0 {
			q.EventKinds = append(q.EventKinds, sim.EventKind(at))
		} else {
			q.Kinds = append(q.Kinds, choose(f, "kind", name, commandKinds))
		}
	}
	q.Reasons, q.Systems = chosen(f, "reason", eventChoices["reason"]), chosen(f, "system", systems)
	file, err := s.input(paths[0])
	if err != nil {
		return err
	}
	r := file.Recording()
	var timeline *rewind.Timeline
	// A file with one state has no events of its own, and an empty table would say that nothing happened.
	if r.Snapshot != nil && r.Fingerprint == nil {
		var problem *nova.Error
		if timeline, problem = s.fromOpening(file.Name, r); timeline == nil {
			s.notes.Damage(file.Name, r)
			s.noteProblem(cmp.Or(r.Damage, problem))
			return nil
		}
	}
	err = s.printTable(file.Name, r, timeline, q, table.Events)
	if warning := words.MayHaveGoneOn(r.End, r.LastTick); warning != "" && err == nil {
		s.notes.Remark(warning)
	}
	return err
}
