package hashtrace

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/novarec/novarec/internal/format/textfile"
	"github.com/novarec/novarec/pkg/nova"
)

// The limits on a file. Reading stops at each, and the rows before it are kept.
const (
	// MaxRows is forty matches that reach the game's time limit, or one that is left running for 30 hours.
	MaxRows = 40 * 27_000
	// MaxLines and MaxSize leave room for a stack trace after each row.
	MaxLines = 10 * MaxRows
	MaxSize  = 1 << 30
	// MaxPreamble is how many bytes of a text are searched for its first row.
	MaxPreamble = 64 << 20
)

const (
	// maxLineSize is in bytes. A longer line is passed over: one that novarec writes has about 160.
	maxLineSize = 64 << 10
	hashDigits  = 16
)

type reader struct {
	Trace
	// line counts from 1, filled counts those that are not blank, and size the bytes so far.
	line, filled, size int
	// lineEnded is false for a last line with no line break, and tooLong holds within a line that is passed over.
	lineEnded, tooLong bool

	// header is that of the last row. headers has it, and the lines since then that look like one.
	header           *header
	headers          []*header
	beginsWithHeader bool
	// unnamed counts the lines of hashes that came with no header, and noHeader is about the first.
	unnamed  int
	noHeader *nova.Error

	// cells, words, values and row hold the present line. They are reused, so that a long file leaves no garbage.
	cells  [][]byte
	words  []word
	values []value
	row    Row

	// base is 10 or 16 once a hash has shown which the file uses, on line baseLine. Until then they are read as hex.
	base, baseLine int
	// A hex hash of under 16 digits has lost its leading zeros if no other hash
	// has any. Otherwise it has lost something else.
	sawLeadingZero, sawFullHash bool
	shortHash, shortNumber      suspect
}

// A suspect is a cell that only the rest of the file can show to be wrong.
type suspect struct {
	problem    *nova.Error
	rowsBefore int
}

// Detect reports whether the first bytes of a file show it to be a trace. Its first row may also come later.
func Detect(head []byte) bool {
	trace, _ := Read(bytes.NewReader(head))
	return trace != nil
}

// Read finds the rows in a text. It stops at the first that is wrong or ambiguous, which becomes the trace's
// Damage. The trace is nil if the text is of another kind. The error is that of r, and the rows before it are kept.
func Read(r io.Reader) (*Trace, error) {
	t := &reader{}
	lines := bufio.NewScanner(textfile.Reader(r))
	lines.Buffer(make([]byte, 4096), 2*maxLineSize)
	lines.Split(t.splitLines)
	for t.Damage == nil && lines.Scan() {
		t.line++
		switch {
		case len(t.Rows) == 0 && (t.line > MaxLines || t.size > MaxPreamble):
			return nil, nil
		case t.line > MaxLines || t.size > MaxSize:
			t.Damage = t.problem("a trace may have at most %d lines and 1 GiB", MaxLines)
		case t.tooLong && !t.lineEnded:
			t.line-- // more of this line follows
		case t.tooLong:
			t.tooLong = false
			t.PassedOver++
		default:
			t.Damage = t.readLine(lines.Bytes())
		}
	}
	if !t.finish() {
		return nil, lines.Err()
	}
	return new(t.Trace), lines.Err()
}

// splitLines takes the line breaks of Unix, Windows and the Mac's Excel. It gives a line that is too long in pieces.
func (t *reader) splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := slices.IndexFunc(data, func(c byte) bool { return c == '\n' || c == '\r' })
	t.lineEnded = end >= 0
	switch {
	case end < 0 && len(data) >= maxLineSize:
		advance, line, t.tooLong = len(data), data, true
	case end < 0:
		advance, line, err = bufio.ScanLines(data, atEOF)
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		advance, line = end+2, data[:end]
	case data[end] == '\r' && end+1 == len(data) && !atEOF: // a \n may follow
	default:
		advance, line = end+1, data[:end]
	}
	t.size += advance
	return advance, line, err
}

func (t *reader) problem(format string, args ...any) *nova.Error {
	return malformed("line %d: %s", t.line, fmt.Sprintf(format, args...))
}

func malformed(format string, args ...any) *nova.Error {
	return &nova.Error{Code: nova.TraceMalformed, Message: fmt.Sprintf(format, args...)}
}

func (t *reader) cutShort() *nova.Error {
	problem := t.problem("the file ends inside this line")
	problem.CutShort = true
	return problem
}

// addRow reads t.values.
func (t *reader) addRow() *nova.Error {
	for _, v := range t.values {
		switch {
		case v.role == tickRole:
			tick, err := strconv.ParseUint(string(bytes.TrimSuffix(v.text, []byte(".0"))), 10, 32)
			if err != nil {
				return t.problem("the tick is %.24q, and not a whole number in plain digits", v.text)
			}
			t.row.Tick = nova.Tick(tick)
		case v.role == slotRole:
			if len(v.text) == 1 && v.text[0]-'0' < nova.SlotCount {
				t.row.origin.slot = v.text[0] - '0' + 1
			}
		case v.role.isHash() && !isEmpty(v.text):
			column, known := t.columnOf(v)
			if !known {
				continue
			}
			hash, problem := t.readHash(column, v.text, v.endsLine && !t.lineEnded)
			if problem != nil {
				return problem
			}
			t.row.Set(column, hash)
		}
	}
	const manyRows = 1 << 16
	switch {
	case t.row.Has == 0:
		t.row.origin.slot = 0
		return nil
	case len(t.Rows) == MaxRows:
		return t.problem("a trace may have at most %d rows, which is 30 hours of play", MaxRows)
	case len(t.Rows) == manyRows:
		// Growing step by step would hold two copies at once. Pages that are never written cost nothing.
		t.Rows = append(make([]Row, 0, MaxRows), t.Rows...)
	}
	t.Rows, t.row = append(t.Rows, t.row), Row{}
	return nil
}

// columnOf is the column that a value's name stands for, unless that name is "hash" and the row names a block.
func (t *reader) columnOf(v value) (column Column, known bool) {
	if !v.isAlias || Column(v.role) != StateColumn {
		return Column(v.role), true
	}
	i := slices.IndexFunc(t.values, func(v value) bool { return v.role == blockRole && !isEmpty(v.text) })
	if i < 0 {
		return StateColumn, true
	}
	name := t.values[i].text
	if allDigits(name, 10) {
		name = append([]byte("b"), name...)
	}
	r, _ := roleOf(name)
	return Column(r), r.isHash()
}

func (t *reader) readHash(column Column, cell []byte, endsFile bool) (nova.Hash, *nova.Error) {
	const fewestDecimals = 10
	digits, isHex := hexDigits(cell)
	unsigned := bytes.TrimPrefix(cell, []byte("-"))
	isNumber := allDigits(unsigned, 10)
	switch {
	case t.base == 10 && isNumber && len(unsigned) >= fewestDecimals:
		return t.readDecimal(column, cell)
	case endsFile && len(digits) < hashDigits && (len(digits) == 0 || allDigits(digits, 16) || isNumber):
		return 0, t.cutShort()
	case isScientific(unsigned) || isNumber && len(unsigned) < fewestDecimals:
		return 0, t.spoiled(column, cell)
	case isNumber && len(cell) > hashDigits && t.base == 0:
		t.switchToDecimal()
		return t.readDecimal(column, cell)
	case isNumber && len(cell) > hashDigits || t.base == 10:
		return 0, t.problem("%s is %.24q, but line %d shows that the hashes are written in base %d",
			column, cell, t.baseLine, t.base)
	case t.base == 0 && (isHex || !isNumber):
		t.base, t.baseLine = 16, t.line
	}
	return t.readHex(column, cell)
}

func (t *reader) spoiled(column Column, cell []byte) *nova.Error {
	return t.problem("%s is %.24q, a number and not a hash of 16 hex digits. "+
		"If a spreadsheet changed it, take the original log, or import the column as text", column, cell)
}

func (t *reader) readHex(column Column, cell []byte) (nova.Hash, *nova.Error) {
	digits, _ := hexDigits(cell)
	hash, err := strconv.ParseUint(string(digits), 16, 64)
	if err == nil && len(digits) == hashDigits {
		t.sawFullHash, t.sawLeadingZero = true, t.sawLeadingZero || digits[0] == '0'
		return nova.Hash(hash), nil
	}
	notAHash := func() *nova.Error { return t.problem("%s is %.24q, and not a hash of 16 hex digits", column, cell) }
	switch {
	case err != nil || len(digits) > hashDigits || digits[0] == '0':
		return 0, notAHash()
	case allDigits(cell, 10) && t.shortNumber.problem == nil:
		t.shortNumber = suspect{t.spoiled(column, cell), len(t.Rows)}
	case t.shortHash.problem == nil:
		t.shortHash = suspect{notAHash(), len(t.Rows)}
	}
	return nova.Hash(hash), nil
}

// readDecimal takes what C# prints for a ulong or a long.
func (t *reader) readDecimal(column Column, cell []byte) (nova.Hash, *nova.Error) {
	digits, negative := bytes.CutPrefix(cell, []byte("-"))
	hash, err := strconv.ParseUint(string(digits), 10, 64)
	if err != nil || negative && hash > 1<<63 {
		return 0, t.problem("%s is %.24q, which does not fit in the 64 bits of a hash", column, cell)
	}
	if negative {
		hash = -hash
	}
	return nova.Hash(hash), nil
}

// switchToDecimal reads the hashes so far again. None had a letter, or the base would be known.
func (t *reader) switchToDecimal() {
	t.base, t.baseLine = 10, t.line
	convert := func(row *Row) {
		for column := range row.Has.All() {
			hash, _ := asDecimal(row.Hashes[column])
			row.Hashes[column] = nova.Hash(hash)
		}
	}
	for i := range t.Rows {
		convert(&t.Rows[i])
	}
	convert(&t.row)
}

// finish reports whether the text is a trace at all.
func (t *reader) finish() bool {
	// With no leading zeros, one hash in 20,000 is short and has no letter. So only other signs make that a fault.
	if t.base != 10 && (t.sawLeadingZero || !t.sawFullHash) {
		for _, s := range []suspect{t.shortHash, t.shortNumber} {
			if s.problem != nil && s.rowsBefore <= len(t.Rows) {
				t.Damage, t.Rows = s.problem, t.Rows[:s.rowsBefore]
			}
		}
	}
	if len(t.Rows) > 0 {
		t.splitRuns()
		return true
	}
	// A crash log has lines that end in a number and an address, so a few of them among others mean nothing.
	const fewestUnnamed = 10
	if t.unnamed >= fewestUnnamed || 2*t.unnamed >= t.filled {
		t.Damage = cmp.Or(t.Damage, t.noHeader)
	}
	if t.beginsWithHeader {
		t.Damage = cmp.Or(t.Damage, malformed("the trace holds no hashes"))
	}
	return t.Damage != nil
}
