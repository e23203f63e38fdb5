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
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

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
	out    *bufio.Writer
	colour bool
	// begun reports that something has been printed, so that the next result needs a gap.
	begun bool
}

// New returns a printer. With colour it uses escape codes, whatever w is.
func New(w io.Writer, format Format, colour bool) *Printer {
	return &Printer{Format: format, out: bufio.NewWriterSize(w, 1<<16), colour: colour}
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
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// quoted makes a file name fit for a suggested shell command.
func quoted(name string) string {
	if len(name) > 1 && name[0] == '-' {
		name = "./" + name
	}
	if strings.IndexFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:", r)
	}) < 0 {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}

func (p *Printer) paint(text string, attributes ...color.Attribute) string {
	if !p.colour {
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

// Line prints one line, unwrapped.
func (p *Printer) Line(format string, args ...any) { p.raw(Safe(fmt.Sprintf(format, args...))) }

func (p *Printer) gap() {
	if p.begun {
		p.raw("")
	}
}

func (p *Printer) heading(format string, args ...any) {
	p.gap()
	p.raw(p.paint(Safe(fmt.Sprintf(format, args...)), color.Bold))
}

// paragraph wraps between sentences where it can, and else between words.
func (p *Printer) paragraph(indent, text string, attributes ...color.Attribute) {
	var lines []string
	fits := func(piece string) bool {
		return len(lines) > 0 && utf8.RuneCountInString(indent+lines[len(lines)-1]+strings.TrimRight(piece, " ")) <= pageWidth
	}
	for sentence := range strings.SplitAfterSeq(Safe(text), ". ") {
		if !fits(sentence) {
			lines = append(lines, "")
		}
		for word := range strings.SplitAfterSeq(sentence, " ") {
			if !fits(word) && lines[len(lines)-1] != "" {
				lines = append(lines, "")
			}
			lines[len(lines)-1] += word
		}
	}
	for _, line := range lines {
		if line = strings.TrimRight(line, " "); len(attributes) > 0 {
			line = p.paint(line, attributes...)
		}
		p.raw(indent + line)
	}
}

// grid prints a small table with its columns as wide as they need be. A nil header is left out.
func (p *Printer) grid(indent string, header []string, rows [][]string) {
	var text strings.Builder
	table := tablewriter.NewTable(&text,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone, Symbols: tw.NewSymbols(tw.StyleNone), Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithHeaderAlignment(tw.AlignLeft), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithTrimSpace(tw.Off), tablewriter.WithPadding(tw.Padding{Right: "  ", Overwrite: true}),
	)
	if header != nil {
		table.Header(header)
	}
	for _, row := range rows {
		for i := range row {
			row[i] = Safe(row[i])
		}
		_ = table.Append(row) // a strings.Builder cannot fail
	}
	_ = table.Render()
	for i, line := range strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n") {
		if line = strings.TrimRight(line, " "); i == 0 && header != nil {
			line = p.paint(line, color.Faint)
		}
		p.raw(indent + line)
	}
}

func (p *Printer) json(value any) {
	encoder := json.NewEncoder(p.out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // our values all encode, and Flush reports a write error
}
