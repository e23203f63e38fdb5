package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/novarec/novarec/internal/files"
)

// forceFlag belongs on every command that writes a file.
func forceFlag() cli.Flag {
	return switchFlag("force", "replace the file at OUT, unless it is an input")
}

// outputFlag is -o, for a command whose result is one file.
func outputFlag() cli.Flag {
	return &cli.PathFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `OUT`"}
}

// claimed claims the path that a flag names, by a method of [files.Outputs]. It is nil if the flag names none.
func claimed[T any](f *flagValues, flag string, claim func(path string) (*T, error)) *T {
	if f.Path(flag) == "" {
		return nil
	}
	output, err := claim(f.Path(flag))
	f.fail(err)
	return output
}

// output is [claimed] for a file. If that is standard output, the report moves to standard error.
func (s *session) output(flag string, claim func(string) (*files.Output, error)) *files.Output {
	output := claimed(s.flags, flag, claim)
	if output != nil && output.IsStdout() {
		s.notes.Format = s.out.Format
		s.out = s.notes
	}
	return output
}

// requiredOutput claims the file of [outputFlag].
func (s *session) requiredOutput(claim func(string) (*files.Output, error)) *files.Output {
	if s.flags.Path("output") == "" {
		s.flags.fail(errors.New("name the new file with -o OUT"))
	}
	return s.output("output", claim)
}
