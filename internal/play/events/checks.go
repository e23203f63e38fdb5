package events

import (
	"strconv"
	"strings"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/play/words"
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

// CheckValues words what a check compared, as in "3 cells away, at most 8". It is empty if there is nothing to say.
func CheckValues(check sim.CheckResult) string {
	if check.Values[0] == sim.NothingFound {
		return "there is none"
	}
	out := make([]byte, 0, 64)
	for rest := check.Check.Info().Values; rest != ""; {
		var literal, placeholder string
		literal, rest, _ = strings.Cut(rest, "{")
		placeholder, rest, _ = strings.Cut(rest, "}")
		out = append(out, literal...)
		if placeholder != "" {
			out = append(out, valueText(placeholder, check.Values)...)
		}
	}
	if rest, isOne := strings.CutPrefix(string(out), "1 cells "); isOne {
		return "1 cell " + rest
	}
	return string(out)
}

// valueText fills in a placeholder, such as "1" or "e0", which [rules.CheckInfo] describes.
func valueText(placeholder string, values [2]int64) string {
	value := values[placeholder[len(placeholder)-1]-'0']
	switch placeholder[0] {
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
}
