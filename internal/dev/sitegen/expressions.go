package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/sites"
)

const anyOperator = ^sites.Operators(0)

var (
	testOperators   = sites.Of(sites.Never, sites.Always, sites.Inverted)
	offByOne        = sites.Of(sites.OneMore, sites.OneLess)
	numberOperators = offByOne | sites.Of(sites.Zero, sites.Negated)
	pairOperators   = sites.Of(sites.XFromY, sites.YFromX, sites.XZero, sites.YZero)

	comparisonProbes = map[token.Token]string{
		token.LSS: "Less", token.LEQ: "AtMost", token.GTR: "More", token.GEQ: "AtLeast",
	}
	arithmeticProbes = map[token.Token]string{
		token.ADD: "Plus", token.SUB: "Minus", token.MUL: "Times", token.QUO: "Over", token.REM: "Modulo",
		token.SHL: "Up", token.SHR: "Down",
	}
	// opposites holds the functions that stand for an operator of the game.
	opposites = map[string]string{"fix.Add": "Sub", "fix.Sub": "Add", "fix.Mul": "Div", "fix.Div": "Mul"}
)

// isNumber reports whether a type holds quantities, as opposed to names or sets.
func isNumber(t types.Type) bool {
	if basic, is := types.Unalias(t).(*types.Basic); is {
		return basic.Info()&types.IsInteger != 0
	}
	return !isPointer(t) && slices.Contains([]string{"nova.Fixed", "nova.Tick", "fix.Angle"}, typeName(t))
}

func isBool(t types.Type) bool { return types.Identical(types.Default(t), types.Typ[types.Bool]) }

// expression returns the copy of a value. A local number gets no sites of its own here: it has them where it
// is worked out, and where it is used in arithmetic.
func (c copier) expression(e ast.Expr) string {
	if e == nil {
		return ""
	}
	if name, is := e.(*ast.Ident); is && c.info.Types[e].Value == nil && c.twin(name) == "" {
		return c.operand(e, ^numberOperators)
	}
	return c.operand(e, anyOperator)
}

// operand returns the copy of a value, with those of the allowed operators that suit it.
// The caller leaves out operators that would only repeat a change at another site.
func (c copier) operand(e ast.Expr, allowed sites.Operators) string {
	known := c.info.Types[e]
	if c.quiet || !known.IsValue() || isPlain(e) {
		c.quiet = c.quiet || known.IsType()
		return c.bare(e)
	}
	if known.Value != nil {
		return c.constant(e, known, allowed)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return "(" + c.operand(e.X, allowed) + ")"
	case *ast.BinaryExpr:
		return c.binary(e, allowed)
	case *ast.UnaryExpr:
		if c.skipsItem = false; e.Op == token.NOT && isBool(known.Type) {
			return c.probed(e, "Test", allowed&testOperators, func(c copier, _ string) string {
				return "!" + c.operand(e.X, ^testOperators)
			})
		}
		if e.Op == token.SUB && isNumber(known.Type) {
			return c.probed(e, "Number", sites.Of(sites.Negated), func(c copier, _ string) string {
				return "-" + c.operand(e.X, ^numberOperators)
			})
		}
		return c.bare(e)
	case *ast.CallExpr:
		if c.info.Types[e.Fun].IsType() && len(e.Args) == 1 {
			return c.quietly().bare(e.Fun) + "(" + c.operand(e.Args[0], allowed) + ")"
		}
		if name := types.ExprString(e.Fun); name == "yield" || name == "min" || name == "max" {
			return c.bare(e)
		}
	case *ast.CompositeLit, *ast.FuncLit:
		return c.bare(e)
	}
	return c.leaf(e, known.Type, allowed)
}

// probed adds a site for e, and passes its copy through a probe. With no operators it only copies.
func (c copier) probed(e ast.Expr, probe string, operators sites.Operators, inner func(copier, string) string) string {
	if operators == 0 {
		return inner(c, "")
	}
	id := c.site(c.gist(e), operators)
	c.rule = nil
	return fmt.Sprintf("_s.%s(%s, %s)", probe, id, inner(c, id))
}

func (c copier) constant(e ast.Expr, known types.TypeAndValue, allowed sites.Operators) string {
	plain := func(c copier, _ string) string { return c.quietly().bare(e) }
	if isBool(known.Type) {
		return c.probed(e, "Test", allowed&sites.Of(sites.Inverted), plain)
	}
	value, _ := constant.Int64Val(constant.ToInt(known.Value))
	operators := numberOperators
	switch isFlag := typeName(known.Type) == "state.Flag"; {
	case isFlag && value == 0:
		operators = sites.Of(sites.OneMore)
	case isFlag:
		operators = sites.Of(sites.OneLess)
	case !isNumber(known.Type):
		return plain(c, "")
	case value == 0:
		operators = offByOne
	case value == 1 || value == -1:
		operators &^= sites.Of(sites.Zero)
	}
	// A literal keeps these even where they repeat another change, since it is the likelier one to be mistyped.
	return c.probed(e, "Number["+c.typeText(known.Type)+"]", operators&(allowed|offByOne), plain)
}

// leaf returns a variable, a field, an element or the result of a call.
func (c copier) leaf(e ast.Expr, t types.Type, allowed sites.Operators) string {
	plain := func(c copier, _ string) string { return c.bare(e) }
	_, isCall := e.(*ast.CallExpr)
	switch {
	case isBool(t):
		if _, isField := e.(*ast.SelectorExpr); isField && c.isUpkeep(e) {
			return c.bare(e)
		}
		return c.probed(e, "Test", allowed&testOperators, plain)
	case isNumber(t):
		operators, twin := allowed&numberOperators, c.twin(e)
		if typeName(t) == "nova.Fixed" {
			operators &^= offByOne
		}
		isUnsigned := t.Underlying().(*types.Basic).Info()&types.IsUnsigned != 0
		if isUnsigned || strings.HasPrefix(types.ExprString(e), "len(") {
			operators &^= sites.Of(sites.Negated)
		}
		if twin == "" {
			return c.probed(e, "Number", operators, plain)
		}
		return c.probed(e, "Number", operators|sites.Of(sites.OtherAxis), func(c copier, id string) string {
			return fmt.Sprintf("_s.Axis(%s, %s, %s)", id, c.bare(e), twin)
		})
	case c.pairProbe(t) != "":
		return fmt.Sprintf("%s(%s, %s)", c.pairProbe(t), c.site(c.gist(e), pairOperators), c.bare(e))
	case isCall && isPointer(t) && typeName(t) == "rules.Definition":
		return c.probed(e, "Found", sites.Of(sites.Blank), plain)
	}
	return c.bare(e)
}

func (c copier) binary(e *ast.BinaryExpr, allowed sites.Operators) string {
	t, code := c.info.TypeOf(e), c.gist(e)
	inner := c.within(e)
	inner.rule, inner.skipsItem = nil, c.skipsItem && e.Op == token.LOR
	switch {
	case (e.Op == token.LAND || e.Op == token.LOR) && isBool(t):
		id, probe, repeated := c.site(code, allowed&testOperators|sites.Of(sites.Logical)), "And", sites.Never
		if e.Op == token.LOR {
			probe, repeated = "Or", sites.Always
		}
		x, y := inner.clause(e.X, ^sites.Of(repeated)), inner.clause(e.Y, ^sites.Of(repeated))
		return fmt.Sprintf("_s.Test(%s, _s.%s(%[1]s, _s.Clause(%[1]s, %[3]s) %s _s.Clause(%[1]s, %[5]s)))",
			id, probe, x, e.Op, y)
	case comparisonProbes[e.Op] != "" && isBool(t):
		id := c.site(code, allowed&testOperators|sites.Of(sites.Edge))
		x, y := inner.operand(e.X, ^numberOperators), inner.operand(e.Y, ^sites.Of(sites.Negated))
		return fmt.Sprintf("_s.Test(%s, _s.%s(%[1]s, %[3]s, %[4]s))", id, comparisonProbes[e.Op], x, y)
	case isBool(t):
		return c.probed(e, "Test", allowed&testOperators, func(copier, string) string {
			x, y := inner.operand(e.X, ^(numberOperators|testOperators)), inner.operand(e.Y, offByOne)
			return x + " " + e.Op.String() + " " + y
		})
	case arithmeticProbes[e.Op] != "" && isNumber(t):
		id, left, right := c.site(code, sites.Of(sites.Opposite)), ^offByOne, ^sites.Of(sites.Negated)
		x, y := inner.operand(e.X, left), inner.operand(e.Y, right)
		return fmt.Sprintf("_s.%s(%s, %s, %s)", arithmeticProbes[e.Op], id, x, y)
	}
	return inner.splice(e)
}

// clause returns an operand of && or ||. Each reason to pass over an item may have its own continue in the game.
func (c copier) clause(e ast.Expr, allowed sites.Operators) string {
	if !c.skipsItem {
		return c.operand(e, allowed)
	}
	id := c.site("`"+c.gist(e)+"` holds", sites.Of(sites.EndsLoop))
	return fmt.Sprintf("_s.PassOverIf(%s, %s)", id, c.operand(e, allowed))
}

// bare returns the copy of an expression with sites within it, but none for its own value.
func (c copier) bare(e ast.Expr) string {
	if isPlain(e) {
		return "true"
	}
	c.skipsItem = false
	if f := c.functionOf(e); f != nil && c.copy(f) {
		return c.reference(e, f)
	}
	switch e := e.(type) {
	case *ast.CallExpr:
		if length := c.info.Types[e].Value; length != nil && types.ExprString(e.Fun) == "len" {
			return "int(" + length.ExactString() + ")"
		}
		return c.within(e).call(e)
	case *ast.ParenExpr:
		return "(" + c.bare(e.X) + ")"
	case *ast.UnaryExpr:
		if table := c.functionOf(e.X); e.Op == token.AND && table != nil && table.kind == method {
			return "new(" + c.bare(e.X) + ")"
		} else if e.Op == token.AND {
			return "&" + c.bare(e.X)
		}
	case *ast.IndexExpr:
		index := c.within(e).operand(e.Index, ^sites.Of(sites.Negated))
		if table := c.functionOf(e.X); table != nil && table.decl == nil && table.kind == method && c.copy(table) {
			c.noteCall(table)
			return fmt.Sprintf("%s(_b, int(%s))", table.copyName(), index)
		}
		return c.bare(e.X) + "[" + index + "]"
	case *ast.CompositeLit:
		return c.within(e).literal(e)
	case *ast.FuncLit:
		c.loops, c.isLast, c.guard, c.rule = 0, false, "", nil
		return c.quietly().splice(e.Type) + " " + c.statement(e.Body)
	}
	return c.splice(e)
}

func (c copier) selector(e *ast.SelectorExpr) string {
	c.noteUse(e.Sel)
	return c.bare(e.X) + "." + e.Sel.Name
}

func (c copier) identifier(name *ast.Ident) string {
	object := c.info.Uses[name]
	if imported, is := object.(*types.PkgName); is {
		return c.qualifier(imported.Imported())
	}
	if object == nil || object.Pkg() == nil || object.Parent() != object.Pkg().Scope() {
		return name.Name
	}
	c.noteUse(name)
	if object.Exported() || object.Pkg() == c.packages["sim"] {
		return c.qualified(object)
	}
	value, isConstant := object.(*types.Const)
	if !isConstant {
		c.problem(name.Pos(), "package sim cannot name %s", name.Name)
		return name.Name
	}
	if basic, is := value.Type().(*types.Basic); is && basic.Info()&types.IsUntyped != 0 {
		return "(" + value.Val().ExactString() + ")"
	}
	return c.typeText(value.Type()) + "(" + value.Val().ExactString() + ")"
}

func (c copier) literal(e *ast.CompositeLit) string {
	var elements []string
	for i, element := range e.Elts {
		keyed, isKeyed := element.(*ast.KeyValueExpr)
		if !isKeyed {
			elements = append(elements, c.atElement(e, i).expression(element))
			continue
		}
		own, t, operators := c, c.info.TypeOf(keyed.Value), sites.Operators(0)
		own.context = c.gist(keyed.Key) + " = " + c.gist(keyed.Value)
		if name := typeName(t); !c.quiet && strings.HasPrefix(name, "state.") && !isPointer(t) && types.Comparable(t) {
			if inner, isLiteral := keyed.Value.(*ast.CompositeLit); !isLiteral || inner.Type != nil {
				operators = sites.Of(sites.Blank)
			}
		}
		value := own.probed(keyed.Value, "Member", operators, func(c copier, _ string) string {
			return c.expression(keyed.Value)
		})
		elements = append(elements, c.quietly().bare(keyed.Key)+": "+value)
	}
	return c.quietly().expression(e.Type) + "{" + strings.Join(elements, ", ") + "}"
}

// atElement says which axis is meant within a table's element, and leaves out the places of the other axis.
func (c copier) atElement(e *ast.CompositeLit, i int) copier {
	if c.f.decl == nil && c.f.kind == method && c.pairProbe(c.info.TypeOf(e)) != "" {
		c.context += "." + "XY"[i:i+1]
		isOther := func(place places.Place) bool { return strings.HasSuffix(place.Method, "YX"[i:i+1]) }
		c.places = slices.DeleteFunc(slices.Clone(c.places), isOther)
	}
	return c
}

// twinNames lists the names that a coordinate's counterpart may have: dy for dx, and toX for toY.
func twinNames(name string) (names []string) {
	for i, letter := range name {
		at := strings.IndexRune("xyXY", letter)
		if at >= 2 || at >= 0 && (i == 0 || i == len(name)-1) {
			names = append(names, name[:i]+string("yxYX"[at])+name[i+1:])
		}
	}
	return names
}

// twin returns the coordinate on the other axis, if e is a variable or field that has one.
func (c copier) twin(e ast.Expr) string {
	own, isVariable := c.objectOf(e).(*types.Var)
	if !isVariable {
		return ""
	}
	for _, name := range twinNames(own.Name()) {
		var other types.Object
		member, isField := e.(*ast.SelectorExpr)
		if isField {
			other, _, _ = types.LookupFieldOrMethod(c.info.TypeOf(member.X), true, own.Pkg(), name)
		} else if scope := own.Pkg().Scope().Innermost(e.Pos()); scope != nil {
			_, other = scope.LookupParent(name, e.Pos())
		}
		switch _, isVariable := other.(*types.Var); {
		case !isVariable || !types.Identical(other.Type(), own.Type()):
		case isField:
			return c.quietly().bare(member.X) + "." + name
		default:
			return name
		}
	}
	return ""
}

// pairProbe returns the name of the probe for a type of cell or vector, and "" for any other type.
func (g *generator) pairProbe(t types.Type) string {
	fields, is := t.Underlying().(*types.Struct)
	if !is || fields.NumFields() != 2 || named(t) == nil || !isNumber(fields.Field(0).Type()) {
		return ""
	}
	x, y := fields.Field(0).Name(), fields.Field(1).Name()
	if !slices.Contains(twinNames(x), y) {
		return ""
	}
	name := "variedPair_" + named(t).Name()
	g.pairs[name] = fmt.Sprintf("func %s(_b *_s.Board, id int, p %s) %[2]s {\n"+
		"p.%s, p.%s = _s.Pair(_b, id, p.%[3]s, p.%[4]s)\nreturn p\n}\n", name, g.typeText(t), x, y)
	return name
}
