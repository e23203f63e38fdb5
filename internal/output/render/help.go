package render

import "strings"

// HelpColumns is the width of the help, whatever the terminal's.
const HelpColumns = 80

const helpIndent = "   "

// HelpSection prints a title and its text. A line that is indented is an example, and is never wrapped.
func (p *Printer) HelpSection(title, text string) {
	p.gap()
	p.raw(title + ":")
	for _, block := range helpBlocks(text) {
		command, comment, commented := strings.Cut(block, " # ")
		switch {
		case block == "":
			p.raw("")
		case !strings.HasPrefix(block, " "):
			p.Line("%s%s", helpIndent, block)
		case commented && !fits(helpIndent+block, p.Columns):
			p.verbatim("%s%s# %s", helpIndent, helpIndent, comment)
			p.verbatim("%s%s", helpIndent, strings.TrimRight(command, " "))
		default:
			p.verbatim("%s%s", helpIndent, block)
		}
	}
}

// helpBlocks splits text into its lines, and joins those that are one sentence of prose.
func helpBlocks(text string) (blocks []string) {
	isOpen := false
	for line := range strings.SplitSeq(text, "\n") {
		isProse := line != "" && !strings.HasPrefix(line, " ")
		if isOpen && isProse {
			blocks[len(blocks)-1] += " " + line
		} else {
			blocks = append(blocks, line)
		}
		isOpen = isProse && !strings.HasSuffix(line, ".")
	}
	return blocks
}

// HelpList prints a title, and names beside what they mean.
func (p *Printer) HelpList(title string, rows [][]string) {
	p.gap()
	p.raw(title + ":")
	for _, row := range rows {
		row[0] = unbroken(row[0])
	}
	p.grid(helpIndent, nil, rows)
}
