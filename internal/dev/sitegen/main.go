// Sitegen writes the generated form of the simulation: a copy of each plain function in which
// small edits can be switched on, the table of those sites, and the table of the game's places.
//
// It never reads its own output, so it also runs when that is stale. With -empty it writes
// a form with no functions, which compiles whatever the plain source is.
//
// It starts at the plain forms in the table of steps, and follows their calls. Comments in the source steer it:
//
//	//game:method Class.Method [part]
//
// gives the place in the game of a function, a table, a statement or a field of the rules. It may be repeated.
// A function or table with this mark gets one set of sites, unless it is in a _fast.go or _variants.go file.
//
//	//game:inline
//
// marks a helper that the game writes out in each caller. Each call gets its own sites, with the caller's place.
//
//	//game:upkeep
//
// marks a file, type, field, function or statement that is ours and no rule of the game. It gets no sites,
// and such a function is not copied, so the plain functions that it calls run unchanged.
//
//	//game:rule system.name sentence
//
// names the site of a statement or condition, which --rule system.name=off then leaves out.
//
//	//game:replaces type.function if condition
//
// makes a function stand in for another under the rules r for which the condition holds.
// It has the same parameters, and may take r before them. Its own calls of the other are not replaced.
//
// In a copy, anything named Plain is true. That turns off the shortcuts within plain functions.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The outputs, below internal/game.
const (
	codeFile   = "sim/varied_generated.go"
	sitesFile  = "sites/table_generated.tsv"
	placesFile = "places/table_generated.tsv"
)

func main() {
	isEmpty := flag.Bool("empty", false, "write a form with no functions")
	flag.Parse()
	if err := run(*isEmpty); err != nil {
		fmt.Fprintln(os.Stderr, "sitegen:", err)
		os.Exit(1)
	}
}

func run(isEmpty bool) error {
	folder, err := gameFolder()
	if err != nil {
		return err
	}
	g := &generator{}
	if !isEmpty {
		if g, err = generate(folder, os.ReadFile); err != nil {
			return err
		}
	}
	outputs, err := g.outputs()
	if err != nil {
		return err
	}
	for name, content := range outputs {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			return err
		}
	}
	if len(g.problems) > 0 {
		return fmt.Errorf("the output is written, but incomplete:\n%s", strings.Join(g.problems, "\n"))
	}
	return nil
}

func gameFolder() (string, error) {
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", fmt.Errorf("go list cannot find the module: %w", err)
	}
	return filepath.Join(strings.TrimSpace(string(root)), "internal", "game"), nil
}
