package main

import (
	"context"
	"slices"

	"github.com/novarec/novarec/internal/rewind"
	"github.com/novarec/novarec/internal/wire"
	"github.com/novarec/novarec/pkg/nova"
	"github.com/novarec/novarec/pkg/recording"
)

// rewound returns a lone diagnostic's match from its opening, if one of the ticks, which may be
// nil, lies before the diagnostic's own. It then says what is shown, and sets the build to play.
// Otherwise it returns r.
func (s *session) rewound(name string, r *recording.Recording, ticks ...*nova.Tick) *recording.Recording {
	isEarlier := func(tick *nova.Tick) bool { return tick != nil && *tick < r.LastTick }
	if r.Format != recording.Diagnostic || !slices.ContainsFunc(ticks, isEarlier) {
		return r
	}
	timeline, err := rewind.Diagnostic(context.Background(), r, s.playing.options, s.meter.Track(name))
	if err != nil {
		s.notes.Problem(name, wire.Located(err), "")
		return r
	}
	s.notes.Remark(timeline.Note())
	s.playing.options, s.playing.build = timeline.Options, timeline.Options.Build.Name
	return timeline.Replay
}
