package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/output/render"
)

// manualCommand serves make: it prints the man page, or docs/commands.md.
func manualCommand() *cli.Command {
	return &cli.Command{
		Name: "manual", Hidden: true, Action: manual,
		Flags: []cli.Flag{switchFlag("markdown", "print the command reference")},
	}
}

func manual(c *cli.Context) error {
	if c.Bool("markdown") {
		commandReference(c.App)
		return nil
	}
	app, hasManPage := any(c.App).(interface{ ToManWithSection(int) (string, error) })
	if !hasManPage {
		return errors.New("the man page needs a build without the tag urfave_cli_no_docs")
	}
	// The library's man page shows a command's usage text, and not its description.
	for _, command := range c.App.VisibleCommands() {
		command.UsageText = usageOf(command) + "\n\n" + command.Description
	}
	page, err := app.ToManWithSection(1)
	if err == nil {
		_, err = fmt.Fprint(c.App.Writer, page)
	}
	return err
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
