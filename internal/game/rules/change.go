package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/format/enum"
	"github.com/novarec/novarec/internal/game/sites"
)

// A Change gives one parameter another value.
type Change struct {
	Parameter *Parameter
	Value     Value
}

// String is the change as --rule takes it.
func (c Change) String() string { return c.Parameter.Name + "=" + string(c.Parameter.Format(c.Value)) }

// With returns a copy of the set with these changes made.
func (s *Set) With(changes ...Change) *Set {
	changed := *s
	for _, change := range changes {
		change.Parameter.Put(&changed, change.Value)
	}
	return &changed
}

// ChangesTo lists the changes that turn s into other.
func (s *Set) ChangesTo(other *Set) (changes []Change) {
	for _, p := range Parameters() {
		if value := p.Get(other); value != p.Get(s) {
			changes = append(changes, Change{p, value})
		}
	}
	for _, on := range slices.Concat(s.Sites.On(), other.Sites.On()) {
		change := ChangeOf(other.Sites.At(int(on.Site)))
		if change.Value != change.Parameter.Get(s) && !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	return changes
}

// ParseChanges reads texts of the form NAME=VALUE. It refuses two values for one parameter.
func ParseChanges(texts ...string) ([]Change, error) {
	var changes []Change
	for _, text := range texts {
		name, valueText, found := strings.Cut(text, "=")
		if !found {
			return nil, fmt.Errorf("a rule is given as NAME=VALUE, not as %q", text)
		}
		p, err := Find(name)
		if err != nil {
			return nil, err
		}
		value, err := p.Parse(valueText)
		if err != nil {
			return nil, err
		}
		for _, earlier := range changes {
			if earlier.Parameter == p && earlier.Value != value {
				return nil, fmt.Errorf("%s is given two values", p.Name)
			}
		}
		changes = append(changes, Change{p, value})
	}
	if !new(Set).HasRoomFor(changes...) {
		return nil, fmt.Errorf("at most %d generated rules can be changed at once", sites.MostChanges)
	}
	return changes, nil
}

// Find returns the parameter with this name, in either letter case. Its error suggests other names.
func Find(name string) (*Parameter, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	// The generated parameters are only made if no other has the name.
	for _, list := range []func() []*Parameter{Parameters, Generated} {
		if at := slices.IndexFunc(list(), func(p *Parameter) bool { return p.Name == wanted }); at >= 0 {
			return list()[at], nil
		}
	}
	return nil, fmt.Errorf("there is no rule %q; %s", name, hintFor(wanted))
}

func hintFor(unknown string) string {
	const mostSuggestions = 5
	lastPart := unknown[strings.LastIndex(unknown, ".")+1:]
	if len(lastPart) == 6 && strings.Trim(lastPart, "0123456789abcdef") == "" {
		return "the name of a generated rule holds only within one release"
	}
	var names, similar []string
	for _, p := range Listed() {
		names = append(names, p.Name)
		if lastPart != "" && strings.Contains(p.Name, lastPart) && len(similar) < mostSuggestions {
			similar = append(similar, p.Name)
		}
	}
	if similar != nil {
		return "did you mean " + strings.Join(similar, " or ") + "?"
	}
	if nearest, found := enum.Nearest(unknown, names); found {
		return "did you mean " + nearest + "?"
	}
	return "`novarec rules` lists them"
}
