package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/sites"
)

func (c copier) call(e *ast.CallExpr) string {
	c.rule = nil
	name, callee := types.ExprString(e.Fun), c.functionOf(e.Fun)
	if _, isBuiltIn := c.objectOf(e.Fun).(*types.Builtin); isBuiltIn && !c.quiet && (name == "min" || name == "max") {
		return c.extreme(e, strings.ToUpper(name[:1])+name[1:])
	}
	if callee != nil && callee.name == "sim.Kernel.variant" {
		return "_b.Key"
	}
	if callee == nil || callee.decl == nil || !c.copy(callee) {
		// What make is given would only ask for memory.
		inner := c
		inner.quiet = c.quiet || name == "make" || name == "panic" || c.isUpkeep(e)
		return c.bare(e.Fun) + "(" + strings.Join(inner.arguments(e), ", ") + ")"
	}
	c.noteFigures(e.Args, callee)
	called := c.calleeName(callee)
	if other := c.byObject[callee.object.Pkg().Scope().Lookup(opposites[callee.name])]; other != nil && !c.quiet &&
		callee.kind == method && other.kind == method && c.copy(other) {
		id := c.site(c.gist(e), sites.Of(sites.Opposite))
		called = fmt.Sprintf("_s.Operation(%s, %s, %s)", id, called, other.copyName())
	}
	return called + "(" + strings.Join(slices.Concat(c.leading(e.Fun, callee), c.arguments(e)), ", ") + ")"
}

func (c copier) calleeName(callee *function) string {
	if c.f.replaces == callee {
		return callee.copyName() + "_body"
	}
	return callee.copyName()
}

// countRuleArguments leaves out the variadic arguments of a plain function, which are values for the log.
func (g *generator) countRuleArguments(e *ast.CallExpr) int {
	signature, is := g.info.TypeOf(e.Fun).(*types.Signature)
	if is && signature.Variadic() && g.functionOf(e.Fun) != nil {
		return signature.Params().Len() - 1
	}
	return len(e.Args)
}

func (c copier) arguments(e *ast.CallExpr) (list []string) {
	for i, argument := range e.Args {
		c.quiet = c.quiet || i >= c.countRuleArguments(e)
		list = append(list, c.expression(argument))
	}
	if e.Ellipsis.IsValid() {
		list[len(list)-1] += "..."
	}
	return list
}

// extreme returns a call of min or max. All its comparisons share one site.
func (c copier) extreme(e *ast.CallExpr, probe string) string {
	outer := c
	if outer.context == c.gist(e) {
		outer.context = ""
	}
	id, text := outer.site(c.gist(e), sites.Of(sites.OtherExtreme)), c.operand(e.Args[0], anyOperator)
	for _, argument := range e.Args[1:] {
		text = fmt.Sprintf("_s.%s(%s, %s, %s)", probe, id, text, c.operand(argument, anyOperator))
	}
	return text
}

func (c copier) noteCall(callee *function) { callee.calls = append(callee.calls, call{c.f, c.places}) }

// leading returns the arguments that a copy takes before those of its original.
func (c copier) leading(name ast.Expr, callee *function) []string {
	c.noteCall(callee)
	list := []string{"_b"}
	switch {
	case callee.kind == inline && c.quiet:
		list = append(list, "0")
	case callee.kind == inline && callee.body == "":
		c.problem(name.Pos(), "%s is inline, and calls itself", callee.name)
	case callee.kind == inline:
		list = append(list, fmt.Sprint("_at+", len(c.f.sites)))
		for _, s := range callee.sites {
			s.places = orElse(s.places, c.places)
			s.context = strings.TrimPrefix(s.context+" in `"+c.context+"`", " in ")
			c.f.sites = append(c.f.sites, s)
		}
	}
	if member, is := ast.Unparen(name).(*ast.SelectorExpr); is {
		if selection := c.info.Selections[member]; selection != nil && selection.Kind() == types.MethodVal {
			list = append(list, c.receiver(member.X, selection))
		}
	}
	return list
}

// receiver writes out what Go does by itself: it finds the embedded field, and takes or follows its address.
func (c copier) receiver(e ast.Expr, selection *types.Selection) string {
	t, path := selection.Recv(), selection.Index()
	wantsPointer := isPointer(selection.Obj().Type().(*types.Signature).Recv().Type())
	if len(path) == 1 && wantsPointer == isPointer(t) {
		return c.expression(e)
	}
	text := c.bare(e)
	for _, index := range path[:len(path)-1] {
		field := fieldsOf(t).Field(index)
		text, t = text+"."+field.Name(), field.Type()
	}
	switch {
	case wantsPointer == isPointer(t):
		return text
	case wantsPointer:
		return "&" + text
	}
	return "*" + text
}

// reference returns the copy of a table or a function that is used as a value.
func (c copier) reference(e ast.Expr, f *function) string {
	if f.decl == nil {
		c.noteCall(f)
		if f.kind == method {
			return f.copyName() + "_all(_b)"
		}
		return f.copyName()
	}
	signature := c.info.TypeOf(e).(*types.Signature)
	var declared, results []string
	arguments, returns := c.leading(e, f), ""
	for parameter := range signature.Params().Variables() {
		name := fmt.Sprint("_p", len(declared))
		declared, arguments = append(declared, name+" "+c.typeText(parameter.Type())), append(arguments, name)
	}
	for result := range signature.Results().Variables() {
		results, returns = append(results, c.typeText(result.Type())), "return "
	}
	return fmt.Sprintf("func(%s) (%s) { %s%s(%s) }", strings.Join(declared, ", "), strings.Join(results, ", "),
		returns, c.calleeName(f), strings.Join(arguments, ", "))
}
