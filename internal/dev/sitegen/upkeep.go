package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// This file recognises the code within plain functions that is ours: shortcuts and upkeep.

// verbatim returns code of package sim as it is, but for its empty lines.
func (c copier) verbatim(node ast.Node) string {
	ast.Inspect(node, func(child ast.Node) bool {
		if name, is := child.(*ast.Ident); is {
			if imported, is := c.info.Uses[name].(*types.PkgName); is {
				c.qualifier(imported.Imported())
			}
		}
		return true
	})
	return c.text(node.Pos(), node.End())
}

func isPlain(e ast.Node) bool {
	if member, is := e.(*ast.SelectorExpr); is {
		e = member.Sel
	}
	name, is := e.(*ast.Ident)
	return is && name.Name == "Plain"
}

func mentionsPlain(e ast.Expr) bool {
	return slices.ContainsFunc(slices.Collect(ast.Preorder(e)), isPlain)
}

// isShortcut reports whether a condition is false whenever Plain is true.
func isShortcut(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return e.Op == token.NOT && isPlain(e.X)
	case *ast.BinaryExpr:
		return e.Op == token.LAND && (isShortcut(e.X) || isShortcut(e.Y))
	}
	return false
}

func isPanic(s ast.Stmt) bool {
	statement, is := s.(*ast.ExprStmt)
	if !is {
		return false
	}
	called, is := statement.X.(*ast.CallExpr)
	return is && types.ExprString(called.Fun) == "panic"
}

// areAllUpkeep reports whether some statements do nothing that the game does.
func (c copier) areAllUpkeep(list []ast.Stmt) bool {
	return len(list) > 0 && !slices.ContainsFunc(list, func(s ast.Stmt) bool {
		return !c.marksAt(s.Pos()).has("upkeep") && !c.isUpkeep(s)
	})
}

// isUpkeep reports whether a node calls an upkeep function, or assigns or reads an upkeep field.
func (c copier) isUpkeep(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.ExprStmt:
		return c.isUpkeep(node.X)
	case *ast.AssignStmt:
		return !slices.ContainsFunc(node.Lhs, func(e ast.Expr) bool { return !c.isUpkeep(e) })
	case *ast.IncDecStmt:
		return c.isUpkeep(node.X)
	case *ast.CallExpr:
		f := c.functionOf(node.Fun)
		return f != nil && f.kind == upkeep && f.replacements == nil && f.object.Pkg() == c.packages["sim"]
	case *ast.IndexExpr:
		return c.isUpkeep(node.X)
	case *ast.SelectorExpr:
		field, is := c.info.Uses[node.Sel].(*types.Var)
		return is && field.IsField() && (c.marksAt(field.Pos()).has("upkeep") || c.isUpkeep(node.X))
	}
	return false
}
