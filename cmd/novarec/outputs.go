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

// output claims the file that a flag names, and returns nil if it names none. If
// that file is standard output, the report moves to standard error.
func (s *session) output(c *cli.Context, flag string) (*files.Output, error) {
	return s.claim(c.Path(flag), s.outputs.File)
}

// pageOutput is output for an HTML page.
func (s *session) pageOutput(c *cli.Context, flag string) (*files.Output, error) {
	return s.claim(c.Path(flag), s.outputs.Page)
}

func (s *session) claim(path string, claim func(string) (*files.Output, error)) (*files.Output, error) {
	if path == "" {
		return nil, nil
	}
	output, err := claim(path)
	if err == nil && output.IsStdout() {
		s.notes.Format = s.out.Format
		s.out = s.notes
	}
	return output, err
}

var errNoOutput = errors.New("name the new file with -o OUT")

// requiredOutput claims the file of [outputFlag].
func (s *session) requiredOutput(c *cli.Context) (*files.Output, error) {
	if c.Path("output") == "" {
		return nil, errNoOutput
	}
	return s.output(c, "output")
}

// outputFolder claims the folder that a flag names, and returns nil if it names none.
func (s *session) outputFolder(c *cli.Context, flag string) (*files.OutputFolder, error) {
	if c.Path(flag) == "" {
		return nil, nil
	}
	return s.outputs.Folder(c.Path(flag))
}
