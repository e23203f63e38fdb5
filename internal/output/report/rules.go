package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/player"
)

// The kinds of rule: a figure, or a decision that the game's code could have made another way.
const (
	NumberRule = "number"
	LogicRule  = "logic"
)

// A Rule is one parameter, with its value in a build.
type Rule struct {
	Name   string     `json:"name"`
	System string     `json:"system"`
	Value  rules.Text `json:"value"`
	About  string     `json:"about"`
	Kind   string     `json:"kind"`
	// Takes says in words what values --rule accepts.
	Takes string `json:"takes"`
	// Newest is the value in the newest build.
	Newest rules.Text `json:"newest"`
}

// A RuleFilter picks rules. An empty field lets everything pass.
type RuleFilter struct {
	Systems []string
	Kind    string
	// Words must all be in the name or the description.
	Words []string
	// Changed picks the rules whose value is not the newest build's.
	Changed bool
}

// SystemNames lists the systems in the order of a tick.
func SystemNames() (names []string) {
	for system := range rules.SystemCount {
		names = append(names, system.String())
	}
	return names
}

// Rules lists the rules of a build, or of the newest, with the user's changes. They are sorted by system.
func Rules(options player.Options, filter RuleFilter) (list []Rule) {
	set := cmp.Or(options.Build, builds.Newest).Rules.With(options.Rules...)
	parameters := slices.Clone(rules.Parameters())
	slices.SortStableFunc(parameters, func(a, b *rules.Parameter) int { return cmp.Compare(a.System, b.System) })
	for _, p := range parameters {
		rule := Rule{
			Name: p.Name, System: p.System.String(), Value: p.Format(p.Get(set)), About: p.About,
			Kind: LogicRule, Takes: p.Legal(), Newest: p.Format(p.Get(builds.Newest.Rules)),
		}
		if p.IsNumber() {
			rule.Kind = NumberRule
		}
		if filter.passes(rule) {
			list = append(list, rule)
		}
	}
	return list
}

func (f RuleFilter) passes(rule Rule) bool {
	text := strings.ToLower(rule.Name + " " + rule.About)
	isMissing := func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) }
	return (len(f.Systems) == 0 || slices.Contains(f.Systems, rule.System)) &&
		(f.Kind == "" || f.Kind == rule.Kind) &&
		(!f.Changed || rule.Value != rule.Newest) &&
		!slices.ContainsFunc(f.Words, isMissing)
}
