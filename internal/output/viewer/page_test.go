package viewer_test

import (
	"bytes"
	"compress/gzip"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/pkg/recording"
)

func BenchmarkLongMatch(b *testing.B) {
	unpacked, err := gzip.NewReader(bytes.NewReader(corpus.Bytes(b, "shipped", "45-minutes.novarec.gz")))
	if err != nil {
		b.Fatal(err)
	}
	r, err := recording.Read(unpacked)
	if err != nil {
		b.Fatal(err)
	}
	var page bytes.Buffer
	for b.Loop() {
		page.Reset()
		match, err := viewer.Record(b.Context(), r, viewer.Options{})
		if err == nil {
			err = viewer.Write(&page, viewer.Page{Articles: []viewer.Article{{Match: match}}})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(page.Len())/1e6, "MB/page")
}
