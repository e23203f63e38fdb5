package explain

import (
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/words"
)

// RuleChange says in one sentence what a changed rule does, and what it should do.
func RuleChange(change rules.Change, was rules.Value) string {
	p := change.Parameter
	switch {
	case p.IsSwitch() && p.Format(change.Value) == "on":
		return fmt.Sprintf("It has a rule that it should not: %s.", p.About)
	case p.IsSwitch():
		return fmt.Sprintf("It lacks a rule: %s.", p.About)
	case p.IsTurn() && rules.Turn(was) == rules.InOrder:
		turn := strings.Replace(RuleValue(p, change.Value), "swapped", "in exchange", 1)
		if rules.Turn(change.Value) == rules.Never {
			return fmt.Sprintf("The %s step never runs.", p.System)
		}
		return fmt.Sprintf("The %s step runs %s, out of its order.", p.System, turn)
	case p.Kind == rules.Subset:
		return subsetChange(p, change.Value, was)
	}
	return fmt.Sprintf("%s is %s, and should be %s.", capitalised(p.About), RuleValue(p, change.Value), RuleValue(p, was))
}

// RuleValue is a value as prose has it, with its unit.
func RuleValue(p *rules.Parameter, value rules.Value) string {
	text := strings.NewReplacer("_", " ", "+", ", ").Replace(string(p.Format(value)))
	if p.Kind == rules.Choice && !p.IsTurn() {
		return `"` + text + `"`
	}
	return text + p.Unit
}

func subsetChange(p *rules.Parameter, now, was rules.Value) string {
	members := func(set rules.Value) string { return words.And(strings.Split(string(p.Format(set)), "+")) }
	var parts []string
	if lost := was &^ now; lost != 0 {
		parts = append(parts, members(lost)+" should be included, and is not")
	}
	if gained := now &^ was; gained != 0 {
		parts = append(parts, members(gained)+" is included, and should not be")
	}
	return fmt.Sprintf("In %s, %s.", p.About, strings.Join(parts, "; "))
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
