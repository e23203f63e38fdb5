package explain

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/words"
)

// RuleDifference says in one sentence how a changed rule differs from a reference, such as "build adff15f".
// It takes neither side, since the change may have been meant.
func RuleDifference(change rules.Change, was rules.Value, reference string) string {
	p := change.Parameter
	switch now := p.Format(change.Value); {
	case p.IsSwitch() && now == "on":
		return fmt.Sprintf("It has a rule that %s lacks: %s.", reference, p.About)
	case p.IsSwitch() && now == "off":
		return fmt.Sprintf("It lacks a rule that %s has: %s.", reference, p.About)
	case p.Site != nil:
		return fmt.Sprintf("In %s, %s.", p.Places()[0], change.Describe())
	case p.Turn && rules.Turn(was) == rules.InOrder:
		return turnChange(p.System, rules.Turn(change.Value))
	case p.Kind == rules.Subset:
		return subsetChange(p, change.Value, was, reference)
	}
	return fmt.Sprintf("%s is %s, where %s has %s.",
		capitalised(p.About), ruleValue(p, change.Value), reference, ruleValue(p, was))
}

// ruleValue is a value as prose has it, with its unit.
func ruleValue(p *rules.Parameter, value rules.Value) string {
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
		return fmt.Sprintf("The %s step runs after %s.", step, other)
	case turn >= rules.Before:
		return fmt.Sprintf("The %s step runs before %s.", step, other)
	}
	return fmt.Sprintf("The %s step never runs.", step)
}

func subsetChange(p *rules.Parameter, now, was rules.Value, reference string) string {
	members := func(set rules.Value) string { return words.And(strings.Split(ruleValue(p, set), ", ")) }
	lost, gained := was&^now, now&^was
	switch about := capitalised(p.About); {
	case gained == 0:
		return fmt.Sprintf("%s: it lacks %s, which %s has.", about, members(lost), reference)
	case lost == 0:
		return fmt.Sprintf("%s: it also has %s, which %s lacks.", about, members(gained), reference)
	default:
		return fmt.Sprintf("%s: it has %s, where %s has %s.", about, members(gained), reference, members(lost))
	}
}
