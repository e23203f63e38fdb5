package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"

	"github.com/novarec/novarec/pkg/nova"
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
	return reordered, checkRepeats(app.Command(names[0]), flags)
}

// checkRepeats refuses a second value for a flag that takes one. The library would silently keep the last.
func checkRepeats(command *cli.Command, args []string) error {
	given := map[cli.Flag]bool{}
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(args[i], "=")
		flag := flagNamed(command, name)
		if flag == nil || isSwitch(flag) {
			continue
		}
		if given[flag] && !repeats(flag) {
			return fmt.Errorf("--%s is given twice, and takes only one value", flag.Names()[0])
		}
		given[flag] = true
		if !hasValue {
			i++
		}
	}
	return nil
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

// explainFlagError says what the flag package's errors leave out: what a flag takes, or which one was meant.
func explainFlagError(command *cli.Command, err error) error {
	if name, isUnknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); isUnknown {
		var names []string
		for _, flag := range command.VisibleFlags() {
			names = append(names, flag.Names()[0])
		}
		return unknown("flag", name, names)
	}
	var value, name string
	if n, _ := fmt.Sscanf(err.Error(), "invalid value %q for flag %s", &value, &name); n < 2 {
		return err
	}
	switch flag := flagNamed(command, strings.TrimSuffix(name, ":")).(type) {
	case *cli.DurationFlag:
		return fmt.Errorf("--%s: %q is no duration, such as 5s or 2m", flag.Name, value)
	case *cli.IntFlag:
		return fmt.Errorf("--%s: %q is no whole number", flag.Name, value)
	default:
		return err
	}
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

// choose finds a word among the choices, whatever its case, dashes and underscores.
func choose(what, word string, choices []string) (int, error) {
	plain := strings.NewReplacer("_", "", "-", "").Replace
	at := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(plain(choice), plain(word)) })
	if at < 0 {
		return 0, unknown(what, word, choices)
	}
	return at, nil
}

func unknown(what, word string, choices []string) error {
	const alike = 0.75
	likeness := func(choice string) float64 {
		return smetrics.JaroWinkler(strings.ToLower(word), strings.ToLower(choice), 0.7, 4)
	}
	nearest := slices.MaxFunc(choices, func(a, b string) int { return int(1000 * (likeness(a) - likeness(b))) })
	if likeness(nearest) >= alike {
		return fmt.Errorf("unknown %s %q. Did you mean %q?", what, word, nearest)
	}
	return fmt.Errorf("unknown %s %q: choose from %s", what, word, strings.Join(choices, ", "))
}

// tickFlag returns nil if the flag is not set.
func tickFlag(c *cli.Context, name string) (*nova.Tick, error) {
	if !c.IsSet(name) {
		return nil, nil
	}
	tick, err := nova.ParseTick(c.String(name))
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", name, err)
	}
	return &tick, nil
}

// numbersFlag reads a list of decimal numbers up to a limit. An entity may be written "#17".
func numbersFlag[T ~uint8 | ~uint32](c *cli.Context, name string, limit uint64) (numbers []T, err error) {
	for _, text := range c.StringSlice(name) {
		n, err := strconv.ParseUint(strings.TrimPrefix(text, "#"), 10, 64)
		if err != nil || n > limit {
			return nil, fmt.Errorf("--%s: %q is not a number from 0 to %d", name, text, limit)
		}
		numbers = append(numbers, T(n))
	}
	return numbers, nil
}

// namesOf lists the names of the values 1 to last.
func namesOf[T interface {
	~uint16
	fmt.Stringer
}](last T) (names []string) {
	for value := T(1); value <= last; value++ {
		names = append(names, value.String())
	}
	return names
}

// namesFlag reads a list of values by their names in [namesOf].
func namesFlag[T ~uint16](c *cli.Context, name string, names []string) (values []T, err error) {
	for _, text := range c.StringSlice(name) {
		at, err := choose(name, text, names)
		if err != nil {
			return nil, err
		}
		values = append(values, T(at+1))
	}
	return values, nil
}
