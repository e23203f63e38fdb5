package hashtrace

import (
	"bytes"
	"slices"
	"strings"

	"github.com/novarec/novarec/pkg/nova"
)

// This file has the rule for what a row is: a line with a tick and a hash, each named by the
// header above it or by the word before it. A row must be right in every value. All other lines are passed over.

// A value is a cell of a row, with what its name stands for.
type value struct {
	column
	text     []byte
	endsLine bool
}

// A header says what each cell of a line holds.
type header struct {
	separator byte
	columns   []column
	// ignored names the other columns.
	ignored []string
	// problem makes the header useless. It counts only once a row follows.
	problem *nova.Error
}

// mayBeProse holds for words of ours among others, with only spaces between them.
func (h *header) mayBeProse() bool { return h.separator == ' ' && len(h.ignored) > 0 }

type column struct {
	role    role
	isAlias bool
}

func (t *reader) readLine(line []byte) *nova.Error {
	// PowerShell rules its header with dashes, a chat fences text with backticks, and DOS ends it with Ctrl-Z.
	content := trim(line, " \t,;|\"-\x1a")
	if len(content) == 0 || isComment(content) || bytes.HasPrefix(line, []byte("```")) {
		return nil
	}
	t.filled++
	for _, h := range t.headers {
		if t.valuesUnder(h, line) {
			return t.addRowUnder(h)
		}
	}
	t.words = splitWords(t.words[:0], line)
	if t.valuesByName() {
		return t.addRow()
	}
	if h := t.headerIn(line); h != nil {
		t.addHeader(h)
		t.beginsWithHeader = t.beginsWithHeader || t.filled == 1 && h.problem == nil && len(h.ignored) == 0 &&
			!slices.ContainsFunc(h.columns, func(c column) bool { return c.isAlias })
		t.PassedOver++ // until a row follows it
		return nil
	}
	return t.readUnnamed(line)
}

// isComment leaves out a spreadsheet's errors, such as #N/A and #VALUE!.
func isComment(line []byte) bool {
	if line[0] != '#' {
		return false
	}
	rest := bytes.TrimLeft(line[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0")
	isError := len(rest) > 0 && len(rest) < len(line)-1 && (rest[0] == '!' || rest[0] == '?')
	return !isError && !bytes.HasPrefix(line, []byte("#N/A"))
}

// addHeader notes a line that looks like a header. The newest is tried first, unless it may be prose.
func (t *reader) addHeader(h *header) {
	const mostKept = 4
	at := 0
	for h.mayBeProse() && at < len(t.headers) && !t.headers[at].mayBeProse() {
		at++
	}
	t.headers = slices.Insert(t.headers, at, h)
	if len(t.headers) > mostKept {
		t.headers = t.headers[:mostKept]
		if t.header != nil && !slices.Contains(t.headers, t.header) {
			t.headers[mostKept-1] = t.header
		}
	}
}

func (t *reader) addRowUnder(h *header) *nova.Error {
	switch {
	case h == t.header:
		return t.addRow()
	case h.problem != nil:
		return h.problem
	}
	t.header, t.headers, t.row.origin.afterHeader = h, []*header{h}, true
	t.PassedOver--
	for _, name := range h.ignored {
		if !slices.Contains(t.Ignored, name) {
			t.Ignored = append(t.Ignored, name)
		}
	}
	return t.addRow()
}

// valuesUnder reports whether a line is a row of a table, and leaves its values in t.values.
func (t *reader) valuesUnder(h *header, line []byte) bool {
	t.cells = splitCells(t.cells[:0], line, h.separator)
	cells := t.cells
	for len(cells) > len(h.columns) && len(cells[len(cells)-1]) == 0 {
		cells = cells[:len(cells)-1]
	}
	if h.separator == ' ' { // a tag is then any number of cells
		cells = cells[max(0, len(cells)-len(h.columns)):]
	}
	if len(cells) != len(h.columns) {
		return false
	}
	t.values = t.values[:0]
	var tick []byte
	hashes, hasText := 0, false
	for i, c := range h.columns {
		v := value{c, cells[i], i == len(t.cells)-1 || i == len(cells)-1 && h.separator == ' '}
		switch {
		case c.role == noRole:
			continue
		case c.role == tickRole:
			v.text = afterTag(v.text)
			tick = v.text
		case !c.role.isHash():
		case (c.isAlias || hashes < 2) && looksLikeHash(v.text):
			hashes++
		case c.isAlias:
			continue
		default:
			hasText = true
		}
		t.values = append(t.values, v)
	}
	return h.isRow(tick, hashes, hasText)
}

// isRow decides for a line with the right number of cells, by what stands where the tick and the hashes
// belong. A damaged row must count, so that it is reported. Any sentence has spaces, so those prove little.
func (h *header) isRow(tick []byte, hashes int, hasText bool) bool {
	isTick := allDigits(tick, 10) && !looksLikeHash(tick)
	switch {
	case hashes == 0:
		return isTick && hasText && h.separator != ' '
	case h.separator == ' ' && (looksLikeHash(tick) || h.mayBeProse()):
		return isTick
	}
	mayBeTick := len(tick) == 0 || isDigit(tick[0], 10) || tick[0] == '#' || tick[0] == '-'
	return mayBeTick || hashes > 1 && h.separator != ' '
}

// valuesByName reports whether t.words name a tick and a hash, and leaves the values in t.values.
// A hash needs = or : unless it follows another value, so that "at tick 0 the rules hash 05cc..." is no row.
func (t *reader) valuesByName() bool {
	t.values = t.values[:0]
	hasTick, hasHash, previous := false, false, -1
	for i := 1; i < len(t.words); i++ {
		w := t.words[i]
		r, isAlias := roleOf(t.words[i-1].text)
		isHash := r.isHash() && looksLikeHash(w.text) && (w.assigned || i-2 == previous)
		isNumber := len(w.text) > 0 && isDigit(w.text[0], 10)
		if !isHash && (r.isHash() || r == noRole || !isNumber && (r != blockRole || !w.assigned)) {
			continue
		}
		if slices.ContainsFunc(t.values, func(v value) bool { return v.role == r }) {
			return false
		}
		t.values = append(t.values, value{column{r, isAlias}, w.text, w.endsLine})
		hasTick, hasHash, previous = hasTick || r == tickRole, hasHash || isHash, i
	}
	return hasTick && hasHash
}

// headerIn returns nil unless the line has two of our names for cells, since one alone may head any table.
func (t *reader) headerIn(line []byte) *header {
	if !slices.ContainsFunc(t.words, func(w word) bool { r, _ := roleOf(w.text); return r.isHash() }) {
		return nil
	}
	for _, separator := range []byte(separators) {
		t.cells = splitCells(t.cells[:0], line, separator)
		if h := t.headerOf(t.cells, separator); h != nil {
			return h
		}
	}
	return nil
}

func (t *reader) headerOf(cells [][]byte, separator byte) *header {
	for len(cells) > 0 && len(cells[len(cells)-1]) == 0 {
		cells = cells[:len(cells)-1]
	}
	h := &header{separator: separator, columns: make([]column, len(cells))}
	for i, cell := range cells {
		h.columns[i].role, h.columns[i].isAlias = roleOf(cell)
	}
	known := 0
	for i, cell := range cells {
		c := &h.columns[i]
		if r, _ := roleOf(afterTag(cell)); r == tickRole && !slices.Contains(h.columns, column{role: tickRole}) {
			c.role = r
		}
		repeated := slices.ContainsFunc(h.columns[:i], func(other column) bool { return other.role == c.role })
		if c.isAlias && (repeated || slices.Contains(h.columns, column{role: c.role})) {
			*c = column{role: noRole}
		}
		switch {
		case c.role == noRole && len(cell) > 0 && isDigit(cell[0], 36) && (known > 0 || separator != ' '):
			h.ignored = append(h.ignored, strings.ToLower(string(cell)))
		case c.role != tickRole && !c.role.isHash():
		case repeated:
			h.problem = t.problem("the header has the column %s twice", bytes.ToLower(cell))
		default:
			known++
		}
	}
	if known < 2 {
		return nil
	}
	if separator == ' ' {
		h.columns = h.columns[slices.IndexFunc(h.columns, func(c column) bool { return c.role != noRole }):]
	}
	if !slices.Contains(h.columns, column{role: tickRole}) {
		if slices.ContainsFunc(h.columns, func(c column) bool { return c.isAlias }) {
			return nil // such as "loading entities, vision, economy"
		}
		h.problem = t.problem("the header has no column named tick")
	}
	return h
}

// readUnnamed takes a line that is no row or header. One that holds a tick and hashes all the
// same is a damaged row, or else it lacks its header, which the ten columns of novarec can do without.
func (t *reader) readUnnamed(line []byte) *nova.Error {
	if len(t.headers) > 0 && (t.headers[0] == t.header || !t.headers[0].mayBeProse()) {
		h := t.headers[0]
		cells := splitCells(t.cells[:0], line, h.separator)
		switch {
		case len(cells) == 0 || !allDigits(afterTag(cells[0]), 10):
		case len(cells) < len(h.columns) && !t.lineEnded && t.header != nil:
			return t.cutShort()
		case slices.ContainsFunc(cells[1:], looksLikeHash):
			return t.problem("it has %d cells where the header has %d, and begins with %.24q",
				len(cells), len(h.columns), cells[0])
		}
	}
	t.PassedOver++
	if t.header != nil || !slices.ContainsFunc(t.words, func(w word) bool { return len(w.text) >= hashDigits }) {
		return nil
	}
	for _, separator := range []byte(separators) {
		cells := slices.DeleteFunc(splitCells(t.cells[:0], line, separator), isEmpty)
		hashes := 0
		for hashes < len(cells)-1 && looksLikeHash(cells[len(cells)-1-hashes]) {
			hashes++
		}
		if hashes == 0 || !allDigits(afterTag(cells[len(cells)-1-hashes]), 10) {
			continue
		}
		if h := standardHeader(separator); hashes == len(columnBlocks) && t.valuesUnder(h, line) {
			return t.addRowUnder(h)
		}
		if t.unnamed++; t.noHeader == nil {
			t.noHeader = t.problem(`no header says which hashes these are: add a first line such as "tick,state,b100"`)
		}
		break
	}
	return nil
}

func standardHeader(separator byte) *header {
	h := &header{separator: separator, columns: []column{{role: tickRole}}}
	for c := range AllColumns.All() {
		h.columns = append(h.columns, column{role: role(c)})
	}
	return h
}
