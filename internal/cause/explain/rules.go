package explain

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/words"
)

// RuleChange says in one sentence what a changed rule does, and what it should do.
func RuleChange(change rules.Change, was rules.Value) string {
	p := change.Parameter
	switch {
	case p.IsSwitch() && p.Format(change.Value) == "on":
		return fmt.Sprintf("It has a rule that it should not: %s.", p.About)
	case p.IsSwitch():
		return fmt.Sprintf("It lacks a rule: %s.", p.About)
	case p.Turn && rules.Turn(was) == rules.InOrder:
		return turnChange(p.System, rules.Turn(change.Value))
	case p.Kind == rules.Subset:
		return subsetChange(p, change.Value, was)
	}
	return fmt.Sprintf("%s is %s, and should be %s.",
		capitalised(p.About), RuleValue(p, change.Value), RuleValue(p, was))
}

// RuleValue is a value as prose has it, with its unit.
func RuleValue(p *rules.Parameter, value rules.Value) string {
	text := strings.NewReplacer("_", " ", "+", ", ").Replace(string(p.Format(value)))
	if p.Kind == rules.Choice && !p.Turn {
		return `"` + text + `"`
	}
	return text + p.Unit
}

func turnChange(step rules.System, turn rules.Turn) string {
	switch other, _ := turn.Other(); {
	case turn >= rules.SwappedWith:
		return fmt.Sprintf("The %s step and the %s step have changed places.", step, other)
	case turn >= rules.After:
		return fmt.Sprintf("The %s step runs after %s, out of its order.", step, other)
	case turn >= rules.Before:
		return fmt.Sprintf("The %s step runs before %s, out of its order.", step, other)
	}
	return fmt.Sprintf("The %s step never runs.", step)
}

func subsetChange(p *rules.Parameter, now, was rules.Value) string {
	members := func(set rules.Value) string { return words.And(strings.Split(RuleValue(p, set), ", ")) }
	lost, gained := was&^now, now&^was
	switch {
	case gained == 0:
		return fmt.Sprintf("Missing from %s: %s.", p.About, members(lost))
	case lost == 0:
		return fmt.Sprintf("Added to %s: %s.", p.About, members(gained))
	}
	return fmt.Sprintf("Added to %s, in place of %s: %s.", p.About, members(lost), members(gained))
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
