package viewer

import (
	"context"

	"github.com/novarec/novarec/internal/format/wire"
	"github.com/novarec/novarec/internal/play/rewind"
	"github.com/novarec/novarec/pkg/recording"
)

// recordDiagnostic plays a diagnostic's commands from the opening, and sets its own state against the
// result if they differ. A diagnostic that cannot be played that way gives its one state.
func recordDiagnostic(ctx context.Context, r *recording.Recording, options Options) (*Match, error) {
	timeline, err := rewind.Diagnostic(ctx, r, options.Play, options.Progress)
	if err != nil {
		m, stateErr := recordTimeline(ctx, r, options)
		if why := wire.Located(err); m != nil && why != nil {
			m.Note = "Only the diagnostic's own tick is shown, since " + why.Message + "."
		}
		return m, stateErr
	}
	options.Play = timeline.Options
	m, err := recordTimeline(ctx, timeline.Replay, options)
	if m == nil {
		return nil, err
	}
	m.Note = timeline.Note()
	if m.LastTick != r.LastTick {
		return m, err
	}
	m.data.Name, m.data.Focus = cleanRunName, &focus{Tick: m.LastTick}
	if !timeline.EndsInState() {
		m.addClient(*r.Writer, m.LastTick, storedState(r))
	}
	return m, err
}
