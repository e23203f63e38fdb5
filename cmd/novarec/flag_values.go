package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/format/enum"
	"github.com/novarec/novarec/internal/output/table"
	"github.com/novarec/novarec/internal/play/words"
	"github.com/novarec/novarec/pkg/nova"
)

// flagValues reads a command's flags. It keeps the first error, so that a command needs to check only once.
type flagValues struct {
	*cli.Context
	err error
}

// fail takes nil for no error.
func (f *flagValues) fail(err error) { f.err = cmp.Or(f.err, err) }

// tick returns nil if the flag is not set.
func (f *flagValues) tick(name string) *nova.Tick {
	if !f.IsSet(name) {
		return nil
	}
	tick, err := nova.ParseTick(f.String(name))
	if err != nil {
		f.fail(fmt.Errorf("--%s: %w", name, err))
	}
	return &tick
}

func (f *flagValues) entities(name string) []table.Entity {
	entities, err := table.ParseEntities(f.StringSlice(name))
	if err != nil {
		f.fail(fmt.Errorf("--%s: %w", name, err))
	}
	return entities
}

// jobs reads the value of [jobsFlag].
func (f *flagValues) jobs() int {
	if f.Int("jobs") < 1 {
		f.fail(errors.New("--jobs must be 1 or more"))
	}
	return f.Int("jobs")
}

// numbers reads a list of decimal numbers up to a limit. Each may begin with "#".
func numbers[T ~uint8 | ~uint32](f *flagValues, name string, limit uint64) (list []T) {
	for _, text := range f.StringSlice(name) {
		n, err := strconv.ParseUint(strings.TrimPrefix(text, "#"), 10, 64)
		if err != nil || n > limit {
			f.fail(fmt.Errorf("--%s: %q is not a number from 0 to %d", name, text, limit))
		}
		list = append(list, T(n))
	}
	return list
}

// chosen reads a list of choices by their names.
func chosen[T any](f *flagValues, name string, choices []T) (list []T) {
	for _, word := range f.StringSlice(name) {
		list = append(list, choose(f, name, word, choices))
	}
	return list
}

// choose finds the choice that a word names, whatever its case, dashes and underscores.
// If there is none, it fails and returns the first.
func choose[T any](f *flagValues, what, word string, choices []T) T {
	plain, names := strings.NewReplacer("_", "", "-", "").Replace, words.Names(choices)
	at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(plain(name), plain(word)) })
	if at < 0 {
		f.fail(unknown(what, word, names))
		return choices[0]
	}
	return choices[at]
}

func unknown(what, word string, choices []string) error {
	if nearest, found := enum.Nearest(word, choices); found {
		return fmt.Errorf("unknown %s %q. Did you mean %q?", what, word, nearest)
	}
	return fmt.Errorf("unknown %s %q: choose from %s", what, word, strings.Join(choices, ", "))
}

// enumerate lists the values from first to last.
func enumerate[T ~uint8 | ~uint16](first, last T) (values []T) {
	for value := first; value <= last; value++ {
		values = append(values, value)
	}
	return values
}
