package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novarec/novarec/internal/play/words"
)

// This file has the parts of an account, and the helpers that fill them.

// A Section is one titled part of an account. Its content comes in the order of the fields.
type Section struct {
	Kind       SectionKind
	Title      string
	Paragraphs []string
	Header     []string
	Rows       [][]string
	// Lines are commands or file names, which must not be wrapped.
	Lines []string
}

// A SectionKind says what part a section plays.
type SectionKind int

// The kinds of section.
const (
	// A Detail bears the conclusion out.
	Detail SectionKind = iota
	// A Conclusion is something to act on.
	Conclusion
	// Differences has the columns field, subject, expected and actual.
	Differences
)

func row(cells ...any) []string { return words.Names(cells) }

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func withoutEmpty(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func firstFew[T any](list []T, most int) []T { return slices.Clip(list[:min(len(list), most)]) }

// andMore gives "a, b and 3 more".
func andMore(names []string, most int) string {
	if len(names) > most {
		names = append(firstFew(names, most), fmt.Sprint(len(names)-most, " more"))
	}
	return words.And(names)
}
