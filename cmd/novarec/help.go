package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/output/render"
)

// printHelp replaces the library's templates, which cannot wrap a column.
func printHelp(w io.Writer, _ string, subject any) {
	fmt.Fprint(w, render.Text(render.HelpColumns, func(p *render.Printer) {
		switch subject := subject.(type) {
		case *cli.App:
			appHelp(p, subject)
		case *cli.Command:
			commandHelp(p, subject, subject.VisibleFlags())
		}
	}))
}

func appHelp(p *render.Printer, app *cli.App) {
	p.HelpSection("NAME", app.Name+" - "+app.Usage)
	p.HelpSection("USAGE", app.UsageText)
	p.HelpSection("DESCRIPTION", app.Description)
	var rows [][]string
	for _, command := range app.VisibleCommands() {
		rows = append(rows, []string{command.Name, command.Usage})
	}
	p.HelpList("COMMANDS", rows)
	p.HelpList("GLOBAL OPTIONS", flagRows(app.VisibleFlags()))
}

func commandHelp(p *render.Printer, command *cli.Command, flags []cli.Flag) {
	p.HelpSection("NAME", command.HelpName+" - "+command.Usage)
	p.HelpSection("USAGE", cmp.Or(command.UsageText, usageOf(command)))
	p.HelpSection("DESCRIPTION", command.Description)
	if len(flags) > 0 {
		p.HelpList("OPTIONS", flagRows(flags))
	}
}

func usageOf(command *cli.Command) string {
	return strings.TrimSpace(command.HelpName + " [options] " + command.ArgsUsage)
}

func flagRows(flags []cli.Flag) (rows [][]string) {
	for _, flag := range flags {
		names, usage, _ := strings.Cut(flag.String(), "\t")
		// The library shows a flag that repeats as "--slot N [ --slot N ]".
		names, _, _ = strings.Cut(names, " [ ")
		rows = append(rows, []string{names, usage})
	}
	return rows
}
