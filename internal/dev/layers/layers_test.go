// Package layers_test holds the direction of the imports between the module's packages.
package layers_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/novarec/novarec/"

// layers runs from the top down. A package may import those of its own layer and of the layers below.
// A folder stands for all the packages in it.
var layers = [][]string{
	// What serves only tests and maintainers is above the product, so that the product cannot import it.
	{"internal/dev"},
	{"cmd/novarec"},
	{"internal/output"},
	{"pkg/diff", "pkg/triage", "pkg/verify", "internal/cause"},
	{"pkg/playback", "internal/play"},
	{"internal/game"},
	{"internal/files"},
	{
		"internal/format", "pkg/recording", "pkg/novarec2", "pkg/diagnostic", "pkg/replayfile", "pkg/snapshot",
		"pkg/fingerprint", "pkg/command", "pkg/nova",
	},
}

// barred lists the imports that point down, and are still not allowed.
var barred = map[string][]string{
	// It formats what it is given, and decides nothing.
	"internal/output/render": {"internal/game/rules", "internal/game/sim", "internal/game/state"},
}

func layerOf(pkg string) int {
	holds := func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") }
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.ContainsFunc(layer, holds) })
}

// moduleImports maps each package to those of the module that it imports on any platform, tests aside.
func moduleImports(t *testing.T) map[string][]string {
	root, imports := os.DirFS("../../.."), map[string][]string{}
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Base(name) == "node_modules" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		list := imports[path.Dir(name)]
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			if ours && !slices.Contains(list, imported) {
				list = append(list, imported)
			}
		}
		imports[path.Dir(name)] = list
		return nil
	})
	if err != nil || len(imports["cmd/novarec"]) == 0 {
		t.Fatalf("the module's source cannot be read: %v", err)
	}
	return imports
}

func TestImportsPointDown(t *testing.T) {
	for pkg, imports := range moduleImports(t) {
		if layerOf(pkg) < 0 {
			t.Errorf("%s has no place in the table of layers", pkg)
			continue
		}
		for _, imported := range imports {
			if layer := layerOf(imported); layer >= 0 && layer < layerOf(pkg) {
				t.Errorf("%s imports %s, which is in a higher layer", pkg, imported)
			}
			if slices.Contains(barred[pkg], imported) {
				t.Errorf("%s may not import %s", pkg, imported)
			}
		}
	}
}
