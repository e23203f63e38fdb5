package rules

import (
	"fmt"
	"strings"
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
	return changes, nil
}

// Find returns the parameter with this name, in either letter case. Its error suggests names that hold the text.
func Find(name string) (*Parameter, error) {
	const mostSuggestions = 5
	wanted := strings.ToLower(strings.TrimSpace(name))
	lastPart := wanted[strings.LastIndex(wanted, ".")+1:]
	var similar []string
	for _, p := range Parameters() {
		if p.Name == wanted {
			return p, nil
		}
		if lastPart != "" && strings.Contains(p.Name, lastPart) && len(similar) < mostSuggestions {
			similar = append(similar, p.Name)
		}
	}
	if similar != nil {
		return nil, fmt.Errorf("there is no rule %q; did you mean %s?", name, strings.Join(similar, " or "))
	}
	return nil, fmt.Errorf("there is no rule %q; `novarec rules` lists them", name)
}
