// Package textfile reads text as editors and shells save it: UTF-8 with or
// without a byte order mark, or UTF-16 with one.
package textfile

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Reader gives the text of r in UTF-8, without a byte order mark.
func Reader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Head is [Reader] for the first bytes of a file, which may end inside a character.
func Head(head []byte) []byte {
	text, _ := io.ReadAll(Reader(bytes.NewReader(head))) // the decoders replace what they cannot read
	return text
}
