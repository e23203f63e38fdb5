package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/format/enum"
	"github.com/novarec/novarec/pkg/nova"
)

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
	if nearest, found := enum.Nearest(word, choices); found {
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
