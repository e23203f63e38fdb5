package main

import (
	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/output/report"
	"github.com/novarec/novarec/internal/play/words"
)

var ruleKinds = []string{report.NumberRule, report.LogicRule, report.GeneratedRule}

func rulesCommand(s *session) *cli.Command {
	return s.command(subcommand{
		run: s.rules, inputs: searchWords, plays: true, formats: rowFormats,
		choices: map[string][]string{"system": words.Names(systems), "kind": ruleKinds},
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

func (s *session) rules(wanted []string) error {
	f := s.flags
	filter := report.RuleFilter{Words: wanted, Changed: f.Bool("changed")}
	filter.Systems = chosen(f, "system", words.Names(systems))
	if f.IsSet("kind") {
		filter.Kind = choose(f, "kind", f.String("kind"), ruleKinds)
	}
	if f.err != nil {
		return f.err
	}
	list := report.Rules(s.playing.options, filter)
	s.out.Rules(list)
	if len(list) == 0 {
		s.notes.Line("No rule matches.")
	}
	return nil
}
