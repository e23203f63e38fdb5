package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/play/player"
)

// The kinds of rule: a figure, a decision that the game's code could have made another way,
// and a point in the code at which a small edit can be tried.
const (
	NumberRule    = "number"
	LogicRule     = "logic"
	GeneratedRule = "generated"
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
	// Newest is the value in the newest built-in build, and NewestBuild the name of that.
	Newest      rules.Text `json:"newest"`
	NewestBuild string     `json:"-"`
	// Places are the methods of the game that hold the rule, the likeliest first.
	Places []string `json:"places"`
}

// A RuleFilter picks rules. An empty field lets everything pass.
type RuleFilter struct {
	Systems []string
	// Kind must be given to list the generated rules, other than those that are changed.
	Kind string
	// Words must all be in the name, the description or the places.
	Words []string
	// Changed picks the rules whose value is not that of the newest built-in build.
	Changed bool
}

// Rules lists the rules of a build, or of the newest, with the user's changes. They are sorted by system.
func Rules(options player.Options, filter RuleFilter) (list []Rule) {
	set := cmp.Or(options.Build, builds.Newest).Rules.With(options.Rules...)
	parameters := slices.Concat(rules.Parameters(), rules.Generated())
	slices.SortStableFunc(parameters, func(a, b *rules.Parameter) int { return cmp.Compare(a.System, b.System) })
	for _, p := range parameters {
		rule := Rule{
			Name: p.Name, System: p.System.String(), Value: p.Format(p.Get(set)), About: p.About,
			Kind: LogicRule, Takes: p.Legal(), Newest: p.Format(p.Get(builds.Newest.Rules)),
			NewestBuild: builds.Newest.Name, Places: append([]string{}, places.Methods(p.Places())...),
		}
		if p.IsNumber() {
			rule.Kind = NumberRule
		} else if p.Site != nil && p.Site.Statement == "" {
			rule.Kind = GeneratedRule
		}
		if filter.passes(rule) {
			list = append(list, rule)
		}
	}
	return list
}

func (f RuleFilter) passes(rule Rule) bool {
	text := strings.ToLower(rule.Name + " " + rule.About + " " + strings.Join(rule.Places, " "))
	isMissing := func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) }
	return (len(f.Systems) == 0 || slices.Contains(f.Systems, rule.System)) &&
		(f.Kind == rule.Kind || f.Kind == "" && (rule.Kind != GeneratedRule || rule.Value != rule.Newest)) &&
		(!f.Changed || rule.Value != rule.Newest) &&
		!slices.ContainsFunc(f.Words, isMissing)
}
