package main

import (
	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/report"
)

var ruleKinds = []string{report.NumberRule, report.LogicRule, report.GeneratedRule}

func rulesCommand(s *session) *cli.Command {
	return s.command(subcommand{
		run: s.rules, inputs: searchWords, plays: true,
		formats: []string{string(render.Table), string(render.JSON), string(render.CSV)},
		choices: map[string][]string{"system": report.SystemNames(), "kind": ruleKinds},
		Command: cli.Command{
			Name: "rules", ArgsUsage: "[WORD...]",
			Usage: "list the rules of the simulation, which --rule can change",
			Description: `A rule is a number, or a piece of logic with the other ways it could work.
Words pick the rules that have them all in their name, their description or
their methods in the game's source.

Triage also tries small edits at thousands of points in the code. These are
listed only with --kind generated, and their names hold within one release.

Examples:
   novarec rules refund
   novarec rules --system combat --kind logic
   novarec rules --kind generated CombatSystem.IsInRange
   novarec rules --build a434e2c --changed    # how that package differs from the newest build`,
			Flags: []cli.Flag{
				&cli.StringSliceFlag{Name: "system", Usage: "only the rules of `SYSTEM`, such as combat"},
				&cli.StringFlag{Name: "kind", Usage: "only rules of `KIND`: number, logic, generated"},
				switchFlag("changed", "only rules whose value is not that of the newest built-in build"),
			},
		},
	})
}

func ruleFilter(c *cli.Context, words []string) (report.RuleFilter, error) {
	filter, systems := report.RuleFilter{Words: words, Changed: c.Bool("changed")}, report.SystemNames()
	for _, name := range c.StringSlice("system") {
		at, err := choose("system", name, systems)
		if err != nil {
			return filter, err
		}
		filter.Systems = append(filter.Systems, systems[at])
	}
	if !c.IsSet("kind") {
		return filter, nil
	}
	at, err := choose("kind", c.String("kind"), ruleKinds)
	filter.Kind = ruleKinds[at]
	return filter, err
}

func (s *session) rules(c *cli.Context, words []string) error {
	filter, err := ruleFilter(c, words)
	if err != nil {
		return err
	}
	list := report.Rules(s.playing.options, filter)
	s.out.Rules(list)
	if len(list) == 0 {
		s.notes.Line("No rule matches.")
	}
	return nil
}
