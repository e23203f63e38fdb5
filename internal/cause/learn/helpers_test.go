package learn_test

import (
	"context"

	"github.com/novarec/novarec/internal/cause/learn"
	"github.com/novarec/novarec/internal/dev/lockstep"
	"github.com/novarec/novarec/internal/dev/samples"
	"github.com/novarec/novarec/internal/game/builds"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// network is a match of two bots who both have a build.
func network(build *builds.Build, seed uint64, ticks int) lockstep.Match {
	m := samples.Network(seed, nova.Tick(ticks))
	m.Start = build.Opening(nova.Seed(seed), [2]nova.Faction{nova.Alliance, nova.Legion})
	return m
}

func matchOf(build *builds.Build, seed uint64, ticks int) *recording.Recording {
	return parse(network(build, seed, ticks).Play().Recording)
}

func parse(data []byte) *recording.Recording {
	r, _ := recording.Parse(data)
	return r
}

func evidenceOf(recordings ...*recording.Recording) (evidence learn.Evidence) {
	for _, r := range recordings {
		evidence.Matches = append(evidence.Matches, learn.Match{Name: "match", Recording: r})
	}
	return evidence
}

// plays reports whether a build meets every hash in a recording.
func plays(build *builds.Build, r *recording.Recording) bool {
	p, problem := player.Options{Build: build}.Open(r)
	if problem != nil {
		return false
	}
	_ = p.PlayAll(context.Background(), nil, nil) // a throw after the last checkpoint is the game's own
	return p.Refutation == nil && p.Verified >= len(r.Checkpoints)
}
