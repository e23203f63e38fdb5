package main

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/novarec/novarec/internal/output/render"
)

func TestHelpFitsEightyColumns(t *testing.T) {
	var help strings.Builder
	for _, name := range append(commandNames(newApp(&session{})), "--help") {
		app := newApp(&session{})
		app.Writer = &help
		if err := app.Run([]string{"novarec", name, "--help"}); err != nil {
			t.Fatal(err)
		}
	}
	if !strings.Contains(help.String(), "--skip-partial") {
		t.Fatalf("this is no help: %q", &help)
	}
	for line := range strings.SplitSeq(help.String(), "\n") {
		if utf8.RuneCountInString(line) > render.HelpColumns {
			t.Errorf("too long: %s", line)
		}
	}
}
