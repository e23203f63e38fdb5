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
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/command"
	"github.com/novarec/novarec/pkg/nova"
)

// eventChoices has the values of each filter. --kind also takes a kind of command, for the orders of that kind.
var eventChoices = map[string][]string{
	"kind":   slices.Concat(events.KindNames, kindNames),
	"reason": slices.Concat(events.ReasonNames[sim.NoReason+1:], []string{events.Refund}),
	"system": systemNames(),
	"result": resultNames,
}

func systemNames() (names []string) {
	for system := range rules.SystemCount {
		names = append(names, system.String())
	}
	return names
}

func eventsCommand(s *session) *cli.Command {
	return s.command(subcommand{
		run: s.events, inputs: 1, plays: true, formats: dumpFormats, choices: eventChoices,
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

// choicesFlag reads a list of values, and returns the place of each among the choices.
func choicesFlag(c *cli.Context, name string, choices []string) (places []int, err error) {
	for _, text := range c.StringSlice(name) {
		at, err := choose(name, text, choices)
		if err != nil {
			return nil, err
		}
		places = append(places, at)
	}
	return places, nil
}

func (s *session) eventsQuery(c *cli.Context) (*table.Query, error) {
	q, err := s.filterQuery(c)
	by, byErr := entitiesFlag(c, "by")
	kinds, kindErr := choicesFlag(c, "kind", eventChoices["kind"])
	reasons, reasonErr := choicesFlag(c, "reason", eventChoices["reason"])
	systems, systemErr := choicesFlag(c, "system", eventChoices["system"])
	q.By = by
	for _, at := range kinds {
		if at < len(events.KindNames) {
			q.EventKinds = append(q.EventKinds, sim.EventKind(at))
		} else {
			q.Kinds = append(q.Kinds, command.Move+command.Kind(at-len(events.KindNames)))
		}
	}
	for _, at := range reasons {
		q.Reasons = append(q.Reasons, eventChoices["reason"][at])
	}
	for _, at := range systems {
		q.Systems = append(q.Systems, rules.System(at))
	}
	return q, cmp.Or(err, byErr, kindErr, reasonErr, systemErr)
}

func (s *session) events(c *cli.Context, paths []string) error {
	q, err := s.eventsQuery(c)
	if err != nil {
		return err
	}
	file, err := s.finder.One(paths[0])
	if err != nil {
		return err
	}
	r := file.Recording()
	// A file with one state has no events of its own, and an empty table would say that nothing happened.
	if r.Snapshot != nil && r.Fingerprint == nil {
		var problem *nova.Error
		q.Rewound, problem = s.fromOpening(c, file.Name, r)
		if q.Rewound == nil {
			s.notes.Damage(file.Name, r)
			s.noteProblem(cmp.Or(r.Damage, problem))
			return nil
		}
	}
	err = s.printTable(file.Name, r, q, table.Events)
	if warning := words.MayHaveGoneOn(r.End, r.LastTick); warning != "" && err == nil {
		s.notes.Remark(warning)
	}
	return err
}
