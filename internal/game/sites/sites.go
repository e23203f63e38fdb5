// Package sites serves the generated form of the simulation, in which small edits to the game's code can be tried.
//
// A [Site] is an expression or a statement of a plain function, and an [Operator] is an edit that can be made there.
// The generator in internal/dev/sitegen copies each plain function, and passes every site's value through a
// function of probes.go. That asks the kernel's [Board] whether to change it.
package sites

import (
	"cmp"
	_ "embed" // for the table
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/novarec/novarec/internal/game/places"
)

// A Site is a point of the plain code at which it can be changed.
type Site struct {
	// ID is the site's index in [All].
	ID int
	// Name is made from the code, so in a later release it means the same or is unknown.
	Name      string
	Operators Operators
	// Steps has bit n set if step n of a tick can reach the site.
	Steps uint16
	// Function is the number of the generated function that holds the site.
	Function int
	Places   []places.Place
	// Code is the site in a notation close to C#, or for a jump a clause that says when it is made.
	// Context quotes the code around it, if there is any.
	Code, Context string
	// Statement is set for a site that is named in the source. It says what the unchanged code does.
	Statement string
}

// Unused is the number of ids before the first site. They are never on, and serve code that must not change.
const Unused = 256

// The table has a row that starts with a number for each function, and then an indented row for each of its sites.
//
//go:embed table_generated.tsv
var tableText string

// All lists the sites by their ids, and starts with [Unused] blank ones. The caller must not change it.
var All = sync.OnceValue(func() []Site {
	all := make([]Site, Unused, Unused+strings.Count(tableText, "\n"))
	placesOf := map[string][]places.Place{}
	var owner Site
	for line := range strings.Lines(tableText) {
		var cells [7]string
		rest := strings.TrimRight(line, "\r\n")
		for i := range cells {
			cells[i], rest, _ = strings.Cut(rest, "\t")
		}
		if cells[0] != "" {
			owner = Site{Function: number(cells[0], 10), Steps: uint16(number(cells[1], 2))}
			continue
		}
		if placesOf[cells[3]] == nil {
			for text := range strings.SplitSeq(cells[3], "|") {
				method, part, _ := strings.Cut(text, ", ")
				placesOf[cells[3]] = append(placesOf[cells[3]], places.Place{Method: method, Part: part})
			}
		}
		site := owner
		site.ID, site.Name, site.Operators = len(all), cells[1], Operators(number(cells[2], 16))
		site.Places, site.Code, site.Context, site.Statement = placesOf[cells[3]], cells[4], cells[5], cells[6]
		all = append(all, site)
	}
	return all
})

func number(text string, base int) int {
	n, _ := strconv.ParseInt(text, base, 32) // only the heading has no number
	return int(n)
}

// Describe says in a clause what an operator does here. It quotes no code, since the reader has not seen ours.
func (s *Site) Describe(operator Operator) string {
	if s.Statement != "" && operator == s.Off() {
		return "it no longer holds that " + s.Statement
	}
	return operatorWords[operator].sentence
}

// About says what the site is, for someone who browses the sites.
func (s *Site) About() string {
	switch {
	case s.Statement != "":
		return s.Statement
	case s.Operators&Of(EndsLoop, GoesOn) != 0:
		return "what a loop does when " + s.Code
	case s.Context != "":
		return "`" + s.Code + "` in " + s.Context
	}
	return "`" + s.Code + "`"
}

// Off returns the operator that turns off a named site.
func (s *Site) Off() Operator {
	if s.Operators.Has(Skipped) {
		return Skipped
	}
	return Never
}

// A Change is an operator at a site. The zero Change is none.
type Change struct {
	Site     uint16
	Operator Operator
	// Steps is 0, or has the bit of the one step that the change is confined to.
	Steps uint16
}

// MostChanges is the number of sites that can be on at once.
const MostChanges = 8

// Changes holds the sites that are on, by descending id, so that equal sets are equal values.
type Changes [MostChanges]Change

// At returns the change of a site, whose operator is [AsIs] if the site is off.
func (c *Changes) At(site int) Change {
	for _, change := range c {
		if int(change.Site) == site {
			return change
		}
	}
	return Change{Site: uint16(site)}
}

// Put changes a site, or turns it off. If all room is taken, the site with the lowest id goes off.
func (c *Changes) Put(change Change) {
	at := slices.IndexFunc(c[:], func(old Change) bool { return old.Site == change.Site })
	switch {
	case change.Operator == AsIs && at >= 0:
		c[at] = Change{}
	case at >= 0:
		c[at] = change
	case change.Operator != AsIs:
		c[len(c)-1] = change
	}
	slices.SortFunc(c[:], func(a, b Change) int { return cmp.Compare(b.Site, a.Site) })
}

// On lists the changes.
func (c *Changes) On() []Change {
	if count := slices.Index(c[:], Change{}); count >= 0 {
		return c[:count]
	}
	return c[:]
}
