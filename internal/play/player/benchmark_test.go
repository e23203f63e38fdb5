package player_test

import (
	"path"
	"testing"

	"github.com/novarec/novarec/internal/dev/bot"
	"github.com/novarec/novarec/internal/dev/corpus"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/recording"
)

func benchmarkPlayback(b *testing.B, data []byte) {
	for b.Loop() {
		r, _ := recording.Parse(data)
		p, problem := player.Options{}.Open(r)
		if problem == nil {
			problem = p.PlayTo(p.End())
		}
		if problem != nil {
			b.Fatal(problem)
		}
	}
}

func BenchmarkPlayback(b *testing.B) {
	b.Run("generated-match", func(b *testing.B) { benchmarkPlayback(b, samples.Local(10000)) })
	b.Run("generated-battle", func(b *testing.B) {
		benchmarkPlayback(b, bot.Replay(bot.Armies(1, 300), bot.Plan{Seed: 1, Ticks: 1500, Pace: 8}))
	})
	for _, file := range corpus.Baseline {
		b.Run(path.Base(file.Path), func(b *testing.B) { benchmarkPlayback(b, corpus.Bytes(b, file.Path)) })
	}
}
