package events

import (
	"regexp"
	"strconv"

	"github.com/novarec/novarec/internal/rules"
	"github.com/novarec/novarec/internal/sim"
	"github.com/novarec/novarec/internal/words"
	"github.com/novarec/novarec/pkg/nova"
)

// Refusal says why a command with these checks was refused, as in "the queue is full (5 of 5)".
// It is empty if none failed.
func Refusal(checks []sim.CheckResult) string {
	for _, check := range checks {
		if check.Passed {
			continue
		}
		if values := CheckValues(check); values != "" {
			return check.Check.Info().Refusal + " (" + values + ")"
		}
		return check.Check.Info().Refusal
	}
	return ""
}

// placeholder is described at [rules.CheckInfo].
var placeholder = regexp.MustCompile(`\{[edrs]?[01]\}`)

// CheckValues words what a check compared, as in "3 cells away, at most 8". It is empty if there is nothing to say.
func CheckValues(check sim.CheckResult) string {
	if check.Values[0] == sim.NothingFound {
		return "there is none"
	}
	return placeholder.ReplaceAllStringFunc(check.Check.Info().Values, func(name string) string {
		value := check.Values[name[len(name)-2]-'0']
		switch name[1] {
		case 'e':
			return words.EntityID(nova.EntityID(value))
		case 'd':
			return rules.DefinitionID(value).String()
		case 'r':
			return rules.Role(value).String()
		case 's':
			return rules.RoleSet(value).String()
		}
		return strconv.FormatInt(value, 10)
	})
}
