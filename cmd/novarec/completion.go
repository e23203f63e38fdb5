package main

import (
	"embed"
	"errors"
	"strings"
	"text/template"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/table"
)

//go:embed completion
var completionScripts embed.FS

var shells = []string{"bash", "zsh", "fish", "powershell"}

func completionCommand() *cli.Command {
	return &cli.Command{
		Name: "completion", ArgsUsage: strings.Join(shells, "|"), Action: completion,
		Usage: "print a script that completes commands, flags and their values",
		Description: `Load it from your shell's start-up file.

Examples:
   source <(novarec completion bash)
   source <(novarec completion zsh)
   novarec completion fish | source
   novarec completion powershell | Out-String | Invoke-Expression`,
	}
}

func completion(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New("name a shell: " + strings.Join(shells, ", "))
	}
	shell, err := choose("shell", c.Args().First(), shells)
	if err != nil {
		return err
	}
	flags := map[string][]string{}
	for _, command := range c.App.VisibleCommands() {
		for _, name := range command.Names() {
			for _, flag := range command.VisibleFlags() {
				flags[name] = append(flags[name], "--"+flag.Names()[0])
			}
		}
	}
	script, err := template.New(shells[shell]).Funcs(template.FuncMap{"join": strings.Join}).ParseFS(completionScripts, "completion/"+shells[shell])
	if err != nil {
		return err
	}
	return script.Execute(c.App.Writer, struct {
		Commands []string
		// Flags is by command, and Values by the word that they follow.
		Flags, Values map[string][]string
	}{commandNames(c.App), flags, map[string][]string{
		"--table": table.Names(), "--kind": kindNames, "--result": resultNames, "--format": dumpFormats, "--color": colourChoices, "completion": shells,
	}})
}
