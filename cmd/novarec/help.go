package main

import (
	"cmp"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/output/render"
)

// printHelp replaces the library's templates, which cannot wrap a column.
func printHelp(w io.Writer, _ string, subject any) {
	p := render.New(w, render.Table, false)
	p.Columns = render.HelpColumns
	switch subject := subject.(type) {
	case *cli.App:
		p.HelpSection("NAME", subject.Name+" - "+subject.Usage)
		p.HelpSection("USAGE", subject.UsageText)
		p.HelpSection("DESCRIPTION", subject.Description)
		var rows [][]string
		for _, command := range subject.VisibleCommands() {
			rows = append(rows, []string{strings.Join(command.Names(), ", "), command.Usage})
		}
		p.HelpList("COMMANDS", rows)
		p.HelpList("GLOBAL OPTIONS", flagRows(subject.VisibleFlags()))
	case *cli.Command:
		p.HelpSection("NAME", subject.HelpName+" - "+subject.Usage)
		p.HelpSection("USAGE", cmp.Or(subject.UsageText, usageOf(subject)))
		p.HelpSection("DESCRIPTION", subject.Description)
		p.HelpList("OPTIONS", flagRows(subject.VisibleFlags()))
	}
	_ = p.Flush() // the library's own printer reports nothing either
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
