package main

import (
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

// noteCommand notes the functions that the case for a kind of command calls.
func (c copier) noteCommand(label ast.Expr, body []ast.Stmt) {
	known := c.info.Types[label]
	if known.Value == nil || typeName(known.Type) != "command.Kind" {
		return
	}
	for _, s := range body {
		for node := range ast.Preorder(s) {
			if called, is := node.(*ast.CallExpr); is && c.functionOf(called.Fun) != nil {
				own := c
				own.places = orElse(c.functionOf(called.Fun).places, orElse(c.placesAt(s.Pos()), c.places))
				own.note(places.Command, known.Value.ExactString())
			}
		}
	}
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
	for _, f := range g.copied {
		for _, match := range ruleInCondition.FindAllStringSubmatch(f.condition, -1) {
			add(places.Rule, snakeCase(match[1]+"."+match[2]), placesOf(f, map[*function]bool{}))
		}
	}
	for _, f := range g.functions {
		add(places.Function, f.name, f.places)
		for _, fact := range f.facts {
			add(fact.topic, fact.subject, orElse(fact.places, placesOf(f, map[*function]bool{})))
		}
	}
	for field, names := range g.ruleNames {
		for _, name := range names {
			if own := g.placesAt(field.Pos()); own != nil {
				rows[string(places.Rule)+"\t"+name] = own
			}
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
