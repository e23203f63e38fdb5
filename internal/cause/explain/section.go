package explain

import "fmt"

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

func row(cells ...any) (texts []string) {
	for _, cell := range cells {
		texts = append(texts, fmt.Sprint(cell))
	}
	return texts
}
