package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/output/render"
)

var updateReference = flag.Bool("update-reference", false, "write docs/commands.md anew")

func TestTheCommandReferenceIsCurrent(t *testing.T) {
	const page = "../../docs/commands.md"
	var text strings.Builder
	app := newApp(&session{})
	app.Writer = &text
	app.Setup()
	commandReference(app)
	if *updateReference {
		if err := os.WriteFile(page, []byte(text.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(page); string(stored) != text.String() {
		t.Errorf("docs/commands.md is out of date (%v): run make docs", err)
	}
}

// commandReference prints each command's help. A flag that many commands share is described once, at the top.
func commandReference(app *cli.App) {
	const manyCommands = 5
	var shared []cli.Flag
	uses := map[string]int{}
	for _, command := range app.VisibleCommands() {
		for _, flag := range command.VisibleFlags() {
			uses[flag.String()]++
			if uses[flag.String()] == manyCommands {
				shared = append(shared, flag)
			}
		}
	}
	fmt.Fprint(app.Writer, "# Commands\n\n`novarec COMMAND --help` prints the same. `make docs` writes this page.\n")
	section := func(title string, content func(*render.Printer)) {
		fmt.Fprintf(app.Writer, "\n## %s\n\n```text\n%s```\n", title, render.Text(render.HelpColumns, content))
	}
	section("Shared options", func(p *render.Printer) { p.HelpList("OPTIONS", flagRows(shared)) })
	for _, command := range app.VisibleCommands() {
		var own []cli.Flag
		var names []string
		for _, flag := range command.VisibleFlags() {
			if uses[flag.String()] >= manyCommands {
				names = append(names, "--"+flag.Names()[0])
			} else {
				own = append(own, flag)
			}
		}
		section(command.Name, func(p *render.Printer) {
			commandHelp(p, command, own)
			if names != nil {
				p.HelpSection("SHARED OPTIONS", strings.Join(names, ", "))
			}
		})
	}
}
