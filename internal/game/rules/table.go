package rules

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/novarec/novarec/pkg/nova"
)

// Parameters lists every parameter, system by system. The caller must not change the list.
var Parameters = sync.OnceValue(func() []*Parameter {
	var all []*Parameter
	for system := range Outside {
		// The systems' fields follow Set.Build, in the order of the systems.
		all = append(all, fieldsOf(system, func(s *Set) reflect.Value { return valueAt(s).Field(1 + int(system)) })...)
	}
	all = slices.Concat(all, checkParameters(), turnParameters(), damageParameters(), definitionParameters())
	slices.SortStableFunc(all, func(a, b *Parameter) int { return cmp.Compare(a.System, b.System) })
	for _, p := range all {
		p.Name = p.System.String() + "." + p.Name
	}
	return all
})

func valueAt[T any](pointer *T) reflect.Value { return reflect.ValueOf(pointer).Elem() }

// fieldsOf makes a parameter of each field of a struct within a Set, and of the structs within that.
func fieldsOf(system System, parent func(*Set) reflect.Value) (parameters []*Parameter) {
	for i := range parent(Current).NumField() {
		declared := parent(Current).Type().Field(i)
		field := func(s *Set) reflect.Value { return parent(s).Field(i) }
		if declared.Type.Kind() != reflect.Struct {
			parameters = append(parameters, newParameter(system, snakeCase(declared.Name), declared.Tag, field))
			continue
		}
		for _, p := range fieldsOf(system, field) {
			if !declared.Anonymous {
				p.Name = snakeCase(declared.Name) + "_" + p.Name
				p.About += " " + declared.Tag.Get("about")
			}
			parameters = append(parameters, p)
		}
	}
	return parameters
}

func newParameter(system System, name string, tag reflect.StructTag, field func(*Set) reflect.Value) *Parameter {
	p := &Parameter{Name: name, System: system, About: tag.Get("about"), field: field}
	p.History, p.Fingerprinted = tag.Get("history") != "", tag.Get("hashed") != ""
	least, _ := strconv.ParseFloat(tag.Get("min"), 64) // 0 if there is no such tag
	most, _ := strconv.ParseFloat(tag.Get("max"), 64)
	switch value := field(Current).Interface().(type) {
	case bool:
		p.Kind, p.Names, p.Max = Choice, []string{"off", "on"}, 1
	case interface{ names() []string }:
		p.Kind, p.Names = Choice, value.names()
		p.Max = Value(len(p.Names) - 1)
	case interface{ members() []string }:
		p.Kind, p.Names = Subset, value.members()
		for bit, member := range p.Names {
			if member != "" {
				p.Max |= 1 << bit
			}
		}
	case nova.Fixed:
		p.Kind, p.Min, p.Max = Fractional, Value(least*fixedOne), Value(most*fixedOne)
		if tag.Get("raw") != "" {
			p.Kind, p.Min, p.Max = Whole, Value(least), Value(most)
		}
	default:
		p.Kind, p.Min, p.Max = Whole, Value(least), Value(most)
	}
	if strings.HasSuffix(name, "percent") {
		p.Unit = "%"
	}
	return p
}

var wordStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-z0-9])([A-Z])`) })

// snakeCase turns HQCapacity into hq_capacity.
func snakeCase(name string) string {
	return strings.ToLower(wordStart().ReplaceAllString(strings.ReplaceAll(name, "HQ", "Hq"), "${1}_$2"))
}

func checkParameters() (parameters []*Parameter) {
	for check := range CheckCount {
		if check.isEssential() {
			continue
		}
		field := func(s *Set) reflect.Value { return valueAt(&s.Checks[check]) }
		p := newParameter(check.System(), "checks."+check.Info().Name, "", field)
		p.About = "an order is refused unless " + check.Info().About
		parameters = append(parameters, p)
	}
	return parameters
}

func turnParameters() (parameters []*Parameter) {
	for step := range StepCount {
		p := newParameter(step, "step", "", func(s *Set) reflect.Value { return valueAt(&s.Turns[step]) })
		p.About, p.Turn = fmt.Sprintf("the place of the %s step in a tick", step), true
		p.isDistinct = func(value Value) bool { return Turn(value).isDistinct(step) }
		parameters = append(parameters, p)
	}
	return parameters
}

func damageParameters() (parameters []*Parameter) {
	for _, damage := range []DamageType{Kinetic, Explosive, Energy, Fire, Bio, Radiation} {
		for armor := range armorCount {
			name := strings.ToLower(fmt.Sprintf("%s_against_%s_percent", damage, armor))
			field := func(s *Set) reflect.Value { return valueAt(&s.DamagePercent[damage][armor]) }
			p := newParameter(Combat, name, `max:"1000"`, field)
			p.About, p.DamagePercent = fmt.Sprintf("%s damage against %s armor", damage, armor), true
			parameters = append(parameters, p)
		}
	}
	return parameters
}

func definitionParameters() (parameters []*Parameter) {
	for id := range LastDefinition + 1 {
		owner, prefix := "the generic unit", "generic_unit."
		if id != 0 {
			owner = "the " + id.String()
			prefix = snakeCase(id.Faction().String()) + "." + snakeCase(id.Role().String()) + "."
		}
		for _, p := range fieldsOf(Outside, func(s *Set) reflect.Value { return valueAt(&s.Definitions[id]) }) {
			var used bool
			p.System, used = readerOf(p.Name, id)
			if !used {
				continue
			}
			if p.Name == "producer" {
				p.isDistinct = func(value Value) bool { return Role(value).IsProducer() }
			}
			p.Name, p.About = prefix+p.Name, p.About+" of "+owner
			p.Definition, p.Fingerprinted = id, id != 0
			parameters = append(parameters, p)
		}
	}
	return parameters
}

// readerOf returns the system that reads a figure of a definition, and whether that definition has the figure.
func readerOf(figure string, id DefinitionID) (system System, used bool) {
	switch figure {
	case "armor":
		return Combat, true
	case "type", "damage", "range", "cooldown":
		return Combat, Current.Definition(id).IsArmed()
	case "power_provided", "power_required":
		return Economy, id.IsBuilding()
	case "cargo":
		return Economy, id.Role() == Harvester
	case "prerequisites":
		return Construction, id.IsBuilding()
	case "speed":
		return Movement, id.IsUnit()
	case "tier", "producer":
		return Production, id.IsUnit()
	}
	if id.IsBuilding() {
		return Construction, true
	}
	return Production, id.IsUnit()
}
