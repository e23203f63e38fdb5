package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"
)

// manualCommand prints the man page, for make dist.
func manualCommand() *cli.Command { return &cli.Command{Name: "manual", Hidden: true, Action: manual} }

func manual(c *cli.Context) error {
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
