// Package render writes results as text, JSON, CSV and HTML. Whatever came from
// a file or its name stays text in each of them.
package render

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"
)

// pageWidth is the longest line of prose, however wide the terminal is.
const pageWidth = 100

// A Format is a value of --format.
type Format string

// The formats.
const (
	Table Format = "table"
	JSON  Format = "json"
	CSV   Format = "csv"
)

// A Printer writes to one stream. Write errors show in [Printer.Flush].
type Printer struct {
	Format Format
	// Columns is the width of the terminal, or 0 if the stream is none.
	Columns int
	out     *bufio.Writer
	colour  bool
	// begun reports that something has been printed, so that the next result needs a gap.
	begun bool
}

// New returns a printer. With colour it uses escape codes, whatever w is.
func New(w io.Writer, format Format, colour bool) *Printer {
	return &Printer{Format: format, out: bufio.NewWriterSize(w, 1<<16), colour: colour}
}

// Text returns what content prints, with no colour, for a terminal of this width.
func Text(columns int, content func(*Printer)) string {
	var text strings.Builder
	p := New(&text, Table, false)
	p.Columns = columns
	content(p)
	_ = p.Flush() // a Builder cannot fail
	return text.String()
}

// Flush writes what is buffered, and returns the first write error so far.
func (p *Printer) Flush() error { return p.out.Flush() }

// Safe escapes what a terminal would act on instead of showing.
func Safe(text string) string {
	var safe strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], string(r)):
			fmt.Fprintf(&safe, `\x%02x`, text[i])
		case actsOnTerminal(r):
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func safeAll(texts []string) (safe []string) {
	for _, text := range texts {
		safe = append(safe, Safe(text))
	}
	return safe
}

func actsOnTerminal(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func (p *Printer) paint(text string, attributes ...color.Attribute) string {
	if !p.colour || len(attributes) == 0 {
		return text
	}
	style := color.New(attributes...)
	style.EnableColor()
	return style.Sprint(text)
}

func (p *Printer) raw(text string) {
	p.begun = true
	_, _ = p.out.WriteString(text + "\n") // Flush reports it
}

// Line prints one line, which wraps only where a terminal is too narrow for it.
func (p *Printer) Line(format string, args ...any) {
	for _, line := range p.fitted(Safe(fmt.Sprintf(format, args...))) {
		p.raw(line)
	}
}

// verbatim prints a line that is meant to be copied, such as a command, and never wraps it.
func (p *Printer) verbatim(format string, args ...any) { p.raw(Safe(fmt.Sprintf(format, args...))) }

func (p *Printer) gap() {
	if p.begun {
		p.raw("")
	}
}

func (p *Printer) heading(format string, args ...any) {
	p.gap()
	for _, line := range p.fitted(Safe(fmt.Sprintf(format, args...))) {
		p.raw(p.paint(line, color.Bold))
	}
}

// paragraph wraps between sentences where it can, and else between words.
func (p *Printer) paragraph(indent, text string, attributes ...color.Attribute) {
	p.hanging(indent, indent, text, attributes...)
}

// hanging prints a paragraph whose first line begins otherwise than the rest.
func (p *Printer) hanging(first, indent, text string, attributes ...color.Attribute) {
	for _, line := range wrapSentences(Safe(text), p.width()-len(indent)) {
		p.raw(first + p.paint(line, attributes...))
		first = indent
	}
}

func (p *Printer) json(value any) {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // our values all encode
	for _, r := range line.String() {
		if r > '~' && actsOnTerminal(r) { // the encoder escapes only the controls below the space
			fmt.Fprintf(p.out, `\u%04x`, r)
		} else {
			_, _ = p.out.WriteRune(r) // Flush reports it
		}
	}
}
