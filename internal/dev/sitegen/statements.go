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

// A copier writes the copy of one function. It is passed by value, so what it knows of a node holds only within that.
//
// In the copy, _b is the board, _s the package sites, and _at the id of the function's first site.
type copier struct {
	*generator
	f      *function
	places []places.Place
	// quiet code gets no sites.
	quiet bool
	// context is the code around the node, and guard the condition under which the node runs, both for a reader.
	context, guard string
	// loops counts the loops around the node. isLast is set if the innermost goes on to its next turn after the node.
	loops  int
	isLast bool
	// inSwitch is set where break does not end a loop.
	inSwitch bool
	// rule is a //game:rule mark, until a site takes it.
	rule *string
	// together names the sites that force an if's condition along with those of its neighbours.
	together []string
	// skipsItem is set within the condition of an if that only goes on to a loop's next item.
	skipsItem bool
}

// site adds a site, and returns the arguments that name it to a probe.
func (c copier) site(code string, operators sites.Operators) string {
	added := site{operators: operators, places: c.places, code: code}
	// An operation says enough by itself.
	if c.context != "" && c.context != code && !strings.Contains(code, " ") {
		added.context = "`" + c.context + "`"
	}
	if c.rule != nil && *c.rule != "" && (operators.Has(sites.Skipped) || operators.Has(sites.Never)) {
		added.name, added.statement, _ = strings.Cut(*c.rule, " ")
		*c.rule = ""
	}
	c.f.sites = append(c.f.sites, added)
	return fmt.Sprint("_b, _at+", len(c.f.sites)-1)
}

func (c copier) quietly() copier {
	c.quiet = true
	return c
}

// splice returns a node's source with each of its children copied.
func (c copier) splice(node ast.Node) string {
	if name, is := node.(*ast.Ident); is {
		return c.identifier(name)
	}
	if member, is := node.(*ast.SelectorExpr); is {
		return c.selector(member)
	}
	var text strings.Builder
	done := node.Pos()
	ast.Inspect(node, func(child ast.Node) bool {
		if _, isComment := child.(*ast.CommentGroup); child == node || child == nil || isComment {
			return child == node
		}
		text.WriteString(c.text(done, child.Pos()))
		switch child := child.(type) {
		case ast.Expr:
			text.WriteString(c.expression(child))
		case ast.Stmt:
			text.WriteString(c.statement(child))
		default:
			text.WriteString(c.splice(child))
		}
		done = child.End()
		return false
	})
	return text.String() + c.text(done, node.End())
}

// block returns a list of statements, a line each. The marks above a statement apply here.
func (c copier) block(list []ast.Stmt) string {
	var text strings.Builder
	together := c.joinGuards(list)
	for i, s := range list {
		own, marked := c, c.marksAt(s.Pos())
		own.together = together[i]
		_, isCase := s.(*ast.CaseClause)
		own.isLast, own.rule, own.context = c.isLast && (isCase || i == len(list)-1), nil, ""
		own.places, own.quiet = orElse(c.placesAt(s.Pos()), c.places), c.quiet || marked.has("upkeep")
		if marked.has("rule") {
			text.WriteString(own.namedStatement(s, marked["rule"][0]) + "\n")
		} else {
			text.WriteString(own.statement(s) + "\n")
		}
	}
	return text.String()
}

// joinGuards adds a site for each two ifs in a row that leave in the same way. The game may have them as one.
func (c copier) joinGuards(list []ast.Stmt) map[int][]string {
	together := map[int][]string{}
	c.context, c.rule = "", nil
	for i := 1; i < len(list) && !c.quiet; i++ {
		first, exit := c.guardOf(list[i-1])
		if second, other := c.guardOf(list[i]); exit != "" && exit == other {
			id := c.site(c.operation(first, token.LOR, second), sites.Of(sites.Never))
			together[i-1], together[i] = append(together[i-1], id), []string{id}
		}
	}
	return together
}

// guardOf returns the condition and the jump of an if that does nothing but jump.
func (c copier) guardOf(s ast.Stmt) (condition ast.Expr, exit string) {
	guard, is := s.(*ast.IfStmt)
	if !is || guard.Else != nil || len(guard.Body.List) != 1 || mentionsPlain(guard.Cond) ||
		c.marksAt(s.Pos()).has("upkeep") {
		return nil, ""
	}
	switch jump := guard.Body.List[0].(type) {
	case *ast.BranchStmt, *ast.ReturnStmt:
		return guard.Cond, c.gist(jump)
	}
	return nil, ""
}

func (c copier) namedStatement(s ast.Stmt, rule string) (text string) {
	c.rule = &rule
	switch assigned, _ := s.(*ast.AssignStmt); s.(type) {
	case *ast.IfStmt, *ast.CaseClause, *ast.ExprStmt, *ast.IncDecStmt:
		text = c.statement(s)
	default:
		if assigned != nil && (len(assigned.Lhs) == 1 || assigned.Tok == token.DEFINE) {
			text = c.statement(s)
		} else {
			text = c.skippable(c.gist(s), func() string { return c.statement(s) })
		}
	}
	if rule != "" {
		c.problem(s.Pos(), "there is no site here to name")
	}
	return text
}

func (c copier) skippable(code string, statement func() string) string {
	c.context = ""
	id := c.site(code, sites.Of(sites.Skipped))
	return fmt.Sprintf("if !_s.Applies(%s, _s.Skipped) {\n%s\n}", id, statement())
}

func (c copier) statement(s ast.Stmt) string {
	switch s := s.(type) {
	case nil:
		return ""
	case *ast.BlockStmt:
		return "{\n" + c.block(s.List) + "}"
	case *ast.IfStmt:
		return c.ifStatement(s)
	case *ast.ForStmt, *ast.RangeStmt:
		return c.loop(s, "")
	case *ast.LabeledStmt:
		if isLoop(s.Stmt) {
			return c.loop(s.Stmt, s.Label.Name+":\n")
		}
	case *ast.SwitchStmt:
		c.inSwitch = true
		return "switch " + c.opening(s.Init) + c.within(s.Tag).expression(s.Tag) + " " + c.statement(s.Body)
	case *ast.CaseClause:
		return c.caseClause(s)
	case *ast.AssignStmt:
		return c.within(s).assignment(s)
	case *ast.IncDecStmt:
		if s.Tok == token.INC {
			return c.within(s).update(s, s.X, token.ADD, nil)
		}
		return c.within(s).update(s, s.X, token.SUB, nil)
	case *ast.ExprStmt:
		return c.callStatement(s)
	case *ast.BranchStmt, *ast.ReturnStmt:
		return c.jump(s) + c.within(s).splice(s)
	case *ast.DeclStmt:
		c.quiet = c.quiet || s.Decl.(*ast.GenDecl).Tok != token.VAR
	}
	return c.splice(s)
}

// opening returns the statement that may begin an if or a switch. There is no room there to leave it out.
func (c copier) opening(s ast.Stmt) string {
	if s == nil {
		return ""
	}
	c.rule = nil
	return c.header(s) + "; "
}

func (c copier) header(s ast.Stmt) string {
	switch s := s.(type) {
	case nil:
		return ""
	case *ast.AssignStmt:
		return c.within(s).assignValues(s)
	}
	return c.quietly().splice(s)
}

func (c copier) ifStatement(s *ast.IfStmt) string {
	test, body := c.within(s.Cond), c
	body.guard = "`" + c.gist(s.Cond) + "` holds"
	if isShortcut(s.Cond) {
		// The copy never takes the shortcut, but its code keeps the function's variables in use.
		if s.Else != nil {
			return "{\n" + c.opening(s.Init) + c.statement(s.Else) + "\n}"
		}
		if c.f.object.Pkg() != c.packages["sim"] {
			return ""
		}
		return "if false {\n" + c.verbatim(s) + "\n}"
	}
	test.quiet = c.quiet || mentionsPlain(s.Cond) || len(s.Body.List) == 1 && isPanic(s.Body.List[0]) ||
		c.rule == nil && s.Else == nil && c.areAllUpkeep(s.Body.List)
	_, exit := c.guardOf(s)
	test.skipsItem = exit == "continue"
	condition := test.expression(s.Cond)
	for _, id := range c.together {
		condition = fmt.Sprintf("_s.Test(%s, %s)", id, condition)
	}
	text := "if " + c.opening(s.Init) + condition + " " + body.statement(s.Body)
	c.guard, c.rule, c.together = "`"+c.gist(s.Cond)+"` does not hold", nil, nil
	switch {
	case s.Else != nil:
		return text + " else " + c.statement(s.Else)
	case c.isLast && !test.quiet:
		return text + " else {\n" + c.passOver() + "}"
	}
	return text
}

func (c copier) caseClause(s *ast.CaseClause) string {
	head, body := "default:\n", c
	body.guard = "no other case applies"
	if s.List != nil {
		var labels []string
		for _, label := range s.List {
			test := c.within(label)
			test.quiet = c.quiet || c.info.Types[label].Value != nil || len(s.Body) == 1 && isPanic(s.Body[0])
			labels, body.guard = append(labels, test.expression(label)), "`"+c.gist(label)+"` holds"
			c.noteCommand(label, s.Body)
		}
		head = "case " + strings.Join(labels, ", ") + ":\n"
	}
	if len(s.Body) == 0 && c.isLast && !c.quiet {
		return head + strings.TrimSpace(body.passOver())
	}
	return head + strings.TrimSpace(body.block(s.Body))
}

func (c copier) callStatement(s *ast.ExprStmt) string {
	c.quiet = c.quiet || isPanic(s) || c.isUpkeep(s)
	inner := c.within(s)
	inner.rule = nil
	if c.quiet {
		return inner.bare(s.X)
	}
	return c.skippable(c.gist(s), func() string { return inner.bare(s.X) })
}

func (c copier) assignment(s *ast.AssignStmt) string {
	c.quiet = c.quiet || c.isUpkeep(s)
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		return c.update(s, s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, s.Rhs[0])
	}
	isAlone := func(e ast.Expr) bool { return c.info.TypeOf(e) != nil && types.Comparable(c.info.TypeOf(e)) }
	switch {
	case c.quiet || s.Tok == token.DEFINE:
		return c.assignValues(s)
	case len(s.Lhs) != len(s.Rhs) || slices.ContainsFunc(s.Lhs, func(e ast.Expr) bool { return !isAlone(e) }):
		return c.skippable(c.gist(s), func() string { return c.assignValues(s) })
	}
	var targets, values []string
	for i, e := range s.Lhs {
		own := c
		own.context = c.gist(e) + " = " + c.gist(s.Rhs[i])
		if own.quiet = c.isUpkeep(e); own.quiet {
			targets, values = append(targets, own.bare(e)), append(values, own.expression(s.Rhs[i]))
			continue
		}
		id, target := own.site(own.context, sites.Of(sites.Skipped)), own.bare(e)
		targets = append(targets, target)
		values = append(values, fmt.Sprintf("_s.Assign(%s, %s, %s)", id, target, own.operand(s.Rhs[i], anyOperator)))
	}
	return strings.Join(targets, ", ") + " = " + strings.Join(values, ", ")
}

// assignValues returns an assignment with sites in its values, but none that leaves it out.
func (c copier) assignValues(s *ast.AssignStmt) string {
	var targets, values []string
	for _, e := range s.Lhs {
		targets = append(targets, c.bare(e))
	}
	for i, e := range s.Rhs {
		if len(s.Lhs) == len(s.Rhs) {
			c.context = ""
			c = c.withinText(c.gist(s.Lhs[i]) + " " + strings.TrimPrefix(s.Tok.String(), ":") + " " + c.gist(e))
		}
		values = append(values, c.operand(e, anyOperator))
	}
	return strings.Join(targets, ", ") + " " + s.Tok.String() + " " + strings.Join(values, ", ")
}

// update returns x += y or the like. For x++ and x--, y is nil.
func (c copier) update(s ast.Stmt, x ast.Expr, operator token.Token, y ast.Expr) string {
	if c.quiet = c.quiet || c.isUpkeep(s); c.quiet {
		return c.splice(s)
	}
	operators, probe := sites.Of(sites.Skipped), arithmeticProbes[operator]
	if probe != "" && isNumber(c.info.TypeOf(x)) {
		operators |= sites.Of(sites.Opposite)
	}
	id, target, amount := c.site(c.gist(s), operators), c.bare(x), "1"
	if y != nil {
		amount = c.operand(y, ^sites.Of(sites.Negated))
	}
	value := fmt.Sprintf("%s %s (%s)", target, operator, amount)
	if operators.Has(sites.Opposite) {
		value = fmt.Sprintf("_s.%s(%s, %s, %s)", probe, id, target, amount)
	}
	return fmt.Sprintf("%s = _s.Assign(%s, %[1]s, %[3]s)", target, id, value)
}

// tableBody returns the cases that give each element of a marked table.
func (c copier) tableBody() string {
	literal, isLiteral := c.f.value.(*ast.CompositeLit)
	table, isArray := c.f.object.Type().Underlying().(*types.Array)
	if !isLiteral || !isArray {
		c.problem(c.f.object.Pos(), "a marked table must be an array literal")
		return c.quietly().expression(c.f.value)
	}
	text, index := "switch _i {\n", int64(0)
	for _, element := range literal.Elts {
		if keyed, is := element.(*ast.KeyValueExpr); is {
			index, _ = constant.Int64Val(c.info.Types[keyed.Key].Value)
			element = keyed.Value
		}
		c.context = fmt.Sprintf("%s[%d]", c.f.object.Name(), index)
		value := c.expression(element)
		if strings.HasPrefix(value, "{") {
			value = c.typeText(table.Elem()) + value
		}
		text += fmt.Sprintf("case %d:\nreturn %s\n", index, value)
		index++
	}
	return text + "}\n"
}
