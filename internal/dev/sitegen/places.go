package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/places"
)

// This file gathers the table of places.

func (c copier) note(topic places.Topic, subject string) {
	c.f.facts = append(c.f.facts, fact{topic, subject, c.places})
}

// noteUse notes the reading of a rule, and the naming of a check.
func (c copier) noteUse(name *ast.Ident) {
	switch object := c.info.Uses[name].(type) {
	case *types.Var:
		for _, rule := range c.ruleNames[object] {
			c.note(places.Rule, rule)
		}
	case *types.Const:
		if typeName(object.Type()) == "rules.Check" {
			c.note(places.Check, object.Val().ExactString())
		}
	}
}

// noteFigures gives a figure that is handed to a method the place of that method, which is the one that uses it.
func (c copier) noteFigures(arguments []ast.Expr, callee *function) {
	if callee.kind != method || callee.object.Pkg() != c.packages["sim"] {
		return
	}
	c.places = callee.places
	for _, argument := range arguments {
		if figure, is := argument.(*ast.SelectorExpr); is {
			c.noteUse(figure.Sel)
		}
	}
}

// noteCommand notes the functions that the case for a kind of command calls.
func (c copier) noteCommand(label ast.Expr, body []ast.Stmt) {
	known := c.info.Types[label]
	if c.quiet || known.Value == nil || typeName(known.Type) != "command.Kind" {
		return
	}
	for _, s := range body {
		for node := range ast.Preorder(s) {
			if called, is := node.(*ast.CallExpr); is && c.functionOf(called.Fun) != nil {
				kind := known.Value.ExactString()
				c.commands[kind] = append(c.commands[kind], c.functionOf(called.Fun))
			}
		}
	}
}

// placesWithin lists the places of a function and its statements, and those of its class that it calls.
func (g *generator) placesWithin(f *function) []places.Place {
	list := slices.Clone(f.places)
	for _, s := range f.sites {
		list = append(list, s.places...)
	}
	for _, callee := range g.copied {
		isCalled := slices.ContainsFunc(callee.calls, func(c call) bool { return c.caller == f })
		if isCalled && callee.kind == method && f.places != nil && callee.places[0].File() == f.places[0].File() {
			list = append(list, callee.places...)
		}
	}
	return list
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(strings.ReplaceAll(name, "HQ", "Hq"), "${1}_$2"))
}

// nameRules gives the fields of each system's rules the names of their parameters.
func (g *generator) nameRules() {
	var name func(system string, fields *types.Struct)
	name = func(system string, fields *types.Struct) {
		for field := range fields.Fields() {
			if inner := fieldsOf(field.Type()); field.Embedded() && inner != nil {
				name(system, inner)
			} else {
				g.ruleNames[field] = append(g.ruleNames[field], system+"."+snakeCase(field.Name()))
			}
		}
	}
	for system := range fieldsOf(g.packages["rules"].Scope().Lookup("Set").Type()).Fields() {
		if strings.HasSuffix(typeName(system.Type()), "Rules") {
			name(snakeCase(system.Name()), fieldsOf(system.Type()))
		}
	}
}

var ruleInCondition = regexp.MustCompile(`\br\.(\w+)\.(\w+)`)

func (g *generator) placesTable() []byte {
	rows := map[string][]places.Place{}
	add := func(topic places.Topic, subject string, list []places.Place) {
		key := string(topic) + "\t" + subject
		for _, place := range list {
			if !slices.Contains(rows[key], place) {
				rows[key] = append(rows[key], place)
			}
		}
	}
	for step, f := range g.steps {
		add(places.Step, fmt.Sprint(step), f.places)
	}
	for kind, functions := range g.commands {
		for _, f := range functions {
			add(places.Command, kind, g.placesWithin(f))
		}
	}
	// The game's own reading of a rule comes before that of a written variant.
	byKind := func(a, b *function) int { return cmp.Compare(a.kind, b.kind) }
	for _, f := range slices.SortedStableFunc(slices.Values(g.functions), byKind) {
		add(places.Function, f.name, f.places)
		for _, fact := range f.facts {
			add(fact.topic, fact.subject, orElse(fact.places, placesOf(f, map[*function]bool{})))
		}
	}
	for _, f := range g.copied {
		for _, match := range ruleInCondition.FindAllStringSubmatch(f.condition, -1) {
			add(places.Rule, snakeCase(match[1]+"."+match[2]), placesOf(f, map[*function]bool{}))
		}
	}
	for field, names := range g.ruleNames {
		for _, name := range names {
			// Code that two systems share reads the rule of each. The rule's own system comes first.
			key := string(places.Rule) + "\t" + name
			isOfOther := func(place places.Place) bool { return !strings.HasPrefix(name, place.System()) }
			own := slices.DeleteFunc(slices.Clone(rows[key]), isOfOther)
			list := orElse(g.placesAt(field.Pos()), append(own, rows[key]...))
			delete(rows, key)
			add(places.Rule, name, list)
		}
	}
	text := []byte("# " + heading)
	for _, key := range slices.Sorted(maps.Keys(rows)) {
		for _, place := range rows[key] {
			text = appendRow(text, key, place.Method, place.Part)
		}
	}
	return text
}
