package nova

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// An Error says what is wrong with a file or its playback, and where.
// The places that are not known are nil.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Offset counts bytes from the start of the file, after any decompression.
	Offset *int   `json:"offset"`
	Tick   *Tick  `json:"tick"`
	Block  *Block `json:"block"`
	// CutShort reports that the file ends too early, rather than holding wrong bytes.
	CutShort bool `json:"cut_short"`
	// MayBeNewer reports a command that novarec does not know. It is damage, or the work of a newer build.
	MayBeNewer bool `json:"-"`
}

func (e *Error) Error() string {
	var text strings.Builder
	if e.Offset != nil {
		fmt.Fprintf(&text, "offset %#x: ", *e.Offset)
	}
	if e.Tick != nil {
		fmt.Fprintf(&text, "tick %d: ", *e.Tick)
	}
	if e.Block != nil {
		fmt.Fprintf(&text, "block %d", *e.Block)
		if name := e.Block.String(); slices.Contains(blockNames, name) {
			fmt.Fprintf(&text, " (%s)", name)
		}
		text.WriteString(": ")
	}
	fmt.Fprintf(&text, "%s [%s]", e.Message, e.Code)
	return text.String()
}

// Is makes errors.Is(err, io.ErrUnexpectedEOF) true for a file that is cut short.
func (e *Error) Is(target error) bool {
	return e != nil && e.CutShort && target == io.ErrUnexpectedEOF
}
