package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

var (
	markdownLink    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchors    = regexp.MustCompile(`[^\w -]`)
)

func anchorsOf(page []byte) (anchors []string) {
	for _, heading := range markdownHeading.FindAllStringSubmatch(string(page), -1) {
		words := notInAnchors.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range markdownLink.FindAllStringSubmatch(string(text), -1) {
			file, anchor := cmp.Or(link[1], filepath.Base(page)), link[2]
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), file))
			if err != nil || anchor != "" && !slices.Contains(anchorsOf(target), anchor) {
				t.Errorf("%s links to %s#%s, which is not there", page, file, anchor)
			}
		}
	}
}
