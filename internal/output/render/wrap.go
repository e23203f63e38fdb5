package render

import (
	"cmp"
	"strings"

	"github.com/mattn/go-runewidth"
)

// width is the length to which prose is wrapped.
func (p *Printer) width() int { return min(cmp.Or(p.Columns, pageWidth), pageWidth) }

// fitted wraps a line that is too long for the terminal, and keeps its indent.
func (p *Printer) fitted(line string) []string {
	if p.Columns == 0 || runewidth.StringWidth(line) <= p.Columns {
		return []string{line}
	}
	text := strings.TrimLeft(line, " ")
	indent := line[:len(line)-len(text)]
	lines := wrapWords(text, p.Columns-len(indent))
	for i := range lines {
		lines[i] = indent + lines[i]
	}
	return lines
}

// wrapWords breaks text between words. A word longer than the width stays whole.
func wrapWords(text string, width int) []string {
	lines := []string{""}
	for word := range strings.SplitAfterSeq(text, " ") {
		last := len(lines) - 1
		if lines[last] == "" || fits(lines[last]+word, width) {
			lines[last] += word
			continue
		}
		lines[last] = strings.TrimRight(lines[last], " ")
		lines = append(lines, word)
	}
	return lines
}

// wrapSentences starts a new line for each sentence that does not fit on the current one.
func wrapSentences(text string, width int) []string {
	var lines []string
	for sentence := range strings.SplitAfterSeq(text, ". ") {
		if last := len(lines) - 1; last >= 0 && fits(lines[last]+sentence, width) {
			lines[last] += sentence
		} else {
			lines = append(lines, wrapWords(sentence, width)...)
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

func fits(line string, width int) bool {
	return runewidth.StringWidth(strings.TrimRight(line, " ")) <= width
}
