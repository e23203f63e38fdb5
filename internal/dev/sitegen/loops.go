package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/novarec/novarec/internal/game/sites"
)

// loop returns a loop whose turns are counted, so that it can be ended.
func (c copier) loop(s ast.Stmt, label string) string {
	c.rule = nil
	counter := fmt.Sprint("_n", c.loops)
	var head string
	var body *ast.BlockStmt
	turn := fmt.Sprintf("_b.Turn(%s, &%s)", c.f.numberName(), counter)
	start := "if !" + turn + " {\nbreak\n}\n"
	switch s := s.(type) {
	case *ast.ForStmt:
		body = s.Body
		head = c.header(s.Init) + "; " + c.within(s.Cond).loopTest(s.Cond) + "; " + c.header(s.Post)
		if s.Cond == nil {
			start = turn + "\n" // a break would let the function end with no return
		}
	case *ast.RangeStmt:
		body, head = s.Body, c.text(s.For+token.Pos(len("for")), s.X.Pos())
		items := c.expression(s.X)
		if _, isList := c.info.TypeOf(s.X).Underlying().(*types.Slice); !c.quiet {
			operators := sites.Of(sites.SkipsFirst)
			if isList {
				operators |= sites.Of(sites.SkipsLast)
			}
			id := c.site(c.gist(s.X), operators)
			start += fmt.Sprintf("if %s == 1 && _s.Applies(%s, _s.SkipsFirst) {\ncontinue\n}\n", counter, id)
			if isList {
				items = fmt.Sprintf("_s.Items(%s, %s)", id, items)
			}
		}
		head += items
	}
	c.loops, c.isLast, c.inSwitch, c.guard = c.loops+1, true, false, "it reaches this point"
	return fmt.Sprintf("{\n%s := _b.Loop()\n%sfor %s {\n%s%s}\n}", counter, label, head, start, c.block(body.List))
}

// loopTest returns the condition of a loop. Forcing that to hold would only hang.
func (c copier) loopTest(e ast.Expr) string {
	if e == nil {
		return ""
	}
	return c.operand(e, ^sites.Of(sites.Always))
}

func (c copier) passOver() string {
	c.context, c.rule = "", nil
	return "_s.PassOver(" + c.site(c.guard, sites.Of(sites.EndsLoop)) + ")\n"
}

// jump returns the code that goes before a continue, break or return, and can turn it into the other kind.
func (c copier) jump(s ast.Stmt) string {
	branch, _ := s.(*ast.BranchStmt)
	returned, _ := s.(*ast.ReturnStmt)
	isBare := returned != nil && len(returned.Results) == 0
	switch {
	case c.quiet || c.guard == "" || branch != nil && branch.Label != nil:
		return ""
	case branch != nil && branch.Tok == token.CONTINUE:
		return c.passOver()
	case c.loops > 0 && (isBare || branch != nil && branch.Tok == token.BREAK && !c.inSwitch):
		return "if _s.Applies(" + c.site(c.guard, sites.Of(sites.GoesOn)) + ", _s.GoesOn) {\ncontinue\n}\n"
	case c.loops == 0 && c.f.isLoopBody && returned != nil &&
		(isBare || c.info.Types[returned.Results[0]].Value != nil):
		return c.passOver()
	}
	return ""
}
