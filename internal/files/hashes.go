package files

import (
	"bytes"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/internal/format/profile"
	"github.com/novarec/novarec/internal/format/textfile"
	"github.com/novarec/novarec/pkg/nova"
)

// takeHashes reports whether the source is a trace or profile, and then emits it. It may read on past head.
func (s *search) takeHashes(in source, head []byte) bool {
	// Only the first line is judged, since a log that two programs wrote at once has zeros further on.
	firstLine, _, _ := bytes.Cut(textfile.Head(head), []byte("\n"))
	file := &File{Name: in.name}
	var err error
	switch {
	case !s.Hashes && !in.named || bytes.IndexByte(firstLine, 0) >= 0:
		return false
	case !s.Hashes && profile.Detect(head):
		s.refuse(in, nova.BadMagic, "not a recording: it is a determinism profile, which info and diff read")
		return true
	case !s.Hashes && hashtrace.Detect(head):
		s.refuse(in, nova.BadMagic, "not a recording: it is a hash trace, which info, diff and triage read")
		return true
	case !s.Hashes:
		return false
	case profile.Detect(head):
		file.Profile, err = profile.Read(in.reader)
	default:
		file.Trace, err = hashtrace.Read(in.reader)
		if file.Trace == nil && (err == nil || !in.expected()) {
			return false
		}
	}
	if err != nil {
		file = outcome(in, nil, err)
	}
	s.emit(file)
	return true
}
