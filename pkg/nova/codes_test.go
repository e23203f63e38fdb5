package nova_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/novarec/novarec/pkg/nova"
)

// codesIn returns the sorted first groups of a pattern's matches in text.
func codesIn(text, pattern string) (codes []nova.Code) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		codes = append(codes, nova.Code(match[1]))
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func declaredCodes(t *testing.T) []nova.Code { return codesIn(read(t, "codes.go"), `Code += "(\w+)"`) }

// documentedCodes maps the heading of each section of the manual's page to the codes in its table.
func documentedCodes(t *testing.T) map[string][]nova.Code {
	sections := map[string][]nova.Code{}
	_, page, _ := strings.Cut(read(t, "../../docs/inputs.md"), "\n## Problem codes")
	for _, section := range strings.Split(page, "\n### ")[1:] {
		heading, body, _ := strings.Cut(section, "\n")
		sections[heading] = codesIn(body, "(?m)^\\| `(\\w+)`")
	}
	return sections
}

func TestTheManualListsExactlyTheCodes(t *testing.T) {
	var documented []nova.Code
	for _, codes := range documentedCodes(t) {
		documented = append(documented, codes...)
	}
	declared := declaredCodes(t)
	for _, code := range declared {
		if !slices.Contains(documented, code) {
			t.Errorf("docs/inputs.md has no row for %s", code)
		}
	}
	for _, code := range documented {
		if !slices.Contains(declared, code) {
			t.Errorf("docs/inputs.md lists %s, which is no code", code)
		}
	}
}

func TestTheManualFilesEachCodeUnderItsStatus(t *testing.T) {
	sections := documentedCodes(t)
	for _, c := range damageTable() {
		found := false
		for heading, codes := range sections {
			found = found || strings.Contains(heading, "`"+string(c.status)+"`") && slices.Contains(codes, c.code)
		}
		if !found {
			t.Errorf("docs/inputs.md does not list %s under %s", c.code, c.status)
		}
	}
}
