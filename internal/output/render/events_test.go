package render_test

import (
	"io"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/output/render"
	"github.com/novarec/novarec/internal/output/table"
)

// BenchmarkEvents includes the playback, which is most of the time where little happens in a tick.
func BenchmarkEvents(b *testing.B) {
	for _, name := range []string{"matches/ai-1.novaplay", "matches/battle-600.novaplay", "relay/soak-10000.novarec"} {
		r := corpus.Recording(b, name)
		for _, format := range []render.Format{render.Table, render.JSON, render.CSV} {
			b.Run(name+"/"+string(format), func(b *testing.B) {
				rows := 0
				for b.Loop() {
					t, _ := table.Events(r, &table.Query{Readable: format == render.Table})
					rows += render.New(io.Discard, format, false).Dump(t)
				}
				b.ReportMetric(float64(rows)/b.Elapsed().Seconds(), "rows/s")
				b.ReportMetric(float64(rows)/float64(b.N), "rows")
			})
		}
	}
}
