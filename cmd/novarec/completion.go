package main

import (
	"embed"
	"errors"
	"maps"
	"slices"
	"strings"
	"text/template"

	"github.com/urfave/cli/v2"
)

//go:embed completion
var completionScripts embed.FS

var shells = []string{"bash", "zsh", "fish", "powershell"}

func completionCommand(s *session) *cli.Command {
	return &cli.Command{
		Name: "completion", ArgsUsage: strings.Join(shells, "|"), Action: s.completion,
		Usage: "print a script that completes commands, flags and their values",
		Description: `Load it from your shell's start-up file.

Examples:
   source <(novarec completion bash)
   source <(novarec completion zsh)
   novarec completion fish | source
   novarec completion powershell | Out-String | Invoke-Expression`,
	}
}

func (s *session) completion(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New("name a shell: " + strings.Join(shells, ", "))
	}
	flags := &flagValues{Context: c}
	shell := choose(flags, "shell", c.Args().First(), shells)
	if flags.err != nil {
		return flags.err
	}
	functions := template.FuncMap{"join": strings.Join}
	script, err := template.New(shell).Funcs(functions).ParseFS(completionScripts, "completion/"+shell)
	if err != nil {
		return err
	}
	return script.Execute(c.App.Writer, s.completionsOf(c.App))
}

// completions is what the scripts' templates are given.
type completions struct {
	Commands []string
	// Flags is by command.
	Flags  map[string][]string
	Values []*valueCompletion
}

// A valueCompletion offers the same choices in several places.
type valueCompletion struct {
	// A place is a command and the word before the value, as in "dump:--table".
	Places []string
	// Flag has no dashes, and is empty for a command's argument.
	Flag    string
	Choices []string
	// IsList reports that several values may be given, with commas.
	IsList bool
}

// IsOpen reports that a choice is only the start of a value, so that no space may follow it.
func (v *valueCompletion) IsOpen() bool { return strings.HasSuffix(v.Choices[0], "=") }

func (s *session) completionsOf(app *cli.App) *completions {
	all := &completions{Commands: commandNames(app), Flags: map[string][]string{}}
	all.Values = []*valueCompletion{{Places: []string{"completion:completion"}, Choices: shells}}
	shared := playingChoices()
	for _, command := range app.VisibleCommands() {
		choices := maps.Clone(shared)
		maps.Copy(choices, s.choices[command.Name])
		for _, name := range command.Names() {
			for _, flag := range command.VisibleFlags() {
				all.add(name, flag, choices[flag.Names()[0]])
			}
		}
	}
	return all
}

func (all *completions) add(command string, flag cli.Flag, choices []string) {
	name := flag.Names()[0]
	all.Flags[command] = append(all.Flags[command], "--"+name)
	if len(choices) == 0 {
		return
	}
	at := slices.IndexFunc(all.Values, func(v *valueCompletion) bool {
		return v.Flag == name && slices.Equal(v.Choices, choices)
	})
	if at < 0 {
		at = len(all.Values)
		all.Values = append(all.Values, &valueCompletion{Flag: name, Choices: choices, IsList: repeats(flag)})
	}
	all.Values[at].Places = append(all.Values[at].Places, command+":--"+name)
}
