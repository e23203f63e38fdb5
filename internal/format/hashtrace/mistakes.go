package hashtrace

import (
	"math/bits"

	"github.com/novarec/novarec/pkg/nova"
)

// A Mistake is a way in which a log goes wrong while the game is right.
type Mistake string

// The mistakes.
const (
	// TicksOneLate means that the row of tick n has the hashes of tick n-1, and TicksOneEarly those of n+1.
	TicksOneLate  Mistake = "ticks_one_late"
	TicksOneEarly Mistake = "ticks_one_early"
	// BytesReversed means that each hash is spelled in the order of a file's bytes, lowest first.
	BytesReversed Mistake = "bytes_reversed"
	// RoundedCell means that a hash has lost its last digits.
	RoundedCell Mistake = "rounded_cell"
)

// Explanation follows the name of a log: it says what seems wrong with it, and what to do.
func (m Mistake) Explanation() string {
	const remedy = " Log the hashes after StepTick, with the tick that has just run."
	switch m {
	case TicksOneLate:
		return "fits only if its rows are numbered one tick off: each has the hashes of the tick before." + remedy
	case TicksOneEarly:
		return "fits only if its rows are numbered one tick off: each has the hashes of the tick after." + remedy
	case BytesReversed:
		return "fits only if the byte order of its hashes is reversed. " +
			`Print each hash as a number, with ToString("X16"), and not as its bytes.`
	default:
		return "has a hash that is right but for its last digits: a spreadsheet may have rounded the cell. " +
			"Take the original log, or import the columns as text."
	}
}

func (m Mistake) undo(row Row) Row {
	switch m {
	case TicksOneLate:
		row.Tick--
	case TicksOneEarly:
		row.Tick++
	case BytesReversed:
		for column, hash := range row.Hashes {
			row.Hashes[column] = nova.Hash(bits.ReverseBytes64(uint64(hash)))
		}
	default:
	}
	return row
}

// FindMistake looks for a mistake in all rows of a run, under which they agree for longer with what is
// expected. It returns "" if there is none, and else the last tick through which they then agree.
func (t *Trace) FindMistake(expected func(nova.Tick) (Row, bool)) (_ Mistake, through nova.Tick) {
	asWritten, _ := t.agreement("", expected)
	for _, mistake := range []Mistake{BytesReversed, TicksOneLate, TicksOneEarly} {
		// A client that misses a change looks one tick late for one row, so one row more proves no shift.
		score, through := t.agreement(mistake, expected)
		if score > asWritten+1 || score > asWritten && mistake == BytesReversed {
			return mistake, through
		}
	}
	return "", 0
}

// agreement counts the rows that agree, up to the first whose blocks differ. A Live
// hash counts again, since it covers the tick and so cannot agree one tick off by chance.
func (t *Trace) agreement(mistake Mistake, expected func(nova.Tick) (Row, bool)) (score int, through nova.Tick) {
	for _, row := range t.Rows {
		row = mistake.undo(row)
		want, _ := expected(row.Tick)
		shared, differing := row.Has&want.Has, row.Differing(want)&^row.Rounded(want)
		if differing&Simulated != 0 {
			break
		}
		if shared&^differing != 0 {
			score, through = score+1, row.Tick
		}
		if shared&^differing&Live != 0 {
			score++
		}
	}
	return score, through
}

// Rounded returns the columns in which the rows differ only in the last digits of a hash, as it was spelled.
// A spreadsheet keeps 15 digits of whatever has no letter, and a file that was cut may lack the last of all.
func (r Row) Rounded(other Row) (set Columns) {
	for c := range r.Differing(other).All() {
		a, b := uint64(r.Hashes[c]), uint64(other.Hashes[c])
		x, isNumberA := asDecimal(r.Hashes[c])
		y, isNumberB := asDecimal(other.Hashes[c])
		if alike(a, b) || alike(-a, -b) || isNumberA && isNumberB && alike(x, y) {
			set |= 1 << c
		}
	}
	return set
}

// asDecimal reads the hex digits of a hash as a decimal number, if none is a letter.
func asDecimal(hash nova.Hash) (number uint64, isNumber bool) {
	for shift := 60; shift >= 0; shift -= 4 {
		digit := uint64(hash) >> shift & 0xf
		if digit > 9 {
			return 0, false
		}
		number = 10*number + digit
	}
	return number, true
}

// alike reports whether two numbers agree in 14 digits, or one is the first ten or more digits of the other.
func alike(a, b uint64) bool {
	low, high := min(a, b), max(a, b)
	if high-low <= high/1e14 {
		return true
	}
	for high > low && high >= 1e10 {
		high /= 10
	}
	return high == low
}
