package main

import (
	"context"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/play/player"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// rewound returns a lone diagnostic's match from its opening, if the tick, which may be nil, lies before the
// diagnostic's own and the match can be played. It reports false if novarec lacks the build to show that tick.
func (s *session) rewound(name string, r *recording.Recording, tick *nova.Tick) (*rewind.Timeline, bool) {
	if r.Format != recording.Diagnostic || tick == nil || *tick >= r.LastTick {
		return nil, true
	}
	timeline, problem := s.fromOpening(name, r)
	if player.IsUnsupported(problem) {
		s.noteProblem(problem)
		return nil, false
	}
	return timeline, true
}

// fromOpening plays the match that led to a file's one state, and says what is
// shown. If that cannot be done, it prints the problem and returns it.
func (s *session) fromOpening(name string, r *recording.Recording) (*rewind.Timeline, *nova.Error) {
	timeline, err := rewind.Diagnostic(context.Background(), r, s.playingOf(name))
	if err != nil {
		problem := wire.Located(err)
		s.notes.Problem(name, problem, "")
		return nil, problem
	}
	s.notes.Remark(timeline.Note())
	return timeline, nil
}
