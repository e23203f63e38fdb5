package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")

// TestTheDocsShowRealOutput runs every console block. A line of three dots stands for any lines.
func TestTheDocsShowRealOutput(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		folder := t.TempDir()
		if err != nil || os.CopyFS(filepath.Join(folder, "testdata"), os.DirFS("../../testdata")) != nil {
			t.Fatal("cannot set up", page, err)
		}
		blocks := consoleBlock.FindAllStringSubmatch(string(text), -1)
		if len(blocks) == 0 && filepath.Base(page) == "README.md" {
			t.Error("the README has no example")
		}
		for _, block := range blocks {
			for _, example := range strings.Split("\n"+block[1], "\n$ ")[1:] {
				line, want, _ := strings.Cut(example, "\n")
				words := strings.Fields(strings.Replace(line, "go run ./cmd/novarec", "novarec", 1))
				command := exec.CommandContext(t.Context(), words[0], words[1:]...)
				command.Dir, command.Env = folder, append(os.Environ(), "COLUMNS=")
				got, _ := command.CombinedOutput()
				literal := regexp.QuoteMeta(strings.TrimRight(want, "\n") + "\n")
				pattern := strings.ReplaceAll(literal, `\.\.\.`+"\n", `(?s:.*)`)
				if !regexp.MustCompile("^" + pattern + "$").Match(got) {
					t.Errorf("%s: %s prints:\n%s", page, line, got)
				}
			}
		}
	}
}

func TestTheCommandReferenceIsCurrent(t *testing.T) {
	got, err := exec.CommandContext(t.Context(), "novarec", "manual", "--markdown").Output()
	if stored, _ := os.ReadFile("../../docs/commands.md"); err != nil || string(got) != string(stored) {
		t.Errorf("docs/commands.md is out of date (%v): run make docs", err)
	}
}
