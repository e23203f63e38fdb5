package recording

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/pkg/diagnostic"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/novarec2"
	"github.com/novarec/novarec/pkg/replayfile"
	"github.com/novarec/novarec/pkg/snapshot"
)

// A Format is named by its magic. It is empty for a file of no known format.
type Format string

// The game's formats.
const (
	Replay     Format = replayfile.Magic
	Relay      Format = novarec2.Magic
	Diagnostic Format = diagnostic.Magic
	Snapshot   Format = snapshot.Magic
)

var formats = [...]Format{Replay, Relay, Diagnostic, Snapshot}

// MarshalJSON writes the name, or null if the format is not known.
func (f Format) MarshalJSON() ([]byte, error) {
	if f == "" {
		return json.Marshal(nil)
	}
	return json.Marshal(string(f))
}

// Detect tells the format from the first nine bytes of a file.
func Detect(head []byte) Format {
	for _, format := range formats {
		if bytes.HasPrefix(head, []byte(format)) {
			return format
		}
	}
	return ""
}

// unrecognised says as much as it can about a file with no known magic.
func unrecognised(data []byte) *nova.Error {
	if len(data) == 0 {
		return &nova.Error{Code: nova.EmptyFile, Message: "the file is empty"}
	}
	for _, format := range formats {
		if len(data) < len(format) && strings.HasPrefix(string(format), string(data)) {
			return wire.CutShort(nova.TruncatedHeader, len(data),
				"the file ends after %d bytes, inside its magic", len(data))
		}
	}
	if what := impostor(data); what != "" {
		return badMagic("not a recording: %s", what)
	}
	// These two formats keep their version in the last byte of the magic.
	for _, format := range []Format{Relay, Diagnostic} {
		last := len(format) - 1
		if len(data) > last && string(data[:last]) == string(format[:last]) && data[last]-'0' <= 9 {
			age := "a newer"
			if data[last] < format[last] {
				age = "an older"
			}
			return badMagic("%s is %s format than %s, the one that novarec reads", data[:last+1], age, format)
		}
	}
	return badMagic("not a recording: it begins with %+q", data[:min(len(data), 9)])
}

func badMagic(format string, args ...any) *nova.Error {
	return &nova.Error{Code: nova.BadMagic, Message: fmt.Sprintf(format, args...)}
}

// impostor recognises what often arrives under a recording's name, and says how to get the real file.
func impostor(data []byte) string {
	head := data[:min(len(data), 512)]
	text := strings.ToLower(strings.TrimLeft(string(head), "\ufeff \t\r\n"))
	switch {
	case strings.HasPrefix(text, "version https://git-lfs.github.com/spec/"):
		return "it is a Git LFS pointer. Run git lfs pull to get the file itself"
	case strings.HasPrefix(text, "<") && (strings.Contains(text, "<html") || strings.Contains(text, "<!doctype html")):
		return "it is a web page (HTML), such as a download's sign-in page. Download the file itself"
	case len(head) == 512 && len(bytes.TrimLeft(head, "\x00")) == 0:
		return "it begins with zeros only, as a file can after a power cut or an unfinished download"
	}
	return ""
}
