package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// parameters returns the declarations of a function's receiver and parameters, and their names as arguments.
func (g *generator) parameters(f *function) (declared, names []string) {
	c := copier{generator: g, f: &function{}, quiet: true}
	var fields []*ast.Field
	if f.decl.Recv != nil {
		fields = f.decl.Recv.List
	}
	for _, field := range slices.Concat(fields, f.decl.Type.Params.List) {
		for i := range max(1, len(field.Names)) {
			name := fmt.Sprint("_p", len(names))
			if field.Names != nil && field.Names[i].Name != "_" {
				name = field.Names[i].Name
			}
			declared = append(declared, name+" "+c.splice(field.Type))
			if _, isVariadic := field.Type.(*ast.Ellipsis); isVariadic {
				name += "..."
			}
			names = append(names, name)
		}
	}
	return declared, names
}

// declaration returns the source of a function's copy, whose sites begin at an id.
func (g *generator) declaration(f *function, firstSite int) string {
	c, start := copier{generator: g, f: &function{}, quiet: true}, ""
	if f.kind == method && len(f.sites) > 0 {
		start = fmt.Sprintf("const _at = %d\n", firstSite)
	}
	if f.decl == nil {
		return g.tableDeclaration(f, start)
	}
	declared, names := g.parameters(f)
	own, passed := []string{"_b *_s.Board"}, []string{"_b"}
	if f.kind == inline {
		own, passed = append(own, "_at int"), append(passed, "_at")
	}
	signature := "(" + strings.Join(append(own, declared...), ", ") + ") "
	if typeParameters := f.decl.Type.TypeParams; typeParameters != nil {
		signature = c.splice(typeParameters) + signature
	}
	handOver := func(call string) string { return call + "\nreturn\n" }
	if results := f.decl.Type.Results; results != nil {
		signature += c.splice(results)
		handOver = func(call string) string { return "return " + call + "\n" }
	}
	var entry string
	if f.kind != inline && !f.isHidden() {
		entry = fmt.Sprintf("if !_b.Reaches(%s) {\n%s}\n", f.numberName(), handOver(g.originalCall(f, names)))
	}
	if f.replacements == nil {
		return fmt.Sprintf("func %s%s {\n%s%s%s}\n", f.copyName(), signature, entry, start, f.body)
	}
	for _, other := range f.replacements {
		arguments := slices.Clone(names)
		if own, _ := g.parameters(other); len(own) > len(names) {
			at := slices.IndexFunc(own, func(p string) bool { return strings.HasSuffix(p, " *rules.Set") })
			arguments = slices.Insert(arguments, max(0, at), "_b.Rules.(*rules.Set)")
		}
		called := other.copyName() + "(" + strings.Join(append([]string{"_b"}, arguments...), ", ") + ")"
		entry += fmt.Sprintf("if _b.Chosen(%s) {\n%s}\n", other.numberName(), handOver(called))
	}
	unreplaced := f.copyName() + "_body(" + strings.Join(append(passed, names...), ", ") + ")"
	return fmt.Sprintf("func %s%s {\n%s%s}\n\nfunc %[1]s_body%[2]s {\n%[5]s%[6]s}\n", f.copyName(), signature, entry,
		strings.TrimSuffix(handOver(unreplaced), "return\n"), start, f.body)
}

func (g *generator) originalCall(f *function, arguments []string) string {
	name := g.qualified(f.object)
	if f.decl.Recv != nil {
		name, arguments = arguments[0]+"."+f.object.Name(), arguments[1:]
	}
	return name + "(" + strings.Join(arguments, ", ") + ")"
}

// tableDeclaration returns the copy of a variable. That of a marked table is two functions, for an element and for all.
func (g *generator) tableDeclaration(f *function, start string) string {
	table, isArray := f.object.Type().Underlying().(*types.Array)
	if f.kind != method || !isArray {
		return fmt.Sprintf("var %s = %s\n", f.copyName(), f.body)
	}
	if !f.isHidden() {
		start = fmt.Sprintf("if !_b.Reaches(%s) {\nreturn %s[_i]\n}\n", f.numberName(), g.qualified(f.object)) + start
	}
	return fmt.Sprintf("func %s(_b *_s.Board, _i int) %s {\n%s%sreturn (%s{})[_i]\n}\n\n"+
		"func %[1]s_all(_b *_s.Board) (all %[5]s) {\nfor i := range all {\nall[i] = %[1]s(_b, i)\n}\nreturn all\n}\n",
		f.copyName(), g.typeText(table.Elem()), start, f.body, g.typeText(table))
}

// qualifier gives the name by which the generated file knows a package, and has it imported.
func (g *generator) qualifier(pkg *types.Package) string {
	if pkg == g.packages["sim"] {
		return ""
	}
	g.imports[pkg.Path()] = pkg.Name()
	return pkg.Name()
}

func (g *generator) qualified(object types.Object) string {
	return strings.TrimPrefix(g.qualifier(object.Pkg())+"."+object.Name(), ".")
}

func (g *generator) typeText(t types.Type) string {
	return types.TypeString(types.Default(t), g.qualifier)
}
