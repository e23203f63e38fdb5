package rules

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/sites"
)

// A Site makes a parameter of a point in the simulation's code. Each value of the parameter is one edit there.
type Site struct {
	*sites.Site
	// edits is indexed by value. Sites with the same operators and steps share it.
	edits []edit
}

type edit struct {
	operator sites.Operator
	steps    uint16
}

func (s *Site) get(set *Set) Value { return s.valueOf(set.Sites.At(s.ID)) }

func (s *Site) put(set *Set, value Value) { set.Sites.Put(s.changeOf(value)) }

func (s *Site) valueOf(change sites.Change) Value {
	if change.Steps == s.Steps {
		change.Steps = 0
	}
	return Value(slices.Index(s.edits, edit{change.Operator, change.Steps}))
}

func (s *Site) changeOf(value Value) sites.Change {
	return sites.Change{Site: uint16(s.ID), Operator: s.edits[value].operator, Steps: s.edits[value].steps}
}

// Generated lists a parameter for each site, in the order of their ids. The caller must not change the list.
var Generated = sync.OnceValue(func() []*Parameter {
	type shape struct {
		operators sites.Operators
		steps     uint16
		isNamed   bool
	}
	all, firstOf := sites.All()[sites.Unused:], map[shape]*Parameter{}
	list := make([]*Parameter, len(all))
	for i := range all {
		site := &all[i]
		system, _, _ := strings.Cut(site.Name, ".")
		p := &Parameter{Name: site.Name, System: systemNamed(system), Kind: Choice, Site: &Site{Site: site}}
		own := shape{site.Operators, site.Steps, site.Statement != ""}
		if first := firstOf[own]; first != nil {
			p.Site.edits, p.Names = first.Site.edits, first.Names
		} else {
			p.Site.edits, p.Names = editsOf(site)
			firstOf[own] = p
		}
		p.About, p.Max = site.About(), Value(len(p.Names)-1)
		p.History = writesUnhashedState(site.Places[0])
		list[i] = p
	}
	return list
})

// writesUnhashedState picks the methods that keep the two grids, and the positions in the producer table.
func writesUnhashedState(place places.Place) bool {
	switch place.Method {
	case "CostField.SetCost", "ConstructionSystem.SetFootprint", "ConstructionSystem.OccupyFootprint",
		"ConstructionSystem.FreeFootprint", "ProductionSystem.FreeRowIndex":
		return true
	}
	return false
}

// HasRoomFor reports whether the changes can be made, in this order, without turning a generated change off.
func (s *Set) HasRoomFor(changes ...Change) bool {
	on := s.Sites
	for _, c := range changes {
		if site := c.Parameter.Site; site != nil {
			if len(on.On()) == len(on) && c.Operator() != sites.AsIs && on.At(site.ID).Operator == sites.AsIs {
				return false
			}
			on.Put(site.changeOf(c.Value))
		}
	}
	return true
}

// Listed returns the parameters that have names of their own: all written ones, and the sites that are named.
func Listed() []*Parameter {
	named := slices.DeleteFunc(slices.Clone(Generated()), func(p *Parameter) bool { return p.Site.Statement == "" })
	return slices.Concat(Parameters(), named)
}

// editsOf lists each operator by itself and, if several steps share the code, confined to each of them.
func editsOf(site *sites.Site) (edits []edit, names []string) {
	edits, names = []edit{{}}, []string{sites.AsIs.String()}
	if site.Statement != "" {
		names[0] = "on"
	}
	for operator := range site.Operators.All {
		name := operator.String()
		if site.Statement != "" && operator == site.Off() {
			name = "off"
		}
		edits, names = append(edits, edit{operator, 0}), append(names, name)
		for step := range StepCount {
			if own := uint16(1) << step; site.Steps&own != 0 && site.Steps != own {
				edits, names = append(edits, edit{operator, own}), append(names, name+"_in_"+step.String())
			}
		}
	}
	return edits, names
}

// ChangeOf restates a change of a site as that of a parameter.
func ChangeOf(change sites.Change) Change {
	p := Generated()[change.Site-sites.Unused]
	return Change{p, p.Site.valueOf(change)}
}

// Operator returns the edit that a generated change makes, and [sites.AsIs] for any other change.
func (c Change) Operator() sites.Operator {
	if c.Parameter.Site == nil {
		return sites.AsIs
	}
	return c.Parameter.Site.changeOf(c.Value).Operator
}

// Step returns the step that a generated change is confined to, if there is one.
func (c Change) Step() (step System, isConfined bool) {
	if c.Parameter.Site == nil {
		return 0, false
	}
	steps := c.Parameter.Site.changeOf(c.Value).Steps
	return System(bits.TrailingZeros16(steps)), steps != 0
}

// Describe says in a clause what a generated change does to the code.
func (c Change) Describe() string {
	text := c.Parameter.Site.Describe(c.Operator())
	if step, isConfined := c.Step(); isConfined {
		return "in the " + step.String() + " step, " + text
	}
	return text
}

func systemNamed(name string) System {
	if at := slices.Index(systemNames[:], name); at >= 0 {
		return System(at)
	}
	return Outside
}

// Places returns the method that runs a step. Numerics and Outside have none.
func (s System) Places() []places.Place { return places.Of(places.Step, strconv.Itoa(int(s))) }

// Places returns the methods that make a check.
func (c Check) Places() []places.Place { return places.Of(places.Check, strconv.Itoa(int(c))) }

// Places returns the methods of the game that hold the rule, the likeliest first.
func (p *Parameter) Places() []places.Place {
	if found := p.ownPlaces(); len(found) > 0 {
		return found
	}
	return p.System.Places()
}

func (p *Parameter) ownPlaces() []places.Place {
	named := func(method string) []places.Place { return []places.Place{places.Named(method)} }
	switch {
	case p.Site != nil:
		return slices.Clone(p.Site.Places)
	case p.Turn && p.System == Execution:
		return named("SimulationKernel.StepTick")
	case p.Turn:
		return named("MatchRunner.InitializeMatch")
	case p.DamagePercent:
		return named("DamageMatrix.MultiplierPercents")
	case strings.HasPrefix(p.Name, "combat.generic_unit."):
		return named("WeaponProfiles.BuildTable")
	case p.Definition.IsBuilding():
		return named("SimDefinitions.Buildings")
	case p.Definition != 0:
		return named("SimDefinitions.Units")
	}
	for check := range CheckCount {
		if strings.HasSuffix(p.Name, ".checks."+check.Info().Name) {
			return check.Places()
		}
	}
	// A field of a struct within the rules has the places of that struct.
	for name := p.Name; ; name = name[:strings.LastIndex(name, "_")] {
		if found := places.Of(places.Rule, name); found != nil || !strings.Contains(name, "_") {
			return found
		}
	}
}
