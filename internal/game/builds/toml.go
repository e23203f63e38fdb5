package builds

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/novarec/novarec/internal/format/enum"
)

// A document is a TOML file while it is read. It keeps the mistake that stands first
// in the file, so that the code which reads its values need not check each.
type document struct {
	path string
	// lines has the line of each key, such as "opening.fields.2.x".
	lines       map[string]int
	mistake     string
	mistakeLine int
}

// A value is a table, a list or a single value of a document.
type value struct {
	*document
	key     string
	content any
}

func parseTOML(path string, text []byte) (root value, err error) {
	d := &document{path: path, lines: map[string]int{}}
	table := map[string]any{}
	if err := toml.Unmarshal(text, &table); err != nil {
		return value{}, d.syntaxError(text, err)
	}
	d.findLines(text)
	return value{d, "", table}, nil
}

func (d *document) syntaxError(text []byte, err error) error {
	const shown = 80
	message := strings.ToValidUTF8(strings.TrimPrefix(err.Error(), "toml: "), "?")
	message = strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, message)
	decoding, isLocated := errors.AsType[*toml.DecodeError](err)
	if !isLocated {
		return fmt.Errorf("%s: not valid TOML: %s", d.path, message)
	}
	row, _ := decoding.Position()
	lines := strings.Split(string(text), "\n")
	line := strings.TrimSpace(lines[min(row, len(lines))-1])
	switch _, word, _ := strings.Cut(line, "="); {
	case strings.ContainsAny(line, "“”‘’\u00a0"):
		message += `. Use straight quotes (") and plain spaces`
	case !utf8.ValidString(line):
		message = "save the file as UTF-8"
	case strings.Contains(line, "_hash") && !strings.Contains(word, `"`):
		message += ". Put the value in quotes"
	case word != "" && !strings.ContainsAny(word, `"'[{`) && !strings.Contains(message, "already"):
		message += ". Put text in quotes, and write a number as in 1500 or 0.5"
	}
	return fmt.Errorf("%s:%d: %.*q is not valid TOML: %s", d.path, row, shown, line, message)
}

// findLines walks the syntax tree of a valid document, since the decoder keeps no positions.
func (d *document) findLines(text []byte) {
	var parser unstable.Parser
	line, counted := 1, 0
	note := func(key string, n *unstable.Node) {
		if offset := int(n.Raw.Offset); offset > counted {
			line, counted = line+strings.Count(string(text[counted:offset]), "\n"), offset
		}
		if d.lines[key] == 0 {
			d.lines[key] = line
		}
	}
	keyOf := func(parent string, n *unstable.Node) string {
		for parts := n.Key(); parts.Next(); {
			parent = joinKey(parent, string(parts.Node().Data))
			note(parent, parts.Node())
		}
		return parent
	}
	var walk func(key string, n *unstable.Node)
	walk = func(key string, n *unstable.Node) {
		if n.Kind == unstable.KeyValue {
			walk(keyOf(key, n), n.Value())
			return
		}
		for i, children := 0, n.Children(); children.Next(); i++ {
			child := key
			if n.Kind == unstable.Array {
				child = joinKey(key, strconv.Itoa(i))
			}
			walk(child, children.Node())
			note(child, children.Node())
		}
	}
	table, rows := "", map[string]int{}
	for parser.Reset(text); parser.NextExpression(); {
		switch n := parser.Expression(); n.Kind {
		case unstable.Table:
			table = keyOf("", n)
		case unstable.ArrayTable:
			list := keyOf("", n)
			table = joinKey(list, strconv.Itoa(rows[list]))
			rows[list]++
			note(table, n)
		default:
			walk(table, n)
		}
	}
}

func joinKey(parent, key string) string { return strings.TrimPrefix(parent+"."+key, ".") }

func (d *document) err() error {
	if d.mistake == "" {
		return nil
	}
	return fmt.Errorf("%s:%d: %s", d.path, d.mistakeLine, d.mistake)
}

// at stands for a key in a message, even if the file lacks the key.
func (d *document) at(key string) value { return value{document: d, key: key} }

// refuse notes a mistake at the value's line.
func (v value) refuse(format string, args ...any) {
	if line := max(1, v.lines[v.key]); v.mistake == "" || line < v.mistakeLine {
		v.mistake, v.mistakeLine = fmt.Sprintf(format, args...), line
	}
}

func (v value) refuseType(wanted string) {
	found := fmt.Sprint(v.content)
	switch content := v.content.(type) {
	case string:
		found = fmt.Sprintf("the text %.80q", content)
	case []any:
		found = "a list of " + strconv.Itoa(len(content))
	case map[string]any:
		found = "a table"
	}
	name := strings.FieldsFunc(v.key, func(r rune) bool { return r == '.' || unicode.IsDigit(r) })
	v.refuse("%s takes %s; not %s", strings.Join(name, "."), wanted, found)
}

// members lists a table's values by key, in the order of the file.
func (v value) members() (keys []string, values map[string]value) {
	table, isTable := v.content.(map[string]any)
	if !isTable {
		v.refuseType("a table")
	}
	values = map[string]value{}
	for key, content := range table {
		values[key] = value{v.document, joinKey(v.key, key), content}
	}
	keys = slices.Sorted(maps.Keys(values))
	slices.SortStableFunc(keys, func(a, b string) int { return v.lines[values[a].key] - v.lines[values[b].key] })
	return keys, values
}

// readers has the function that reads each key of a table.
type readers map[string]func(value)

// table reads each member of a table, and refuses those that have no reader.
func (v value) table(known readers) {
	keys, values := v.members()
	for _, key := range keys {
		if read := known[key]; read != nil {
			read(values[key])
		} else if home := homeOf(key); home != "" {
			values[key].refuse("unknown key %.80q here; it belongs %s", key, home)
		} else {
			values[key].refuse("unknown key %.80q%s", key, suggestion(key, slices.Sorted(maps.Keys(known))))
		}
	}
}

// suggestion ends a sentence about an unknown word.
func suggestion(word string, choices []string) string {
	if nearest, found := enum.Nearest(word, choices); found {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return "; choose from " + strings.Join(choices, ", ")
}

// list returns the elements of a list that has from least to most of them.
func (v value) list(least, most int, wanted string) (elements []value) {
	list, isList := v.content.([]any)
	if !isList || len(list) < least || len(list) > most {
		v.refuseType(wanted)
		return nil
	}
	for i, content := range list {
		elements = append(elements, value{v.document, joinKey(v.key, strconv.Itoa(i)), content})
	}
	return elements
}

func (v value) whole(least, most int64) int64 {
	number, isWhole := v.content.(int64)
	if !isWhole || number < least || number > most {
		v.refuseType(fmt.Sprintf("a whole number from %d to %d", least, most))
		return least
	}
	return number
}

// text returns a line of text with no control characters, so that it is safe to print.
func (v value) text(most int) string {
	text, isText := v.content.(string)
	text = strings.Join(strings.Fields(text), " ")
	if !isText || utf8.RuneCountInString(text) > most || !isPrintable(text) {
		v.refuseType(fmt.Sprintf("text in quotes, of at most %d printable characters", most))
		return ""
	}
	return text
}

func isPrintable(text string) bool {
	const joiner = '\u200d' // within emoji and some scripts
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) && r != joiner })
}
