package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/game/places"
	"github.com/novarec/novarec/internal/game/sites"
)

// A kind says what becomes of a function.
type kind uint8

const (
	unmarked kind = iota
	// upkeep is called as it is.
	upkeep
	// method is copied, with one set of sites.
	method
	// inline is copied, with a set of sites for each call.
	inline
	// written is copied with no sites, so that its calls reach the other copies.
	written
)

// A function is a function or a package-level variable of the plain packages.
type function struct {
	// name has the form "sim.mover.travel".
	name   string
	object types.Object
	decl   *ast.FuncDecl
	value  ast.Expr // of a variable
	kind   kind
	places []places.Place

	// replaces is the function that this one stands in for, while condition holds.
	replaces     *function
	condition    string
	replacements []*function
	// isLoopBody marks a function whose early return gives up one item of its caller's loop.
	isLoopBody bool

	// The rest is set when the function is copied.
	isReached bool
	number    int
	body      string
	sites     []site
	calls     []call
	facts     []fact
}

type call struct {
	caller *function
	// places is nil if the caller has none of its own.
	places []places.Place
}

// A fact is a row of the table of places. Its places are nil if they are those of the function's callers.
type fact struct {
	topic   places.Topic
	subject string
	places  []places.Place
}

type site struct {
	// name and statement are set by //game:rule.
	name, statement string
	operators       sites.Operators
	places          []places.Place
	code, context   string
}

type generator struct {
	*source
	// functions is in the order of the source, and copied in that of the numbers.
	functions, copied []*function
	byObject          map[types.Object]*function
	// steps holds the plain form of each step.
	steps map[int64]*function
	// commands holds the functions that carry out each kind of command.
	commands map[string][]*function
	// ruleNames has the names of the parameters that each field of the rules holds.
	ruleNames map[*types.Var][]string
	imports   map[string]string
	// pairs holds the source of the probe for each type of cell or vector.
	pairs    map[string]string
	problems []string
}

func generate(folder string, read func(name string) ([]byte, error)) (*generator, error) {
	s, err := load(folder, read)
	if err != nil {
		return nil, err
	}
	g := &generator{
		source: s, byObject: map[types.Object]*function{}, steps: map[int64]*function{},
		ruleNames: map[*types.Var][]string{}, imports: map[string]string{}, pairs: map[string]string{},
		commands: map[string][]*function{},
	}
	for _, f := range s.files {
		g.declare(f)
	}
	g.nameRules()
	for _, f := range g.functions {
		g.linkReplacement(f)
		g.findLoopBodies(f)
	}
	g.findSteps()
	for step := range int64(len(g.steps)) {
		g.copy(g.steps[step])
	}
	for _, f := range g.functions {
		if f.isReached {
			f.number, g.copied = len(g.copied), append(g.copied, f)
		} else if f.replaces != nil {
			g.problem(f.object.Pos(), "no step reaches %s, which %s replaces", f.replaces.name, f.name)
		}
	}
	return g, nil
}

func (g *generator) problem(at token.Pos, format string, values ...any) {
	position := g.positions.Position(at)
	text := fmt.Sprintf("%s:%d: %s", filepath.Base(position.Filename), position.Line, fmt.Sprintf(format, values...))
	if !slices.Contains(g.problems, text) {
		g.problems = append(g.problems, text)
	}
}

func (g *generator) declare(in *file) {
	add := func(name *ast.Ident, f *function, start token.Pos) {
		f.object, f.places = g.info.Defs[name], g.placesAt(start)
		f.name = in.Name.Name + "." + name.Name
		own, ofType := g.marksAt(start), marks{}
		if signature, is := f.object.Type().(*types.Signature); is && signature.Recv() != nil {
			receiver := named(signature.Recv().Type())
			f.name, ofType = in.Name.Name+"."+receiver.Name()+"."+name.Name, g.marksAt(receiver.Pos())
		}
		switch {
		case own.has("upkeep") || strings.HasSuffix(in.name, "_fast.go"):
			f.kind = upkeep
		case f.decl != nil && (own.has("replaces") || strings.HasSuffix(in.name, "_variants.go")):
			f.kind = written
		case own.has("inline"):
			f.kind = inline
		case own.has("method"):
			f.kind = method
		case f.decl == nil || ofType.has("upkeep") || g.marksAt(in.Package).has("upkeep"):
			f.kind = upkeep
		}
		if f.kind == upkeep && f.isHidden() {
			f.kind = written
		}
		g.functions, g.byObject[f.object] = append(g.functions, f), f
	}
	for _, decl := range in.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(decl.Name, &function{decl: decl}, decl.Pos())
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, is := spec.(*ast.ValueSpec); is && decl.Tok == token.VAR && len(spec.Values) == 1 {
					add(spec.Names[0], &function{value: spec.Values[0]}, spec.Pos())
				}
			}
		}
	}
}

func (g *generator) placesAt(at token.Pos) (list []places.Place) {
	for _, mark := range g.marksAt(at)["method"] {
		name, part, _ := strings.Cut(mark, " ")
		name = strings.Replace(name, ".operator", ".operator ", 1) // as C# writes it
		place := places.Place{Method: name, Part: strings.TrimSpace(part)}
		if place.File() == "" {
			g.problem(at, "the game has no class for %q", name)
		}
		list = append(list, place)
	}
	return list
}

// isHidden reports whether the generated code, which is in package sim, cannot name the original.
func (f *function) isHidden() bool { return f.object.Pkg().Name() != "sim" && !f.object.Exported() }

func (f *function) copyName() string { return "varied_" + strings.ReplaceAll(f.name, ".", "_") }

// numberName stands for the function's number, which is not known until all are copied.
func (f *function) numberName() string { return "_" + strings.ReplaceAll(f.name, ".", "_") }

func (g *generator) linkReplacement(f *function) {
	if f.decl == nil {
		return
	}
	marked := g.marksAt(f.decl.Pos())["replaces"]
	if marked == nil {
		return
	}
	name, condition, _ := strings.Cut(marked[0], " if ")
	at := slices.IndexFunc(g.functions, func(other *function) bool {
		return other.name == name || other.name == "sim."+name || other.name == "sim.Kernel."+name
	})
	if at < 0 || condition == "" || len(marked) > 1 {
		g.problem(f.decl.Pos(), "%s needs one mark //game:replaces, with a known function and a condition", f.name)
		return
	}
	f.replaces, f.condition = g.functions[at], condition
	f.replaces.replacements = append(f.replaces.replacements, f)
}

// findLoopBodies marks the functions with no result that f calls in a loop.
func (g *generator) findLoopBodies(f *function) {
	if f.decl == nil {
		return
	}
	ast.PreorderStack(f.decl, nil, func(node ast.Node, stack []ast.Node) bool {
		called, isCall := node.(*ast.CallExpr)
		if !isCall || g.functionOf(called.Fun) == nil || !slices.ContainsFunc(stack, isLoop) {
			return true
		}
		callee := g.functionOf(called.Fun)
		_, isAssigned := stack[len(stack)-1].(*ast.AssignStmt)
		_, isStatement := stack[len(stack)-1].(*ast.ExprStmt)
		callee.isLoopBody = callee.isLoopBody || isStatement || isAssigned && isBool(g.info.TypeOf(called))
		return true
	})
}

func isLoop(node ast.Node) bool {
	switch node.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}

// functionOf returns the function or package-level variable of the plain packages that e names, or nil.
func (g *generator) functionOf(e ast.Expr) *function {
	object := g.objectOf(e)
	if declared, is := object.(*types.Func); is {
		object = declared.Origin()
	}
	return g.byObject[object]
}

func (g *generator) objectOf(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return g.info.Uses[e]
	case *ast.SelectorExpr:
		return g.info.Uses[e.Sel]
	}
	return nil
}

// findSteps reads the plain forms out of the table of steps.
func (g *generator) findSteps() {
	table := g.byObject[g.packages["sim"].Scope().Lookup("steps")].value.(*ast.CompositeLit)
	for _, element := range table.Elts {
		row := element.(*ast.KeyValueExpr)
		step, _ := constant.Int64Val(g.info.Types[row.Key].Value)
		for _, column := range row.Value.(*ast.CompositeLit).Elts {
			if cell := column.(*ast.KeyValueExpr); cell.Key.(*ast.Ident).Name == "plain" {
				g.steps[step] = g.functionOf(cell.Value)
			}
		}
	}
}

// copy writes the body of a function's copy, and so those of all that it calls. It reports whether there is a copy.
func (g *generator) copy(f *function) bool {
	if f.kind == unmarked {
		g.problem(f.object.Pos(), "%s needs a mark: //game:method, //game:inline or //game:upkeep", f.name)
	}
	if f.isReached || f.kind == unmarked || f.kind == upkeep && f.replacements == nil {
		return f.isReached
	}
	f.isReached = true
	c := copier{generator: g, f: f, places: f.places, quiet: f.kind != method && f.kind != inline}
	switch {
	case f.decl != nil:
		f.body = c.block(f.decl.Body.List)
	case f.kind == method:
		f.body = c.tableBody()
	default:
		if f.body = c.expression(f.value); strings.Contains(f.body, "_b") {
			g.problem(f.object.Pos(), "package sim cannot name %s, and it is more than data", f.name)
		}
	}
	if f.kind == inline && len(f.sites) > sites.Unused {
		g.problem(f.object.Pos(), "%s is too large to be inline", f.name)
	}
	for _, replacement := range f.replacements {
		replacement.calls = append(replacement.calls, call{f, f.places})
		g.copy(replacement)
	}
	return true
}

// placesOf returns a function's own places, or else those of the code that it serves.
func placesOf(f *function, seen map[*function]bool) (list []places.Place) {
	if f.places != nil || seen[f] {
		return f.places
	}
	seen[f] = true
	for _, c := range f.calls {
		if c.places == nil {
			list = append(list, placesOf(c.caller, seen)...)
		}
		list = append(list, c.places...)
	}
	return list
}

// reachedFrom reports whether a step calls the function, directly or not.
func (f *function) reachedFrom(step *function, seen map[*function]bool) bool {
	if f == step || seen[f] {
		return f == step
	}
	seen[f] = true
	return slices.ContainsFunc(f.calls, func(c call) bool { return c.caller.reachedFrom(step, seen) })
}

func orElse(own, inherited []places.Place) []places.Place {
	if own != nil {
		return own
	}
	return inherited
}
