package main

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// longestContext is the most characters of code that are shown around a site.
const longestContext = 80

// within makes a node the context of the sites in it, unless they have one already.
func (c copier) within(node ast.Node) copier {
	if node == nil {
		return c
	}
	return c.withinText(c.gist(node))
}

func (c copier) withinText(code string) copier {
	if c.context == "" || len(c.context) > longestContext {
		c.context = code
	}
	return c
}

var operatorCalls = map[string]token.Token{
	"fix.Add": token.ADD, "fix.Sub": token.SUB, "fix.Mul": token.MUL, "fix.Div": token.QUO,
}

// gist restates code for someone who knows C# and the game. It leaves out conversions, addresses and
// the way from the kernel to a field.
func (g *generator) gist(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Ident:
		return g.plainerName(node)
	case *ast.BasicLit:
		return node.Value
	case *ast.SelectorExpr:
		if g.isScaffolding(node.X) {
			return g.gist(node.Sel)
		}
		return g.tight(node.X, token.HighestPrec) + "." + g.gist(node.Sel)
	case *ast.ParenExpr:
		return g.gist(node.X)
	case *ast.StarExpr:
		return g.gist(node.X)
	case *ast.UnaryExpr:
		return strings.TrimPrefix(node.Op.String(), "&") + g.tight(node.X, token.UnaryPrec)
	case *ast.BinaryExpr:
		return g.operation(node.X, node.Op, node.Y)
	case *ast.IndexExpr:
		return g.gist(node.X) + "[" + g.gist(node.Index) + "]"
	case *ast.SliceExpr:
		return g.gist(node.X) + "[" + g.gist(node.Low) + ".." + g.gist(node.High) + "]"
	case *ast.CallExpr:
		return g.callGist(node)
	case *ast.CompositeLit:
		return "(" + cmp.Or(g.gists(node.Elts), "blank") + ")"
	case *ast.KeyValueExpr:
		return g.gist(node.Value)
	case nil:
		return ""
	}
	return g.statementGist(node)
}

// plainerName calls a variable of one letter after its type, if that is one of the game's.
func (g *generator) plainerName(name *ast.Ident) string {
	if name.Name == "nil" {
		return "null"
	}
	if t := g.info.TypeOf(name); t != nil && len(name.Name) <= 2 && isPointer(t) && named(t) != nil {
		return strings.ToLower(named(t).Name())
	}
	return name.Name
}

func (g *generator) statementGist(node ast.Node) string {
	switch node := node.(type) {
	case *ast.ExprStmt:
		return g.gist(node.X)
	case *ast.AssignStmt:
		return g.gists(node.Lhs) + " " + strings.TrimPrefix(node.Tok.String(), ":") + " " + g.gists(node.Rhs)
	case *ast.IncDecStmt:
		return g.gist(node.X) + node.Tok.String()
	case *ast.ReturnStmt:
		return cmp.Or(g.gists(node.Results), "return")
	case *ast.BranchStmt:
		return node.Tok.String()
	case *ast.RangeStmt:
		return "foreach (... in " + g.gist(node.X) + ")"
	}
	return "..."
}

func (g *generator) gists(list []ast.Expr) string {
	var texts []string
	for _, e := range list {
		if t := g.info.TypeOf(e); !g.isScaffolding(e) && !isPlain(e) && (t == nil || typeName(t) != "sim.cause") {
			texts = append(texts, g.gist(e))
		}
	}
	return strings.Join(texts, ", ")
}

func (g *generator) callGist(e *ast.CallExpr) string {
	switch name := types.ExprString(e.Fun); {
	case g.info.Types[e.Fun].IsType() || name == "fix.FromInt":
		return g.gist(e.Args[0])
	case name == "len":
		return g.tight(e.Args[0], token.HighestPrec) + ".Count"
	case operatorCalls[name] != token.ILLEGAL:
		return g.operation(e.Args[0], operatorCalls[name], e.Args[1])
	}
	arguments := e.Args[:g.countRuleArguments(e)]
	return strings.TrimSuffix(g.gist(e.Fun)+"("+g.gists(arguments)+")", ".On()")
}

func (g *generator) operation(x ast.Expr, operator token.Token, y ast.Expr) string {
	left, right := operator.Precedence(), operator.Precedence()+1
	return g.tight(x, left) + " " + operator.String() + " " + g.tight(y, right)
}

// tight puts an operand in brackets if it binds more loosely than its operator.
// It always does for shifts and bit operators, which bind differently in C#.
func (g *generator) tight(e ast.Expr, precedence int) string {
	operator := token.ILLEGAL
	switch inner := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		operator = inner.Op
	case *ast.CallExpr:
		if g.info.Types[inner.Fun].IsType() || types.ExprString(inner.Fun) == "fix.FromInt" {
			return g.tight(inner.Args[0], precedence)
		}
		operator = operatorCalls[types.ExprString(inner.Fun)]
	}
	isOnBits := operator >= token.AND && operator <= token.AND_NOT
	if isOnBits || operator != token.ILLEGAL && operator.Precedence() < precedence {
		return "(" + g.gist(e) + ")"
	}
	return g.gist(e)
}

// isScaffolding reports whether e is a package, the kernel, the state or a group of rules.
func (g *generator) isScaffolding(e ast.Expr) bool {
	if _, isPackage := g.objectOf(e).(*types.PkgName); isPackage {
		return true
	}
	t := g.info.TypeOf(e)
	if t == nil || named(t) == nil || g.info.Types[e].IsType() {
		return false
	}
	name := typeName(t)
	if run, _, _ := types.LookupFieldOrMethod(t, true, nil, "RunSteps"); run != nil {
		return true
	}
	return slices.Contains([]string{"state.State", "rules.Set", "sim.terrain", "sim.census"}, name) ||
		strings.HasPrefix(name, "rules.") && strings.HasSuffix(name, "Rules")
}
