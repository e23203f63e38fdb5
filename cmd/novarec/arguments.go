package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"
)

// flagsFirst moves the subcommand and then the flags before the file names. The
// library would take a flag after a name for another name.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	var flags, names []string
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		switch arg := rest[0]; {
		case arg == "--":
			names, rest = append(names, rest[1:]...), rest[:1]
		case len(arg) < 2 || arg[0] != '-':
			names = append(names, arg)
		case !takesValue(app, arg):
			flags = append(flags, arg)
		case len(rest) == 1:
			return nil, fmt.Errorf("%s needs a value", arg)
		default:
			flags, rest = append(flags, arg, rest[1]), rest[1:]
		}
	}
	if len(names) > 0 && names[0] == "help" {
		names, flags = names[1:], []string{"--help"}
	}
	switch {
	case len(names) == 0 && len(flags) == 0:
		return nil, fmt.Errorf("name a command: %s (see novarec --help)", strings.Join(commandNames(app), ", "))
	case len(names) == 0:
		return append(args[:1:1], flags...), nil
	case app.Command(names[0]) == nil:
		return nil, unknown("command", names[0], commandNames(app))
	case slices.Contains(flags, "--help") || slices.Contains(flags, "-h"):
		return []string{args[0], names[0], "--help"}, nil
	}
	reordered := slices.Concat(args[:1], names[:1], flags, []string{"--"}, names[1:])
	return reordered, checkFlags(app.Command(names[0]), flags)
}

// checkFlags says what the library leaves out: which flag was meant, and what a flag takes.
// It also refuses a second value for a flag that takes one, since the library would silently keep the last.
func checkFlags(command *cli.Command, args []string) error {
	given := map[cli.Flag]bool{}
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(args[i], "=")
		flag := flagNamed(command, name)
		switch {
		case flag == nil:
			names := []string{"help"}
			for _, flag := range command.VisibleFlags() {
				names = append(names, flag.Names()[0])
			}
			return unknown("flag", strings.TrimLeft(name, "-"), names)
		case isSwitch(flag):
			continue
		case given[flag] && !repeats(flag):
			return fmt.Errorf("--%s is given twice, and takes only one value", flag.Names()[0])
		case !hasValue:
			i++
			value = args[i]
		}
		given[flag] = true
		if kind := missedKind(flag, value); kind != "" {
			return fmt.Errorf("--%s: %q is no %s", flag.Names()[0], value, kind)
		}
	}
	return nil
}

// missedKind names what the flag takes, if the value is something else.
func missedKind(flag cli.Flag, value string) string {
	switch flag.(type) {
	case *cli.DurationFlag:
		if _, err := time.ParseDuration(value); err != nil {
			return "duration, such as 5s or 2m"
		}
	case *cli.IntFlag:
		if _, err := strconv.Atoi(value); err != nil {
			return "whole number"
		}
	}
	return ""
}

// flagNamed returns nil if the command has no such flag.
func flagNamed(command *cli.Command, arg string) cli.Flag {
	for _, flag := range command.Flags {
		if slices.Contains(flag.Names(), strings.TrimLeft(arg, "-")) {
			return flag
		}
	}
	return nil
}

func isSwitch(flag cli.Flag) bool {
	_, is := flag.(*cli.BoolFlag)
	return is
}

func repeats(flag cli.Flag) bool {
	slice, is := flag.(cli.DocGenerationSliceFlag)
	return is && slice.IsSliceFlag()
}

func takesValue(app *cli.App, arg string) bool {
	for _, command := range app.Commands {
		if flag := flagNamed(command, arg); flag != nil {
			return !isSwitch(flag)
		}
	}
	return false
}

func commandNames(app *cli.App) (names []string) {
	for _, command := range app.VisibleCommands() {
		names = append(names, command.Name)
	}
	return names
}
