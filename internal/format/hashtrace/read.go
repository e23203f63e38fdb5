package hashtrace

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/novarec/novarec/internal/format/textfile"
	"github.com/novarec/novarec/pkg/nova"
)

const (
	// MaxLines is above the number of ticks that the largest recording can hold.
	MaxLines = 10_000_000
	// MaxLineSize is in bytes. A line that novarec writes has about 160.
	MaxLineSize = 64 << 10

	hashDigits = 16
)

// spreadsheetNumber matches what a spreadsheet makes of a hash that has no letter, or only an E.
var spreadsheetNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\d+([.,]\d+)?(e[+-]?\d+)?$`)
})

// spreadsheetError matches a first cell such as #N/A or #VALUE!, which is no comment.
var spreadsheetError = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])`)
})

type numberedRow struct {
	Row
	line int
}

type reader struct {
	Trace
	layout layout
	// line counts from 1. lineEnded is false for a last line with no line break.
	line      int
	lineEnded bool
	rows      []numberedRow

	// A hash of under 16 digits has lost its leading zeros if no other hash has
	// any. Otherwise it has lost something else.
	sawLeadingZero, sawFullHash bool
	shortHash                   *nova.Error
	rowsBeforeShortHash         int
}

// Read takes a trace of any size within the limits. It stops at the first line
// that is wrong or ambiguous, which becomes the trace's Damage. The error is
// that of r, and the trace then holds the lines before it.
func Read(r io.Reader) (*Trace, error) {
	t := &reader{}
	lines := bufio.NewScanner(textfile.Reader(r))
	lines.Buffer(nil, MaxLineSize)
	lines.Split(t.splitLines)
	for t.Damage == nil && lines.Scan() {
		t.line++
		t.Damage = t.readLine(lines.Text())
	}
	err := lines.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		t.line++
		t.Damage, err = t.problem("it is longer than %d KiB", MaxLineSize>>10), nil
	}
	t.finish()
	return new(t.Trace), err
}

// splitLines takes the line breaks of Unix, Windows and the Mac's Excel.
func (t *reader) splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	t.lineEnded = end >= 0
	switch {
	case end < 0:
		return bufio.ScanLines(data, atEOF)
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	case data[end] == '\r' && end+1 == len(data) && !atEOF:
		return 0, nil, nil // a \n may follow
	}
	return end + 1, data[:end], nil
}

func (t *reader) problem(format string, args ...any) *nova.Error {
	message := fmt.Sprintf("line %d: %s", t.line, fmt.Sprintf(format, args...))
	return &nova.Error{Code: nova.TraceMalformed, Message: message}
}

func (t *reader) cutShort() *nova.Error {
	problem := t.problem("the file ends inside this line")
	problem.CutShort = true
	return problem
}

func (t *reader) readLine(line string) *nova.Error {
	if t.line > MaxLines {
		return t.problem("a trace may have at most %d lines", MaxLines)
	}
	// PowerShell rules its header with dashes, a chat fences text with backticks, and DOS ends it with Ctrl-Z.
	content := strings.Trim(line, " \t,;\"-`\x1a")
	if content == "" || content[0] == '#' && !spreadsheetError().MatchString(content) {
		return nil
	}
	if t.layout.names == nil {
		return t.readBeforeHeader(line)
	}
	problem := t.readRow(t.layout.split(line))
	if problem == nil {
		return nil
	}
	// Logs that were joined have a header each.
	if l, found := layoutOf(line); found && !bareRow().MatchString(line) {
		return t.takeHeader(l)
	}
	return problem
}

// readBeforeHeader skips the titles that may stand above the header.
func (t *reader) readBeforeHeader(line string) *nova.Error {
	l, found := layoutOf(line)
	switch {
	case !found:
		return nil
	case l.names == nil:
		return t.problem(`no header says which hashes these are: add a first line such as "tick,state,b100"`)
	case bareRow().MatchString(line):
		t.layout = l
		return t.readRow(l.split(line))
	}
	return t.takeHeader(l)
}

func (t *reader) takeHeader(l layout) *nova.Error {
	if !slices.Contains(l.names, tickName) {
		return t.problem("the header has no column named %s", tickName)
	}
	for i, name := range l.names {
		_, known := columnNamed[name]
		switch {
		case known || name == tickName:
			if slices.Contains(l.names[:i], name) {
				return t.problem("the header has the column %s twice", name)
			}
		case name != "" && !slices.Contains(t.Ignored, name):
			t.Ignored = append(t.Ignored, name)
		}
	}
	for l.names[len(l.names)-1] == "" {
		l.names = l.names[:len(l.names)-1]
	}
	t.layout = l
	return nil
}

func (t *reader) readRow(cells []string) *nova.Error {
	names := t.layout.names
	if len(cells) < len(names) && !t.lineEnded {
		return t.cutShort()
	}
	if len(cells) < len(names) || strings.Join(cells[len(names):], "") != "" {
		return t.problem("it has %d cells where the header has %d, and begins with %.24q", len(cells), len(names),
			cells[0])
	}
	var row Row
	for i, name := range names {
		if name == tickName {
			tick, err := strconv.ParseUint(strings.TrimSuffix(cells[i], ".0"), 10, 32)
			if err != nil {
				return t.problem("the tick is %.24q, and not a whole number in plain digits", cells[i])
			}
			row.Tick = nova.Tick(tick)
		} else if column, known := columnNamed[name]; known && cells[i] != "" {
			hash, problem := t.readHash(name, cells[i], !t.lineEnded && i == len(cells)-1)
			if problem != nil {
				return problem
			}
			row.Set(column, hash)
		}
	}
	if row.Has != 0 {
		t.rows = append(t.rows, numberedRow{row, t.line})
	}
	return nil
}

func (t *reader) readHash(column, cell string, endsFile bool) (nova.Hash, *nova.Error) {
	digits := strings.TrimPrefix(strings.TrimPrefix(cell, "0x"), "0X")
	hash, err := strconv.ParseUint(digits, 16, 64)
	switch {
	case err == nil && len(digits) == hashDigits:
		t.sawFullHash = true
		t.sawLeadingZero = t.sawLeadingZero || digits[0] == '0'
		return nova.Hash(hash), nil
	case endsFile && len(digits) < hashDigits && (err == nil || digits == ""):
		return 0, t.cutShort()
	case spreadsheetNumber().MatchString(cell):
		return 0, t.problem("%s is %.24q, a number and not a hash of 16 hex digits. "+
			"If a spreadsheet changed it, take the original log, or import the column as text", column, cell)
	}
	problem := t.problem("%s is %.24q, and not a hash of 16 hex digits", column, cell)
	if err != nil || len(digits) > hashDigits || digits[0] == '0' {
		return 0, problem
	}
	if t.shortHash == nil {
		t.shortHash, t.rowsBeforeShortHash = problem, len(t.rows)
	}
	return nova.Hash(hash), nil
}

func (t *reader) finish() {
	if t.shortHash != nil && (t.sawLeadingZero || !t.sawFullHash) {
		t.Damage, t.rows = t.shortHash, t.rows[:t.rowsBeforeShortHash]
	}
	t.sortRows()
	if len(t.Rows) == 0 && t.Damage == nil {
		t.Damage = &nova.Error{Code: nova.TraceMalformed, Message: "the trace holds no hashes"}
	}
}

// sortRows orders the rows by tick, and joins those of one tick. A tick may come
// twice, as when playback goes back, but only with the same hashes. If it does
// not, the file mixes two runs, and none of its rows is kept.
func (t *reader) sortRows() {
	slices.SortStableFunc(t.rows, func(a, b numberedRow) int { return cmp.Compare(a.Tick, b.Tick) })
	t.Rows = make([]Row, 0, len(t.rows))
	for i, row := range t.rows {
		t.Columns |= row.Has
		if i == 0 || t.rows[i-1].Tick != row.Tick {
			t.Rows = append(t.Rows, row.Row)
			continue
		}
		joined := &t.Rows[len(t.Rows)-1]
		if joined.Differing(row.Row) != 0 {
			t.line = row.line
			t.Damage = t.problem("tick %d has other hashes than on line %d: keep one run in each file",
				row.Tick, t.rows[i-1].line)
			t.Rows, t.Columns = nil, 0
			return
		}
		for column := range row.Has.All() {
			joined.Set(column, row.Hashes[column])
		}
	}
}
