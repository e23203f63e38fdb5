package hashtrace

import (
	"bytes"
	"slices"
)

// A role is what a name stands for: the Column of a hash, or one of the constants below.
type role int

const (
	noRole role = -1 - iota
	tickRole
	slotRole
	// blockRole says which block a row's "hash" is of.
	blockRole
)

func (r role) isHash() bool { return r >= 0 }

// roleOf looks a name up, whatever its case. An alias may also head a column of something else, such as a count.
func roleOf(name []byte) (r role, isAlias bool) {
	var buffer [len("construction")]byte
	folded := buffer[:0]
	for _, c := range name {
		if len(folded) == len(buffer) {
			return noRole, false
		} else if c != '_' && c != ' ' {
			folded = append(folded, c|0x20) // lower case for a letter, and the same for a digit
		}
	}
	names := [...]string{"state", "b1", "b100", "b101", "b102", "b104", "b105", "b106", "b107"}
	for column, known := range names {
		if string(folded) == known {
			return role(column), false
		} else if column > 0 && string(folded) == Column(column).Block().String() {
			return role(column), true
		}
	}
	switch string(folded) {
	case "tick":
		return tickRole, false
	case "slot":
		return slotRole, true
	case "block":
		return blockRole, true
	case "hash", "statehash":
		return role(StateColumn), true
	}
	return noRole, false
}

// separators are those of a table's cells, in the order in which a header is tried.
const separators = "\t,;| "

// splitCells appends the trimmed cells of a line. Where spaces separate them, none is empty.
func splitCells(cells [][]byte, line []byte, separator byte) [][]byte {
	start, quoted := 0, false
	for i := 0; i <= len(line); i++ {
		switch {
		case i < len(line) && line[i] == '"':
			quoted = !quoted
		case i < len(line) && (quoted || line[i] != separator && (separator != ' ' || line[i] != '\t')):
		default:
			// A spreadsheet keeps a cell as text if it is written ="..." or '...
			if cell := trim(line[start:i], " \t\"'="); len(cell) > 0 || separator != ' ' {
				cells = append(cells, cell)
			}
			start = i + 1
		}
	}
	return cells
}

// trim is bytes.Trim without its cost for each call, which is most of that of reading a cell.
func trim(text []byte, cutset string) []byte {
	if len(text) > 0 && isDigit(text[len(text)-1], 16) && isDigit(text[0], 16) {
		return text
	}
	return bytes.Trim(text, cutset)
}

// splitWords appends the names and numbers of a line, and tells for each whether = or : stands before it.
func splitWords(words []word, line []byte) []word {
	start, assigned := -1, false
	for i := 0; i <= len(line); i++ {
		inWord := i < len(line) && (isDigit(line[i], 36) || bytes.IndexByte([]byte("_+-."), line[i]) >= 0 ||
			line[i] == ',' && start >= 0 && isDigit(line[start], 10) && i+1 < len(line) && isDigit(line[i+1], 10))
		if inWord && start < 0 {
			start = i
		} else if !inWord && start >= 0 {
			words = append(words, word{bytes.TrimSuffix(line[start:i], []byte(".")), assigned, i == len(line)})
			start, assigned = -1, false
		}
		assigned = assigned || i < len(line) && (line[i] == '=' || line[i] == ':')
	}
	return words
}

type word struct {
	text               []byte
	assigned, endsLine bool
}

// afterTag drops the time or tag that a logger puts before a line. It leaves "1 009" whole, which is no tick 9.
func afterTag(cell []byte) []byte {
	if len(bytes.Trim(cell, "0123456789 ")) == 0 {
		return cell
	}
	return cell[bytes.LastIndexAny(cell, " \t])>|")+1:]
}

func isDigit(c, base byte) bool { return c-'0' < 10 || base > 10 && (c|0x20)-'a' < base-10 }

func allDigits(text []byte, base byte) bool {
	return len(text) > 0 && !slices.ContainsFunc(text, func(c byte) bool { return !isDigit(c, base) })
}

// hexDigits drops what marks a cell as hex: 0x, or the dashes that BitConverter.ToString puts between bytes.
func hexDigits(cell []byte) (digits []byte, isMarked bool) {
	const dashes = hashDigits/2 - 1
	if len(cell) >= 2 && cell[0] == '0' && cell[1]|0x20 == 'x' {
		return cell[2:], true
	}
	if len(cell) == hashDigits+dashes && bytes.Count(cell, []byte("-")) == dashes {
		return bytes.ReplaceAll(cell, []byte("-"), nil), true
	}
	return cell, false
}

// looksLikeHash holds for a long number, and for what a spreadsheet makes of one.
func looksLikeHash(cell []byte) bool {
	const fewestDigits = 12
	digits, _ := hexDigits(bytes.TrimPrefix(cell, []byte("-")))
	return len(digits) >= fewestDigits && allDigits(digits, 16) || isScientific(digits)
}

// isScientific holds for "1.2E+15" and "1,2e15".
func isScientific(cell []byte) bool {
	e := bytes.IndexAny(cell, "eE")
	return e > 0 && isDigit(cell[0], 10) && bytes.ContainsAny(cell, ".,+") &&
		len(bytes.Trim(cell[:e], "0123456789.,")) == 0 && allDigits(bytes.TrimPrefix(cell[e+1:], []byte("+")), 10)
}

func isEmpty(cell []byte) bool { return len(cell) == 0 || string(cell) == "-" }
