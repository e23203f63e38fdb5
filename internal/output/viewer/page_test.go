package viewer_test

import (
	"bytes"
	"compress/gzip"
	"testing"

	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/output/viewer"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

func TestNoTickOfARefutedPlaybackPassesForAFact(t *testing.T) {
	nextBuild := samples.Network(1, 1000)
	nextBuild.Rules[0] = samples.Changed("economy.harvest_rate=3")
	nextBuild.Rules[1] = nextBuild.Rules[0]
	r, err := recording.Parse(nextBuild.Play().Recording)
	if err != nil {
		t.Fatal(err)
	}
	_, err = viewer.Record(t.Context(), r, viewer.Options{})
	missed := *wire.Located(err).Tick
	met, later, keepGoing := missed-50, missed+9, player.Options{KeepGoing: true}
	for name, c := range map[string]struct {
		options viewer.Options
		last    nova.Tick
	}{
		"the whole match":      {viewer.Options{}, missed},
		"to the last hash met": {viewer.Options{To: &met}, met},
		"short of the miss":    {viewer.Options{To: new(met + 1)}, met + 1},
		"on to the end":        {viewer.Options{Play: keepGoing}, 1000},
		"after the miss":       {viewer.Options{Play: keepGoing, From: new(missed + 5), To: &later}, later},
		"from past the miss":   {viewer.Options{From: new(missed + 5)}, missed},
	} {
		m, err := viewer.Record(t.Context(), r, c.options)
		isRefuted := c.last > met
		if m.LastTick != c.last || (err != nil) != isRefuted || m.IsUnverifiedAt(c.last) != isRefuted ||
			m.IsUnverifiedAt(met) {
			t.Errorf("%s: it ends at tick %d, with %+v and the error %v", name, m.LastTick, m.Trust, err)
		}
	}
}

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
