package hashtrace

import (
	"encoding/csv"
	"regexp"
	"strings"
	"sync"

	"github.com/novarec/novarec/internal/format/textfile"
)

// A layout says what each cell of a line holds.
type layout struct {
	separator rune
	// names has the header's name for each cell, in lower case.
	names []string
}

const tickName = "tick"

var (
	// columnNamed finds a column by its name in the header.
	columnNamed = func() map[string]Column {
		columns := map[string]Column{}
		for c := range AllColumns.All() {
			columns[c.String()] = c
		}
		return columns
	}()

	// bareRow matches a line of a tick and hashes, which shows a trace that lacks its header.
	bareRow = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^[\s"]*\d{1,10}([\s",;]+(0x)?[0-9a-f]{16})+[\s",;]*$`)
	})
)

// Detect reports whether a file that begins with head is a trace, if perhaps a bad one.
func Detect(head []byte) bool {
	text := textfile.Head(head)
	for line := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if _, found := layoutOf(line); found {
			return true
		}
	}
	return false
}

// layoutOf takes a header, or else a row that comes before any header. The
// layout of such a row has names only if it has all the columns that novarec writes.
func layoutOf(line string) (l layout, found bool) {
	for _, l.separator = range "\t,; " {
		cells := l.split(strings.ToLower(line))
		if l.isHeader(cells) {
			l.names = cells
			return l, true
		}
		if len(cells) > 1 && bareRow().MatchString(line) {
			if len(cells) == 1+len(columnBlocks) {
				l.names = append([]string{tickName}, AllColumns.Names()...)
			}
			return l, true
		}
	}
	return l, false
}

// isHeader wants two of our names, since one alone may head any table. Where
// spaces separate the cells it takes no others, so that a sentence is no header.
func (l layout) isHeader(cells []string) bool {
	known := 0
	for _, cell := range cells {
		if _, found := columnNamed[cell]; found || cell == tickName {
			known++
		}
	}
	return known >= 2 && (l.separator != ' ' || known == len(cells))
}

// split returns the trimmed cells of a line.
func (l layout) split(line string) []string {
	var cells []string
	switch {
	case strings.Contains(line, `"`):
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = l.separator, true, l.separator != '\t'
		cells, _ = reader.Read() // with lazy quotes, any one line is a record
	case l.separator == ' ':
		cells = strings.Fields(line)
	default:
		cells = strings.Split(line, string(l.separator))
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}
