package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const gamePath = "github.com/novarec/novarec/internal/game/"

// plainPackages hold the plain code. Each imports only those before it.
var plainPackages = []string{"fix", "rules", "state", "sim"}

// A source is the plain packages, parsed and type-checked.
type source struct {
	positions *token.FileSet
	info      *types.Info
	packages  map[string]*types.Package
	files     []*file
	fileOf    map[*token.File]*file
}

type file struct {
	*ast.File
	name string
	// text has blanks in place of the comments.
	text []byte
	// marks is indexed by the line that follows them.
	marks map[int]marks
}

// marks holds what follows each //game:VERB of one comment, by verb.
type marks map[string][]string

func (m marks) has(verb string) bool { return m[verb] != nil }

// load reads the files through a function, so that a test can change one.
func load(folder string, read func(name string) ([]byte, error)) (*source, error) {
	s := &source{
		positions: token.NewFileSet(), packages: map[string]*types.Package{}, fileOf: map[*token.File]*file{},
		info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
			Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		},
	}
	trees := map[string][]*ast.File{}
	for _, pkg := range plainPackages {
		names, _ := filepath.Glob(filepath.Join(folder, pkg, "*.go")) // the pattern is well-formed
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			f, err := s.parse(name, read)
			if err != nil {
				return nil, err
			}
			trees[pkg] = append(trees[pkg], f.File)
		}
	}
	others, err := s.compiledImports(folder)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: importerFunc(func(path string) (*types.Package, error) {
		if own := s.packages[strings.TrimPrefix(path, gamePath)]; own != nil {
			return own, nil
		}
		return others.Import(path)
	})}
	for _, pkg := range plainPackages {
		if s.packages[pkg], err = config.Check(gamePath+pkg, s.positions, trees[pkg], s.info); err != nil {
			return nil, err
		}
	}
	return s, nil
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// parse reads the empty form in place of the generated one.
func (s *source) parse(name string, read func(string) ([]byte, error)) (*file, error) {
	text, err := read(name)
	if strings.HasSuffix(filepath.ToSlash(name), codeFile) {
		text, err = (&generator{}).code()
	}
	if err != nil {
		return nil, err
	}
	tree, err := parser.ParseFile(s.positions, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	f := &file{File: tree, name: filepath.Base(name), text: text, marks: map[int]marks{}}
	for _, group := range tree.Comments {
		found := marks{}
		for _, comment := range group.List {
			if mark, isMark := strings.CutPrefix(comment.Text, "//game:"); isMark {
				verb, rest, _ := strings.Cut(mark, " ")
				found[verb] = append(found[verb], strings.TrimSpace(rest))
			}
			copy(text[comment.Pos()-tree.FileStart:], bytes.Repeat([]byte(" "), len(comment.Text)))
		}
		for verb := range found {
			if !slices.Contains([]string{"method", "inline", "upkeep", "rule", "replaces"}, verb) {
				return nil, fmt.Errorf("%s: there is no mark //game:%s", s.positions.Position(group.Pos()), verb)
			}
		}
		f.marks[s.positions.Position(group.End()).Line+1] = found
	}
	s.files, s.fileOf[s.positions.File(tree.Pos())] = append(s.files, f), f
	return f, nil
}

// compiledImports returns an importer for the packages that hold no plain code, from the build cache.
func (s *source) compiledImports(folder string) (types.Importer, error) {
	arguments := []string{"list", "-export", "-f", "{{.ImportPath}}={{.Export}}"}
	for _, f := range s.files {
		for _, spec := range f.Imports {
			path := strings.Trim(spec.Path.Value, `"`)
			isPlain := slices.Contains(plainPackages, strings.TrimPrefix(path, gamePath))
			if !isPlain && !slices.Contains(arguments, path) {
				arguments = append(arguments, path)
			}
		}
	}
	list := exec.Command("go", arguments...)
	list.Dir, list.Stderr = folder, os.Stderr
	listed, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list cannot compile the imports: %w", err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(listed)) {
		path, export, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[path] = export
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	return importer.ForCompiler(s.positions, "gc", open), nil
}

func (s *source) fileAt(at token.Pos) *file { return s.fileOf[s.positions.File(at)] }

// marksAt returns the marks above the line of a position. Other packages than the plain ones have none.
func (s *source) marksAt(at token.Pos) marks {
	if f := s.fileAt(at); f != nil {
		return f.marks[s.positions.Position(at).Line]
	}
	return nil
}

func (s *source) text(from, to token.Pos) string {
	f := s.fileAt(from)
	return string(f.text[from-f.FileStart : to-f.FileStart])
}

// named returns the declared type that t is or points to, or nil.
func named(t types.Type) *types.TypeName {
	if pointer, isPointer := types.Unalias(t).(*types.Pointer); isPointer {
		t = pointer.Elem()
	}
	if declared, isDeclared := types.Unalias(t).(*types.Named); isDeclared && declared.Obj().Pkg() != nil {
		return declared.Obj()
	}
	return nil
}

// typeName gives a declared type as "state.Cell", and any other as "".
func typeName(t types.Type) string {
	if declared := named(t); declared != nil {
		return declared.Pkg().Name() + "." + declared.Name()
	}
	return ""
}

func isPointer(t types.Type) bool {
	_, is := t.Underlying().(*types.Pointer)
	return is
}

func fieldsOf(t types.Type) *types.Struct {
	if pointer, is := t.Underlying().(*types.Pointer); is {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}
