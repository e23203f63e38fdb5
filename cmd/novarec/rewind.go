package main

import (
	"context"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// rewound returns a lone diagnostic's match from its opening, if the tick, which may be nil, lies
// before the diagnostic's own and the match can be played. Otherwise it returns r.
func (s *session) rewound(name string, r *recording.Recording, tick *nova.Tick) *recording.Recording {
	if r.Format != recording.Diagnostic || tick == nil || *tick >= r.LastTick {
		return r
	}
	replay, problem := s.fromOpening(name, r)
	if problem != nil {
		return r
	}
	return replay
}

// fromOpening plays the match that led to a file's one state. It says what is shown, and sets the build to
// play. If that cannot be done, it prints the problem and returns it.
func (s *session) fromOpening(name string, r *recording.Recording) (*recording.Recording, *nova.Error) {
	timeline, err := rewind.Diagnostic(context.Background(), r, s.playing.options, s.meter.Track(name))
	if err != nil {
		problem := wire.Located(err)
		s.notes.Problem(name, problem, "")
		return nil, problem
	}
	s.notes.Remark(timeline.Note())
	s.playing.options, s.playing.build = timeline.Options, timeline.Options.Build.Name
	return timeline.Replay, nil
}
