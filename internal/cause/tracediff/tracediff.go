// Package tracediff has moved into package diff.
package tracediff

import (
	"bytes"

	"github.com/novarec/novarec/internal/format/hashtrace"
	"github.com/novarec/novarec/pkg/diff"
	"github.com/novarec/novarec/pkg/recording"
)

// An Input is one file.
type Input struct {
	Recording *recording.Recording
	Trace     *hashtrace.Trace
}

// Files compares a recording with a trace.
func Files(a, b Input, options diff.Options) *diff.Report {
	var text []byte
	for _, row := range b.Trace.Rows {
		text = row.Append(text)
	}
	trace, _ := diff.Read(bytes.NewReader(text))
	return diff.Files(diff.FromRecording("", a.Recording), trace, options)
}
