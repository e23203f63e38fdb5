package main

import (
	"fmt"

	"github.com/urfave/cli/v2"
)

// manualCommand serves make: it prints the man page, or docs/commands.md.
func manualCommand() *cli.Command {
	return &cli.Command{
		Name: "manual", Hidden: true, Action: manual,
		Flags: []cli.Flag{switchFlag("markdown", "print the command reference")},
	}
}

func manual(c *cli.Context) error {
	if !c.Bool("markdown") {
		// The library's man page shows a command's usage text, and not its description.
		for _, command := range c.App.VisibleCommands() {
			command.UsageText = usageOf(command) + "\n\n" + command.Description
		}
		page, err := c.App.ToManWithSection(1)
		if err == nil {
			_, err = fmt.Fprint(c.App.Writer, page)
		}
		return err
	}
	fmt.Fprint(c.App.Writer, "# Commands\n\n")
	fmt.Fprintln(c.App.Writer, "This is what `novarec COMMAND --help` prints. `make docs` writes this page.")
	for _, command := range c.App.VisibleCommands() {
		fmt.Fprintf(c.App.Writer, "\n## %s\n\n```text\n", command.Name)
		if err := newApp(&session{}).Run([]string{"novarec", command.Name, "--help"}); err != nil {
			return err
		}
		fmt.Fprintln(c.App.Writer, "```")
	}
	return nil
}
